//! What every solver needs to get to a fixed point: an order of work, and facts that only grow, within a budget.

use std::collections::BTreeSet;

use super::{Lattice, Solver};
use crate::{Diagnostic, Op};

/// How often a fact changes before it is widened.
const CHANGES_BEFORE_WIDENING: u8 = 8;

/// Hands out work in sweeps over the program, so that all that a loop has changed travels on together.
pub(super) struct Worklist<T> {
    pending: BTreeSet<T>,
    last: Option<T>,
    is_backward: bool,
}

impl<T: Copy + Ord> Worklist<T> {
    pub fn new(is_backward: bool) -> Self {
        Self { pending: BTreeSet::new(), last: None, is_backward }
    }

    pub fn push(&mut self, item: T) {
        self.pending.insert(item);
    }

    pub fn pop(&mut self) -> Option<T> {
        use std::ops::Bound::{Excluded, Unbounded};
        let passed = self.last.map_or(Unbounded, Excluded);
        let next = match self.is_backward {
            true => self.pending.range((Unbounded, passed)).next_back().or(self.pending.last()),
            false => self.pending.range((passed, Unbounded)).next().or(self.pending.first()),
        };
        self.last = next.copied();
        self.pending.take(&self.last?)
    }
}

/// A fact for each cell or node. `None` means that nothing has arrived there.
pub(super) struct Table<F> {
    pub facts: Vec<Option<F>>,
    changes: Vec<u8>,
    changes_left: usize,
}

/// The budget is used up.
pub(super) struct Unsettled;

impl<F: Lattice> Table<F> {
    pub fn new(solver: &Solver<'_>, facts: Vec<Option<F>>) -> Self {
        Self { changes: vec![0; facts.len()], facts, changes_left: solver.change_limit() }
    }

    /// Joins `fact` into that at `place`, and returns whether that changed. `is_merge` says that ways meet there.
    pub fn join(&mut self, place: usize, fact: &F, is_merge: bool) -> Result<bool, Unsettled> {
        let Some(old) = &self.facts[place] else {
            self.facts[place] = Some(fact.clone());
            return Ok(true);
        };
        let mut new = old.join(fact);
        if new == *old {
            return Ok(false);
        }
        if is_merge && self.changes[place] >= CHANGES_BEFORE_WIDENING {
            new = old.widen(&new);
        }
        self.changes_left = self.changes_left.checked_sub(1).ok_or(Unsettled)?;
        self.changes[place] = self.changes[place].saturating_add(1);
        self.facts[place] = Some(new);
        Ok(true)
    }
}

impl Unsettled {
    /// The error for facts of type `F` that were still changing at `op`.
    #[cold]
    pub fn at<F>(self, solver: &Solver<'_>, op: Op) -> Diagnostic {
        let (lattice, limit) = (std::any::type_name::<F>(), solver.change_limit());
        Diagnostic::new(format!("an analysis has not settled at '{}' after {limit} changes", solver.op_name(op)))
            .at(solver.location(op))
            .note(None, format!("if `{lattice}` can grow without end, give it a `widen` function"))
    }
}
