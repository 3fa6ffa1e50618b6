// A derive sees only its own item, so the compiler checks what it says of others.

use ods::prelude::*;

#[derive(Dialect)]
#[dialect(ops(Hooks, Foreign))]
struct Toy;

#[derive(Dialect)]
#[dialect(ops(Foreign))]
struct Other;

#[derive(Op)]
#[op(dialect = Other)]
struct Foreign;

#[derive(Op)]
#[op(dialect = Toy)]
struct Unlisted;

trait Cost {}

fn verify(_: HooksOp, _: &Ir) -> bool {
    true
}

#[derive(Op)]
#[op(dialect = Toy, verify = verify, interfaces(Cost), parent(ForeignOp))]
struct Hooks;

fn main() {}
