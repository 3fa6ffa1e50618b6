//! Which values matter.

use std::cell::RefCell;

use super::{Backward, Facts, Solution, Solver, ValueFacts};
use crate::schema::Traits;
use crate::{Check, Diagnostic, EffectCache, Op, Value};

/// Which values can make a difference to what the program does.
///
/// A value is live if it leads to an op with effects, decides a branch, or gets to code that is not seen. One that only
/// goes round a loop, into an argument that is not live or into dead code is not, though it has uses.
pub struct Liveness(pub(super) ValueFacts<bool>);

impl Liveness {
    /// Whether `value` is live. One that is defined outside the op that was analysed counts as live.
    pub fn is_live(&self, value: impl Into<Value>) -> bool {
        let value = value.into();
        self.0.get(value).copied().unwrap_or_else(|| self.0.is_reached(value))
    }
}

impl Solution for Liveness {
    fn solve(solver: &Solver<'_>) -> Result<Self, Diagnostic> {
        solver.backward(&Needs::default()).map(Self)
    }
}

#[derive(Default)]
struct Needs {
    effects: RefCell<EffectCache>,
}

impl Backward for Needs {
    type Fact = bool;

    fn transfer(&self, op: Op, facts: &mut Facts<'_, bool>) -> Check {
        // A terminator stays for as long as the op around it does.
        let is_inner_end = facts.schema(op).has(Traits::TERMINATOR) && op != facts.root();
        let subject = facts.parent_op(op).filter(|_| is_inner_end).unwrap_or(op);
        let may_go = subject != facts.root() && self.effects.borrow_mut().is_dead_if_unused(facts, subject);
        if may_go && !(0..facts.result_count(subject)).any(|place| facts.get(facts.result(subject, place))) {
            for operand in facts.operands(op) {
                facts.set(operand, false);
            }
        }
        Ok(())
    }
}
