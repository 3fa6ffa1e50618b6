// The rules of idioms and of our own directives are met one by one in TOML. These are those that a derive meets in its
// own way.

use ods::prelude::*;

#[derive(Dialect)]
#[dialect(ops(Func, Call, Slice, Loop, Dot, Partial), attrs(Dims))]
struct Toy;

#[derive(Op)]
#[op(dialect = Toy, function, global)]
struct Func { #[attr] function_type: i64 }

#[derive(Op)]
#[op(dialect = Toy, call(to = Func, calee = f))]
struct Call;

#[derive(Op)]
#[op(dialect = Toy)]
struct Slice { #[operand(mixed(index))] sizes: Vec<Value>, #[result] parts: MixedList }

#[derive(Op)]
#[op(dialect = Toy, flow("inits -> bdoy(1..)"))]
struct Loop { #[operand] inits: Vec<Value>, #[region] body: Region }

#[derive(Attr, Clone, Debug, PartialEq)]
#[attr(dialect = Toy)]
struct Dims { lhs: i64, rhs: i64 }

#[derive(Op)]
#[op(dialect = Toy, format = "$dims.lhs $dims.rhs $dims.batch attr-dict")]
struct Dot { #[attr] dims: Dims }

#[derive(Op)]
#[op(dialect = Toy, format = "$dims.lhs attr-dict")]
struct Partial { #[attr] dims: Dims }

fn main() {}
