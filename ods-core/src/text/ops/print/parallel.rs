//! Printing the functions of a large module on several threads.

use super::OpPrinter;
use super::ledger::Ledger;
use super::rehearsal::Rehearsals;
use crate::ir::in_parallel;
use crate::{Op, Region};

impl OpPrinter<'_> {
    /// Writes the ops of a region but for `hidden`, if threads can share them. Returns whether it did.
    pub(super) fn ops_in_parallel(&mut self, region: Region, hidden: Option<Op>) -> bool {
        let Some(shares) = self.ir.parent_op(region).filter(|&op| op == self.root).and_then(|op| self.ir.shares(op))
        else {
            return false;
        };
        let jobs = shares.iter().map(|share| (self.for_share(shares.len()), share)).collect();
        let printed = in_parallel(jobs, |(mut p, share)| {
            p.lines(share.iter().copied().filter(|&op| Some(op) != hidden));
            (p.printer, p.rehearsals.longer_forms)
        });
        let (parts, longer_forms): (Vec<_>, Vec<_>) = printed.into_iter().unzip();
        let is_joined = self.printer.join(parts);
        if is_joined {
            self.rehearsals.longer_forms.extend(longer_forms.into_iter().flatten());
        }
        is_joined
    }

    fn for_share(&self, count: usize) -> Self {
        let mut rehearsals = Rehearsals::default();
        rehearsals.longer_forms.clone_from(&self.rehearsals.longer_forms);
        Self { printer: self.part(count), namer: self.namer.clone(), ledger: Ledger::default(), rehearsals, ..*self }
    }
}
