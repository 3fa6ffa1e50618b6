//! Copying a closed body whole. Its links are bare indices, which hold in the copy as they are.

use super::handle::{Key, Stamp, StorageId};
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
        Key { storage: self.storage, index: original.index, stamp: self.stamp }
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
            (op.stamp, op.listed) = (stamp, false);
            // Regions and edges are whole handles, which name their storage.
            if op.has_rare {
                let rare = op.rare_mut();
                for region in &mut rare.regions {
                    region.0 = home.key(region.0);
                }
                for edge in &mut rare.successors {
                    edge.block.0 = home.key(edge.block.0);
                }
            }
        });
        let blocks = self.blocks.copied(|block| {
            block.stamp = stamp;
            for edge in &mut block.predecessors {
                edge.op.0 = home.key(edge.op.0);
            }
        });
        let regions = self.regions.copied(|region| {
            region.stamp = stamp;
            // The outermost regions belong to the new op, and the others to the copy of their owner.
            region.owner = if region.owner.0.storage == self.id { Op(home.key(region.owner.0)) } else { owner };
        });
        let values = self.values.copied(|value| value.stamp = stamp);
        let operands = self.operands.restamped(home.stamp);
        let labels = self.labels.clone();
        Self { id: home.storage, nested: 0, ops, values, blocks, regions, operands, crossings: None, labels }
    }
}

impl Ir {
    /// Gives `copy`, which has no regions, a copy of the closed body of `op`.
    pub(super) fn duplicate_body(&mut self, op: Op, copy: Op, mapping: &mut Mapping) {
        let home = Home { storage: self.new_storage_id(), stamp: self.new_stamp() };
        let originals = self.read_op(op).1.regions();
        self.warm(originals[0]);
        let original = self.read_region(originals[0]).0;
        let regions = originals.iter().map(|region| Region(home.key(region.0))).collect();
        mapping.map_body(original, home);
        self.adopt(Box::new(original.copied(home, copy)));
        let storage = self.storage_mut(copy.0.storage);
        storage.ops[copy.0.index].rare_mut().regions = regions;
        storage.nested += 1;
    }
}
