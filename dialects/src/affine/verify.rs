//! The rules that the definitions cannot state.

use ods_core::Signedness;
use ods_core::prelude::*;

use super::applied::operand_count;
use super::{
    Access, Applied, ApplyOp, DelinearizeIndexOp, EvaluationOp, ForOp, IfOp, LinearizeIndexOp, ParallelOp, PrefetchOp,
    Scope,
};
use crate::arith::AtomicRMWKind;
use crate::control::{verify_induction_variable, verify_loop_arguments, verify_yielded};

pub(super) fn evaluation(op: EvaluationOp, ir: &Ir) -> Check {
    ensure!(op.map(ir).result_count() > 0, "should have a map with at least 1 result");
    operand_count(&op.applied(ir))
}

/// Its operands need not be dimensions or symbols, since it is its users that need those.
pub(super) fn apply(op: ApplyOp, ir: &Ir) -> Check {
    let (applied, scope) = (Applied::new(op.map(ir), op.operands(ir)), Scope::lenient(ir, op));
    ensure!(applied.map.result_count() == 1, "should have a map with 1 result, but has {}", applied.map.result_count());
    match applied.symbols().iter().position(|&value| !scope.is_symbol(value) && scope.is_dim(value)) {
        Some(place) => bail!("has a symbol s{place} that changes with an induction variable, and so is a dimension"),
        None => Ok(()),
    }
}

pub(super) fn access<H: Access + OpHandle>(op: H, ir: &Ir) -> Check {
    let (mut subscripts, rank) = (op.subscripts(ir), ir.type_of(op.accessed(ir)).rank().unwrap_or_default());
    let count = subscripts.map.result_count();
    ensure!(count == rank, "should have a subscript for each of the memref's {rank} dimensions, but has {count}");
    if ir.is::<PrefetchOp>(op) {
        // Its symbols need only be dimensions.
        subscripts.map = AffineMap::new(subscripts.map.input_count(), 0, []);
    }
    Scope::lenient(ir, op).verify(&subscripts)
}

fn basis(digits: usize, sizes: usize) -> Check {
    ensure!(digits == sizes || digits == sizes + 1, "has {digits} digits, but a basis of {sizes} sizes");
    Ok(())
}

pub(super) fn delinearize_index(op: DelinearizeIndexOp, ir: &Ir) -> Check {
    for size in op.basis(ir).into_iter().filter_map(Mixed::as_static) {
        ensure!(size > 0, "should have positive sizes in its basis, but has {size}");
    }
    basis(op.multi_index(ir).len(), op.basis(ir).len())
}

pub(super) fn linearize_index(op: LinearizeIndexOp, ir: &Ir) -> Check {
    basis(op.multi_index(ir).len(), op.basis(ir).len())
}

pub(super) fn for_loop(op: ForOp, ir: &Ir) -> Check {
    for (side, bound) in [("lower", op.lower_bound(ir)), ("upper", op.upper_bound(ir))] {
        ensure!(bound.map.result_count() > 0, "should have at least 1 {side} bound");
        Scope::lenient(ir, op).verify(&bound).map_err(|error| error.prefixed(&format!("{side} bound ")))?;
    }
    verify_induction_variable(ir, op.body(ir), Type::INDEX)
}

pub(super) fn conditional(op: IfOp, ir: &Ir) -> Check {
    Scope::lenient(ir, op).verify(&op.constrained(ir))
}

pub(super) fn parallel_bounds(op: ParallelOp, ir: &Ir) -> Check {
    let (rank, [lower, upper]) = (op.steps(ir).len(), op.flat_bounds(ir));
    verify_loop_arguments(ir, op.body(ir), rank, Type::INDEX, &[])?;
    for (side, bounds, groups) in
        [("lower", lower, op.lower_bounds_groups(ir)), ("upper", upper, op.upper_bounds_groups(ir))]
    {
        ensure!(groups.len() == rank, "has {} groups of {side} bounds for {rank} steps", groups.len());
        let sizes = groups.to_i64s().unwrap_or_default();
        ensure!(sizes.iter().all(|&size| size > 0), "should have at least 1 {side} bound for each induction variable");
        let (grouped, count) = (sizes.iter().sum::<i64>(), bounds.map.result_count());
        ensure!(grouped == count as i64, "has {grouped} {side} bounds in its groups, but {count} in its map");
        Scope::lenient(ir, op).verify(&bounds).map_err(|error| error.prefixed(&format!("{side} bound ")))?;
    }
    Ok(())
}

pub(super) fn reductions(op: ParallelOp, ir: &Ir) -> Check {
    let (kinds, types) = (op.reductions(ir), ir.result_types(op));
    ensure!(kinds.len() == types.len(), "has {} reductions for {} results", kinds.len(), types.len());
    for (kind, ty) in kinds.into_iter().zip(types) {
        ensure!(reduces(kind, ty), "cannot reduce {ty} by `{}`", kind.keyword());
    }
    verify_yielded(ir, op, op.body(ir))
}

fn reduces(kind: AtomicRMWKind, ty: Type) -> bool {
    use AtomicRMWKind::*;
    match kind {
        Assign => true,
        Addf | Mulf | Maximumf | Minimumf => ty.is_float(),
        Addi | Muli | Andi | Ori => ty.is_integer(),
        Maxs | Mins => ty.signedness() == Some(Signedness::Signed),
        Maxu | Minu => ty.signedness() == Some(Signedness::Unsigned),
        Maxnumf | Minnumf | Xori => false,
    }
}
