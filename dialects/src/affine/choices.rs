//! Which region runs, where constants decide that.

use ods_core::prelude::*;
use ods_core::{Choosing, Way};

use super::{ForOp, IfOp, YieldOp};
use crate::control::{way_after_iteration, way_into_loop};

impl Choosing for IfOp {
    fn choose(&self, ir: &Ir) -> Option<Way> {
        let set = self.condition(ir);
        let point: Vec<i64> =
            self.operands(ir).into_iter().map(|it| ir.constant(it)?.as_i64()).collect::<Option<_>>()?;
        let (dims, symbols) = point.split_at_checked(set.dim_count())?;
        Some(Way::Region(if set.contains(dims, symbols)? { self.then_region(ir) } else { self.else_region(ir) }))
    }
}

impl Choosing for ForOp {
    fn choose(&self, ir: &Ir) -> Option<Way> {
        way_into_loop(ir, self)
    }
}

impl Choosing for YieldOp {
    fn choose(&self, ir: &Ir) -> Option<Way> {
        way_after_iteration(ir, &ir.cast::<ForOp>(ir.parent_op(*self)?)?)
    }
}
