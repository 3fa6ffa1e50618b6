// A string has no spans inside it, so each message quotes the format. The same rules are met one by one in TOML.

use ods::prelude::*;

#[derive(Dialect)]
#[dialect(ops(LeftOut, Twice, Unknown, Untyped, Dictionary, Alike), types(Ptr))]
struct Toy;

#[derive(Op)]
#[op(dialect = Toy, format = "$lhs")]
struct LeftOut { #[operand(i1)] lhs: Value, #[operand(i1)] rhs: Value }

#[derive(Op)]
#[op(dialect = Toy, format = "$x `,` $x attr-dict")]
struct Twice { #[operand(i1)] x: Value }

#[derive(Op)]
#[op(dialect = Toy, format = "$größe `,`
    $inptu attr-dict")]
struct Unknown { #[operand(i1)] größe: Value, #[operand(i1)] input: Value }

#[derive(Op)]
#[op(dialect = Toy, format = "$x attr-dict")]
struct Untyped { #[operand] x: Value }

#[derive(Op)]
#[op(dialect = Toy, format = "attr-dict $body")]
struct Dictionary { #[region] body: Region }

#[derive(Op)]
#[op(dialect = Toy, format = "(`,` $a^)? (`,` $b^)? attr-dict")]
struct Alike { #[attr] a: Option<i64>, #[attr] b: Option<i64> }

#[derive(Type)]
#[ty(dialect = Toy, format = "`<` `>`")]
struct Ptr { pointee: Type }

fn main() {}
