use ods_core::prelude::*;
use ods_dialects::tosa::{self, ResizeMode, RoundingMode};

use crate::assert_valid;

fn ones(b: &mut Builder<'_>, shape: &[i64], element: Type) -> Value {
    let ty = Type::tensor(shape, element);
    if element.is_float() { tosa::constant_float(b, ty, 1.0) } else { tosa::constant_int(b, ty, 1) }
}

#[test]
fn elementwise_ops_broadcast() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let (row, column) = (ones(b, &[1, 3], Type::I8), ones(b, &[2, 1], Type::I8));
    let sum = tosa::add(b, row, column);
    assert_valid(b, sum, "tensor<2x3xi8>");
    let is_greater = tosa::greater(b, row, column);
    assert_valid(b, is_greater, "tensor<2x3xi1>");
    let shift = ones(b, &[1], Type::I8);
    let product = tosa::mul(b, row, column, shift);
    assert_valid(b, product, "tensor<2x3xi32>");
    let floats = tosa::cast(b, product, Type::F16);
    assert_valid(b, floats, "tensor<2x3xf16>");
}

#[test]
fn a_quantized_layer_needs_no_types() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let (images, weights) = (ones(b, &[2, 9, 9, 3], Type::I8), ones(b, &[4, 3, 3, 3], Type::I8));
    let (bias, byte) = (ones(b, &[4], Type::I32), ones(b, &[1], Type::I8));
    let sums = tosa::conv2d(b, images, weights, bias, byte, byte, [1; 4], [2, 2], [1, 1], Type::I32);
    assert_valid(b, sums, "tensor<2x5x5x4xi32>");
    let (multiplier, zero) = (ones(b, &[1], Type::I32), tosa::constant_int(b, Type::tensor([1], Type::I32), 0));
    let bytes =
        tosa::rescale(b, sums, multiplier, byte, zero, byte, true, RoundingMode::SingleRound, false, false, false);
    assert_valid(b, bytes, "tensor<2x5x5x4xi8>");
    let (scale, none) = (tosa::const_shape(b, [2, 1, 2, 1]), tosa::const_shape(b, [0, 0]));
    let larger = tosa::resize(b, bytes, scale, none, none, ResizeMode::Bilinear);
    assert_valid(b, larger, "tensor<2x9x9x4xi32>");
    let classes = tosa::argmax(b, larger, 3);
    assert_valid(b, classes, "tensor<2x9x9xi32>");
}

#[test]
fn layouts_follow_constant_shapes() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let (matrix, filler) = (ones(b, &[2, 3], Type::F32), ones(b, &[1], Type::F32));
    let padding = tosa::const_shape(b, [1, 0, 2, 2]);
    let padded = tosa::pad(b, matrix, padding, filler);
    assert_valid(b, padded, "tensor<3x7xf32>");
    let (start, size) = (tosa::const_shape(b, [1, 2]), tosa::const_shape(b, [2, -1]));
    let part = tosa::slice(b, padded, start, size);
    assert_valid(b, part, "tensor<2x5xf32>");
    let tiled = tosa::tile(b, part, start);
    let joined = tosa::concat(b, [tiled, matrix], 1);
    let transposed = tosa::transpose(b, joined, [1, 0]);
    assert_valid(b, transposed, "tensor<13x2xf32>");
}

#[test]
fn control_flow_takes_closures() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let (one, flag) = (ones(b, &[1], Type::I32), ones(b, &[], Type::I1));
    let chosen = tosa::cond_if(b, flag, [one], |b, x| tosa::abs(b, x[0]), |_, x| x[0]);
    assert_valid(b, chosen[0], "tensor<1xi32>");
    let last = tosa::while_loop(
        b,
        [chosen[0], one],
        |b, x| tosa::greater(b, x[1], x[0]),
        |b, x| [tosa::add(b, x[0], x[1]), x[1]],
    );
    assert_valid(b, last[0], "tensor<1xi32>");
    let fail = |_: &mut Builder<'_>, _: &[Value]| -> Result<Value, Diagnostic> { bail!("no branch") };
    assert_eq!(tosa::cond_if(b, flag, [one], fail, fail).unwrap_err().message(), "no branch");
}

#[test]
fn operands_that_do_not_fit_are_reported() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let (two, three) = (ones(b, &[2], Type::F32), ones(b, &[3], Type::F32));
    let sum = tosa::add(b, two, three);
    let message = b.verify(b.defining_op(sum).unwrap()).unwrap_err().to_string();
    assert!(message.contains("broadcast"), "{message}");
}
