//! Facts that a pass keeps about ops or values.
//!
//! A vector by index would make a table of two entries as large as the function, and a hash map scatters
//! neighbours over memory. So slots are grouped in small pages, and only pages are hashed. Entries keep their
//! stamp, so a fact about an erased op is never taken for one about the next tenant of its slot. There is no
//! iteration, and so no order to depend on.

use std::marker::PhantomData;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::handle::{Key, Stamp, StorageId};
use super::{Block, Node, Op, Value};

const PAGE: u32 = 16;

/// A map from the handles of one [`Ir`](super::Ir) to `T`. An entry for something erased lasts until its slot is
/// given another.
#[derive(Clone)]
pub struct SideTable<K, T> {
    /// Where each page starts in `entries`.
    pages: FxHashMap<u64, usize>,
    entries: Vec<Option<(Stamp, T)>>,
    key: PhantomData<K>,
}

/// A [`SideTable`] of ops.
pub type OpMap<T> = SideTable<Op, T>;
/// A [`SideTable`] of values.
pub type ValueMap<T> = SideTable<Value, T>;
/// A [`SideTable`] of blocks.
pub type BlockMap<T> = SideTable<Block, T>;

impl<K, T> Default for SideTable<K, T> {
    fn default() -> Self {
        Self { pages: FxHashMap::default(), entries: Vec::new(), key: PhantomData }
    }
}

#[inline]
fn page_of(key: Key) -> u64 {
    page_at(key.storage(), key.index() / PAGE)
}

#[inline]
fn page_at(storage: StorageId, page: u32) -> u64 {
    u64::from(storage) << 32 | u64::from(page)
}

impl<K: Node, T> SideTable<K, T> {
    /// An empty table. It allocates nothing.
    pub fn new() -> Self {
        Self::default()
    }

    #[inline]
    fn position(&self, key: Key) -> Option<usize> {
        let position = self.pages.get(&page_of(key))? + (key.index() % PAGE) as usize;
        matches!(self.entries[position], Some((stamp, _)) if stamp == key.stamp).then_some(position)
    }

    #[inline]
    fn entry(&mut self, key: Key) -> &mut Option<(Stamp, T)> {
        let page = *self.pages.entry(page_of(key)).or_insert_with(|| {
            let start = self.entries.len();
            self.entries.resize_with(start + PAGE as usize, || None);
            start
        });
        &mut self.entries[page + (key.index() % PAGE) as usize]
    }

    /// The entry for `key`.
    #[inline]
    pub fn get(&self, key: K) -> Option<&T> {
        self.entries[self.position(key.handle().key())?].as_ref().map(|(_, value)| value)
    }

    /// The entry for `key`, to change.
    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut T> {
        let position = self.position(key.handle().key())?;
        self.entries[position].as_mut().map(|(_, value)| value)
    }

    /// Whether there is an entry for `key`.
    #[inline]
    pub fn contains(&self, key: K) -> bool {
        self.get(key).is_some()
    }

    /// Sets the entry for `key`, and returns the one that it had.
    #[inline]
    pub fn insert(&mut self, key: K, value: T) -> Option<T> {
        let key = key.handle().key();
        self.entry(key).replace((key.stamp, value)).filter(|(stamp, _)| *stamp == key.stamp).map(|(_, old)| old)
    }

    /// The entry for `key`, made by `make` if there was none.
    #[inline]
    pub fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> T) -> &mut T {
        let key = key.handle().key();
        let entry = self.entry(key);
        // An entry with another stamp is about an earlier tenant of the slot.
        entry.take_if(|(stamp, _)| *stamp != key.stamp);
        &mut entry.get_or_insert_with(|| (key.stamp, make())).1
    }

    /// Takes the entry for `key` out.
    #[inline]
    pub fn remove(&mut self, key: K) -> Option<T> {
        let position = self.position(key.handle().key())?;
        self.entries[position].take().map(|(_, value)| value)
    }

    /// Removes the entries for these indices of a storage, and perhaps for the next few.
    pub(super) fn forget(&mut self, storage: StorageId, indices: Range<u32>) {
        for page in indices.start / PAGE..indices.end.div_ceil(PAGE) {
            if let Some(&start) = self.pages.get(&page_at(storage, page)) {
                self.entries[start..][..PAGE as usize].fill_with(|| None);
            }
        }
    }

    /// Removes every entry.
    pub fn clear(&mut self) {
        // A cleared hash map keeps its size, and would cost that much at each later call.
        self.pages.clear();
        self.pages.shrink_to(16);
        self.entries.clear();
    }
}

impl<K: Node, T> std::ops::Index<K> for SideTable<K, T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, key: K) -> &T {
        self.get(key).expect("the table has no entry for this handle")
    }
}
