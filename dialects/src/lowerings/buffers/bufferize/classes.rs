//! Which tensors may share memory, and when that memory is read.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use ods_core::prelude::*;

use crate::lowerings::buffers::outline::Sets;
use crate::support::slice::Slice;

/// A buffer, or one view of it. Two tensors in one place have the very same elements in memory.
pub(super) type Place = usize;

/// The step and the operand that read.
pub(super) type Moment = (usize, usize);

/// A read leaves out this slice of this tensor, if any.
pub(super) type Spared = Option<(Value, Arc<Slice>)>;

/// What holds for all places that may overlap.
#[derive(Default)]
pub(super) struct Class {
    /// The earliest step at which its memory may have been made.
    pub birth: usize,
    /// Its memory is not the function's to change.
    pub is_constant: bool,
    /// Its memory is also known in a way that is not followed.
    pub is_lent: bool,
    pub is_written: bool,
    /// The reads of all its tensors that are defined so far.
    reads: BTreeMap<Moment, Spared>,
}

impl Class {
    pub fn is_read_only(&self) -> bool {
        self.is_constant || self.is_lent
    }

    pub fn add_reads(&mut self, reads: &[(Moment, Spared)]) {
        self.reads.extend(reads.iter().cloned());
    }

    pub fn read_after(&self, moment: Moment) -> Option<(Moment, &Spared)> {
        self.reads.range((Bound::Excluded(moment), Bound::Unbounded)).next().map(|(&moment, spared)| (moment, spared))
    }
}

#[derive(Default)]
pub(super) struct Classes {
    overlapping: Sets,
    identical: Sets,
    classes: Vec<Class>,
    /// For a view, the place that it is in, and the slice if that is known.
    wholes: Vec<Option<(Place, Option<Arc<Slice>>)>>,
}

impl Classes {
    /// A place that overlaps no other.
    pub fn fresh(&mut self, birth: usize) -> Place {
        self.classes.push(Class { birth, ..Class::default() });
        self.wholes.push(None);
        self.identical.add();
        self.overlapping.add()
    }

    /// A place in `whole`.
    pub fn part(&mut self, whole: Place, slice: Option<Arc<Slice>>) -> Place {
        let part = self.fresh(usize::MAX);
        self.wholes[part] = Some((whole, slice));
        self.join(part, whole);
        part
    }

    /// The place of a value that is in one of `places`.
    pub fn either(&mut self, places: &[Place]) -> Place {
        if let Some(&only) = places.first().filter(|&&first| places.iter().all(|&it| self.are_same(it, first))) {
            return only;
        }
        let either = self.fresh(usize::MAX);
        places.iter().for_each(|&place| self.join(either, place));
        either
    }

    /// The number that all overlapping places have in common.
    pub fn number(&self, place: Place) -> usize {
        self.overlapping.find(place)
    }

    pub fn of(&self, place: Place) -> &Class {
        &self.classes[self.number(place)]
    }

    pub fn of_mut(&mut self, place: Place) -> &mut Class {
        let number = self.number(place);
        &mut self.classes[number]
    }

    /// Notes that the two may overlap.
    pub fn join(&mut self, one: Place, other: Place) {
        let mut pair = [self.number(one), self.number(other)];
        if pair[0] == pair[1] {
            return;
        }
        // The fewer reads move, so that none moves often.
        pair.sort_by_key(|&number| self.classes[number].reads.len());
        let moved = std::mem::take(&mut self.classes[pair[0]]);
        self.overlapping.merge_into(pair[0], pair[1]);
        let kept = &mut self.classes[pair[1]];
        kept.birth = kept.birth.min(moved.birth);
        kept.is_constant |= moved.is_constant;
        kept.is_lent |= moved.is_lent;
        kept.is_written |= moved.is_written;
        kept.reads.extend(moved.reads);
    }

    /// Notes that `place` has turned out to be `other`.
    pub fn identify(&mut self, place: Place, other: Place) {
        self.identical.merge_into(place, other);
    }

    /// The place that stands for all that are the same.
    pub fn identity(&self, place: Place) -> Place {
        self.identical.find(place)
    }

    pub fn are_same(&self, one: Place, other: Place) -> bool {
        self.identity(one) == self.identity(other)
    }

    /// Whether `place` is just this slice of `whole`.
    pub fn is_slice(&self, place: Place, whole: Place, slice: &Slice) -> bool {
        let known = &self.wholes[self.identity(place)];
        known.as_ref().is_some_and(|(own, part)| part.as_deref() == Some(slice) && self.are_same(*own, whole))
    }

    /// Whether `place` lies within this slice of `whole`.
    pub fn is_within(&self, place: Place, whole: Place, slice: &Slice) -> bool {
        let outer = |&place: &Place| Some(self.wholes[self.identity(place)].as_ref()?.0);
        std::iter::successors(Some(place), outer).any(|place| self.is_slice(place, whole, slice))
    }
}
