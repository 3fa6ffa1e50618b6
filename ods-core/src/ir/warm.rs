//! Brings a small body into the cache at once. Followed link by link, each of its buffers would be a miss that waits
//! for the one before. Read in order, the misses overlap.

use super::storage::Storage;
use super::{Ir, Op, Region};

/// In a larger body the processor sees the pattern by itself.
const SMALL: usize = 128;

impl Storage {
    /// Reads a word of each slot. It changes nothing.
    #[inline(never)]
    pub fn warm(&self) {
        if self.ops.slots.len().max(self.operands.slots.len() / 4).max(self.values.slots.len()) > SMALL {
            return;
        }
        let mut seen = self.regions.slots.first().map_or(0, |region| region.first_block);
        for block in self.blocks.slots.iter().take(SMALL) {
            seen ^= block.first_op;
        }
        for op in &self.ops.slots {
            seen ^= op.next;
        }
        // Three operands share a cache line.
        for operand in self.operands.slots.iter().step_by(3) {
            seen ^= operand.next;
        }
        for value in &self.values.slots {
            seen ^= value.first_use;
        }
        for extra in self.ops.slots.iter().filter_map(|op| op.extra.as_deref()) {
            seen ^= extra.rare.as_ref().map_or(0, |rare| rare.regions.len() as u32);
        }
        // Unless the words are used, the compiler drops the reads.
        std::hint::black_box(seen);
    }
}

impl Ir {
    /// Says that all of `region` is about to be read. Only the first region of an isolated body has an effect.
    #[inline]
    pub(crate) fn warm(&self, region: Region) {
        if region.0.index == 0
            && let Some(storage) = self.owned(region.0.storage)
        {
            storage.warm();
        }
    }

    /// As [`warm`](Self::warm), for the regions of an op.
    #[inline]
    pub(crate) fn warm_body(&self, op: Op) {
        if let Some(&region) = self.read_op(op).1.regions().first() {
            self.warm(region);
        }
    }
}
