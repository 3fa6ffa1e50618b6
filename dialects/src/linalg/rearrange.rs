//! `linalg.transpose` and `linalg.broadcast`, whose bodies only pass an element on.

use ods_core::prelude::*;

use super::structured::{element_types, shape_of, shape_without};
use super::verify::{distinct_dimensions, has_shape};
use super::{BroadcastOp, RearrangeOp, TransposeOp, yield_};

pub(super) fn complete(op: RearrangeOp, b: &mut Builder<'_>) {
    let (region, types) = (op.region(b), element_types(b, &[op.input(b), op.init(b)]));
    if b.entry_block(region).is_none() {
        b.build_block(region, types, |b, elements| yield_(b, elements[0]));
    }
}

pub(super) fn verify_transpose(op: TransposeOp, ir: &Ir) -> Check {
    let (shape, permutation) = (shape_of(ir, op.input(ir)), op.permutation(ir));
    let (rank, count) = (shape.len(), permutation.len());
    ensure!(count == rank, "has {count} entries in `permutation`, but its input has rank {rank}");
    distinct_dimensions(TransposeOp::PERMUTATION, &permutation, rank)?;
    let transposed: Vec<i64> = permutation.iter().map(|&dimension| shape[dimension as usize]).collect();
    has_shape("init", op.init(ir), &transposed, ir)
}

pub(super) fn verify_broadcast(op: BroadcastOp, ir: &Ir) -> Check {
    let (shape, added) = (shape_of(ir, op.init(ir)), op.dimensions(ir));
    distinct_dimensions(BroadcastOp::DIMENSIONS, &added, shape.len())?;
    has_shape("input", op.input(ir), &shape_without(shape, &added), ir)
}
