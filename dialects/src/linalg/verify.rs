//! The rules of all structured ops, and of the ops in their bodies.

use ods_core::prelude::*;

use super::structured::{element_types, extent_of, shape_of};
use super::{IndexOp, Structured, StructuredOp, YieldOp};
use crate::control::same_types;
use crate::support::sizes::compatible;

pub(super) fn structured(op: StructuredOp, ir: &Ir) -> Check {
    let operands = op.operands(ir);
    let has = |is_kind: fn(Type) -> bool| operands.iter().any(|&operand| is_kind(ir.type_of(operand)));
    ensure!(
        operands.is_empty() || has(Type::is_tensor) != has(Type::is_memref),
        "should work either on tensors or on buffers"
    );
    let Some(body) = ir.entry_block(op.only_region(ir)) else { bail!("has no body") };
    same_types(
        "body arguments",
        &ir.argument_types(body),
        "the elements of its operands",
        &element_types(ir, &operands),
    )?;
    let (maps, loops) = (op.indexing_maps(ir), op.iterator_types(ir).len());
    maps_fit(&maps, &operands, loops, ir)?;
    let extents = (0..loops).filter_map(|loop_| extent_of(loop_, &maps));
    let loop_sizes: Vec<i64> = extents.map(|(place, dimension)| shape_of(ir, operands[place])[dimension]).collect();
    indices_stay_inside(&maps, &operands, &loop_sizes, ir)
}

fn maps_fit(maps: &[AffineMap], operands: &[Value], loops: usize, ir: &Ir) -> Check {
    ensure!(maps.len() == operands.len(), "has {} indexing maps for {} operands", maps.len(), operands.len());
    for (place, (map, &operand)) in maps.iter().zip(operands).enumerate() {
        let (dims, indices, rank) = (map.dim_count(), map.result_count(), shape_of(ir, operand).len());
        ensure!(map.symbol_count() == 0, "cannot have symbols in indexing map #{place}");
        ensure!(dims == loops, "has {loops} loops, but indexing map #{place} takes {dims}");
        ensure!(indices == rank, "has rank {rank} in operand #{place}, but its indexing map gives {indices} indices");
    }
    match (0..loops).find(|&loop_| extent_of(loop_, maps).is_none()) {
        Some(loop_) => bail!("has no size for loop d{loop_}: it should be a whole index of some operand"),
        None => Ok(()),
    }
}

/// As in MLIR, only the first and the last point are tried, and only if all loops have static sizes.
fn indices_stay_inside(maps: &[AffineMap], operands: &[Value], loop_sizes: &[i64], ir: &Ir) -> Check {
    if loop_sizes.contains(&DYNAMIC) {
        return Ok(());
    }
    let (first, last): (Vec<i64>, Vec<i64>) = loop_sizes.iter().map(|size| (0, size - 1)).unzip();
    for (place, (map, &operand)) in maps.iter().zip(operands).enumerate() {
        for (dimension, (index, &size)) in map.results().iter().zip(shape_of(ir, operand)).enumerate() {
            if size == DYNAMIC || size == 0 {
                continue;
            }
            let at = format_args!("dimension {dimension} of operand #{place}");
            let (Some(start), Some(end)) = (index.evaluate(&first, &[]), index.evaluate(&last, &[])) else {
                bail!("cannot compute the index for {at}");
            };
            let (least, greatest) = (start.min(end), start.max(end));
            ensure!(least >= 0, "reaches the negative index {least} in {at}");
            ensure!(greatest < size, "reaches index {greatest} in {at}, whose size is {size}");
            let steps = greatest + 1;
            ensure!(
                index.as_dim().is_none() || steps == size,
                "has size {size} in {at}, but its loop has {steps} steps"
            );
        }
    }
    Ok(())
}

/// `dimensions` are distinct, and each is one of `rank`.
pub(super) fn distinct_dimensions(name: &str, dimensions: &[i64], rank: usize) -> Check {
    for (place, dimension) in dimensions.iter().enumerate() {
        ensure!((0..rank as i64).contains(dimension), "has {dimension} in `{name}`, which is outside rank {rank}");
        ensure!(!dimensions[..place].contains(dimension), "has {dimension} twice in `{name}`");
    }
    Ok(())
}

/// The operand called `name` has just this shape: here a dynamic size does not match a static one.
pub(super) fn has_shape(name: &str, operand: Value, shape: &[i64], ir: &Ir) -> Check {
    let ty = ir.type_of(operand);
    ensure!(shape_of(ir, operand) == shape, "should have {} as its {name}, but has {ty}", ty.with_shape(shape));
    Ok(())
}

/// The tensor called `name` can have this shape.
pub(super) fn may_have_shape(name: &str, tensor: Value, shape: &[i64], ir: &Ir) -> Check {
    let found = shape_of(ir, tensor);
    if found.len() == shape.len() && found.iter().zip(shape).all(|(&found, &wanted)| compatible(found, wanted)) {
        return Ok(());
    }
    has_shape(name, tensor, shape, ir)
}

/// `None` for an imported structured op, whose loops only its C++ knows.
fn enclosing(op: Op, ir: &Ir) -> Result<Option<Box<dyn Structured>>, Diagnostic> {
    let parent = ir.parent_op(op);
    let structured = parent.and_then(|parent| ir.interface::<dyn Structured>(parent));
    ensure!(
        structured.is_some() || parent.is_some_and(|parent| ir.lists_interface(parent, "linalg::LinalgOp")),
        "should stand directly in a structured op, such as 'linalg.generic'"
    );
    Ok(structured)
}

pub(super) fn yield_(op: YieldOp, ir: &Ir) -> Check {
    let Some(parent) = enclosing(op.into(), ir)? else { return Ok(()) };
    let inits = parent.inits(ir);
    same_types("operands", &ir.types_of(&op.values(ir)), "the elements of the outputs", &element_types(ir, &inits))
}

pub(super) fn index(op: IndexOp, ir: &Ir) -> Check {
    let Some(parent) = enclosing(op.into(), ir)? else { return Ok(()) };
    let (dim, loops) = (op.dim(ir), parent.iterator_types(ir).len());
    ensure!(dim < loops as i64, "asks for loop {dim}, but the op around it has {loops} loops");
    Ok(())
}
