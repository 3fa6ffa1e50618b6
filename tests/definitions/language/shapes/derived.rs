#[path = "hooks.rs"]
mod hooks;
#[path = "tests.rs"]
mod tests;

use hooks::*;
use ods_core::prelude::*;

#[derive(Dialect)]
#[dialect(attrs(Mode), ops(Empty, Plain, OneVariadic, OneOptional, Segments, Equal, Attributes, Unnamed, Yield))]
#[dialect(ops(Inferred, Computed, Nest, Jump, Pack, Unpack, Timed), open_ops)]
pub struct ShapeDialect;

#[derive(Enum, Clone, Copy, Debug, PartialEq)]
#[attr(dialect = ShapeDialect)]
pub enum Mode {
    Fast,
    Exact,
}

#[derive(Op)]
#[op(dialect = ShapeDialect)]
pub struct Empty;

#[derive(Op)]
#[op(dialect = ShapeDialect)]
pub struct Plain {
    #[operand]
    lhs: Value,
    #[operand]
    rhs: Value,
    #[result]
    low: Value,
    #[result]
    high: Value,
}

#[derive(Op)]
#[op(dialect = ShapeDialect)]
pub struct OneVariadic {
    #[operand]
    first: Value,
    #[operand]
    middle: Vec<Value>,
    #[operand]
    last: Value,
    #[result]
    many: Vec<Value>,
    #[result]
    tail: Value,
}

#[derive(Op)]
#[op(dialect = ShapeDialect)]
pub struct OneOptional {
    #[operand]
    maybe: Option<Value>,
    #[operand]
    last: Value,
    #[result]
    head: Value,
    #[result]
    extra: Option<Value>,
}

#[derive(Op)]
#[op(dialect = ShapeDialect)]
pub struct Segments {
    #[operand]
    xs: Vec<Value>,
    #[operand]
    one: Value,
    #[operand]
    maybe: Option<Value>,
    #[operand]
    lists: Vec<Vec<Value>>,
    #[operand]
    ys: Vec<Value>,
    #[result]
    extra: Option<Value>,
    #[result]
    many: Vec<Value>,
}

#[derive(Op)]
#[op(dialect = ShapeDialect, traits(equal_operands, equal_results))]
pub struct Equal {
    #[operand]
    xs: Vec<Value>,
    #[operand]
    mid: Value,
    #[operand]
    ys: Vec<Value>,
    #[operand]
    last: Value,
    #[result]
    lows: Vec<Value>,
    #[result]
    highs: Vec<Value>,
}

#[derive(Op)]
#[op(dialect = ShapeDialect)]
pub struct Attributes {
    #[attr]
    count: i64,
    #[operand]
    lhs: Value,
    #[attr]
    label: String,
    #[operand]
    rhs: Value,
    #[attr]
    ratio: Option<f64>,
    #[attr(unit)]
    marked: bool,
    #[attr(default = true)]
    exact: bool,
    #[attr(default = [1, 2])]
    sizes: Vec<i64>,
    #[attr]
    names: Option<Vec<String>>,
    #[attr(fallback = Fast)]
    mode: Mode,
    #[attr]
    element: Option<Type>,
}

#[derive(Op)]
#[op(dialect = ShapeDialect)]
pub struct Timed {
    #[attr]
    delay: Delay,
    #[attr(index, default = make(usual_limit))]
    limit: i64,
}

#[derive(Op)]
#[op(dialect = ShapeDialect)]
pub struct Unnamed(#[operand] Value, #[operand(name = "operand_0")] Value, #[operand] Vec<Value>, #[result] Value);

#[derive(Op)]
#[op(dialect = ShapeDialect)]
pub struct Yield {
    #[operand]
    r#in: Value,
    #[operand]
    self_: Value,
    #[operand]
    b: Value,
    #[operand]
    build: Option<Value>,
    #[attr]
    type_: i64,
    #[attr(unit, name = "3d")]
    _3d: bool,
    #[attr(name = "camelCase")]
    camel_case: Option<i64>,
}

#[derive(Op)]
#[op(dialect = ShapeDialect)]
pub struct Inferred {
    #[operand]
    rest: Vec<Value>,
    #[operand]
    last: Value,
    #[attr]
    ty: Type,
    #[attr(typed)]
    value: Attr,
    #[result]
    given: Value,
    #[result(i1)]
    fixed: Value,
    #[result(same(last))]
    like_last: Value,
    #[result(same(rest))]
    like_rest: Vec<Value>,
    #[result(type_of(ty))]
    of_type: Value,
    #[result(type_of(value))]
    of_value: Value,
}

#[derive(Op)]
#[op(dialect = ShapeDialect, infer = infer_complex, traits(loose_inference))]
pub struct Computed {
    #[operand]
    input: Value,
    #[result]
    output: Value,
}

#[derive(Op)]
#[op(dialect = ShapeDialect, traits(no_terminator))]
pub struct Nest {
    #[region]
    body: Region,
    #[region]
    cases: Vec<Region>,
}

#[derive(Op)]
#[op(dialect = ShapeDialect, traits(terminator))]
pub struct Jump {
    #[operand]
    flag: Value,
    #[successor]
    target: Block,
    #[successor]
    others: Vec<Block>,
}

#[derive(Op)]
#[op(dialect = ShapeDialect)]
pub struct Pack {
    #[operand]
    items: Vec<Value>,
    #[result]
    packed: Value,
}

#[derive(Op)]
#[op(dialect = ShapeDialect)]
pub struct Unpack {
    #[operand]
    packed: Value,
    #[result]
    items: Vec<Value>,
}
