// The compiler checks the rules of `rewrite!` against the ops' definitions.

use ods::prelude::*;

#[derive(Dialect)]
#[dialect(ops(Add, Pack, Show, Split))]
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

#[derive(Op)]
#[op(dialect = Toy)]
struct Split {
    #[attr]
    seed: i64,
    #[result(i32)]
    low: Value,
    #[result(i32)]
    high: Value,
}

mod toy {
    #[allow(unused_imports)]
    pub(crate) use super::*;
}

rewrite! {
    too_few: add(x) => x;
    variadic: pack(x) => x;
    no_such_op: subtract(x, _) => x;
    misspelt: toy::addd(x, _) => x;
    no_operands: add(split(x)#low, _) => x;
    no_pick: add(split(), x) => x;
    no_such_result: add(split()#middle, x) => x;
    no_such_field: add(x, _, factor = 1) => x;
    wrong_field_type: add(x, _, scale = "large") => x;
    no_result: add(show(x), _) => x;
    unbound: add(_, _) => z;
}

fn main() {}
