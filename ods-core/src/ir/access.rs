//! From a handle to its slot. Every public method comes through here, so misuse is caught before anything is read.
//!
//! The fast path is two indexings and a comparison of stamps. What a worker may only read (see `lend`) is found on
//! the slow path, so lending costs other code nothing.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::details::{OpEdit, OpView};
use super::handle::{NONE, Stamp, StorageId};
use super::layout::Place;
use super::storage::{BlockSlot, OpSlot, RegionSlot, Storage};
use super::{Block, BlockPoint, Handle, InsertionPoint, Ir, Node, Op, Region, Value};
use crate::Type;

/// What an `Ir` shares with the workers that it lends to, so that the handles they make never collide.
#[derive(Clone, Default)]
pub(super) struct Family(Arc<Mutex<Ledger>>);

#[derive(Default)]
struct Ledger {
    storage_count: StorageId,
    vacant_storages: Vec<StorageId>,
    /// The stamps drawn so far. They tell a stale handle from a foreign one, for the message.
    stamps: Vec<Range<u32>>,
}

impl Family {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Batches grow, so that neither many small `Ir`s nor one large one is wasteful. The counter wraps after 2^32
    /// stamps. From then on a bad handle escapes only if its very slot was given the same stamp again.
    #[cold]
    fn draw_stamps(&self) -> Range<u32> {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        let mut ledger = self.ledger();
        let size = 64 << (ledger.stamps.len() / 2).min(8);
        let start = NEXT.fetch_add(size, Ordering::Relaxed);
        let batch = start..start.saturating_add(size);
        ledger.stamps.push(batch.clone());
        batch
    }
}

impl Storage {
    #[inline]
    fn holds(&self, handle: Handle) -> bool {
        match handle {
            Handle::Op(Op(key)) => self.ops.get(key.index(), key.stamp).is_some(),
            Handle::Value(value) => self.find_value(value).is_some(),
            Handle::Block(Block(key)) => self.blocks.get(key.index(), key.stamp).is_some(),
            Handle::Region(Region(key)) => self.regions.get(key.index(), key.stamp).is_some(),
        }
    }
}

/// # Stale handles
impl Ir {
    /// Whether the handle can be used: it is from this `Ir`, and what it names has not been erased.
    #[inline]
    pub fn is_live(&self, node: impl Node) -> bool {
        let handle = node.handle();
        self.readable(handle.key().storage()).is_some_and(|storage| storage.holds(handle))
    }

    #[inline]
    pub(super) fn new_stamp(&mut self) -> Stamp {
        loop {
            match self.stamps.next().and_then(Stamp::new) {
                Some(stamp) => return stamp,
                // The batch is used up, or the counter has wrapped to zero, which is no stamp.
                None => self.stamps = self.family.draw_stamps(),
            }
        }
    }

    pub(super) fn new_storage_id(&self) -> StorageId {
        let mut ledger = self.family.ledger();
        ledger.vacant_storages.pop().unwrap_or_else(|| {
            ledger.storage_count += 1;
            ledger.storage_count - 1
        })
    }

    pub(super) fn new_storage(&mut self) -> StorageId {
        let id = self.new_storage_id();
        let storage = std::mem::take(&mut self.spare).into_storage(id);
        self.adopt(Box::new(storage));
        id
    }

    pub(super) fn adopt(&mut self, storage: Box<Storage>) {
        let id = storage.id;
        if self.storages.len() <= id as usize {
            self.storages.resize_with(id as usize + 1, || None);
        }
        self.storages[id as usize] = Some(storage);
        // A worker gives back each storage that it has held, new ones too.
        if let Some(loan) = &mut self.loan {
            loan.storages.push(id);
        }
    }

    pub(super) fn drop_storage(&mut self, id: StorageId) {
        self.storages[id as usize] = None;
        // Whether bodies go from first to last or from last to first, one neighbour is left, and it goes next.
        match self.owned(id + 1) {
            Some(_) => self.prefetch_beside(id, 1),
            None => self.prefetch_beside(id, -1),
        }
        self.family.ledger().vacant_storages.push(id);
    }

    #[inline]
    pub(super) fn owned(&self, id: StorageId) -> Option<&Storage> {
        self.storages.get(id as usize)?.as_deref()
    }

    #[inline]
    pub(super) fn readable(&self, id: StorageId) -> Option<&Storage> {
        self.owned(id).or_else(|| self.frozen(id))
    }

    #[inline(never)]
    fn frozen(&self, id: StorageId) -> Option<&Storage> {
        self.lenders().find_map(|ir| ir.owned(id))
    }

    /// For the id in a handle that has passed [`write`](Self::write).
    #[inline]
    pub(super) fn storage_mut(&mut self, id: StorageId) -> &mut Storage {
        self.storages[id as usize].as_deref_mut().expect("the storage was checked")
    }

    #[inline]
    #[track_caller]
    pub(super) fn read_op(&self, op: Op) -> (&Storage, &OpSlot) {
        match self.owned(op.0.storage()).and_then(|it| Some((it, it.ops.get(op.0.index(), op.0.stamp)?))) {
            Some(found) => found,
            // It is the lender's, or the handle is bad.
            None => self.read_frozen_op(op),
        }
    }

    #[inline(never)]
    #[track_caller]
    fn read_frozen_op(&self, op: Op) -> (&Storage, &OpSlot) {
        let storage = self.read(op);
        (storage, &storage.ops[op.0.index()])
    }

