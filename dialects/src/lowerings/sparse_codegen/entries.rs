//! A list of entries that grows at its end.
//!
//! Many versions of a list may share its buffers, each with a count of its own. So the buffers also record how many
//! entries were written to them. Only the version that has them all appends in place, and any other makes a copy.

use ods_core::prelude::*;

use crate::lowerings::indices::{Term, array, for_range, ix, load, store};
use crate::{arith, memref, scf};

const LEAST_CAPACITY: i64 = 8;

#[derive(Clone, Copy)]
pub(super) struct Entries {
    /// The number of entries that were written, and then the coordinates of each.
    coordinates: Value,
    pub values: Value,
    pub count: Value,
    /// The number of coordinates of an entry.
    pub rank: usize,
}

impl Entries {
    /// A list of no entries, with room for `capacity`.
    pub fn new(b: &mut Builder<'_>, rank: usize, element: Type, capacity: impl Into<Term>) -> Self {
        let capacity = capacity.into().mixed(b);
        let (coordinates, values) = (array(b, ix(capacity) * rank + 1, Type::INDEX), array(b, capacity, element));
        let count = arith::constant_index(b, 0);
        store(b, count, coordinates, 0);
        Self { coordinates, values, count, rank }
    }

    /// The list whose [`parts`](Self::parts) come first among these values.
    pub fn from_parts(rank: usize, parts: &[Value]) -> Self {
        Self { coordinates: parts[0], values: parts[1], count: parts[2], rank }
    }

    pub fn parts(self) -> Values {
        [self.coordinates, self.values, self.count].into()
    }

    pub fn coordinate(self, b: &mut Builder<'_>, entry: Value, axis: usize) -> Value {
        load(b, self.coordinates, ix(entry) * self.rank + (axis + 1))
    }

    /// The same entries, in buffers that `more` can be appended to. Growth doubles, so its cost is amortised.
    pub fn reserve(self, b: &mut Builder<'_>, more: impl Into<Term>) -> Self {
        let needed = (ix(self.count) + more).value(b);
        let (written, capacity) = (load(b, self.coordinates, 0), memref::dim(b, self.values, 0));
        let has_room = (ix(written).equals(self.count) & ix(needed).at_most(capacity)).value(b);
        let copy = |b: &mut Builder<'_>| {
            let element = b.type_of(self.values).element_or_self();
            let larger = Self::new(b, self.rank, element, (ix(needed) * 2).max(LEAST_CAPACITY));
            copy_range(b, self.coordinates, larger.coordinates, ix(self.count) * self.rank + 1);
            copy_range(b, self.values, larger.values, self.count);
            store(b, self.count, larger.coordinates, 0);
            [larger.coordinates, larger.values]
        };
        let buffers = scf::if_else(b, has_room, |_| [self.coordinates, self.values], copy);
        Self { coordinates: buffers[0], values: buffers[1], ..self }
    }

    /// Appends an entry, for which there must be room.
    pub fn push(self, b: &mut Builder<'_>, coordinates: &[Value], value: Value) -> Self {
        let start = (ix(self.count) * self.rank).mixed(b);
        for (axis, &coordinate) in coordinates.iter().enumerate() {
            store(b, coordinate, self.coordinates, ix(start) + (axis + 1));
        }
        store(b, value, self.values, self.count);
        let count = (ix(self.count) + 1).value(b);
        store(b, count, self.coordinates, 0);
        self.with_count(count)
    }

    pub fn with_count(self, count: Value) -> Self {
        Self { count, ..self }
    }
}

/// Copies the first `len` elements of an array.
pub(super) fn copy_range(b: &mut Builder<'_>, from: Value, to: Value, len: impl Into<Term>) {
    for_range(b, 0, len, |b, at| {
        let element = load(b, from, at);
        store(b, element, to, at);
    });
}
