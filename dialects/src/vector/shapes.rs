//! The ops that move or repeat elements without computing anything.

use ods_core::prelude::*;

use super::dims::{Dim, dims, row_bits, sizes, vector_of};
use super::elements::{POISON_INDEX, is_index_or_poison};
use super::{BitCastOp, BroadcastOp, ShapeCastOp, ShuffleOp, TransposeOp};

pub(super) fn verify_broadcast(op: BroadcastOp, ir: &Ir) -> Check {
    let (source, result) = (ir.type_of(op.source(ir)), ir.type_of(op));
    ensure!(source.is_vector() || !source.is_shaped(), "should broadcast a scalar or a vector, but has {source}");
    let (from, to) = (dims(source), dims(result));
    ensure!(from.len() <= to.len(), "cannot broadcast {source} to {result}, which has a lower rank");
    for (from, to) in from.into_iter().rev().zip(to.into_iter().rev()) {
        ensure!(from == to || from == Dim::ONE, "cannot stretch a dimension {from} of {source} to {to}");
    }
    Ok(())
}

/// How many rows a vector has, and their shape. One of rank 0 is a single row.
fn rows(ty: Type) -> (i64, &'static [i64]) {
    sizes(ty).split_first().map_or((1, &[]), |(&count, row)| (count, row))
}

pub(super) fn infer_shuffle(op: ShuffleOp, ir: &Ir) -> Result<Types, Diagnostic> {
    let (source, count) = (ir.type_of(op.v1(ir)), op.mask(ir).len().max(1));
    Ok(source.with_shape([&[count as i64], rows(source).1].concat()).into())
}

pub(super) fn verify_shuffle(op: ShuffleOp, ir: &Ir) -> Check {
    let (first, second, mask) = (ir.type_of(op.v1(ir)), ir.type_of(op.v2(ir)), op.mask(ir));
    let ((first_count, first_row), (second_count, second_row)) = (rows(first), rows(second));
    ensure!(first_row == second_row, "cannot shuffle {first} with {second}: only their first sizes may differ");
    ensure!(!mask.is_empty(), "should have at least one index in its mask");
    let count = first_count.saturating_add(second_count);
    match mask.into_iter().find(|&index| !is_index_or_poison(index, count)) {
        Some(index) => {
            bail!("has the index {index}, which is outside its {count} rows and is not {POISON_INDEX} (poison)")
        }
        None => Ok(()),
    }
}

/// A vector with its last size changed. One of rank 0 counts as having one element.
fn resized(ty: Type, resize: fn(i64) -> Option<i64>) -> Option<Type> {
    let (&last, leading) = sizes(ty).split_last().unwrap_or((&1, &[]));
    ty.is_vector().then_some(ty.with_shape([leading, &[resize(last)?]].concat()))
}

pub(super) fn doubled(ty: Type) -> Option<Type> {
    resized(ty, |size| size.checked_mul(2))
}

pub(super) fn halved(ty: Type) -> Option<Type> {
    resized(ty, |size| (size % 2 == 0).then_some(size / 2))
}

pub(super) fn is_even(ty: Type) -> bool {
    sizes(ty).last().is_some_and(|size| size % 2 == 0)
}

fn transposed(op: TransposeOp, ir: &Ir) -> Result<Type, Diagnostic> {
    let (source, permutation) = (ir.type_of(op.vector(ir)), op.permutation(ir));
    let mut unused: List<Option<Dim>> = dims(source).into_iter().map(Some).collect();
    let moved: Option<List<Dim>> =
        permutation.iter().map(|&place| unused.get_mut(usize::try_from(place).ok()?)?.take()).collect();
    match moved.filter(|moved| moved.len() == unused.len()) {
        Some(moved) => Ok(vector_of(&moved, source.element_or_self())),
        None => bail!("should list each dimension of {source} once, but lists {permutation:?}"),
    }
}

pub(super) fn infer_transpose(op: TransposeOp, ir: &Ir) -> Result<Types, Diagnostic> {
    transposed(op, ir).map(Types::from)
}

/// As in MLIR, the sizes are compared without their scalability.
pub(super) fn verify_transpose(op: TransposeOp, ir: &Ir) -> Check {
    let (wanted, result) = (transposed(op, ir)?, ir.type_of(op));
    ensure!(sizes(result) == sizes(wanted), "should give {wanted}, but gives {result}");
    Ok(())
}

pub(super) fn verify_shape_cast(op: ShapeCastOp, ir: &Ir) -> Check {
    let (source, result) = (ir.type_of(op.source(ir)), ir.type_of(op));
    let scalable_count = |ty: Type| ty.scalable_dims().iter().filter(|&&is_scalable| is_scalable).count();
    ensure!(
        scalable_count(source) == scalable_count(result),
        "should keep the number of scalable dimensions, but casts {source} to {result}"
    );
    Ok(())
}

pub(super) fn verify_bitcast(op: BitCastOp, ir: &Ir) -> Check {
    let (source, result) = (ir.type_of(op.source(ir)), ir.type_of(op));
    let leading = |ty| sizes(ty).split_last().map(|(_, leading)| leading);
    ensure!(leading(source) == leading(result), "should keep all sizes but the last, but casts {source} to {result}");
    if let Some((from, to)) = row_bits(source).zip(row_bits(result)) {
        ensure!(from == to, "should keep the bits of each row, but {source} has {from} and {result} has {to}");
    }
    Ok(())
}
