//! Copying a closed body whole. Its links are bare indices, which hold in the copy as they are.

use super::handle::{Key, Stamp, StorageId};
use super::rank::Flag;
use super::storage::{Arena, Slot, Storage};
use super::{Ir, Mapping, Op, Region};

/// The storage of a copy, and the one stamp that all its slots get.
#[derive(Clone, Copy)]
pub(super) struct Home {
    storage: StorageId,
    stamp: Stamp,
}

impl Home {
    #[inline]
    pub fn key(self, original: Key) -> Key {
        Key::new(self.storage, original.index(), self.stamp)
    }
}

impl<T: Slot + Clone> Arena<T> {
    /// A copy, with each live slot put through `adapt`.
    fn copied(&self, adapt: impl Fn(&mut T)) -> Self {
        let copy = |slot: &T| {
            let mut slot = slot.clone();
            if slot.stamp().is_some() {
                adapt(&mut slot);
            }
            slot
        };
        Self { slots: self.slots.iter().map(copy).collect(), ..*self }
    }
}

impl Storage {
    /// Whether nothing here leads to another storage, and nothing leads here but the owner's regions.
    pub fn is_closed(&self) -> bool {
        self.nested == 0 && self.crossings.is_none()
    }

    fn copied(&self, home: Home, owner: Op) -> Self {
        let stamp = Some(home.stamp);
        let ops = self.ops.copied(|op| {
            op.stamp = stamp;
            op.rank.set(Flag::Listed, false);
        });
        let (operands, mut details) = (self.operands.clone(), self.details.clone());
        // Regions and edges are whole handles, which name their storage.
        for extra in &mut details.extras.items {
            for region in &mut extra.regions {
                *region = home.key(region.key()).packed();
            }
            for edge in extra.rare.iter_mut().flat_map(|rare| &mut rare.successors) {
                edge.block.0 = home.key(edge.block.0);
            }
        }
        let blocks = self.blocks.copied(|block| {
            block.stamp = stamp;
            for edge in block.predecessors.iter_mut().flat_map(|edges| edges.iter_mut()) {
                edge.op.0 = home.key(edge.op.0);
            }
        });
        let regions = self.regions.copied(|region| {
            region.stamp = stamp;
            // The outermost regions belong to the new op, and the others to the copy of their owner.
            region.owner =
                if region.owner.storage == self.id { home.key(region.owner.key()) } else { owner.0 }.packed();
        });
        let values = self.values.copied(|value| value.stamp = stamp);
        let labels = self.labels.clone();
        Self { id: home.storage, nested: 0, ops, values, blocks, regions, operands, details, crossings: None, labels }
    }
}

impl Ir {
    /// Gives `copy`, which has no regions, a copy of the closed body of `op`.
    pub(super) fn duplicate_body(&mut self, op: Op, copy: Op, mapping: &mut Mapping) {
        let home = Home { storage: self.new_storage_id(), stamp: self.new_stamp() };
        self.prefetch_after(op);
        let originals = self.view(op).regions();
        let original = self.read_region(Region(originals[0].key())).0;
        let regions = originals.iter().map(|region| home.key(region.key()).packed()).collect();
        mapping.map_body(original, home);
        self.adopt(Box::new(original.copied(home, copy)));
        let storage = self.storage_mut(copy.0.storage());
        storage.edit(copy.0.index()).extra().regions = regions;
        storage.nested += 1;
    }
}
