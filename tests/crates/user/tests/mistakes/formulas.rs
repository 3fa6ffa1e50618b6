// Mistakes in `build!`.

use ods::prelude::*;

#[derive(Dialect)]
#[dialect(ops(Add, Negate))]
struct Toy;

#[derive(Op)]
#[op(dialect = Toy, traits(same_type))]
struct Add {
    #[operand]
    lhs: Value,
    #[operand]
    rhs: Value,
    #[result]
    sum: Value,
}

#[derive(Op)]
#[op(dialect = Toy, traits(same_type))]
struct Negate {
    #[operand]
    input: Value,
    #[result]
    output: Value,
}

fn mistakes(b: &mut Builder, x: Value) {
    build!(add(x, x));
    build!(b, 2);
    build!(b, negate(x), negate(x));
    build!(b, add(x, "two"));
    build!(b, add(x, 2_u8));
    build!(b, add(x, negate(2)));
    build!(b, add(x, negat(x)));
}

fn main() {}
