//! When an affine op cannot trap.

use ods_core::prelude::*;

use super::{Applied, DelinearizeIndexOp, EvaluationOp, ForOp, IfOp, ParallelOp};
use crate::traps::{Bounds, is_short, speculatable_if};

speculatable_if! {
    EvaluationOp => |op, ir| has_results(ir, &op.applied(ir));
    IfOp => |op, ir| has_results(ir, &op.constrained(ir));
    ForOp, ParallelOp => |op, ir| is_short(ir, &op);
    DelinearizeIndexOp => |op, ir| op.basis(ir).iter().all(|&size| Bounds::of(ir, size).least > 0);
}

/// Whether no result overflows, or has a divisor that is not positive.
fn has_results(ir: &Ir, applied: &Applied) -> bool {
    let bounds = |values: &[Value]| values.iter().map(|&value| Bounds::of(ir, value)).collect::<Vec<_>>();
    let (dims, symbols) = (bounds(applied.dims()), bounds(applied.symbols()));
    applied.map.results().iter().all(|result| Bounds::of_expr(result, &dims, &symbols).is_some())
}
