//! The slots behind the handles. Each body that is isolated from above has a `Storage` of its own, so that it can
//! be handed to a thread or dropped whole. Links inside a storage are bare indices.
//!
//! A binary op costs one 80-byte slot, which holds its first result, and two 20-byte operands. Whatever such an op
//! lacks sits behind one optional box.

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use super::handle::{Key, NONE, OWN_SLOT, Stamp, StorageId};
use super::labels::Labels;
use super::uses::{Crossings, Operands};
use super::{Block, Op, Region, Use, Value};
use crate::schema::OpSchema;
use crate::{Attr, DictionaryAttr, Location, Type};

#[derive(Clone)]
pub(super) struct OpSlot {
    /// `None` in a vacant slot.
    pub stamp: Option<Stamp>,
    pub schema: &'static OpSchema,
    pub location: Location,
    /// The type of the first result, if there is one.
    pub ty: Option<Type>,
    pub first_use: u32,
    pub first_operand: u32,
    pub operand_count: u32,
    /// Stands for the op's block: see [`Storage::labelled`].
    pub label: u32,
    pub previous: u32,
    pub next: u32,
    /// Grows along the block, with gaps.
    pub order: u64,
    /// Set only while an erasure is being checked.
    pub doomed: bool,
    /// Whether the op is on the worklist of a driver.
    pub listed: bool,
    /// Whether `extra` has a rare part, so that a walk need not follow it for each op with attributes.
    pub has_rare: bool,
    pub extra: Option<Box<Extra>>,
}

/// Attributes are common and the rest is not, so an op with attributes alone pays for 32 bytes.
#[derive(Clone, Default)]
pub(super) struct Extra {
    pub inherent: Option<Box<[Option<Attr>]>>,
    pub discardable: DictionaryAttr,
    pub rare: Option<Box<Rare>>,
}

#[derive(Clone, Default)]
pub(super) struct Rare {
    /// The slots of the results after the first.
    pub results: Box<[u32]>,
    pub regions: SmallVec<[Region; 2]>,
    pub successors: Vec<Edge>,
    pub operand_segments: Option<Box<[u32]>>,
    pub result_segments: Option<Box<[u32]>>,
    pub properties: Option<Box<Attr>>,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub block: Block,
    /// Where this edge is in the block's `predecessors`, so that removing it needs no search.
    pub position: u32,
}

impl OpSlot {
    #[inline]
    pub fn rare(&self) -> Option<&Rare> {
        self.extra.as_ref().filter(|_| self.has_rare)?.rare.as_deref()
    }

    pub fn extra_mut(&mut self) -> &mut Extra {
        self.extra.get_or_insert_default()
    }

    pub fn rare_mut(&mut self) -> &mut Rare {
        self.has_rare = true;
        self.extra_mut().rare.get_or_insert_default()
    }

    #[inline]
    pub fn regions(&self) -> &[Region] {
        self.rare().map_or(&[], |rare| &rare.regions)
    }

    #[inline]
    pub fn successors(&self) -> &[Edge] {
        self.rare().map_or(&[], |rare| &rare.successors)
    }

    #[inline]
    pub fn later_results(&self) -> &[u32] {
        self.rare().map_or(&[], |rare| &rare.results)
    }

    #[inline]
    pub fn result_count(&self) -> usize {
        usize::from(self.ty.is_some()) + self.later_results().len()
    }

    #[inline]
    pub fn operands(&self) -> std::ops::Range<u32> {
        self.first_operand..self.first_operand + self.operand_count
    }
}

#[derive(Clone)]
pub(super) struct ValueSlot {
    pub stamp: Option<Stamp>,
    pub ty: Type,
    pub first_use: u32,
    pub owner: Owner,
    /// The position among the owner's results or arguments.
    pub position: u32,
    /// Only arguments have one.
    pub location: Location,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Owner {
    Op(u32),
    Block(u32),
    /// A value that the parser has seen used but not yet defined.
    Placeholder,
}

#[derive(Clone)]
pub(super) struct BlockSlot {
    pub stamp: Option<Stamp>,
    pub region: u32,
    pub previous: u32,
    pub next: u32,
    pub first_op: u32,
    pub last_op: u32,
    /// Set only while an erasure is being checked.
    pub doomed: bool,
    pub arguments: SmallVec<[u32; 4]>,
    pub predecessors: Vec<Use>,
}

#[derive(Clone)]
pub(super) struct RegionSlot {
    pub stamp: Option<Stamp>,
    /// A whole handle, since an isolated op is not in the storage of its regions.
    pub owner: Op,
    pub first_block: u32,
    pub last_block: u32,
}

pub(super) trait Slot {
    fn stamp(&self) -> Option<Stamp>;
    /// Clears the stamp and frees what the slot holds.
    fn vacate(&mut self);
    /// The field in which a vacant slot names the next one.
    fn next_vacant(&mut self) -> &mut u32;
}

impl Slot for OpSlot {
    #[inline]
    fn stamp(&self) -> Option<Stamp> {
        self.stamp
    }

    #[inline]
    fn vacate(&mut self) {
        self.stamp = None;
        self.location = Location::default();
        self.extra = None;
    }

    #[inline]
    fn next_vacant(&mut self) -> &mut u32 {
        &mut self.next
    }
}

impl Slot for ValueSlot {
    #[inline]
    fn stamp(&self) -> Option<Stamp> {
        self.stamp
    }

