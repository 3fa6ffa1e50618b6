//! The points of a kernel's loops at which something may change, in the order of the loops.
//!
//! The entries of each sparse operand are sorted by the indices of the loops, whatever its format. Those under the
//! loops that were entered are then a slice, which each loop narrows.

use ods_core::prelude::*;
use ods_dialects::sparse_tensor::kernel::{Kernel, Maybe, Operand, Schedule, Truth};

use crate::data::{Entries, Entry};
use crate::{Datum, SparseTensor};

/// The entries of a sparse operand, each with the index of each loop that is a subscript of it.
pub(super) struct Sorted {
    /// The depths of those loops, from the outermost.
    depths: Vec<usize>,
    entries: Entries,
}

impl Sorted {
    /// There is none if a subscript is more than a loop or a constant.
    pub fn new(operand: &Operand, tensor: &SparseTensor, schedule: &Schedule) -> Result<Option<Self>, Diagnostic> {
        if operand.subscripts.iter().any(|it| it.as_dim().is_none() && it.as_constant().is_none()) {
            return Ok(None);
        }
        let dimension_of = |loop_: usize| operand.subscripts.iter().position(|it| it.as_dim() == Some(loop_));
        let depths = (0..schedule.loops.len()).filter(|&depth| dimension_of(schedule.loops[depth]).is_some());
        let (depths, mut entries) = (depths.collect::<Vec<_>>(), Entries::default());
        for (indices, value) in tensor.stored()?.iter() {
            let index_of = |loop_| dimension_of(loop_).map_or(0, |dimension| indices[dimension]);
            let point: Vec<_> = (0..schedule.loops.len()).map(index_of).collect();
            // A diagonal or a row has only some of the entries.
            if operand.subscripts.iter().zip(indices).all(|(it, &index)| it.evaluate(&point, &[]) == Some(index)) {
                entries.push(depths.iter().map(|&depth| point[schedule.loops[depth]]).collect(), value.clone())?;
            }
        }
        entries.sort_by(|(first, _), (second, _)| first.cmp(second));
        Ok(Some(Self { depths, entries }))
    }

    pub fn start(&self) -> Cursor<'_> {
        Cursor::Sparse { depths: &self.depths, entries: &self.entries }
    }
}

/// What an operand has under the loops that were entered.
#[derive(Clone, Copy)]
pub(super) enum Cursor<'a> {
    /// It is looked up at each point.
    Fixed(Maybe<bool>),
    /// `depths` are those of its loops that are still to be entered.
    Sparse { depths: &'a [usize], entries: &'a [Entry] },
}

impl<'a> Cursor<'a> {
    fn outlook(&self) -> Maybe<bool> {
        match *self {
            Self::Fixed(outlook) => outlook,
            Self::Sparse { depths, entries } => {
                Maybe { present: !entries.is_empty(), absent: entries.is_empty() || !depths.is_empty() }
            }
        }
    }

    /// Its element, inside all loops.
    pub fn element(&self) -> Option<Datum> {
        let Self::Sparse { entries, .. } = self else { return None };
        entries.first().map(|(_, value)| value.clone())
    }
}

/// The entries of one operand that a loop has yet to pass.
struct Run<'a> {
    operand: usize,
    deeper: &'a [usize],
    entries: &'a [Entry],
    /// Whether there is nothing to do where it has no entry.
    is_required: bool,
}

impl<'a> Run<'a> {
    fn index_of(&self, (indices, _): &Entry) -> i64 {
        indices[indices.len() - self.deeper.len() - 1]
    }

    fn next_index(&self) -> i64 {
        self.entries.first().map_or(i64::MAX, |entry| self.index_of(entry))
    }

    /// Passes the entries up to `index`, and gives those that have it.
    fn take(&mut self, index: i64) -> Cursor<'a> {
        let start = self.entries.partition_point(|entry| self.index_of(entry) < index);
        let end = self.entries.partition_point(|entry| self.index_of(entry) <= index);
        let taken = &self.entries[start..end];
        self.entries = &self.entries[end..];
        Cursor::Sparse { depths: self.deeper, entries: taken }
    }
}

pub(super) struct Walk<'a, Visit> {
    pub kernel: &'a Kernel,
    pub schedule: &'a Schedule,
    pub sizes: &'a [i64],
    /// The index of each loop.
    pub indices: Vec<i64>,
    /// Is called at each step of a loop, and with the indices and cursors inside the innermost.
    pub visit: Visit,
}

impl<Visit: FnMut(Option<(&[i64], &[Cursor<'_>])>) -> Check> Walk<'_, Visit> {
    fn has_work(&self, depth: usize, operands: &[Maybe<bool>]) -> bool {
        let chooses = !self.kernel.reduces() || depth < self.schedule.row_depth.unwrap_or(self.schedule.element_depth);
        match self.kernel.output().is_sparse() && chooses {
            true => self.kernel.may_store(&mut Truth, operands),
            false => self.kernel.may_update(&mut Truth, operands),
        }
    }

    pub fn descend(&mut self, depth: usize, cursors: &[Cursor<'_>]) -> Check {
        let outlook: Vec<_> = cursors.iter().map(Cursor::outlook).collect();
        if !self.has_work(depth, &outlook) {
            return Ok(());
        }
        let Some(&loop_) = self.schedule.loops.get(depth) else { return (self.visit)(Some((&self.indices, cursors))) };

        let (mut runs, mut between) = (Vec::new(), outlook.clone());
        for (operand, cursor) in cursors.iter().enumerate() {
            let &Cursor::Sparse { depths: [next, deeper @ ..], entries } = cursor else { continue };
            if *next == depth {
                let mut without = outlook.clone();
                (without[operand], between[operand]) = (Maybe::settled(false), Maybe::settled(false));
                runs.push(Run { operand, deeper, entries, is_required: !self.has_work(depth, &without) });
            }
        }
        let visits_gaps = self.has_work(depth, &between);
        let skips_in_gaps = depth >= self.schedule.element_depth && self.kernel.once_is_enough(&mut Truth, &between);

        let (mut inner, mut index) = (cursors.to_vec(), 0);
        loop {
            let next_stored = runs.iter().map(Run::next_index).min().unwrap_or(i64::MAX);
            if !visits_gaps {
                index = runs.iter().filter(|run| run.is_required).map(Run::next_index).max().unwrap_or(next_stored);
            }
            if index >= self.sizes[loop_] {
                return Ok(());
            }
            runs.iter_mut().for_each(|run| inner[run.operand] = run.take(index));
            self.indices[loop_] = index;
            (self.visit)(None)?;
            ods_core::grow(|| self.descend(depth + 1, &inner))?;
            index = if skips_in_gaps && index < next_stored { next_stored } else { index + 1 };
        }
    }
}
