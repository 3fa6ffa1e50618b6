use ods_core::Effect;
use ods_core::prelude::*;
use ods_core::schema::Effects;
use ods_dialects::linalg::IteratorType::{Parallel, Reduction};
use ods_dialects::linalg::{self, ElementwiseKind, Structured, StructuredOp, TypeFn};
use ods_dialects::{arith, func};

/// The text of a function that has these arguments and this body, or why it does not verify.
fn built(types: &[Type], body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Values) -> Result<String, String> {
    let mut ir = Ir::new();
    let function = func::func(&mut Builder::new(&mut ir), "f", types, body);
    ir.verify(function).map_err(|errors| errors.to_string())?;
    Ok(ir.display(function).to_string())
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

#[test]
fn generic_takes_a_closure_and_infers_its_results() {
    let text = built(&[Type::tensor([2, 3], Type::F32), Type::tensor([2], Type::F32)], |b, arguments| {
        let maps = [AffineMap::identity(2), AffineMap::projection(2, [0])];
        linalg::generic(b, arguments[0], arguments[1], maps, [Parallel, Reduction], |b, x| arith::addf(b, x[0], x[1]))
    });
    assert_has(&text.unwrap(), "linalg.yield %1 : f32\n  } -> tensor<2xf32>");
}

#[test]
fn a_body_that_fails_leaves_no_op() {
    let text = built(&[Type::memref([2], Type::I1)], |b, arguments| {
        let outcome = linalg::map(b, arguments[0], arguments[0], |b, x| linalg::BinaryFn::Sub.build(b, x[0], x[0]));
        assert_eq!(outcome.unwrap_err().message(), "cannot apply `sub` to i1");
        Values::new()
    });
    assert!(!text.unwrap().contains("linalg"));
}

#[test]
fn ops_over_dimensions_get_their_bodies() {
    let types = [&[2, 3][..], &[3, 2], &[3], &[3, 1, 2]].map(|shape| Type::tensor(shape, Type::F32));
    let text = built(&types, |b, arguments| {
        let transposed = linalg::transpose(b, arguments[0], arguments[1], [1, 0]);
        let sums = linalg::reduce(b, transposed, arguments[2], [1], |b, x, sum| arith::addf(b, sum[0], x[0]));
        let repeated = linalg::broadcast(b, sums[0], arguments[1], [1]);
        let packed = linalg::pack(b, repeated[0], arguments[3], [1], [2]);
        linalg::unpack(b, packed, arguments[1], [1], [2]).into()
    });
    assert_has(&text.unwrap(), "%reduced = linalg.reduce { arith.addf } ins(%transposed : tensor<3x2xf32>)");
}

#[test]
fn maps_and_loops_follow_from_the_formula_and_the_current_strides() {
    let types = [[1, 9, 2], [3, 2, 4], [1, 3, 4]].map(|shape| Type::tensor(shape, Type::F32));
    let text = built(&types, |b, arguments| {
        let conv = linalg::Conv1DNwcWcfOp::builder(&arguments[..2], arguments[2]).strides([2]).build(b);
        let image_map = |ir: &Ir| StructuredOp::from(conv).indexing_maps(ir)[0].to_string();
        assert_has(&image_map(b), "(d0, d1 * 2 + d3, d4)");
        conv.set_dilations(b, [2]);
        assert_has(&image_map(b), "(d0, d1 * 2 + d3 * 2, d4)");
        let structured = b.interface::<dyn Structured>(conv).unwrap();
        assert_eq!(structured.iterator_types(b), [Parallel, Parallel, Parallel, Reduction, Reduction]);
        assert_eq!(structured.static_loop_sizes(b), [1, 3, 4, 3, 2]);
        conv.result_tensors(b)
    });
    assert_has(&text.unwrap(), "{dilations = dense<2> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}");
}

#[test]
fn the_body_follows_from_the_attributes() {
    let types = [Type::I8, Type::I32].map(|element| Type::tensor([2, 2], element));
    let text = built(&types, |b, arguments| {
        let matmul = linalg::MatmulOp::builder([arguments[0]; 2], arguments[1]).cast(TypeFn::CastUnsigned).build(b);
        assert!(b.is::<arith::ExtUIOp>(b.first_op(StructuredOp::from(matmul).body(b)).unwrap()));
        linalg::elementwise(b, [matmul.result_tensors(b)[0]; 2], arguments[1], ElementwiseKind::MinUnsigned)
    });
    assert_has(&text.unwrap(), "linalg.elementwise kind=#linalg.elementwise_kind<min_unsigned> ins(%0, %0");
}

#[test]
fn the_verifier_says_why_a_builder_could_not_make_a_body() {
    let bools = [Type::tensor([2], Type::I1)];
    let error = built(&bools, |b, arguments| linalg::div(b, [arguments[0]; 2], arguments)).unwrap_err();
    assert_has(&error, "'linalg.div' op cannot apply `div` to i1");
    assert_has(&error, file!());
    let error = built(&bools, |b, arguments| linalg::matmul(b, arguments, [])).unwrap_err();
    assert_has(&error, "should have 2 `ins` and 1 `outs`, but has 1 and 0");
}

#[test]
fn only_buffers_have_effects() {
    let buffer = Type::memref([2], Type::F32);
    let text = built(&[buffer, buffer, Type::tensor([2], Type::F32)], |b, arguments| {
        let [from, to, tensor] = arguments[..] else { unreachable!() };
        let copy = linalg::CopyOp::builder(from, to).build(b);
        assert_eq!(b.effects(copy).unwrap(), [Effect::on(Effects::READ, from), Effect::on(Effects::WRITE, to)]);
        let exp = linalg::ExpOp::builder(tensor, tensor).build(b);
        assert!(b.is_pure(exp));
        Values::new()
    });
    text.unwrap();
}
