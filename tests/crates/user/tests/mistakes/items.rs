use ods::prelude::*;

#[derive(Dialect)]
#[dialect(name = "two words", opps(A), ops(A, A), open_ops = 1, materialize = 3)]
struct Toy;

#[derive(Op)]
struct NoDialect;

#[derive(Op)]
#[op(dialect = Toy)]
enum NotAStruct {}

#[derive(Enum)]
#[attr(dialect = Toy)]
struct NotAnEnum;

#[derive(Op)]
#[op(dialect = Toy)]
struct Generic<T>(#[attr(name = "t")] T);

#[derive(Op)]
#[op(dialect = Toy, "text")]
#[op = "text"]
#[op(name = 1u8)]
#[op(verify = )]
#[op(traits(pure pure))]
#[op(verify = check::<u8>)]
struct Unreadable;

#[derive(Op)]
#[op(dialect = Toy, fromat = "", name = "", fold(f, g), infer = f, infer = g, default_dialect = toy)]
#[op(traits(comutative, 1), effects(reed), short_form = "type", parent("module"), unchecked(1))]
struct Settings;

#[derive(Op)]
#[op(dialect = Toy, traits(symbol, symbol_table, constant_like, loose_inference, no_terminator))]
#[op(implicit_terminator = Settings)]
struct Traits;

#[derive(Op)]
#[op(dialect = Toy, implicit_terminator = "toy.end", parse = parse)]
struct Halves(#[region] Region);

#[derive(Op)]
#[op(dialect = Toy, format = "attr-dict", parse = parse, print = print)]
struct TwoSyntaxes;

#[derive(Type)]
#[ty(dialect = Toy, name = "3d", alias = "a.b", alias_with = alias)]
struct Names(#[param(name = "ty", self_type)] Type);

#[derive(Enum)]
#[attr(dialect = Toy, separator = ";", storage = f32)]
enum Empty {}

#[derive(Enum)]
#[attr(dialect = Toy, flags)]
enum Cases {
    NoBits,
    #[attr(name = "no_bits", i32)]
    Again = 2,
}

#[derive(Enum)]
#[attr(dialect = Toy)]
enum WithData {
    Some(i64),
}

fn main() {}
