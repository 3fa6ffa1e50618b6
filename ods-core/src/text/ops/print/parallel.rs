//! Printing the functions of a large module on several threads.

use super::OpPrinter;
use super::ledger::Ledger;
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
            (p.printer, p.rehearsals)
        });
        let (parts, learned): (Vec<_>, Vec<_>) = printed.into_iter().unzip();
        let mut rehearsals = self.rehearsals.known();
        let is_joined = learned.into_iter().all(|it| rehearsals.learn(it)) && self.printer.join(parts);
        if is_joined {
            self.rehearsals = rehearsals;
        }
        is_joined
    }

    fn for_share(&self, count: usize) -> Self {
        let rehearsals = self.rehearsals.known();
        Self { printer: self.part(count), namer: self.namer.clone(), ledger: Ledger::default(), rehearsals, ..*self }
    }
}
