//! Fetching a body into the cache ahead of its turn.
//!
//! A body is seven buffers. Followed link by link, each is a miss that waits for the one before, and a small function
//! is over before the processor sees a pattern. Bodies get their ids in the order in which they are made, which is
//! mostly that of the text. So whoever starts on one body asks for the next.

use prefetch_index::prefetch_index;

use super::handle::StorageId;
use super::storage::Storage;
use super::{Ir, Op, Region};

const CACHE_LINE: usize = 64;
/// Further into a buffer the processor sees the pattern by itself.
const MOST_ITEMS: usize = 1024;

#[inline]
fn fetch<T>(item: &T) {
    prefetch_index(std::slice::from_ref(item), 0);
}

#[inline]
fn fetch_all<T>(items: &[T]) {
    items.iter().take(MOST_ITEMS).step_by((CACHE_LINE / size_of::<T>()).max(1)).chain(items.last()).for_each(fetch);
}

impl Storage {
    pub fn prefetch(&self) {
        fetch_all(&self.regions.slots);
        fetch_all(&self.blocks.slots);
        // A slot is longer than a cache line.
        for op in self.ops.slots.iter().take(MOST_ITEMS) {
            fetch(op);
            fetch(&op.rank);
        }
        fetch_all(&self.operands.items);
        fetch_all(&self.values.slots);
        fetch_all(&self.details.extras.items);
        fetch_all(&self.details.attrs.items);
    }

    /// The fields that say where the buffers are.
    #[inline]
    fn prefetch_fields(&self) {
        fetch(&self.id);
        fetch(&self.ops);
        fetch(&self.values);
        fetch(&self.blocks);
        fetch(&self.regions);
        fetch(&self.operands);
        fetch(&self.details.attrs);
        fetch(&self.details.extras);
    }
}

impl Ir {
    /// Says that all inside `op` is about to be read, and then probably all inside the next op. It has an effect only
    /// if `op` is isolated.
    #[inline]
    pub(crate) fn prefetch_after(&self, op: Op) {
        let (storage, slot) = self.read_op(op);
        if let Some(body) = storage.body_of(slot) {
            self.prefetch_beside(body, 1);
        }
    }

    /// The same where ops are taken from last to first, for the first region of an isolated op.
    #[inline]
    pub(crate) fn prefetch_before(&self, region: Region) {
        if region.0.index() == 0 {
            self.prefetch_beside(region.0.storage(), -1);
        }
    }

    /// Asks for the body that is one `step` from `id`, and for the fields of the one after that.
    #[inline(never)]
    pub(super) fn prefetch_beside(&self, id: StorageId, step: i32) {
        if let Some(later) = self.owned(id.wrapping_add_signed(2 * step)) {
            later.prefetch_fields();
        }
        if let Some(next) = self.owned(id.wrapping_add_signed(step)) {
            next.prefetch();
        }
    }
}
