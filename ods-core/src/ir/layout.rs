//! The order of ops in a block, and of blocks in a region.
//!
//! Both are doubly linked lists. Ops also carry increasing numbers with gaps, so that comparing two is a read.
//! MLIR renumbers a whole block on the first query after it runs out of room, which needs mutation behind `&` and
//! is quadratic when edits and queries alternate. Here a full gap is widened at once, by Dietz and Sleator's rule:
//! spread out the fewest following ops, `n`, that span more than `n²`. That relabels O(log n) ops for an insertion
//! in the worst case, amortised, and none for an append.

use super::handle::{NONE, StorageId};
use super::rank::LAST_ORDER;
use super::storage::Storage;

const FIRST_ORDER: u64 = 1 << 51;
/// The gap left at either end of a block. The most ops that a body can hold fit into half of the range.
const END_GAP: u64 = 1 << 20;
/// Builders insert runs of ops front to back, so a new op leaves most of a gap to those after it.
const INNER_GAP: u64 = 1 << 6;

/// A checked position in a list: before `before`, in the block or region `parent`. Either may be [`NONE`].
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub storage: StorageId,
    pub parent: u32,
    pub before: u32,
}

impl Storage {
    /// The block of an op, or [`NONE`] at the top level.
    #[inline]
    pub fn block_of(&self, op: u32) -> u32 {
        self.labelled(self.ops[op].label)
    }

    /// Links an op that is in no block. At the top level it stays so.
    #[inline]
    pub fn link_op(&mut self, op: u32, Place { parent: block, before: next, .. }: Place) {
        if block == NONE {
            return;
        }
        let previous = std::mem::replace(self.link_back_from(block, next), op);
        *self.link_on_from(block, previous) = op;
        let order = self.order_between(previous, next);
        let label = self.label_of(block);
        let slot = &mut self.ops[op];
        (slot.label, slot.previous, slot.next) = (label, previous, next);
        match order {
            Some(order) => slot.rank.set_order(order),
            // Its neighbours have adjacent numbers, or the range has ended.
            None => self.make_room(op),
        }
    }

    #[inline]
    pub fn unlink_op(&mut self, op: u32) {
        let block = self.block_of(op);
        let slot = &mut self.ops[op];
        let (previous, next) = (slot.previous, slot.next);
        (slot.label, slot.previous, slot.next) = (NONE, NONE, NONE);
        if block != NONE {
            *self.link_on_from(block, previous) = next;
            *self.link_back_from(block, next) = previous;
        }
    }

    #[inline]
    fn link_on_from(&mut self, block: u32, op: u32) -> &mut u32 {
        if op == NONE { &mut self.blocks[block].first_op } else { &mut self.ops[op].next }
    }

    #[inline]
    fn link_back_from(&mut self, block: u32, op: u32) -> &mut u32 {
        if op == NONE { &mut self.blocks[block].last_op } else { &mut self.ops[op].previous }
    }

    #[inline]
    fn order_between(&self, previous: u32, next: u32) -> Option<u64> {
        match (previous, next) {
            // The first op starts far from both ends of the range, since ops are also put in front.
            (NONE, NONE) => Some(FIRST_ORDER),
            (_, NONE) => Some(self.ops[previous].rank.order() + END_GAP).filter(|&order| order <= LAST_ORDER),
            (NONE, _) => self.ops[next].rank.order().checked_sub(END_GAP),
            _ => {
                let (low, high) = (self.ops[previous].rank.order(), self.ops[next].rank.order());
                (high - low > 1).then(|| low + ((high - low) / 2).min(INNER_GAP))
            }
        }
    }

    /// Numbers `op`, for which there was no gap, and as many of the ops after it as need be.
    #[cold]
    fn make_room(&mut self, op: u32) {
        let previous = self.ops[op].previous;
        if previous != NONE {
            let low = self.ops[previous].rank.order();
            // Take in following ops until their numbers span enough to be spread out.
            let (mut count, mut end) = (1u64, self.ops[op].next);
            while end != NONE && self.ops[end].rank.order() - low <= (count + 1).pow(2) {
                (count, end) = (count + 1, self.ops[end].next);
            }
            let gap = match end {
                // Past the last op all numbers are free.
                NONE => END_GAP.min((LAST_ORDER - low) / count),
                _ => (self.ops[end].rank.order() - low) / (count + 1),
            };
            // A narrower gap would fill up again too soon for the renumbering to pay off.
            if gap > count {
                return self.renumber(op, end, low, gap);
            }
        }
        // The numbers have drifted to one end of their range, which takes a billion insertions.
        self.renumber(self.blocks[self.block_of(op)].first_op, NONE, FIRST_ORDER, END_GAP);
    }

    fn renumber(&mut self, mut op: u32, end: u32, mut order: u64, gap: u64) {
        while op != end {
            order += gap;
            self.ops[op].rank.set_order(order);
            op = self.ops[op].next;
        }
    }

    pub fn link_block(&mut self, block: u32, Place { parent: region, before: next, .. }: Place) {
        let previous = std::mem::replace(self.block_link_back_from(region, next), block);
        *self.block_link_on_from(region, previous) = block;
        let slot = &mut self.blocks[block];
        (slot.region, slot.previous, slot.next) = (region, previous, next);
    }

    pub fn unlink_block(&mut self, block: u32) {
        let slot = &mut self.blocks[block];
        let (region, previous, next) = (slot.region, slot.previous, slot.next);
        (slot.region, slot.previous, slot.next) = (NONE, NONE, NONE);
        if region != NONE {
            *self.block_link_on_from(region, previous) = next;
            *self.block_link_back_from(region, next) = previous;
        }
    }

    fn block_link_on_from(&mut self, region: u32, block: u32) -> &mut u32 {
        if block == NONE { &mut self.regions[region].first_block } else { &mut self.blocks[block].next }
    }

    fn block_link_back_from(&mut self, region: u32, block: u32) -> &mut u32 {
        if block == NONE { &mut self.regions[region].last_block } else { &mut self.blocks[block].previous }
    }
}
