//! The shapes and layouts of views.

use std::collections::HashMap;

use ods_core::StridedLayoutAttr;
use ods_core::prelude::*;

use super::{
    AllocaScopeOp, CollapseShapeOp, ExpandShapeOp, ExtractStridedMetadataOp, ReinterpretCastOp, SubViewOp, TransposeOp,
};
use crate::control::terminator_operands;
use crate::shapes::{checked_shape, shape_of};
use crate::support::reassociation::collapsed_shape;
use crate::support::sizes::{compatible, product, sum};

type Inferred = Result<Types, Diagnostic>;

pub(super) fn layout_of(ty: Type) -> Result<(Vec<i64>, i64), Diagnostic> {
    ty.strides_and_offset().ok_or_else(|| format!("needs a strided layout, which {ty} lacks").into())
}

/// A memref of the elements and the memory space of `like`.
fn contiguous(like: Type, shape: &[i64]) -> Type {
    Type::memref(shape, like.element_or_self()).with_memory_space(like.memory_space().cloned())
}

fn strided(like: Type, shape: &[i64], strides: &[i64], offset: i64) -> Type {
    contiguous(like, shape).with_layout(Attr::from(StridedLayoutAttr::new(strides, offset)))
}

/// The view of these dimensions of `ty`, in this order.
pub(super) fn select_dims(ty: Type, dims: impl IntoIterator<Item = usize>) -> Option<Type> {
    let (shape, (strides, offset)) = (ty.shape()?, ty.strides_and_offset()?);
    let (shape, strides): (Vec<_>, Vec<_>) = dims.into_iter().map(|dim| (shape[dim], strides[dim])).unzip();
    Some(strided(ty, &shape, &strides, offset))
}

pub(super) fn alloca_scope(op: AllocaScopeOp, ir: &Ir) -> Inferred {
    Ok(ir.types_of(&terminator_operands(ir, op.body_region(ir))))
}

pub(super) fn extract_strided_metadata(op: ExtractStridedMetadataOp, ir: &Ir) -> Inferred {
    let numbers = std::iter::repeat_n(Type::INDEX, 1 + 2 * shape_of(ir, op.source(ir)).len());
    Ok([contiguous(ir.type_of(op.source(ir)), &[])].into_iter().chain(numbers).collect())
}

pub(super) fn subview(op: SubViewOp, ir: &Ir) -> Inferred {
    let source = ir.type_of(op.source(ir));
    let (outer, start) = layout_of(source)?;
    op.slice(ir).verify_lists(outer.len(), outer.len())?;
    let scaled = |numbers: Vec<i64>| numbers.into_iter().zip(&outer).map(|(number, &stride)| product(number, stride));
    let strides: Vec<i64> = scaled(op.strides(ir).statics()).collect();
    Ok(strided(source, &op.sizes(ir).statics(), &strides, scaled(op.offsets(ir).statics()).fold(start, sum)).into())
}

/// For each dimension of the slice `full`, whether `reduced` leaves it out.
///
/// As in MLIR, of the dimensions of size 1 that have one stride it is the first that go.
pub(super) fn dropped_dims(full: Type, reduced: Type) -> Option<Vec<bool>> {
    let dims = |ty: Type| Some(ty.shape()?.iter().copied().zip(ty.strides_and_offset()?.0).collect::<Vec<_>>());
    let (all, kept) = (dims(full)?, dims(reduced)?);
    let mut surplus = HashMap::<i64, isize>::new();
    for (dims, step) in [(&all, 1), (&kept, -1)] {
        for &(_, stride) in dims {
            *surplus.entry(stride).or_default() += step;
        }
    }
    let mut dropped = Vec::new();
    for &(size, stride) in &all {
        let left = surplus.entry(stride).or_default();
        let goes = size == 1 && *left > 0;
        *left -= isize::from(goes);
        dropped.push(goes);
    }
    let rest = all.iter().zip(&dropped).filter(|(_, goes)| !**goes).map(|(dim, _)| dim);
    rest.eq(&kept).then_some(dropped)
}

pub(super) fn reinterpret_cast(op: ReinterpretCastOp, ir: &Ir) -> Inferred {
    let sizes = op.sizes(ir).statics();
    op.slice(ir).verify_lists(1, sizes.len())?;
    Ok(strided(ir.type_of(op.source(ir)), &sizes, &op.strides(ir).statics(), op.offsets(ir).statics()[0]).into())
}

pub(super) fn transpose(op: TransposeOp, ir: &Ir) -> Inferred {
    let (source, map) = (ir.type_of(op.in_(ir)), op.permutation(ir));
    let order = map.dim_positions().filter(|order| map.is_permutation() && Some(order.len()) == source.rank());
    let transposed = order.and_then(|order| select_dims(source, order));
    Ok(transposed.ok_or_else(|| format!("should have a permutation of the dimensions of {source}"))?.into())
}

pub(super) fn expand_shape(op: ExpandShapeOp, ir: &Ir) -> Inferred {
    let shape = op.output_shape(ir).statics();
    Ok(expanded(ir.type_of(op.src(ir)), checked_shape(&shape)?, &op.reassociation(ir))?.into())
}

/// Within a group, each dimension steps over all of the next.
pub(super) fn expanded(source: Type, shape: &[i64], groups: &[Vec<i64>]) -> Result<Type, Diagnostic> {
    collapsed_shape(shape, groups)?;
    if source.has_identity_layout() {
        return Ok(contiguous(source, shape));
    }
    let ((outer, offset), mut strides) = (layout_of(source)?, vec![1; shape.len()]);
    for (group, mut stride) in groups.iter().zip(outer) {
        for dim in group.iter().rev().map(|&dim| dim as usize) {
            strides[dim] = stride;
            stride = product(stride, shape[dim]);
        }
    }
    Ok(strided(source, shape, &strides, offset))
}

pub(super) fn collapse_shape(op: CollapseShapeOp, ir: &Ir) -> Inferred {
    let (source, sizes, groups) = (ir.type_of(op.src(ir)), shape_of(ir, op.src(ir)), op.reassociation(ir));
    let shape = collapsed_shape(sizes, &groups)?;
    if source.has_identity_layout() {
        return Ok(contiguous(source, &shape).into());
    }
    let (strides, offset) = layout_of(source)?;
    let merged = groups.iter().map(|group| {
        let dims: Vec<_> = group.iter().map(|&dim| (sizes[dim as usize], strides[dim as usize])).collect();
        merged_stride(&dims)
            .ok_or_else(|| format!("cannot merge the dimensions {group:?} of {source}, which are not contiguous"))
    });
    Ok(strided(source, &shape, &merged.collect::<Result<Vec<_>, _>>()?, offset).into())
}

/// The stride of one dimension that stands for these sizes and strides, unless they are known to leave gaps.
fn merged_stride(dims: &[(i64, i64)]) -> Option<i64> {
    // The stride of a dimension of size 1 means nothing, and a dynamic size may turn out to be 1.
    let innermost = dims.iter().rposition(|&(size, _)| size != 1).unwrap_or(0);
    let merged = match dims[innermost] {
        (DYNAMIC, _) if innermost > 0 => DYNAMIC,
        (_, stride) => stride,
    };
    let mut wanted = merged;
    for (&(inner_size, _), &(size, stride)) in dims.iter().rev().zip(dims.iter().rev().skip(1)) {
        wanted = product(wanted, inner_size);
        if size != 1 && !compatible(wanted, stride) {
            return None;
        }
    }
    Some(merged)
}