    /// All of an op, with the attributes and the location that a worker has given it.
    #[inline]
    #[track_caller]
    pub(super) fn view(&self, op: Op) -> OpView<'_> {
        match self.owned(op.0.storage()).and_then(|it| Some(it.view(it.ops.get(op.0.index(), op.0.stamp)?))) {
            Some(view) => view,
            None => self.view_frozen(op),
        }
    }

    #[inline(never)]
    #[track_caller]
    fn view_frozen(&self, op: Op) -> OpView<'_> {
        let (storage, slot) = self.read_frozen_op(op);
        self.annotated(op).unwrap_or(storage.view(slot))
    }

    /// The storage, the type and the first use there.
    #[inline]
    #[track_caller]
    pub(super) fn read_value(&self, value: Value) -> (&Storage, Type, u32) {
        match self.readable(value.0.storage()).and_then(|it| Some((it, it.find_value(value)?))) {
            Some((storage, (ty, first_use))) => (storage, ty, first_use),
            None => self.reject(Handle::Value(value)),
        }
    }

    #[inline]
    #[track_caller]
    pub(super) fn read_block(&self, block: Block) -> (&Storage, &BlockSlot) {
        let storage = self.read(block);
        (storage, &storage.blocks[block.0.index()])
    }

    #[inline]
    #[track_caller]
    pub(super) fn read_region(&self, region: Region) -> (&Storage, &RegionSlot) {
        let storage = self.read(region);
        (storage, &storage.regions[region.0.index()])
    }

    #[inline]
    #[track_caller]
    fn read(&self, node: impl Node) -> &Storage {
        let handle = node.handle();
        match self.readable(handle.key().storage()) {
            Some(storage) if storage.holds(handle) => storage,
            _ => self.reject(handle),
        }
    }

    /// The storage of something that is about to change.
    #[inline]
    #[track_caller]
    pub(super) fn write(&mut self, node: impl Node) -> &mut Storage {
        let handle = node.handle();
        let id = handle.key().storage();
        if !self.owned(id).is_some_and(|storage| storage.holds(handle)) {
            self.reject(handle);
        }
        self.storage_mut(id)
    }

    /// Where to change an op's attributes or location: all that a worker may change of its own op.
    #[inline]
    #[track_caller]
    pub(super) fn annotate(&mut self, op: Op) -> OpEdit<'_> {
        if self.loan.as_ref().is_some_and(|loan| loan.op == op) {
            return self.loan.as_mut().expect("there is a loan").annotate();
        }
        self.write(op).edit(op.0.index())
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    pub(super) fn reject(&self, handle: Handle) -> ! {
        let name = match handle {
            Handle::Op(op) => format!("{op:?}"),
            Handle::Value(value) => format!("{value:?}"),
            Handle::Block(block) => format!("{block:?}"),
            Handle::Region(region) => format!("{region:?}"),
        };
        let key = handle.key();
        // A handle that can be read was refused only because a worker wants to write through it.
        if self.is_live(handle) {
            panic!(
                "{name} cannot change here: `for_each_isolated` lends only what is inside an op, and the op's own \
                 attributes and location"
            );
        }
        // No `Ir` of this family has drawn the stamp.
        if !self.family.ledger().stamps.iter().any(|batch| batch.contains(&key.stamp.get())) {
            panic!("foreign handle: {name} belongs to another `Ir`");
        }
        if self.is_lent_elsewhere(key.storage()) {
            panic!("{name} cannot be used here: it is inside another of the ops that `for_each_isolated` has lent");
        }
        panic!("stale handle: {name} was erased, or moved across the border of an isolated op");
    }

    #[inline]
    #[track_caller]
    pub(super) fn place(&mut self, point: InsertionPoint) -> Place {
        let (storage, parent, before) = match point {
            InsertionPoint::End(block) => (self.write(block).id, block.0.index(), NONE),
            InsertionPoint::Start(block) => {
                (block.0.storage(), block.0.index(), self.write(block).blocks[block.0.index()].first_op)
            }
            InsertionPoint::Before(op) => (op.0.storage(), self.write(op).block_of(op.0.index()), op.0.index()),
            InsertionPoint::After(op) => {
                let storage = self.write(op);
                (op.0.storage(), storage.block_of(op.0.index()), storage.ops[op.0.index()].next)
            }
            InsertionPoint::TopLevel => (self.top_level_storage(), NONE, NONE),
        };
        Place { storage, parent, before }
    }

    fn top_level_storage(&mut self) -> StorageId {
        let id = self.top_level.unwrap_or_else(|| self.new_storage());
        self.top_level = Some(id);
        id
    }

    #[track_caller]
    pub(super) fn block_place(&mut self, point: BlockPoint) -> Place {
        let (storage, parent, before) = match point {
            BlockPoint::End(region) => (self.write(region).id, region.0.index(), NONE),
            BlockPoint::Start(region) => {
                (region.0.storage(), region.0.index(), self.write(region).regions[region.0.index()].first_block)
            }
            BlockPoint::Before(block) => {
                (block.0.storage(), self.write(block).blocks[block.0.index()].region, block.0.index())
            }
            BlockPoint::After(block) => {
                let slot = &self.write(block).blocks[block.0.index()];
                (block.0.storage(), slot.region, slot.next)
            }
        };
        Place { storage, parent, before }
    }
}
