//! Whether an op may use a value: isolation and dominance.

use super::{SEARCHED_SCOPES, Sweep};
use crate::verify::fields::Subject;
use crate::{Block, Check, Definition, Diagnostic, Op, Value};

impl Sweep<'_> {
    /// Which of the regions around the current op holds `block`.
    #[inline]
    fn depth_of(&self, block: Block) -> Option<usize> {
        let outermost = || self.scopes.iter().take(SEARCHED_SCOPES);
        outermost().position(|scope| scope.block == block).or_else(|| {
            let region = self.ir.parent_region(block)?;
            outermost().position(|scope| scope.region == region).or_else(|| self.depths.get(&region).copied())
        })
    }

    pub(super) fn may_use_operands(&mut self, op: Op) -> bool {
        (0..self.ir.operand_count(op)).all(|place| self.check_use(self.ir.operand(op, place)).is_ok())
    }

    #[inline]
    pub(super) fn check_uses(&mut self, subject: &Subject<'_>) -> Check {
        let ir = self.ir;
        for place in 0..subject.operands.types.len() {
            let value = ir.operand(subject.op, place);
            if let Err(problem) = self.check_use(value) {
                let fault = Diagnostic::new(format!("{} {problem}", subject.operands.value_label(place)));
                return Err(fault.note(ir.argument_location(value), "it is defined here"));
            }
        }
        Ok(())
    }

    /// Checks that the current op may use `value`.
    #[inline]
    fn check_use(&mut self, value: Value) -> Result<(), String> {
        let ir = self.ir;
        let (definer, block) = match ir.definition(value) {
            Definition::Result { op, .. } => (Some(op), ir.parent_block(op)),
            Definition::Argument { block, .. } => (None, Some(block)),
        };
        // The operands of the op that is verified are a matter for its parent.
        let Some(here) = self.scopes[self.outer_scopes..].last() else {
            if let Some(op) = definer {
                self.check_outer_op(op);
            }
            return Ok(());
        };
        // Which of the regions around here defines the value, if any. It is usually the nearest.
        let depth = match block {
            Some(block) if block == here.block => Some(self.scopes.len() - 1),
            _ => block.and_then(|block| self.depth_of(block)),
        };
        // Isolation holds even in a block that cannot be reached.
        if let Some(isolated_at) = here.isolated_at {
            let owner = self.scopes[isolated_at].owner;
            let is_inside = depth.map_or_else(|| self.is_inside(isolated_at, value), |depth| depth >= isolated_at);
            if !is_inside {
                let name = ir.op_name(owner);
                return Err(format!("should be defined inside '{name}', which is isolated from above, but is not"));
            }
        }
        let is_reachable = here.is_reachable;
        let (Some(depth), Some(block)) = (depth, block) else {
            return match is_reachable {
                true => Err("should be defined in a region around this use, but is not".into()),
                false => Ok(()),
            };
        };
        // The sweep will not visit that op, but hooks may read it through the operand.
        if depth < self.outer_scopes
            && let Some(op) = definer
        {
            self.check_outer_op(op);
        }
        let scope = &self.scopes[depth];
        // A use in a nested region counts as one by the op around it in the defining region.
        let dominates = match block == scope.block {
            true => scope.is_graph || definer.is_none_or(|definer| ir.is_before(definer, scope.op)),
            false => !scope.has_sound_edges || self.dominance.properly_dominates(ir, value, scope.op),
        };
        match dominates || !is_reachable {
            true => Ok(()),
            false => Err("should be defined before this use on every path, but does not dominate it".into()),
        }
    }

    /// Whether `value` is defined somewhere inside the region at `depth`.
    #[cold]
    fn is_inside(&self, depth: usize, value: Value) -> bool {
        self.ir.contains(self.scopes[depth].region, value)
    }
}
