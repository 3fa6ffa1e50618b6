//! Keeps small bodies small. A program has many functions, and buffers that grew step by step leave each of them a
//! third empty. So a body is built in buffers that an earlier one left, and is copied to its exact size when done.

use super::details::Extra;
use super::handle::StorageId;
use super::storage::{BlockSlot, OpSlot, RegionSlot, Storage, ValueSlot};
use super::uses::Operand;
use super::{Ir, Op};
use crate::Attr;

/// A larger body keeps its buffers, whose unused pages cost nothing.
const SMALL: usize = 4096;

/// Empty buffers for the next storage.
#[derive(Default)]
pub(super) struct Spare {
    ops: Vec<OpSlot>,
    values: Vec<ValueSlot>,
    blocks: Vec<BlockSlot>,
    regions: Vec<RegionSlot>,
    operands: Vec<Operand>,
    attrs: Vec<Option<Attr>>,
    extras: Vec<Extra>,
}

/// Makes room for at least `more` items. Small buffers grow by half, and large ones double.
#[cold]
pub(super) fn grow<T>(buffer: &mut Vec<T>, more: usize) {
    buffer.reserve_exact(more.max(match buffer.len() {
        0 => 1,
        length @ 1..SMALL => (length / 2).max(4),
        length => length,
    }));
}

fn fit<T>(buffer: &mut Vec<T>, spare: &mut Vec<T>) {
    if buffer.capacity() <= SMALL {
        // A rewrite mostly builds an op before it erases one, which should not move a whole large buffer.
        let mut exact = Vec::with_capacity(buffer.len() + buffer.len() / 32);
        exact.append(buffer);
        // The large buffer, now empty, serves the next body.
        *spare = std::mem::replace(buffer, exact);
    }
}

impl Spare {
    pub fn into_storage(self, id: StorageId) -> Storage {
        let mut storage = Storage { id, ..Storage::default() };
        (storage.ops.slots, storage.values.slots, storage.operands.items) = (self.ops, self.values, self.operands);
        (storage.blocks.slots, storage.regions.slots) = (self.blocks, self.regions);
        (storage.details.attrs.items, storage.details.extras.items) = (self.attrs, self.extras);
        storage
    }

    /// Buffers for a copy of `original`.
    pub fn for_copy_of(original: &Storage) -> Self {
        Self {
            ops: Vec::with_capacity(original.ops.live()),
            values: Vec::with_capacity(original.values.live()),
            blocks: Vec::with_capacity(original.blocks.live()),
            regions: Vec::with_capacity(original.regions.live()),
            operands: Vec::with_capacity(original.operands.items.len()),
            attrs: Vec::with_capacity(original.details.attrs.items.len()),
            extras: Vec::with_capacity(original.details.extras.items.len()),
        }
    }
}

impl Ir {
    /// Says that the body of `op`, if it is isolated, is complete for now.
    pub(crate) fn fit_body(&mut self, op: Op) {
        let (storage, slot) = self.read_op(op);
        let Some(body) = storage.body_of(slot).and_then(|id| self.storages.get_mut(id as usize)?.as_deref_mut()) else {
            return;
        };
        fit(&mut body.ops.slots, &mut self.spare.ops);
        fit(&mut body.values.slots, &mut self.spare.values);
        fit(&mut body.blocks.slots, &mut self.spare.blocks);
        fit(&mut body.regions.slots, &mut self.spare.regions);
        fit(&mut body.operands.items, &mut self.spare.operands);
        fit(&mut body.details.attrs.items, &mut self.spare.attrs);
        fit(&mut body.details.extras.items, &mut self.spare.extras);
    }
}
