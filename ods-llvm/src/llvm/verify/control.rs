//! The rules of terminators and landing pads.

use ods_core::prelude::*;

use super::function_around;
use crate::llvm::*;

pub(in crate::llvm) fn weights(op: WeightedOp, ir: &Ir) -> Check {
    let Some(weights) = op.branch_weights(ir).filter(|weights| !weights.is_empty()) else { return Ok(()) };
    let (found, wanted) = (weights.len(), ir.successor_count(op));
    ensure!(found == wanted, "should have a weight for each of its {wanted} successors, but has {found}");
    ensure!(weights.iter().any(|&weight| weight != 0), "should have a weight that is not zero");
    Ok(())
}

pub(in crate::llvm) fn switch(op: SwitchOp, ir: &Ir) -> Check {
    let (blocks, ty) = (op.case_destinations(ir).len(), ir.type_of(op.value(ir)));
    let (count, element) = op.case_values(ir).map_or((0, ty), |values| (values.len(), values.element_type()));
    ensure!(count == blocks, "has {count} case values for {blocks} blocks");
    ensure!(element == ty, "switches on {ty}, but its case values are {element}");
    Ok(())
}

pub(in crate::llvm) fn returned(op: ReturnOp, ir: &Ir) -> Check {
    let Some(function) = function_around(ir, op) else { return Ok(()) };
    let (wanted, found) = (function.function_type(ir).result, op.arg(ir).map_or_else(void, |it| ir.type_of(it)));
    ensure!(wanted == found, "should return {wanted}, as its function does, but returns {found}");
    Ok(())
}

pub(in crate::llvm) fn invoke(op: InvokeOp, ir: &Ir) -> Check {
    let first = ir.first_op(op.unwind_dest(ir));
    ensure!(
        first.is_some_and(|it| ir.is::<LandingPadOp>(it)),
        "should unwind to a block that starts with a landing pad"
    );
    Ok(())
}

pub(in crate::llvm) fn landing_pad(op: LandingPadOp, ir: &Ir) -> Check {
    let has_personality = function_around(ir, op).is_none_or(|function| function.personality(ir).is_some());
    ensure!(has_personality, "should be in a function that has a `personality`");
    let clauses = op.clauses(ir);
    ensure!(op.cleanup(ir) || !clauses.is_empty(), "should have a clause, or be a `cleanup`");
    for (place, clause) in clauses.into_iter().enumerate() {
        let uncast = ir.defined_by::<BitcastOp>(clause).map_or(clause, |cast| cast.arg(ir));
        let is_known = ir.defined_by::<AddressOfOp>(uncast).is_some() || ir.defined_by::<ZeroOp>(clause).is_some();
        ensure!(
            is_known || ir.type_of(clause).is::<ArrayType>(),
            "clause #{place} should be a global's address, or null"
        );
    }
    Ok(())
}
