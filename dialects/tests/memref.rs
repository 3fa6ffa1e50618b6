use ods_core::DenseElementsAttr;
use ods_core::prelude::*;
use ods_dialects::arith;
use ods_dialects::memref::{self, DmaTransfer, Element};
use ods_dialects::support::mixed::mixed;
use ods_dialects::support::reassociation::groups_of;
use ods_dialects::support::slice::Slice;

use crate::assert_valid;

#[test]
fn views_get_their_layouts() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let (n, matrix) = (arith::constant_index(b, 1), memref::alloc(b, [6, 4], Type::F32));
    let rows = memref::subview(b, matrix, mixed![n, 0], [2, 4], [1, 1]);
    assert_valid(b, rows, "memref<2x4xf32, strided<[4, 1], offset: ?>>");
    let flat = memref::collapse_shape(b, rows, groups_of([2]));
    assert_valid(b, flat, "memref<8xf32, strided<[1], offset: ?>>");
    let column = memref::reduced_subview(b, matrix, Slice::contiguous([0, 3], [6, 1]), &[1]);
    assert_valid(b, column, "memref<6xf32, strided<[4], offset: 3>>");
    assert_eq!(b.defined_by::<memref::SubViewOp>(column).unwrap().dropped_dims(b), Some(vec![false, true]));
    let split = memref::expand_shape(b, column, groups_of([2]), [2, 3]);
    assert_valid(b, split, "memref<2x3xf32, strided<[12, 4], offset: 3>>");
    let turned = memref::transpose(b, matrix, AffineMap::permutation([1, 0]));
    assert_valid(b, turned, "memref<4x6xf32, strided<[1, 4]>>");
    let diagonal = memref::reinterpret_cast(b, matrix, 0, mixed![n], [5]);
    assert_valid(b, diagonal, "memref<?xf32, strided<[5]>>");
    let (base, _, sizes, strides) = memref::extract_strided_metadata(b, split);
    assert_valid(b, base, "memref<f32>");
    assert_eq!((sizes.len(), strides.len()), (2, 2));
}

#[test]
fn allocations_take_plain_sizes() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let (n, bytes) = (arith::constant_index(b, 64), memref::alloc(b, [8], Type::I8));
    let grown = memref::realloc(b, bytes, n);
    assert_valid(b, grown, "memref<?xi8>");
    let floats = memref::view(b, grown, 16, [2, 2], Type::F32);
    assert_valid(b, floats, "memref<2x2xf32>");
    let table =
        memref::global(b, "table", DenseElementsAttr::from_i64s(Type::tensor([2], Type::I32), &[1, 2]).unwrap());
    assert_eq!(
        b.display(table).to_string().trim(),
        r#"memref.global "private" @table : memref<2xi32> = dense<[1, 2]>"#
    );
    let buffer = table.get(b);
    assert_valid(b, buffer, "memref<2xi32>");
}

#[test]
fn bodies_get_their_terminators() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let results = memref::alloca_scope(b, |b| {
        let cell = memref::alloca(b, [], Type::I32);
        [memref::generic_atomic_rmw(b, cell, [], |b, old| arith::muli(b, old, old))]
    });
    assert_valid(b, results[0], "i32");
}

#[test]
fn a_transfer_reads_back_as_it_was_given() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let (i, count) = (arith::constant_index(b, 0), arith::constant_index(b, 4));
    let (matrix, row, tag) =
        (memref::alloc(b, [4, 4], Type::F32), memref::alloc(b, [4], Type::F32), memref::alloc(b, [], Type::I32));
    let (source, target, tag) = (Element::new(matrix, [i, i]), Element::new(row, [i]), Element::new(tag, []));
    let transfer = DmaTransfer { source, target, count, tag, stride: Some((count, i)) };
    assert_eq!(memref::dma_start(b, &transfer).transfer(b).unwrap(), transfer);
}
