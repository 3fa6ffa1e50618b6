//! Ops with regions.

use std::collections::HashSet;

use ods_core::prelude::*;

use crate::arith;
use crate::control::same_types;
use crate::shapes::shape_of;
use crate::sparse_tensor::iteration::{SET_BITS, argument_types, members};
use crate::sparse_tensor::loops::foreach_arguments;
use crate::sparse_tensor::types::space_of;
use crate::sparse_tensor::{
    BinaryOp, CoIterateOp, Encoding, ForeachOp, IterateOp, ReduceOp, SelectOp, UnaryOp, YieldOp,
};

/// Checks the types that a region takes and yields, unless it is empty. Gives what it yields.
fn body(name: &str, region: Region, inputs: &[Type], outputs: &[Type], ir: &Ir) -> Result<Values, Diagnostic> {
    let Some(block) = ir.entry_block(region) else { return Ok(Values::new()) };
    same_types(&format!("{name} arguments"), &ir.argument_types(block), "the expected ones", inputs)?;
    let end = ir.last_op(block).and_then(|last| ir.cast::<YieldOp>(last));
    let yielded = end.ok_or_else(|| format!("should end its {name} with `sparse_tensor.yield`"))?.results(ir);
    same_types(&format!("{name} results"), &ir.types_of(&yielded), "the expected ones", outputs)?;
    Ok(yielded)
}

pub(crate) fn binary(op: BinaryOp, ir: &Ir) -> Check {
    let [x, y, output] = [op.x(ir), op.y(ir), op.output(ir)].map(|value| ir.type_of(value));
    body("overlap region", op.overlap_region(ir), &[x, y], &[output], ir)?;
    for (name, region, is_identity, input) in [
        ("left region", op.left_region(ir), op.left_identity(ir), x),
        ("right region", op.right_region(ir), op.right_identity(ir), y),
    ] {
        body(name, region, &[input], &[output], ir)?;
        let passes_input = is_identity && ir.entry_block(region).is_none();
        ensure!(!passes_input || input == output, "has `identity` as its {name}, which gives {input} and not {output}");
    }
    Ok(())
}

pub(crate) fn unary(op: UnaryOp, ir: &Ir) -> Check {
    let (input, output, absent) = (ir.type_of(op.x(ir)), ir.type_of(op.output(ir)), op.absent_region(ir));
    body("present region", op.present_region(ir), &[input], &[output], ir)?;
    for value in body("absent region", absent, &[], &[output], ir)? {
        let is_constant = ir.defining_op(value).and_then(|op| ir.cast::<arith::ConstantOp>(op)).is_some();
        let is_local = [ir.entry_block(absent), ir.parent_block(Op::from(op))].contains(&ir.parent_block(value));
        ensure!(is_constant || !is_local, "should yield a constant, or a value from outside its block, when absent");
    }
    Ok(())
}

pub(crate) fn reduce(op: ReduceOp, ir: &Ir) -> Check {
    let ty = ir.type_of(op.x(ir));
    body("region", op.region(ir), &[ty, ty], &[ty], ir).map(drop)
}

pub(crate) fn select(op: SelectOp, ir: &Ir) -> Check {
    body("region", op.region(ir), &[ir.type_of(op.x(ir))], &[Type::I1], ir).map(drop)
}

pub(crate) fn foreach(op: ForeachOp, ir: &Ir) -> Check {
    let (tensor, carried) = (op.tensor(ir), ir.types_of(&op.init_args(ir)));
    if let Some(order) = op.order(ir) {
        let levels = Encoding::of(ir.type_of(tensor)).map_or(shape_of(ir, tensor).len(), |it| it.lvl_rank());
        ensure!(order.dim_count() == levels, "has an order of {} levels for {levels}", order.dim_count());
    }
    body("body", op.region(ir), &foreach_arguments(ir.type_of(tensor), &carried), &carried, ir).map(drop)
}

fn used_coordinates(used: u64, space: Value, ir: &Ir) -> Check {
    let rank = space_of(space, ir)?.rank();
    ensure!(members(used).all(|level| level < rank), "uses a coordinate beyond the {rank} levels of its space");
    ensure!(used == 0 || rank <= SET_BITS, "cannot use coordinates in a space of more than {SET_BITS} levels");
    Ok(())
}

pub(crate) fn iterate(op: IterateOp, ir: &Ir) -> Check {
    let (space, used, carried) = (op.iter_space(ir), op.crd_used_lvls(ir), ir.types_of(&op.init_args(ir)));
    used_coordinates(used, space, ir)?;
    body("body", op.region(ir), &argument_types(&carried, used, [space], ir), &carried, ir).map(drop)
}

pub(crate) fn coiterate(op: CoIterateOp, ir: &Ir) -> Check {
    let (spaces, used, carried) = (op.iter_spaces(ir), op.crd_used_lvls(ir), ir.types_of(&op.init_args(ir)));
    let (cases, regions) = (op.cases(ir), op.case_regions(ir));
    ensure!((1..=SET_BITS).contains(&spaces.len()), "should have 1 to {SET_BITS} spaces, but has {}", spaces.len());
    used_coordinates(used, spaces[0], ir)?;
    ensure!(cases.len() == regions.len(), "has {} cases for {} regions", cases.len(), regions.len());
    ensure!(!cases.is_empty() || used == 0 && carried.is_empty(), "has coordinates or carried values, but no case");
    let mut seen = HashSet::new();
    for (place, (case, region)) in cases.into_iter().zip(regions).enumerate() {
        ensure!(seen.insert(case), "has the spaces of case #{place} in an earlier case too");
        let present: Option<Values> = members(case).map(|space| spaces.get(space).copied()).collect();
        let present = present.ok_or_else(|| format!("has more than its {} spaces in case #{place}", spaces.len()))?;
        body(&format!("case #{place}"), region, &argument_types(&carried, used, present, ir), &carried, ir)?;
    }
    Ok(())
}
