//! Random ops with a field of every shape.

use fastrand::Rng;
use ods_core::prelude::*;

use crate::assert_reads_back;

#[derive(Dialect)]
#[dialect(name = "all", ops(Fields), attrs(Side))]
struct All;

#[derive(Enum, Clone, Copy, Debug, PartialEq)]
#[attr(dialect = All, storage = i32)]
enum Side {
    Left,
    Right,
}

#[derive(Op)]
#[op(dialect = All, traits(no_terminator))]
struct Fields {
    #[operand]
    one: Value,
    #[operand]
    maybe: Option<Value>,
    #[operand]
    many: Vec<Value>,
    #[operand]
    lists: Vec<Vec<Value>>,
    #[attr]
    required: Attr,
    #[attr]
    optional: Option<Attr>,
    #[attr(default = 3)]
    defaulted: i64,
    #[attr(unit)]
    flag: bool,
    #[attr(property)]
    number: i32,
    #[attr(property)]
    side: Side,
    #[attr(property)]
    text: Option<String>,
    #[attr(property)]
    numbers: Vec<i64>,
    #[attr(unit, property)]
    mark: bool,
    #[result]
    first: Option<Value>,
    #[result]
    rest: Vec<Value>,
    #[region]
    bodies: Vec<Region>,
}

fn any_type(rng: &mut Rng) -> Type {
    let element = [Type::I1, Type::INDEX, Type::BF16, Type::signed(rng.u32(1..200))][rng.usize(..4)];
    let shape = [rng.i64(1..1 << 40), 2];
    [element, Type::tensor([DYNAMIC, shape[0]], element), Type::vector(shape, element), Type::memref(shape, element)]
        [rng.usize(..4)]
}

fn any_attr(rng: &mut Rng) -> Attr {
    match rng.u8(..6) {
        0 => Attr::int(Type::integer(rng.u32(1..140)), rng.i64(..) >> rng.u32(..64)),
        1 => Attr::float([Type::F16, Type::F32, Type::F64][rng.usize(..3)], f64::from_bits(rng.u64(..))),
        2 => ods_core::StringAttr::new(rng.u32(..).to_le_bytes()).into(),
        3 => Attr::array((0..rng.usize(..3)).map(|_| any_attr(rng))),
        4 => Attr::Location(Location::range("f", (rng.u32(..), rng.u32(..3)), (rng.u32(..), rng.u32(..)))),
        _ => Attr::Type(any_type(rng)),
    }
}

fn fill(b: &mut Builder<'_>, rng: &mut Rng, outer: &[Value], depth: u32) {
    let mut values = outer.to_vec();
    for _ in 0..rng.usize(1..5) {
        let mut some =
            |most: usize| (0..rng.usize(..=most)).map(|_| values[rng.usize(..values.len())]).collect::<Vec<_>>();
        let (maybe, many, lists) = (some(1).pop(), some(300), [some(2), some(0), some(2)]);
        let (first, rest) = (rng.bool().then(|| any_type(rng)), vec![any_type(rng); rng.usize(..3)]);
        let (side, numbers) = ([Side::Left, Side::Right][rng.usize(..2)], vec![rng.i64(..); rng.usize(..3)]);
        let lists = lists.into_iter().take(rng.usize(..4));
        let op = FieldsOp::builder(first, rest, values[0], many, lists, any_attr(rng), rng.i32(..), side, numbers)
            .maybe(maybe)
            .optional(rng.bool().then(|| any_attr(rng)))
            .defaulted(rng.i64(2..5))
            .flag(rng.bool())
            .mark(rng.bool())
            .text(rng.bool().then(|| rng.char(..).to_string()))
            .build(b);
        if rng.bool() {
            b.set_attr(op, "t.tag", any_attr(rng));
        }
        for _ in 0..rng.u32(..=depth) {
            let (region, ty) = (b.add_region(op), any_type(rng));
            b.build_block(region, [ty], |b, arguments| fill(b, rng, &[&values, arguments].concat(), depth - 1));
        }
        values.extend(b.results(op));
    }
}

#[test]
fn random_ops_read_back() {
    let registry = ods_dialects::registry().with::<All>();
    for seed in 0..40 {
        let (mut ir, rng) = (Ir::new(), &mut Rng::with_seed(seed));
        let function = ods_dialects::func::func(&mut Builder::new(&mut ir), "f", [Type::I8], |b, x| fill(b, rng, x, 2));
        assert_reads_back(&registry, &crate::shown(&ir, function.into()));
    }
}

#[test]
fn a_property_that_the_op_does_not_have_is_kept() {
    assert_reads_back(&crate::registry(), r#"%0 = "arith.constant"() <{value = 1 : i8, extra}> : () -> i8"#);
}
