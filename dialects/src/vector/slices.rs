//! Boxes and runs of elements inside vectors.

use ods_core::prelude::*;

use super::dims::{Dim, dims, sizes, vector_of};
use super::{ExtractStridedSliceOp, InsertStridedSliceOp, ScalableExtractOp, ScalableInsertOp};

/// A slice that starts at `offset` lies within dimension `place` of `whole`, and takes all of a scalable one.
fn check_range(whole: Type, place: usize, dim: Dim, offset: i64, size: i64) -> Check {
    ensure!((0..dim.size).contains(&offset), "has the offset {offset}, which is outside dimension {place} of {whole}");
    ensure!(
        (1..=dim.size - offset).contains(&size),
        "has a slice of size {size} at offset {offset}, which does not fit dimension {place} of {whole}"
    );
    ensure!(
        !dim.is_scalable || size == dim.size,
        "should span all of the scalable dimension {place} of {whole}, but has the size {size} there"
    );
    Ok(())
}

pub(super) fn infer_extract(op: ExtractStridedSliceOp, ir: &Ir) -> Result<Types, Diagnostic> {
    let source = ir.type_of(op.source(ir));
    let mut slice = dims(source);
    for (dim, size) in slice.iter_mut().zip(op.sizes(ir)) {
        ensure!(size > 0, "should have positive sizes, but has {size}");
        dim.size = size;
    }
    Ok(vector_of(&slice, source.element_or_self()).into())
}

pub(super) fn verify_extract(op: ExtractStridedSliceOp, ir: &Ir) -> Check {
    let (source, offsets, slice) = (ir.type_of(op.source(ir)), op.offsets(ir), op.sizes(ir));
    let (count, strides) = (offsets.len(), op.strides(ir).len());
    ensure!(
        slice.len() == count && strides == count,
        "should have as many offsets as sizes and strides, but has {count}, {} and {strides}",
        slice.len()
    );
    ensure!(count <= sizes(source).len(), "has {count} offsets, more than the rank of {source}");
    let mut ranges = dims(source).into_iter().zip(offsets).zip(slice).enumerate();
    ranges.try_for_each(|(place, ((dim, offset), size))| check_range(source, place, dim, offset, size))
}

pub(super) fn verify_insert(op: InsertStridedSliceOp, ir: &Ir) -> Check {
    let (value, dest) = (ir.type_of(op.value_to_store(ir)), ir.type_of(op.dest(ir)));
    let (slice, whole, offsets, strides) = (dims(value), dims(dest), op.offsets(ir), op.strides(ir).len());
    ensure!(offsets.len() == whole.len(), "should have an offset for each dimension of {dest}, but has {offsets:?}");
    ensure!(strides == slice.len(), "should have a stride for each dimension of {value}, but has {strides}");
    let Some(leading) = whole.len().checked_sub(slice.len()) else {
        bail!("cannot insert {value} into {dest}, which has a lower rank");
    };
    for (place, (dim, offset)) in whole.into_iter().zip(offsets).enumerate() {
        match place.checked_sub(leading).map(|place| slice[place]) {
            Some(part) => {
                ensure!(
                    part.is_scalable == dim.is_scalable,
                    "cannot insert a dimension {part} into a dimension {dim}: only one of them is scalable"
                );
                check_range(dest, place, dim, offset, part.size)?;
            }
            None => check_range(dest, place, Dim { is_scalable: false, ..dim }, offset, 1)?,
        }
    }
    Ok(())
}

pub(super) fn verify_scalable_extract(op: ScalableExtractOp, ir: &Ir) -> Check {
    check_run(op.pos(ir), ir.type_of(op))
}

pub(super) fn verify_scalable_insert(op: ScalableInsertOp, ir: &Ir) -> Check {
    check_run(op.pos(ir), ir.type_of(op.value_to_store(ir)))
}

fn check_run(position: i64, run: Type) -> Check {
    let length = run.element_count().unwrap_or(1);
    ensure!(
        position.cast_unsigned().is_multiple_of(length.cast_unsigned()),
        "should have a position that is a multiple of the length of {run}, but has {position}"
    );
    Ok(())
}
