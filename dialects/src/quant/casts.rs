//! The rules of the three casts.
//!
//! An unregistered type may be any quantized one, so nothing is asked of it.

use ods_core::prelude::*;

use super::{CastOp, DequantizeCastOp, StorageCastOp, Uniform, expressed_type, storage_type};

fn types(op: CastOp, ir: &Ir) -> (Type, Type) {
    (ir.type_of(op.input(ir)), ir.type_of(op.result(ir)))
}

pub(super) fn same_shape(op: CastOp, ir: &Ir) -> Check {
    let (from, to) = types(op, ir);
    let is_kept = from.is_tensor() == to.is_tensor() && from.shape() == to.shape();
    ensure!(is_kept, "should keep the shape, but casts {from} to {to}");
    Ok(())
}

pub(super) fn infer_expressed(op: DequantizeCastOp, ir: &Ir) -> Result<Types, Diagnostic> {
    let input = ir.type_of(op.input(ir));
    let real = expressed_type(input.element_or_self()).ok_or("its input has no expressed type")?;
    Ok([if input.is_tensor() { input.with_element(real) } else { real }].into())
}

pub(super) fn quantize(op: CastOp, ir: &Ir) -> Check {
    let (real, quantized) = types(op, ir);
    verify_expressed(quantized, real)
}

pub(super) fn dequantize(op: CastOp, ir: &Ir) -> Check {
    let (quantized, real) = types(op, ir);
    verify_expressed(quantized, real)
}

fn verify_expressed(quantized: Type, real: Type) -> Check {
    let (element, real) = (quantized.element_or_self(), real.element_or_self());
    ensure!(element.is_opaque() || expressed_type(element) == Some(real), "{element} does not stand for {real}");
    verify_scales_fit(quantized)
}

pub(super) fn storage(op: CastOp, ir: &Ir) -> Check {
    let (from, to) = types(op, ir);
    let (quantized, stored) = match [from, to].map(|ty| ty.element_or_self().is_integer()) {
        [false, true] => (from, to),
        [true, false] => (to, from),
        _ => bail!("should have integers on just one side, but casts {from} to {to}"),
    };
    let (element, stored) = (quantized.element_or_self(), stored.element_or_self());
    let has_width = storage_type(element).is_some_and(|storage| storage.width() == stored.width());
    ensure!(element.is_opaque() || has_width, "{element} is not stored as {stored}");
    verify_scales_fit(quantized)
}

pub(super) fn undo_storage(op: StorageCastOp, ir: &Ir) -> Option<Value> {
    let first = ir.defined_by::<StorageCastOp>(op.input(ir))?.input(ir);
    (ir.type_of(first) == ir.type_of(op)).then_some(first)
}

/// Each element of `container` has a scale, and each scale an element.
fn verify_scales_fit(container: Type) -> Check {
    let Some(ty) = container.element_or_self().cast::<Uniform>().filter(|ty| !ty.is_per_tensor()) else {
        return Ok(());
    };
    ensure!(container.is_tensor(), "has several scales for a scalar");
    match (ty.axis, container.shape()) {
        (Some(axis), Some(shape)) => {
            let (size, scales) = (size_along(shape, axis)?, ty.scales.len() as i64);
            ensure!(size == DYNAMIC || size == scales, "has {scales} scales for a dimension of size {size}");
            Ok(())
        }
        (Some(_), None) => Ok(()),
        (None, Some(shape)) => verify_blocks_fit(&ty, shape),
        (None, None) => bail!("cuts an unranked tensor into blocks"),
    }
}

fn size_along(shape: &[i64], axis: i32) -> Result<i64, Diagnostic> {
    let size = shape.get(axis as usize).copied();
    size.ok_or_else(|| format!("quantizes dimension {axis} of a tensor of rank {}", shape.len()).into())
}

fn verify_blocks_fit(ty: &Uniform, shape: &[i64]) -> Check {
    ensure!(!shape.contains(&0), "cuts an empty tensor into blocks");
    let mut grid = vec![1; shape.len()];
    for (&axis, &block) in ty.block_axes.iter().zip(&ty.block_sizes) {
        let size = size_along(shape, axis)?;
        ensure!(size == DYNAMIC || size % block == 0, "cuts a dimension of size {size} into blocks of {block}");
        grid[axis as usize] = if size == DYNAMIC { DYNAMIC } else { size / block };
    }
    ensure!(ty.grid.len() == grid.len(), "has scales of rank {} for a tensor of rank {}", ty.grid.len(), grid.len());
    for (axis, (&scales, blocks)) in ty.grid.iter().zip(grid).enumerate() {
        ensure!(
            blocks == DYNAMIC || blocks == scales,
            "has {scales} scales for {blocks} blocks along dimension {axis}"
        );
    }
    Ok(())
}
