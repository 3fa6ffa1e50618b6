#[path = "hooks.rs"]
mod hooks;
#[path = "tests.rs"]
mod tests;

use hooks::*;
use ods_core::prelude::*;
use ods_core::{DenseElementsAttr, FloatAttr, IntegerAttr, SymbolRefAttr};
use ods_dialects::ub::UbDialect;

#[derive(Dialect)]
#[dialect(depends(UbDialect), materialize = materialize, verify_attr = verify_attr)]
#[dialect(ops(Types, Attrs, Related, SameType, SameShape, SameElementType, SameRank, SameOperandType))]
#[dialect(ops(SameOperandShape, SameOperandElementType, Elementwise, Broadcastable, Plain, Single, Graph, Isolated))]
#[dialect(ops(Table, Recursive, Implicit, End, Branch, Symbol, Refer, Checked, Constant, Neg, Abs, Add, Alloc))]
#[dialect(ops(Copy, Fence))]
pub struct RuleDialect;

#[derive(Op)]
#[op(dialect = RuleDialect)]
pub struct Types {
    #[operand(signless(8 | 16..=32))]
    widths: Value,
    #[operand(signed | unsigned(1))]
    signs: Value,
    #[operand(integer & !i1)]
    integers: Value,
    #[operand(float(16) | f8E5M2)]
    floats: Value,
    #[operand(index | none | ui7 | width(64))]
    scalars: Value,
    #[operand(complex(f32))]
    parts: Value,
    #[operand(vector(i8) | memref(f32) & ranked)]
    containers: Value,
    #[operand(tensor(float) & rank(2))]
    matrices: Value,
    #[operand(shaped & static_shape & count(4 | 6))]
    statics: Value,
    #[operand(like(float))]
    alike: Value,
    #[operand(scalable)]
    scalables: Value,
    #[operand(strided & !identity_layout)]
    layouts: Value,
    #[operand(tuple(integer) | function)]
    members: Value,
    #[operand(fixed("tensor<4xf32>"))]
    spelled: Value,
    #[operand(named("quant.uniform") | named("gpu"))]
    foreign: Value,
    #[operand(check(is_square, "a square"))]
    squares: Value,
    #[operand(is(BYTES))]
    constants: Value,
}

#[derive(Op)]
#[op(dialect = RuleDialect)]
pub struct Attrs {
    #[attr(bool | unit)]
    flags: Attr,
    #[attr(range(0..10))]
    digits: i32,
    #[attr(index & power_of_two)]
    powers: i64,
    #[attr(integer(unsigned(65..)))]
    wide: IntegerAttr,
    #[attr(float(f16 | f64))]
    reals: FloatAttr,
    #[attr(one_of("a", "b") & !one_of("b"))]
    words: String,
    #[attr(symbol)]
    flat: String,
    #[attr]
    paths: SymbolRefAttr,
    #[attr(type(integer))]
    types: Type,
    #[attr(typed(tensor))]
    typed: Attr,
    #[attr(len(2))]
    pairs: Vec<String>,
    #[attr(each(range(1..)) & len(..=2))]
    sizes: Vec<i64>,
    #[attr(increasing)]
    rising: Vec<i32>,
    #[attr(array(i64) & non_decreasing)]
    level: Vec<i64>,
    #[attr(dense(vector(i8)))]
    denses: DenseElementsAttr,
    #[attr(elements(tensor(i8)))]
    elements: Attr,
    #[attr(dictionary | affine_map | integer_set | location)]
    others: Attr,
    #[attr(named("gpu.address_space"))]
    foreign: Attr,
    #[attr(check(is_short))]
    short: Attr,
    #[attr(is(POSITIVE))]
    constants: i64,
}

#[derive(Op)]
#[op(dialect = RuleDialect)]
#[op(format = "$x `:` type($x) oilist(`shape` $shape `:` type($shape) | `element` $element `:` type($element)
    | `rank` $rank `:` type($rank) | `count` $count `:` type($count) | `at` $at) attr-dict")]
pub struct Related {
    #[attr(default = [])]
    sizes: Vec<i64>,
    #[operand(tensor)]
    x: Value,
    #[operand(same_shape(x))]
    shape: Option<Value>,
    #[operand(same_element(x))]
    element: Option<Value>,
    #[operand(same_rank(x))]
    rank: Option<Value>,
    #[operand(same_count(x))]
    count: Option<Value>,
    #[operand(index & same_len(sizes))]
    at: Vec<Value>,
}

