//! Whether indices, slices and sizes fit the types of tensors, buffers and vectors.

use ods_core::prelude::*;

use super::Bounds;
use crate::support::mixed::Mixed;

/// The shape of a value, if it is ranked and has no encoding, which may bring conditions of its own.
pub(crate) fn plain_shape(ir: &Ir, value: impl Into<Value>) -> Option<&'static [i64]> {
    let ty = ir.type_of(value);
    ty.shape().filter(|_| ty.encoding().is_none())
}

/// Whether all sizes of a value without an encoding are known.
#[cfg(any(feature = "memref", feature = "tensor"))]
pub(crate) fn is_static(ir: &Ir, value: impl Into<Value>) -> bool {
    plain_shape(ir, value).is_some_and(|shape| !shape.contains(&DYNAMIC))
}

/// Whether each of the first dimensions of `shaped` has its index.
#[cfg(any(feature = "tensor", feature = "vector"))]
pub(crate) fn are_in_bounds(ir: &Ir, shaped: Value, indices: impl IntoIterator<Item = impl Into<Mixed>>) -> bool {
    plain_shape(ir, shaped)
        .is_some_and(|shape| indices.into_iter().zip(shape).all(|(index, &size)| Bounds::of(ir, index).is_below(size)))
}

/// Whether `slice` lies inside `whole`.
#[cfg(any(feature = "memref", feature = "tensor"))]
pub(crate) fn lies_within(ir: &Ir, slice: &crate::support::slice::Slice, whole: Value) -> bool {
    let fits = |(dim, &extent): (usize, &i64)| {
        let [offset, size, stride] = [&slice.offsets, &slice.sizes, &slice.strides].map(|it| Bounds::of(ir, it[dim]));
        size.least >= 0
            && stride.least >= 0
            && offset.has_room((size.most - 1).saturating_mul(stride.most).saturating_add(1), extent)
    };
    plain_shape(ir, whole).is_some_and(|shape| shape.iter().enumerate().all(fits))
}

/// Whether none of `sizes` is negative, and each is the size that the type of `result` has there, if that is static.
#[cfg(any(feature = "memref", feature = "tensor"))]
pub(crate) fn are_sizes_of(ir: &Ir, sizes: &[Mixed], result: impl Into<Value>) -> bool {
    let fits = |(&size, &wanted): (&Mixed, &i64)| match wanted {
        DYNAMIC => Bounds::of(ir, size).least >= 0,
        _ => size.constant(ir) == Some(wanted),
    };
    plain_shape(ir, result).is_some_and(|shape| sizes.iter().zip(shape).all(fits))
}

/// Whether making a tensor of these sizes is cheap, as far as they are constants.
#[cfg(feature = "tensor")]
pub(crate) fn are_modest(ir: &Ir, sizes: &[Mixed]) -> bool {
    sizes.iter().filter_map(|size| size.constant(ir)).fold(1, i64::saturating_mul) <= super::MAX_WASTED_WORK
}

/// Whether the type of `result` claims no size that the type of `source` does not have.
#[cfg(any(feature = "memref", feature = "tensor"))]
pub(crate) fn claims_no_size(ir: &Ir, source: Value, result: impl Into<Value>) -> bool {
    let (from, to) = (ir.type_of(source), ir.type_of(result));
    from.encoding() == to.encoding()
        && to.shape().is_none_or(|claimed| from.shape().is_some_and(|known| follow_from(claimed, known)))
}

/// Whether each of the `claimed` numbers is dynamic, or the `known` one at its place.
#[cfg(any(feature = "memref", feature = "tensor"))]
pub(crate) fn follow_from(claimed: &[i64], known: &[i64]) -> bool {
    claimed.len() == known.len() && claimed.iter().zip(known).all(|(&claim, &fact)| claim == DYNAMIC || claim == fact)
}
