//! Which region runs, where constants decide that.

use ods_core::prelude::*;
use ods_core::{Choosing, Way};

use super::{ConditionOp, ForOp, IfOp, IndexSwitchOp, WhileOp, YieldOp};
use crate::control::{way_after_iteration, way_into_loop};

impl Choosing for IfOp {
    fn choose(&self, ir: &Ir) -> Option<Way> {
        let holds = ir.constant(self.condition(ir))?.as_bool()?;
        Some(Way::Region(if holds { self.then_region(ir) } else { self.else_region(ir) }))
    }
}

impl Choosing for IndexSwitchOp {
    fn choose(&self, ir: &Ir) -> Option<Way> {
        Some(Way::Region(self.region_for(ir, ir.constant(self.arg(ir))?.as_i64()?)))
    }
}

impl Choosing for ConditionOp {
    fn choose(&self, ir: &Ir) -> Option<Way> {
        let goes_on = ir.constant(self.condition(ir))?.as_bool()?;
        let parent: WhileOp = ir.cast(ir.parent_op(*self)?)?;
        Some(if goes_on { Way::Region(parent.after(ir)) } else { Way::Results })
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
