//! Each shape is built and read back.

use ods_core::prelude::*;

use super::*;
use crate::language::{generic, with_values};

const I1: Type = Type::I1;
const F32: Type = Type::F32;

#[test]
fn an_empty_op() {
    with_values(|b, _| {
        let op: EmptyOp = empty(b);
        assert_eq!(generic(b, op), r#""shape.empty"() : () -> ()"#);
        assert_eq!((b.cast(op), b.cast::<PlainOp>(op)), (Some(op), None));
    });
}

#[test]
fn plain_operands_and_results() {
    with_values(|b, v| {
        let op = PlainOp::builder(I1, F32, v[0], v[1]).build(b);
        assert_eq!([op.lhs(b), op.rhs(b)], v[..2]);
        assert_eq!(b.types_of(&[op.low(b), op.high(b)]), [I1, F32]);
        op.set_lhs(b, v[2]);
        op.set_rhs(b, v[3]);
        let Plain { lhs, rhs, high, .. } = op.fields(b);
        assert_eq!([lhs, rhs, high], [v[2], v[3], b.result(op, 1)]);
    });
}

#[test]
fn the_size_of_one_group_follows_from_the_total() {
    with_values(|b, v| {
        let op = OneVariadicOp::builder([I1, I1], F32, v[0], &v[1..4], v[4]).build(b);
        assert_eq!((op.first(b), op.middle(b), op.last(b)), (v[0], v[1..4].into(), v[4]));
        assert_eq!((op.many(b).len(), b.type_of(op.tail(b))), (2, F32));
        op.set_middle(b, []);
        assert_eq!((op.middle(b).len(), op.last(b)), (0, v[4]));
        assert!(!generic(b, op).contains("SegmentSizes"));

        let op = OneOptionalOp::builder(I1, None, v[0]).build(b);
        assert_eq!((op.maybe(b), op.last(b), op.extra(b)), (None, v[0], None));
        op.set_maybe(b, v[1]);
        assert_eq!((op.maybe(b), op.last(b)), (Some(v[1]), v[0]));
        op.set_maybe(b, None);
        assert_eq!(b.operands(op), [v[0]]);
        let op = OneOptionalOp::builder(I1, F32, v[0]).maybe(v[1]).build(b);
        assert_eq!((b.operands(op), op.extra(b)), ([v[1], v[0]].into(), Some(b.result(op, 1))));
    });
}

#[test]
fn the_builder_writes_segment_sizes() {
    with_values(|b, v| {
        let op = SegmentsOp::builder(None, [I1, F32], &v[..2], v[2], [&v[3..5], &[], &v[5..6]], [v[6]]).build(b);
        let sizes = "<{lists_segments = array<i32: 2, 0, 1>, operandSegmentSizes = array<i32: 2, 1, 0, 3, 1>, \
                     resultSegmentSizes = array<i32: 0, 2>}>";
        assert!(generic(b, op).contains(sizes), "{}", generic(b, op));
        assert_eq!(op.lists(b), [&v[3..5], &[], &v[5..6]]);
        assert_eq!((b.operands(op), op.extra(b), op.many(b)), (v[..7].into(), None, b.results(op)));
    });
}

#[test]
fn random_setter_calls_match_a_plain_model() {
    with_values(|b, v| {
        let rng = &mut fastrand::Rng::with_seed(1);
        let op = SegmentsOp::builder(None, [], [], v[0], [[v[1]]], []).build(b);
        let (mut xs, mut one, mut maybe, mut lists, mut ys) = (vec![], v[0], None, vec![vec![v[1]]], vec![]);
        for _ in 0..200 {
            let some: Vec<Value> = (0..rng.usize(..4)).map(|_| v[rng.usize(..v.len())]).collect();
            match rng.u8(..5) {
                0 => {
                    xs = some;
                    op.set_xs(b, &xs);
                }
                1 => {
                    one = v[some.len()];
                    op.set_one(b, one);
                }
                2 => {
                    maybe = some.first().copied();
                    op.set_maybe(b, maybe);
                }
                3 => {
                    lists = (0..some.len()).map(|at| some[..at].to_vec()).collect();
                    op.set_lists(b, &lists);
                }
                _ => {
                    ys = some;
                    op.set_ys(b, &ys);
                }
            }
            let found = op.fields(b);
            assert_eq!((&found.xs, found.one, found.maybe, &found.lists, &found.ys), (&xs, one, maybe, &lists, &ys));
            b.verify(op).unwrap();
        }
    });
}

#[test]
fn equal_groups_share_what_is_left() {
    with_values(|b, v| {
        let op = EqualOp::builder([I1, I1], [F32, F32], &v[..3], v[3], &v[4..7], v[7]).build(b);
        assert!(b.operands(op) == v && !generic(b, op).contains("SegmentSizes"));
        assert_eq!((op.xs(b), op.mid(b), op.ys(b), op.last(b)), (v[..3].into(), v[3], v[4..7].into(), v[7]));
        assert_eq!(b.types_of(&op.highs(b)), [F32, F32]);

        op.set_xs(b, [v[0]]);
        assert_eq!((op.mid(b), op.ys(b).len()), (v[3], 3));
        assert!(b.verify(op).is_err());
        op.set_ys(b, [v[1]]);
        assert!(b.operands(op) == [v[0], v[3], v[1], v[7]] && !generic(b, op).contains("SegmentSizes"));
    });
}

#[test]
fn attributes_are_plain_values() {
    with_values(|b, v| {
        let op = attributes(b, 7, v[0], "seven", v[1]);
        assert_eq!((op.count(b), op.label(b), op.lhs(b), op.rhs(b)), (7, "seven".to_owned(), v[0], v[1]));
        let optional = |op: AttributesOp, ir: &Ir| {
            let Attributes { ratio, marked, exact, sizes, names, mode, element, .. } = op.fields(ir);
            (ratio, marked, exact, sizes, names, mode, element)
        };
        let unset = (None, false, true, vec![1, 2], None, Mode::Fast, None);
        assert_eq!(optional(op, b), unset);
        let shown = r#"<{count = 7 : i64, exact = true, label = "seven", sizes = array<i64: 1, 2>}>"#;
        assert!(generic(b, op).contains(shown), "{}", generic(b, op));

        let builder = AttributesOp::builder(7, v[0], "seven", v[1]).ratio(0.5).marked(true).exact(false).sizes([3]);
        let built = builder.names(["a".to_owned()]).mode(Mode::Exact).element(F32).build(b);
        let set = (Some(0.5), true, false, vec![3], Some(vec!["a".to_owned()]), Mode::Exact, Some(F32));
        assert_eq!(optional(built, b), set);

        op.set_ratio(b, 0.5);
        op.set_marked(b, true);
        op.set_exact(b, false);
        op.set_sizes(b, [3]);
        op.set_names(b, vec!["a".to_owned()]);
        op.set_mode(b, Mode::Exact);
        op.set_element(b, F32);
        assert_eq!(optional(op, b), set);

        op.remove_ratio(b);
        op.set_marked(b, false);
        op.remove_exact(b);
        op.remove_sizes(b);
        op.set_names(b, None);
        op.remove_mode(b);
        op.remove_element(b);
        assert!(optional(op, b) == unset && generic(b, op).contains(shown));
    });
}

#[test]
fn rust_can_give_an_attribute_its_type_and_its_default() {
    with_values(|b, _| {
        let op = timed(b, Delay(5));
        assert_eq!((op.delay(b), op.limit(b)), (Delay(5), 60));
        assert_eq!(generic(b, op), r#""shape.timed"() <{delay = 5 : i64, limit = 60 : index}> : () -> ()"#);
    });
}

#[test]
fn unnamed_fields_do_not_clash_with_named_ones() {
    with_values(|b, v| {
        let op = UnnamedOp::builder(I1, v[0], v[1], &v[2..4]).build(b);
        assert_eq!((op.unnamed_operand_0(b), op.operand_0(b), op.operand_2(b)), (v[0], v[1], v[2..4].into()));
        assert_eq!(b.type_of(op.result(b)), I1);
    });
}

#[test]
fn awkward_names_are_escaped_only_in_rust() {
    with_values(|b, v| {
        let op = YieldOp::builder(v[0], v[1], v[2], 4).build_(v[3])._3d(true).camel_case(5).build(b);
        assert_eq!((op.in_(b), op.self_(b), op.b(b), op.build_(b)), (v[0], v[1], v[2], Some(v[3])));
        assert!(generic(b, op).contains(r#"<{"3d", camelCase = 5 : i64, type = 4 : i64}>"#), "{}", generic(b, op));

        let op = yield_(b, v[0], v[1], v[2], 4);
        op.set_in(b, v[4]);
        op.set_type(b, 6);
        op.set_3d(b, true);
        assert_eq!((op.in_(b), op.type_(b), op._3d(b), YieldOp::TYPE), (v[4], 6, true, "type"));
        assert_eq!(b.op_name(op), "shape.yield");
    });
}

#[test]
fn result_types_are_inferred_unless_they_are_set() {
    with_values(|b, v| {
        let builder = || InferredOp::builder(F32, &v[..2], v[2], Type::INDEX, Attr::float(Type::F16, 1.0));
        let op = builder().build(b);
        let of = |at: usize| b.type_of(v[at]);
        assert_eq!(b.result_types(op), [F32, I1, of(2), of(0), of(1), Type::INDEX, Type::F16]);

        let wrong = builder().fixed_type(F32).like_rest_types([]).build(b);
        assert_eq!((b.type_of(wrong.fixed(b)), wrong.like_rest(b).len()), (F32, 0));
        assert!(b.verify(wrong).is_err());
        b.erase(wrong);
    });
}

#[test]
fn a_function_infers_result_types() {
    with_values(|b, v| {
        let float = pack(b, F32, []);
        let [inferred, set] = [computed(b, float), ComputedOp::builder(float).output_type(I1).build(b).into()];
        assert_eq!(b.types_of(&[inferred, set]), [Type::complex(F32), I1]);

        let (wrong, line) = (ComputedOp::builder(v[0]).build(b), line!());
        let error = b.verify(wrong).unwrap_err().to_string();
        assert!(error.contains(&format!("tests.rs:{line}:")) && error.contains("i1 is not a float"), "{error}");
        b.erase(wrong);
    });
}

#[test]
fn closures_fill_regions() {
    with_values(|b, _| {
        let mut seen = Types::new();
        let builder = NestOp::builder().cases([], |b, _| _ = empty(b)).cases([I1], |_, _| ());
        let op = builder.body([I1, F32], |b, arguments| seen = b.types_of(arguments)).build(b);
        assert_eq!(seen, [I1, F32]);
        let entry =
            |region| b.entry_block(region).map(|block| (b.argument_count(block), b.ops(block).count())).unwrap();
        assert_eq!(entry(op.body(b)), (2, 0));
        assert_eq!(op.cases(b).into_iter().map(entry).collect::<Vec<_>>(), [(0, 1), (1, 0)]);

        let bare = nest(b);
        assert_eq!((b.entry_block(bare.body(b)), bare.cases(b).len()), (None, 0));
    });
}

#[test]
fn successors_come_last() {
    with_values(|b, v| {
        let region = nest(b).body(b);
        let blocks = [(); 3].map(|()| b.add_block(region, []));
        let [_, x, y] = blocks;
        let [op, ..] = blocks.map(|block| b.with_point(InsertionPoint::End(block), |b| jump(b, v[0], x, [y, x])));
        assert_eq!((op.target(b), op.others(b)), (x, [y, x].into()));
        op.set_target(b, y);
        op.set_others(b, [x]);
        assert_eq!(b.successors(op), [y, x]);
    });
}

#[test]
fn the_short_form_returns_the_results() {
    with_values(|b, v| {
        let one: Value = pack(b, F32, v);
        let many: Values = unpack(b, [I1, F32], one);
        let (low, high): (Value, Value) = plain(b, I1, F32, one, one);
        let (head, extra): (Value, Option<Value>) = one_optional(b, I1, None, one);
        assert_eq!(b.types_of(&[one, many[0], many[1], low, high, head]), [F32, I1, F32, I1, F32, I1]);
        assert_eq!(extra, None);
    });
}

#[test]
fn an_operand_takes_an_op_of_one_result() {
    with_values(|b, v| {
        let packed = PackOp::builder(F32, v).build(b);
        let op = OneOptionalOp::builder(I1, None, packed).maybe(packed).build(b);
        let again = PackOp::builder(F32, [packed, packed]).build(b);
        assert_eq!([b.operands(op), again.items(b)], [[packed.packed(b); 2]; 2]);
    });
}

#[test]
fn getters_borrow_nothing() {
    with_values(|b, v| {
        let (op, packed) = (PlainOp::builder(I1, I1, v[0], v[1]).build(b), PackOp::builder(F32, &v[..2]).build(b));
        let (low, _) = plain(b, I1, I1, op.rhs(b), v[2]);
        let repacked = pack(b, F32, packed.items(b));
        op.set_rhs(b, op.lhs(b));
        for item in packed.items(b) {
            unpack(b, [], item);
        }
        let operands = |value| b.operands(b.defining_op(value).unwrap());
        assert_eq!([operands(low), operands(repacked), b.operands(op)], [[v[1], v[2]], [v[0], v[1]], [v[0], v[0]]]);
        assert!(b.users(v[1]).iter().any(|&user| b.is::<UnpackOp>(user)));
    });
}