    fn vacate(&mut self) {
        self.stamp = None;
        self.location = Location::default();
    }

    fn next_vacant(&mut self) -> &mut u32 {
        &mut self.position
    }
}

impl Slot for BlockSlot {
    #[inline]
    fn stamp(&self) -> Option<Stamp> {
        self.stamp
    }

    fn vacate(&mut self) {
        self.stamp = None;
        self.arguments = SmallVec::new();
        self.predecessors = Vec::new();
    }

    fn next_vacant(&mut self) -> &mut u32 {
        &mut self.next
    }
}

impl Slot for RegionSlot {
    #[inline]
    fn stamp(&self) -> Option<Stamp> {
        self.stamp
    }

    fn vacate(&mut self) {
        self.stamp = None;
    }

    fn next_vacant(&mut self) -> &mut u32 {
        &mut self.first_block
    }
}

pub(super) struct Arena<T> {
    pub slots: Vec<T>,
    pub first_vacant: u32,
    pub vacant_count: u32,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), first_vacant: NONE, vacant_count: 0 }
    }
}

impl<T: Slot> Arena<T> {
    #[inline]
    pub fn insert(&mut self, slot: T) -> u32 {
        // A vacant slot is used before the arena grows.
        if self.first_vacant != NONE {
            let index = self.first_vacant;
            self.first_vacant = *self[index].next_vacant();
            self.vacant_count -= 1;
            self[index] = slot;
            return index;
        }
        let index = self.slots.len();
        if index == self.slots.capacity() {
            self.grow();
        }
        self.slots.push(slot);
        index as u32
    }

    #[cold]
    fn grow(&mut self) {
        assert!(self.slots.len() < OWN_SLOT as usize, "an isolated body holds at most 2^31 ops, values or blocks");
        super::fit::grow(&mut self.slots, 1);
    }

    pub fn live(&self) -> usize {
        self.slots.len() - self.vacant_count as usize
    }

    #[inline]
    pub fn remove(&mut self, index: u32) {
        self[index].vacate();
        // The vacant slots form a stack that is threaded through the slots themselves, and takes no memory.
        *self[index].next_vacant() = std::mem::replace(&mut self.first_vacant, index);
        self.vacant_count += 1;
    }

    #[inline]
    pub fn get(&self, index: u32, stamp: Stamp) -> Option<&T> {
        self.slots.get(index as usize).filter(|slot| slot.stamp() == Some(stamp))
    }

    /// `None` for [`NONE`] and for a vacant slot.
    #[inline]
    fn key(&self, storage: StorageId, index: u32) -> Option<Key> {
        Some(Key { storage, index, stamp: self.slots.get(index as usize)?.stamp()? })
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.slots[index as usize]
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.slots[index as usize]
    }
}

#[derive(Default)]
pub(super) struct Storage {
    pub id: StorageId,
    /// How many ops here have a storage of their own.
    pub nested: u32,
    pub ops: Arena<OpSlot>,
    pub values: Arena<ValueSlot>,
    pub blocks: Arena<BlockSlot>,
    pub regions: Arena<RegionSlot>,
    pub operands: Operands,
    /// `None` if no operand or successor has ever crossed this storage's border, in either direction.
    pub crossings: Option<Box<Crossings>>,
    /// `None` until two blocks trade their ops.
    pub labels: Option<Box<Labels>>,
}

const LINKED: &str = "a link leads to a live slot";

impl Storage {
    /// The op that a link leads to, or `None` at the end of a list.
    #[inline]
    pub fn linked_op(&self, index: u32) -> Option<Op> {
        self.ops.key(self.id, index).map(Op)
    }

    #[inline]
    pub fn linked_block(&self, index: u32) -> Option<Block> {
        self.blocks.key(self.id, index).map(Block)
    }

    #[inline]
    pub fn op(&self, index: u32) -> Op {
        self.linked_op(index).expect(LINKED)
    }

    #[inline]
    pub fn block(&self, index: u32) -> Block {
        self.linked_block(index).expect(LINKED)
    }

    #[inline]
    pub fn region(&self, index: u32) -> Region {
        Region(self.regions.key(self.id, index).expect(LINKED))
    }

    #[inline]
    pub fn value(&self, index: u32) -> Value {
        let key = self.values.key(self.id, index).expect(LINKED);
        Value(Key { index: index | OWN_SLOT, ..key })
    }

    /// The type and the first use of a value, if it lives here.
    #[inline]
    pub fn find_value(&self, Value(key): Value) -> Option<(Type, u32)> {
        if key.index & OWN_SLOT == 0 {
            // A first result has no slot of its own: its key is the key of its op.
            let slot = self.ops.get(key.index, key.stamp)?;
            Some((slot.ty?, slot.first_use))
        } else {
            self.values.get(key.index & !OWN_SLOT, key.stamp).map(|slot| (slot.ty, slot.first_use))
        }
    }

    pub fn new_value(&mut self, stamp: Stamp, ty: Type, owner: Owner, position: usize) -> u32 {
        self.values.insert(ValueSlot {
            stamp: Some(stamp),
            ty,
            first_use: NONE,
            owner,
            position: position as u32,
            location: Location::default(),
        })
    }

    /// The storage of an op's regions, if that is not this one.
    #[inline]
    pub fn body_of(&self, slot: &OpSlot) -> Option<StorageId> {
        slot.regions().first().map(|region| region.0.storage).filter(|&body| body != self.id)
    }
}
