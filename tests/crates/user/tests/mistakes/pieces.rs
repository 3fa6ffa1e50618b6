// The mistakes in the directives that MLIR's formats lack.

use ods::prelude::*;

#[derive(Dialect)]
#[dialect(ops(Parens, Shape, Visibility, Typed, Wrapped, Member, Dot, Partial, Clause, Named, Early, Nested))]
#[dialect(ops(Grouped, Also, Cases, Signature, Implied, Late, Twice, Many, Untyped, Unshown, Extra, Numbered))]
#[dialect(attrs(Dims), types(Grid, Line))]
struct Toy;

#[derive(Attr, Clone, Debug, PartialEq)]
#[attr(dialect = Toy)]
struct Dims { lhs: i64, rhs: i64 }

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = Toy, format = "shape($sizes, $element)")]
struct Grid { sizes: String, element: i64 }

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = Toy, format = "shape()")]
struct Line { #[param(dense_array(i64))] sizes: Vec<i64> }

#[derive(Op)]
#[op(dialect = Toy, format = "parens($xs) attr-dict")]
struct Parens { #[operand(index)] xs: Vec<Value> }

#[derive(Op)]
#[op(dialect = Toy, format = "shape($n) attr-dict")]
struct Shape { #[attr] n: i64 }

#[derive(Op)]
#[op(dialect = Toy, format = "visibility($n) attr-dict")]
struct Visibility { #[attr] n: i64 }

#[derive(Op)]
#[op(dialect = Toy, format = "typed-value($n, $dims) attr-dict")]
struct Typed { #[attr] n: i64, #[attr] dims: Dims }

#[derive(Op)]
#[op(dialect = Toy, format = "some($n) property(n) attr-dict")]
struct Wrapped { #[attr] n: i64 }

#[derive(Op)]
#[op(dialect = Toy, format = "$n.lhs $dims.lhs $dims.lhs attr-dict")]
struct Member { #[attr] n: i64, #[attr] dims: Dims }

#[derive(Op)]
#[op(dialect = Toy, format = "$dims.lhs $dims.rhs $dims.batch attr-dict")]
struct Dot { #[attr] dims: Dims }

#[derive(Op)]
#[op(dialect = Toy, format = "$dims.lhs attr-dict")]
struct Partial { #[attr] dims: Dims }

#[derive(Op)]
#[op(dialect = Toy, format = "(`a` $dims.lhs^ $xs)? attr-dict")]
struct Clause { #[operand(index)] xs: Vec<Value>, #[attr] dims: Dims }

#[derive(Op)]
#[op(dialect = Toy, format = "result-name($name) attr-dict")]
struct Named { #[attr] name: String, #[result(i1, hint = "flag")] result: Value }

#[derive(Op)]
#[op(dialect = Toy, format = "same-or-functional-type(operands, results) $x attr-dict")]
struct Early { #[operand] x: Value }

#[derive(Op)]
#[op(dialect = Toy, format = "$lists attr-dict arrow-types($lists)")]
struct Nested { #[operand] lists: Vec<Vec<Value>> }

#[derive(Op)]
#[op(dialect = Toy, format = "(`a` $xs^ arrow-types($results))? attr-dict")]
struct Grouped { #[operand(index)] xs: Vec<Value>, #[result] results: Vec<Value> }

#[derive(Op)]
#[op(dialect = Toy, format = "attr-dict also($x)")]
struct Also;

#[derive(Op)]
#[op(dialect = Toy, format = "attr-dict attr-dict-with-cases")]
struct Cases;

#[derive(Op)]
#[op(dialect = Toy, format = "signature attr-dict")]
struct Signature;

#[derive(Op)]
#[op(dialect = Toy, format = "implied($body) attr-dict")]
struct Implied { #[region] body: Region }

#[derive(Op)]
#[op(dialect = Toy, format = "$body argument($body, $x) $x attr-dict")]
struct Late { #[operand(index)] x: Value, #[region] body: Region }

#[derive(Op)]
#[op(dialect = Toy, format = "bindings($body, $xs) arguments($body) $body attr-dict")]
struct Twice { #[operand(index)] xs: Vec<Value>, #[region] body: Region }

#[derive(Op)]
#[op(dialect = Toy, format = "argument($body, $xs) bindings($body, $x) $body attr-dict")]
struct Many { #[operand(index)] x: Value, #[operand(index)] xs: Vec<Value>, #[region] body: Region }

#[derive(Op)]
#[op(dialect = Toy, format = "bindings($body, $xs) $body attr-dict `:` type($xs)")]
struct Untyped { #[operand] xs: Vec<Value>, #[region] body: Region }

#[derive(Op)]
#[op(dialect = Toy, format = "arguments($body) regions attr-dict")]
struct Unshown { #[region] body: Region }

#[derive(Op)]
#[op(dialect = Toy, function, format = "$x $sym_name argument($body, $x) signature $body attr-dict")]
struct Extra { #[operand(index)] x: Value }

#[derive(Op)]
#[op(dialect = Toy, format = "result-name($number) attr-dict")]
struct Numbered { #[attr] number: i64, #[result(i1)] result: Value }

fn main() {}
