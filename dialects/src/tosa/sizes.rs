//! Sizes that may be dynamic, in tensors that may be unranked.
//!
//! Sizes are computed as `i128`, which a product of two `i64` cannot overflow.

use ods_core::prelude::*;

pub(super) fn has_no_zero(ty: Type) -> bool {
    !ty.is_tensor() || !ty.shape().unwrap_or_default().contains(&0)
}

pub(super) fn shape_of(ir: &Ir, value: Value) -> Option<&'static [i64]> {
    ir.type_of(value).shape()
}

/// The size of a dimension, which is dynamic in an unranked tensor.
pub(super) fn size_of(ir: &Ir, value: Value, dim: usize) -> i64 {
    shape_of(ir, value).and_then(|shape| shape.get(dim).copied()).unwrap_or(DYNAMIC)
}

/// The sizes of a tensor that has rank `N` or is unranked.
pub(super) fn sizes_of<const N: usize>(ir: &Ir, value: Value) -> [i64; N] {
    std::array::from_fn(|dim| size_of(ir, value, dim))
}

/// A size to compute with, unless it is dynamic.
pub(super) fn known(size: i64) -> Option<i128> {
    (size != DYNAMIC).then_some(size.into())
}

/// A computed size as one of a tensor.
pub(super) fn to_size(size: Option<i128>) -> Result<i64, Diagnostic> {
    let Some(size) = size else { return Ok(DYNAMIC) };
    let fitting = i64::try_from(size).ok().filter(|&size| size > 0);
    fitting.ok_or_else(|| format!("the output would have a dimension of size {size}").into())
}

/// The one size that all of these must be, as far as it is known.
pub(super) fn common(what: &str, sizes: impl IntoIterator<Item = i64>) -> Result<i64, Diagnostic> {
    let mut sizes = sizes.into_iter().filter(|&size| size != DYNAMIC);
    let Some(first) = sizes.next() else { return Ok(DYNAMIC) };
    match sizes.find(|&size| size != first) {
        Some(other) => bail!("should have one {what}, but has both {first} and {other}"),
        None => Ok(first),
    }
}

/// A tensor of this shape, or an unranked one.
pub(super) fn tensor(shape: Option<impl AsRef<[i64]>>, element: Type) -> Type {
    shape.map_or_else(|| Type::unranked_tensor(element), |shape| Type::tensor(shape, element))
}

/// Checks an output against the shape that follows from the operands, if one does.
pub(super) fn verify_shape(ir: &Ir, output: Value, shape: Option<impl AsRef<[i64]>>) -> Check {
    let found = ir.type_of(output);
    let wanted = tensor(shape, found.element_or_self());
    ensure!(found.compatible_shapes(wanted), "should have an output with the shape of {wanted}, but has {found}");
    Ok(())
}

/// Checks one dimension of an output against the size that follows from the operands, if one does.
pub(super) fn verify_size(ir: &Ir, output: Value, dim: usize, wanted: Option<i128>) -> Check {
    if let (Some(wanted), Some(found)) = (wanted, known(size_of(ir, output, dim))) {
        ensure!(wanted == found, "should have an output of size {wanted} in dimension {dim}, but has {found}");
    }
    Ok(())
}

pub(super) fn verify_same_rank(ir: &Ir, input: Value, output: Value) -> Check {
    if let (Some(wanted), Some(found)) = (ir.type_of(input).rank(), ir.type_of(output).rank()) {
        ensure!(wanted == found, "should have an output of rank {wanted}, but has one of rank {found}");
    }
    Ok(())
}

/// An axis of a tensor of this shape, as an index.
pub(super) fn axis_in(axis: i32, shape: &[i64]) -> Result<usize, Diagnostic> {
    let rank = shape.len();
    let index = usize::try_from(axis).ok().filter(|&axis| axis < rank);
    index.ok_or_else(|| format!("should have an axis in 0..{rank}, but has {axis}").into())
}

pub(super) fn verify_axis(ir: &Ir, value: Value, axis: i32) -> Check {
    shape_of(ir, value).map_or(Ok(()), |shape| axis_in(axis, shape).map(drop))
}

/// How many places a window has, if it can move by `travel` in all and takes whole steps of `stride`.
pub(super) fn window_places(dim: usize, travel: i128, stride: i64) -> Result<i128, Diagnostic> {
    let stride = i128::from(stride);
    ensure!(
        travel % stride == 0,
        "should cover dimension {dim} in whole steps, but {travel} is not divisible by {stride}"
    );
    Ok(travel / stride + 1)
}