macro_rules! maps {
    ($($op:ident: $rule:ident,)*) => {$(
        #[derive(Op)]
        #[op(dialect = RuleDialect, traits($rule))]
        #[op(format = "`(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)")]
        pub struct $op {
            #[operand]
            inputs: Vec<Value>,
            #[result]
            outputs: Vec<Value>,
        }
    )*};
}

maps! {
    SameType: same_type,
    SameShape: same_shape,
    SameElementType: same_element_type,
    SameRank: same_rank,
    SameOperandType: same_operand_type,
    SameOperandShape: same_operand_shape,
    SameOperandElementType: same_operand_element_type,
    Elementwise: elementwise,
    Broadcastable: broadcastable,
}

macro_rules! holders {
    ($($op:ident: $setting:meta,)*) => {$(
        #[derive(Op)]
        #[op(dialect = RuleDialect, $setting, format = "$body attr-dict")]
        pub struct $op {
            #[region]
            body: Region,
        }
    )*};
}

holders! {
    Plain: traits(),
    Single: traits(single_block, no_terminator, no_region_arguments),
    Graph: traits(graph_region, no_terminator),
    Isolated: traits(isolated, no_terminator),
    Table: traits(symbol_table, no_terminator),
    Recursive: traits(recursive_effects, no_terminator),
    Implicit: implicit_terminator = End,
}

#[derive(Op)]
#[op(dialect = RuleDialect, traits(terminator), parent(Plain, Implicit, "t.outer"), format = "attr-dict")]
pub struct End;

#[derive(Op)]
#[op(dialect = RuleDialect, traits(terminator), format = "$target `(` $passed `)` attr-dict")]
pub struct Branch {
    #[operand(i32)]
    passed: Vec<Value>,
    #[successor(args(passed))]
    target: Block,
}

#[derive(Op)]
#[op(dialect = RuleDialect, traits(symbol), format = "$sym_name attr-dict")]
pub struct Symbol {
    #[attr(symbol_name)]
    sym_name: String,
}

#[derive(Op)]
#[op(dialect = RuleDialect, verify_symbols = verify_target, format = "$target attr-dict")]
pub struct Refer {
    #[attr]
    target: SymbolRefAttr,
}

#[derive(Op)]
#[op(dialect = RuleDialect, traits(no_terminator), verify(is_not_negative, is_even), verify_regions = holds_count_ops)]
#[op(format = "$count $body attr-dict")]
pub struct Checked {
    #[attr]
    count: i64,
    #[region(blocks(1))]
    body: Region,
}

#[derive(Op)]
#[op(dialect = RuleDialect, traits(pure, constant_like), short_form = false, format = "$value attr-dict")]
pub struct Constant {
    #[attr]
    value: i32,
    #[result(i32)]
    result: Value,
}

#[derive(Op)]
#[op(dialect = RuleDialect, traits(pure, involution), short_form = negate, format = "$input attr-dict")]
pub struct Neg {
    #[operand(i32)]
    input: Value,
    #[result(i32)]
    result: Value,
}

#[derive(Op)]
#[op(dialect = RuleDialect, traits(pure, idempotent), format = "$input attr-dict")]
pub struct Abs {
    #[operand(i32)]
    input: Value,
    #[result(i32)]
    result: Value,
}

#[derive(Op)]
#[op(dialect = RuleDialect, traits(pure, commutative), fold = fold_add, canonicalize(cancel), interfaces(Cost))]
#[op(format = "operands attr-dict")]
pub struct Add {
    #[operand(i32)]
    lhs: Value,
    #[operand(i32)]
    rhs: Value,
    #[result(i32)]
    sum: Value,
}

#[derive(Op)]
#[op(dialect = RuleDialect)]
pub struct Alloc {
    #[result(memref, effects(allocate))]
    memory: Value,
}

#[derive(Op)]
#[op(dialect = RuleDialect)]
pub struct Copy {
    #[operand(memref, effects(read))]
    from: Value,
    #[operand(memref, effects(write))]
    to: Value,
}

#[derive(Op)]
#[op(dialect = RuleDialect, effects(read, write))]
pub struct Fence;
