use ods_core::prelude::*;
use ods_dialects::support::mixed::{Mixed, mixed};
use ods_dialects::support::reassociation::groups_of;
use ods_dialects::support::slice::Slice;
use ods_dialects::{arith, tensor};

use crate::assert_valid;

#[test]
fn sizes_come_from_one_list() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let (n, half) = (arith::constant_index(b, 5), arith::constant(b, 0.5_f32));
    let empty = tensor::empty(b, mixed![n, 4], Type::F32);
    assert_valid(b, empty, "tensor<?x4xf32>");
    assert_eq!(b.defined_by::<tensor::EmptyOp>(empty).unwrap().mixed_sizes(b), mixed![n, 4]);
    let sizes = tensor::sizes(b, empty);
    assert!(matches!(sizes[..], [Mixed::Dynamic(_), Mixed::Static(4)]));
    let splat = tensor::splat(b, half, sizes);
    assert_valid(b, splat, "tensor<?x4xf32>");
    let columns = tensor::generate(b, [2, 3], Type::INDEX, |_, indices| indices[1]);
    assert_valid(b, columns, "tensor<2x3xindex>");
}

#[test]
fn result_types_follow_from_operands() {
    let mut ir = Ir::new();
    let module = ods_core::builtin::module(&mut Builder::new(&mut ir), |_| ());
    let end = InsertionPoint::End(ir.entry_block(module.body_region(&ir)).unwrap());
    let b = &mut Builder::at(&mut ir, end);
    let (n, zero, matrix) = (arith::constant_index(b, 1), arith::constant(b, 0_i8), tensor::empty(b, [6, 4], Type::I8));
    let padded = tensor::pad(b, matrix, mixed![1, n], [2, 0], zero);
    assert_valid(b, padded, "tensor<9x?xi8>");
    assert_eq!(b.defined_by::<tensor::PadOp>(padded).unwrap().padding_value(b), Some(zero));
    let joined = tensor::concat(b, 0, [padded, matrix]);
    assert_valid(b, joined, "tensor<15x4xi8>");
    let split = tensor::expand_shape(b, matrix, groups_of([2, 1]), [2, 3, 4]);
    assert_valid(b, split, "tensor<2x3x4xi8>");
    let merged = tensor::collapse_shape(b, split, groups_of([1, 2]));
    assert_valid(b, merged, "tensor<2x12xi8>");
    let places = tensor::empty(b, [5, 1], Type::INDEX);
    let rows = tensor::gather(b, matrix, places, [0]);
    assert_valid(b, rows, "tensor<5x1x4xi8>");
    let scattered = tensor::scatter(b, rows, matrix, places, [0]);
    assert_valid(b, scattered, "tensor<6x4xi8>");
}

#[test]
fn a_slice_may_drop_dimensions() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let (i, matrix) = (arith::constant_index(b, 1), tensor::empty(b, [6, 4], Type::I8));
    let slice = Slice::contiguous(mixed![i, 0], [1, 4]);
    let row = tensor::ExtractSliceOp::of_slice(matrix, slice.clone()).result_type(Type::tensor([4], Type::I8)).build(b);
    assert_valid(b, row.into(), "tensor<4xi8>");
    assert_eq!(row.slice(b), slice);
    let updated = tensor::insert_slice(b, row, matrix, [2, 0], [1, 4], [1, 1]);
    assert_valid(b, updated, "tensor<6x4xi8>");
}

#[test]
fn bad_operands_are_left_to_the_verifier() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let matrix = tensor::empty(b, [6, 4], Type::I8);
    let merged = tensor::collapse_shape(b, matrix, [vec![0, 7]]);
    let error = b.verify(b.defining_op(merged).unwrap()).unwrap_err().to_string();
    assert!(error.contains("should list the 2 expanded dimensions in order"), "{error}");
    assert!(tensor::generate(b, [2], Type::I8, |_, _| -> Result<Value, Diagnostic> { bail!("no element") }).is_err());
}
