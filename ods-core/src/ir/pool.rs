//! Runs of items in one buffer, so that the operands or the attributes of an op take no allocation of their own.

use std::ops::{Index, IndexMut, Range};

use smallvec::SmallVec;

use super::handle::NONE;

/// What a [`Pool`] holds. Vacant runs are chained through their first items.
pub(super) trait Item {
    /// An item that owns nothing.
    fn blank() -> Self;
    /// A blank item that names the next vacant run.
    fn link(next: u32) -> Self;
    /// What [`link`](Self::link) was given.
    fn linked(&self) -> u32;
}

#[derive(Clone)]
pub(super) struct Pool<T> {
    pub items: Vec<T>,
    /// For each size class, the first vacant run. Most bodies never have one.
    vacant: Option<Box<SmallVec<[u32; 8]>>>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), vacant: None }
    }
}

/// Runs up to this length fit exactly. Longer ones take a power of two, so that appending is amortised O(1).
const EXACT_RUN: u32 = 8;

#[inline]
pub(super) fn run_capacity(count: u32) -> u32 {
    if count <= EXACT_RUN { count } else { count.next_power_of_two() }
}

#[inline]
fn size_class(capacity: u32) -> usize {
    (if capacity <= EXACT_RUN { capacity } else { EXACT_RUN + (capacity / EXACT_RUN).ilog2() }) as usize
}

impl<T: Item> Pool<T> {
    /// The start of a new run of `count` items, which the caller overwrites.
    #[inline]
    pub fn allocate(&mut self, count: u32) -> u32 {
        let capacity = run_capacity(count);
        // A vacant run of this size class is used before the pool grows.
        if let Some(first) = self.vacant.as_mut().and_then(|it| it.get_mut(size_class(capacity)))
            && *first != NONE
        {
            return std::mem::replace(first, self.items[*first as usize].linked());
        }
        let start = self.items.len();
        let end = start + capacity as usize;
        if end > self.items.capacity() {
            super::fit::grow(&mut self.items, capacity as usize);
        }
        assert!(end < NONE as usize, "an isolated body holds fewer than 2^32 operands or attributes");
        self.items.extend((start..end).map(|_| T::blank()));
        start as u32
    }

    /// Drops the items of a run, and takes it back.
    #[inline]
    pub fn free(&mut self, run: Range<u32>) {
        if run.is_empty() {
            return;
        }
        match (run.start + run_capacity(run.end - run.start)) as usize == self.items.len() {
            true => self.items.truncate(run.start as usize),
            false => self.vacate(run),
        }
    }

    /// The run goes on the stack of its size class, so that `allocate` needs no search.
    fn vacate(&mut self, run: Range<u32>) {
        let class = size_class(run_capacity(run.end - run.start));
        let vacant = self.vacant.get_or_insert_with(|| Box::new(SmallVec::from_buf([NONE; 8])));
        if vacant.len() <= class {
            vacant.resize(class + 1, NONE);
        }
        let next = std::mem::replace(&mut vacant[class], run.start);
        if std::mem::needs_drop::<T>() {
            self.items[run.start as usize + 1..run.end as usize].fill_with(T::blank);
        }
        self[run.start] = T::link(next);
    }
}

impl<T> Index<u32> for Pool<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.items[index as usize]
    }
}

impl<T> IndexMut<u32> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.items[index as usize]
    }
}
