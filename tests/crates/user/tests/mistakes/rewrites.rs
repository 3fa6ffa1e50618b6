// The compiler checks the rules of `rewrite!` against the ops' definitions.

use ods::prelude::*;
use ods::rewrite;

#[derive(Dialect)]
#[dialect(ops(Add, Pack, Show))]
struct Toy;

#[derive(Op)]
#[op(dialect = Toy)]
struct Add {
    #[operand]
    lhs: Value,
    #[operand]
    rhs: Value,
    #[attr(default = 1)]
    scale: i64,
    #[result(same(lhs))]
    sum: Value,
}

#[derive(Op)]
#[op(dialect = Toy)]
struct Pack {
    #[operand]
    items: Vec<Value>,
    #[result]
    packed: Value,
}

#[derive(Op)]
#[op(dialect = Toy)]
struct Show {
    #[operand]
    shown: Value,
}

rewrite! {
    too_few: add(x) => x;
    variadic: pack(x) => x;
    no_such_op: subtract(x, _) => x;
    no_such_field: add(x, _, factor = 1) => x;
    wrong_field_type: add(x, _, scale = "large") => x;
    no_result: add(show(x), _) => x;
    unbound: add(_, _) => z;
}

fn main() {}
