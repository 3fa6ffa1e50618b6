//! Trying one pattern on one op, and what all drivers do around that.
//!
//! There is no journal to undo from, which would tax every change. Ops that a declining pattern built are erased,
//! and any other change of its is reported as the pattern's fault.

use rustc_hash::FxHashSet;

use super::heir::keeping_attrs;
use crate::ir::Change;
use crate::{Builder, Diagnostic, Ir, Location, Op, Rewrite, Severity};

pub(super) enum Attempt {
    /// The change log holds what it did.
    Applied,
    Declined(Diagnostic),
}

/// Runs a driver with a change log of its own. An outer driver still hears of all that `Log::drain` gave.
pub(super) fn with_log<R>(ir: &mut Ir, drive: impl FnOnce(&mut Ir, &mut Log) -> R) -> R {
    let mut log = Log { outer: ir.swap_change_log(Some(Vec::new())), batch: Vec::new() };
    let result = drive(ir, &mut log);
    log.drain(ir);
    ir.swap_change_log(log.outer);
    result
}

pub(super) struct Log {
    outer: Option<Vec<Change>>,
    batch: Vec<Change>,
}

impl Log {
    /// The changes since the last call.
    pub fn drain(&mut self, ir: &mut Ir) -> &[Change] {
        self.batch.clear();
        if let Some(changes) = ir.change_log() {
            std::mem::swap(changes, &mut self.batch);
        }
        if let Some(outer) = &mut self.outer {
            outer.extend_from_slice(&self.batch);
        }
        &self.batch
    }
}

/// The change log must be empty, and is so again if the pattern declines.
pub(super) fn attempt(
    ir: &mut Ir,
    op: Op,
    name: &str,
    pattern: impl FnOnce(Op, &mut Builder<'_>) -> Rewrite,
) -> Result<Attempt, Diagnostic> {
    let b = &mut Builder::in_place_of(ir, op);
    let outcome = keeping_attrs(op, b, pattern);
    let has_changed = b.change_log().is_some_and(|changes| !changes.is_empty());
    match outcome {
        Ok(()) if has_changed => Ok(Attempt::Applied),
        Ok(()) => Ok(Attempt::Declined("it changed nothing".into())),
        Err(reason) if !has_changed || take_back(b) => Ok(Attempt::Declined(reason)),
        Err(reason) => {
            let message = format!("the pattern `{name}` declined after it had changed an op: {}", reason.message());
            Err(Diagnostic::new(message).at(b.current_location().unwrap_or_default()))
        }
    }
}

/// Erases the ops that were built, if nothing else was done.
fn take_back(ir: &mut Ir) -> bool {
    let changes = ir.change_log().map(std::mem::take).unwrap_or_default();
    let inserted = || changes.iter().filter_map(|it| if let Change::Inserted(op) = *it { Some(op) } else { None });
    let built: FxHashSet<Op> = inserted().collect();
    let touches_others = changes.iter().any(|change| match change {
        Change::Modified(op) | Change::Moved(op) | Change::Erased(op) => !built.contains(op),
        Change::Inserted(_) | Change::LostUse(_) | Change::LostEdge(_) => false,
    });
    if touches_others {
        return false;
    }
    let is_outermost = |&op: &Op| ir.is_live(op) && ir.parent_op(op).is_none_or(|parent| !built.contains(&parent));
    let outermost: Vec<Op> = inserted().filter(is_outermost).collect();
    ir.erase_ops(&outermost);
    ir.change_log().into_iter().for_each(Vec::clear);
    true
}

pub(super) fn explain(ir: &Ir, op: Op, pattern: &str, reason: Diagnostic) -> Diagnostic {
    let prefix = format!("`{pattern}` declined '{}': ", ir.op_name(op));
    reason.prefixed(&prefix).or_at(ir.location(op)).with_severity(Severity::Remark)
}

/// Stops patterns that would rewrite forever, and knows which they are.
pub(super) struct Budget {
    limit: usize,
    spent: usize,
    /// The patterns that were applied when the budget was nearly spent.
    suspects: Vec<&'static str>,
    /// The name and the place of the op that was last offered, once the next step is one too many.
    last_op: Option<(&'static str, Location)>,
}

impl Budget {
    const WATCHED: usize = 1000;

    pub fn new(limit: Option<usize>, ops: usize) -> Self {
        Self { limit: limit.unwrap_or(100_000 + 100 * ops), spent: 0, suspects: Vec::new(), last_op: None }
    }

    /// Call this before the patterns see `op`, as they may erase it.
    #[inline]
    pub fn offer(&mut self, ir: &Ir, op: Op) {
        if self.spent >= self.limit {
            let mut locations = [op].into_iter().chain(ir.ancestors(op)).map(|it| ir.location(it));
            let with_line = locations.find(|location| location.position().is_some());
            self.last_op = Some((ir.op_name(op), with_line.unwrap_or_else(|| ir.location(op))));
        }
    }

    pub fn spend(&mut self, pattern: &'static str) -> Result<(), Diagnostic> {
        self.spent += 1;
        if self.spent + Self::WATCHED > self.limit && !self.suspects.contains(&pattern) {
            self.suspects.push(pattern);
        }
        let Some((op, location)) = self.last_op.take() else { return Ok(()) };
        let (limit, names) = (self.limit, self.suspects.join("`, `"));
        let message = format!("rewriting did not converge in {limit} steps; these still apply: `{names}`");
        Err(Diagnostic::new(format!("{message}; the last op rewritten was '{op}'")).at(location))
    }
}
