//! A log of changes for the running rewrite driver. The `Ir` writes it, so a pattern cannot forget to.

use super::rank::Flag;
use super::{Block, Ir, Op, Value};

/// The handle in an entry may have died since: ask [`Ir::is_live`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// The op was made or cloned. Each op inside a clone has an entry.
    Inserted(Op),
    /// It went to another place, with all that it holds. Of a long run of ops, only the ends are listed.
    Moved(Op),
    /// Its operands, successors, attributes, or the types or blocks that it holds, changed.
    Modified(Op),
    /// It was erased, with all that it held.
    Erased(Op),
    /// An operand no longer holds the value, so its op may now be dead.
    LostUse(Value),
    /// An edge no longer leads to the block, so it may now be unreachable.
    LostEdge(Block),
}

impl Ir {
    /// Starts logging into `log`, or stops with `None`. Returns the log that was there, for the caller to restore.
    pub(crate) fn swap_change_log(&mut self, log: Option<Vec<Change>>) -> Option<Vec<Change>> {
        std::mem::replace(&mut self.changes, log)
    }

    /// The changes so far, for the driver to drain, if they are being logged.
    pub(crate) fn change_log(&mut self) -> Option<&mut Vec<Change>> {
        self.changes.as_mut()
    }

    /// Whether an op is on a driver's worklist. A driver must tolerate a wrong answer, which one that failed before
    /// it or ran inside it may have left.
    #[inline]
    pub(crate) fn is_listed(&self, op: Op) -> bool {
        self.read_op(op).1.rank.has(Flag::Listed)
    }

    #[inline]
    pub(crate) fn set_listed(&mut self, op: Op, is_listed: bool) {
        self.write(op).ops[op.0.index()].rank.set(Flag::Listed, is_listed);
    }

    /// A number that grows with each change, but for those of locations.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    pub(super) fn record(&mut self, change: Change) {
        self.revision += 1;
        if let Some(changes) = &mut self.changes {
            changes.push(change);
        }
    }

    /// Notes that the op which holds `block` has changed.
    #[inline]
    pub(super) fn record_inside(&mut self, block: Block) {
        self.revision += 1;
        if self.changes.is_some() {
            self.record(Change::Modified(self.owner_of(self.region_of(block))));
        }
    }
}
