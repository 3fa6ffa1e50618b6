//! The allocations that are yet to be tried.
//!
//! One that an op holds up is tried again when that op goes, as a store of its address to another slot may. Trying all
//! until nothing changes would be quadratic.

use std::collections::VecDeque;

use crate::pass::PassContext;
use crate::{Diagnostic, Ir, Op, OpMap};

/// Why a slot stays as it is.
pub(super) struct Obstacle {
    pub op: Op,
    /// What the op does, to follow its name.
    pub reason: &'static str,
}

impl Obstacle {
    pub fn unless(holds: bool, op: Op, reason: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self { op, reason }) }
    }
}

#[derive(Default)]
pub(super) struct Queue {
    pending: VecDeque<Op>,
    is_pending: OpMap<()>,
    /// For each op, the allocations that it holds up.
    waiting: OpMap<Vec<Op>>,
    /// For each allocation, what held it up at its last try.
    obstacles: OpMap<Obstacle>,
    held_up: Vec<Op>,
}

impl Queue {
    /// The ops inside `root` that have the interface `I`.
    pub fn of<I: ?Sized + 'static>(ir: &Ir, root: Op) -> Self {
        let mut queue = Self::default();
        for op in ir.descendants(root).filter(|&op| ir.interface::<I>(op).is_some()) {
            queue.push(op);
        }
        queue
    }

    pub fn push(&mut self, allocation: Op) {
        if self.is_pending.insert(allocation, ()).is_none() {
            self.pending.push_back(allocation);
        }
    }

    pub fn pop(&mut self, ir: &Ir) -> Option<Op> {
        let allocation = std::iter::from_fn(|| self.pending.pop_front()).find(|&op| ir.is_live(op))?;
        self.is_pending.remove(allocation);
        self.obstacles.remove(allocation);
        Some(allocation)
    }

    pub fn hold_up(&mut self, allocation: Op, obstacle: Obstacle) {
        self.waiting.get_or_insert_with(obstacle.op, Vec::new).push(allocation);
        self.obstacles.insert(allocation, obstacle);
        self.held_up.push(allocation);
    }

    /// Notes that `op` is about to change or go.
    pub fn release(&mut self, op: Op) {
        for allocation in self.waiting.remove(op).unwrap_or_default() {
            self.push(allocation);
        }
    }

    /// Says why each allocation that is left was not `done`.
    pub fn explain(mut self, ir: &Ir, done: &str, context: &mut PassContext) {
        for allocation in self.held_up.into_iter().filter(|&op| ir.is_live(op)) {
            if let Some(Obstacle { op, reason }) = self.obstacles.remove(allocation).filter(|it| ir.is_live(it.op)) {
                let remark = Diagnostic::new(format!("'{}' is not {done}", ir.op_name(allocation)));
                let cause = format!("'{}' {reason}", ir.op_name(op));
                context.explain(remark.at(ir.location(allocation)).note(ir.location(op), cause));
            }
        }
    }
}
