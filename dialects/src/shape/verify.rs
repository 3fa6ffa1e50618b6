//! The rules that constraints cannot state.

use ods_core::prelude::*;

use super::*;
use crate::control::{entry_arguments, same_types, terminator_of};

pub(super) fn hands_errors_on(op: Op, ir: &Ir) -> Check {
    match ir.result_types(op).into_iter().find(|&ty| !can_hold_error(ty) && !ty.is_opaque()) {
        Some(ty) if infer::may_get_error(op, ir) => {
            bail!("may get an error, which its result of type {ty} cannot hold")
        }
        _ => Ok(()),
    }
}

pub(super) fn const_shape(op: ConstShapeOp, ir: &Ir) -> Check {
    let (found, wanted) = (ir.type_of(op), infer::const_shape(op, ir)?[0]);
    ensure!(!found.is_tensor() || found == wanted, "should give {wanted} or !shape.shape, but gives {found}");
    Ok(())
}

pub(super) fn shape_of(op: ShapeOfOp, ir: &Ir) -> Check {
    verify_fits(ir.type_of(op), infer::shape_of(op, ir)?[0])
}

pub(super) fn meet(op: MeetOp, ir: &Ir) -> Check {
    verify_fits(ir.type_of(op), infer::meet(op, ir)?[0])
}

/// Both are sizes, or both are shapes whose ranks may be equal.
fn verify_fits(found: Type, inferred: Type) -> Check {
    let may_have_rank = !found.is_tensor() || !inferred.is_tensor() || found.compatible_shapes(inferred);
    let fits = infer::is_size(found) == infer::is_size(inferred) && may_have_rank;
    ensure!(fits, "should give what fits {inferred}, but gives {found}");
    Ok(())
}

pub(super) fn cstr_broadcastable(op: CstrBroadcastableOp, ir: &Ir) -> Check {
    ensure!(op.shapes(ir).len() >= 2, "should have at least 2 shapes");
    Ok(())
}

pub(super) fn assuming_all(op: AssumingAllOp, ir: &Ir) -> Check {
    ensure!(!op.inputs(ir).is_empty(), "should have at least 1 witness");
    Ok(())
}

pub(super) fn reduce(op: ReduceOp, ir: &Ir) -> Check {
    let found = ir.types_of(&entry_arguments(ir, op.region(ir)));
    let wanted = infer::reduce_arguments(ir, op.shape(ir), &op.init_vals(ir));
    same_types("body arguments", &found, "an index, an extent and the carried values", &wanted)?;
    ensure!(terminator_of::<YieldOp>(ir, op.region(ir)).is_some(), "should end its body with 'shape.yield'");
    Ok(())
}

pub(super) fn gives_results(op: Op, ir: &Ir) -> Check {
    let Some(parent) = ir.parent_op(op) else { return Ok(()) };
    same_types("operands", &ir.operand_types(op), "the results of its parent", &ir.result_types(parent))
}
