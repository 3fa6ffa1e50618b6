use ods::prelude::*;

#[derive(Dialect)]
#[dialect(ops(Kinds, Names, Groups, Constraints, Relations, Attributes, Partners), types(Ptr), attrs(Mode))]
struct Toy;

#[derive(Op)]
#[op(dialect = Toy)]
struct Kinds {
    unmarked: Value,
    #[operand] not_a_value: i64,
    #[result] nested: Vec<Vec<Value>>,
    #[region] optional: Option<Region>,
    #[operand(variadic(i32))] wrapped: Value,
    #[successor(i32)] constrained: Block,
    #[operand(hint = "x")] wrong_key: Value,
}

#[derive(Op)]
#[op(dialect = Toy)]
struct Names {
    #[operand] x: Value,
    #[operand(name = "x")] twice: Value,
    #[operand] set_x: Value,
    #[operand] build: Value,
    #[operand(name = "other")] build_: Value,
    #[attr(name = "")] unnamed: i64,
    #[attr(name = "operandSegmentSizes")] sizes: Vec<i32>,
}

#[derive(Op)]
#[op(dialect = Toy, traits(equal_operands, equal_results, result_segments))]
struct Groups {
    #[operand] many: Vec<Value>,
    #[operand] some: Option<Value>,
    #[region] cases: Vec<Region>,
    #[region] last: Region,
}

#[derive(Op)]
#[op(dialect = Toy)]
struct Constraints {
    #[operand(tensor(flaot))] unknown: Value,
    #[operand(3)] number: Value,
    #[operand(rank, index(1), tensor(f32, f64))] arguments: Value,
    #[operand(rank(4..2), rank(two), rank(99999999999999999999))] bounds: Value,
    #[operand(rank(1.5..2))] fraction: Value,
    #[operand(tensor(same(number)))] inner_relation: Value,
    #[operand(named(quant), check("1"), check(""))] strings: Value,
}

#[derive(Op)]
#[op(dialect = Toy)]
struct Relations {
    #[operand(same(frist))] unknown: Value,
    #[operand(same(itself))] itself: Value,
    #[operand(same(body))] untyped: Value,
    #[operand(same(second))] first: Value,
    #[operand(same(first))] second: Value,
    #[result(shaped_like(first, float))] not_fixed: Value,
    #[region] body: Region,
}

#[derive(Op)]
#[op(dialect = Toy)]
struct Attributes {
    #[attr(strnig)] unknown: String,
    #[attr("string")] quoted: String,
    #[attr(array(property))] inner: Vec<Attr>,
    #[attr(dense_array(index))] dense: Vec<i64>,
    #[attr(i64)] narrow: i32,
    #[attr(unit)] unit: Option<bool>,
    #[attr(default = 1)] both: Option<i64>,
    #[attr(default = 300)] large: i8,
    #[attr(default = 1..2)] range: i64,
}

#[derive(Op)]
#[op(dialect = Toy)]
struct Partners {
    #[operand(sizes = "n")] flat: Vec<Value>,
    #[operand(sizes = "lengths")] lists: Vec<Vec<Value>>,
    #[attr] lengths: Vec<i32>,
    #[successor(args(falt))] unknown: Block,
    #[successor(args(flat))] many: Vec<Block>,
}

// An item with a mistake causes no more errors where it is used.
#[derive(Type)]
#[ty(dialect = Toy)]
struct Ptr {
    #[param(type(flaot))] pointee: Type,
}

#[derive(Enum, Clone, Copy)]
#[attr(dialect = Toy, storage = wide)]
enum Mode { Fast }

#[derive(Dialect)]
#[dialect(ops(Sound))]
struct Other;

#[derive(Op)]
#[op(dialect = Other, parent(Kinds))]
struct Sound {
    #[operand(Ptr)] pointer: Value,
    #[attr(default = Fast)] mode: Mode,
}

fn main() {}
