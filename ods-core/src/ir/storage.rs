//! The slots behind the handles. Each body that is isolated from above has a `Storage` of its own, so that it can
//! be handed to a thread or dropped whole. Links inside a storage are bare indices.
//!
//! A binary op costs one 72-byte slot, which holds its first result, and two 16-byte operands. Whatever such an op
//! lacks is in [`Details`].

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use super::details::{Details, OpEdit, OpView};
use super::handle::{Key, NONE, OWN_SLOT, PackedKey, Stamp, StorageId};
use super::labels::Labels;
use super::pool::Pool;
use super::rank::{Flag, Rank};
use super::uses::{Crossings, Operand};
use super::{Block, Op, Region, Use, Value};
use crate::schema::OpSchema;
use crate::{Location, Type};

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
    /// The index of its `Extra` if it has one, or else where its attributes start.
    pub details: u32,
    pub rank: Rank,
}

impl OpSlot {
    /// For a slot whose details are gone, or are in another storage.
    #[inline]
    pub fn forget_details(&mut self) {
        self.details = 0;
        self.rank.set(Flag::Extra, false);
        self.rank.set_attr_count(0);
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
    /// See [`ValueSlot::owner`].
    owner: u32,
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

/// Set in the owner of an argument.
const OF_BLOCK: u32 = 1 << 31;

impl ValueSlot {
    #[inline]
    pub fn owner(&self) -> Owner {
        match self.owner {
            NONE => Owner::Placeholder,
            block @ OF_BLOCK.. => Owner::Block(block & !OF_BLOCK),
            op => Owner::Op(op),
        }
    }
}

#[derive(Clone)]
pub(super) struct BlockSlot {
    pub stamp: Option<Stamp>,
    pub region: u32,
    pub previous: u32,
    pub next: u32,
    pub first_op: u32,
    pub last_op: u32,
    pub arguments: SmallVec<[u32; 4]>,
    /// Structured code has none.
    pub predecessors: Option<Box<SmallVec<[Use; 2]>>>,
}

#[derive(Clone)]
pub(super) struct RegionSlot {
    pub stamp: Option<Stamp>,
    /// A whole handle, since an isolated op is not in the storage of its regions.
    pub owner: PackedKey,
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
        self.predecessors = None;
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
        Some(Key::new(storage, index, self.slots.get(index as usize)?.stamp()?))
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
    pub operands: Pool<Operand>,
    pub details: Details,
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
        Value(Key::new(self.id, index | OWN_SLOT, key.stamp))
    }

    /// The type and the first use of a value, if it lives here.
    #[inline]
    pub fn find_value(&self, Value(key): Value) -> Option<(Type, u32)> {
        if key.index() & OWN_SLOT == 0 {
            // A first result has no slot of its own: its key is the key of its op.
            let slot = self.ops.get(key.index(), key.stamp)?;
            Some((slot.ty?, slot.first_use))
        } else {
            self.values.get(key.index() & !OWN_SLOT, key.stamp).map(|slot| (slot.ty, slot.first_use))
        }
    }

    pub fn new_value(&mut self, stamp: Stamp, ty: Type, owner: Owner, position: usize) -> u32 {
        self.values.insert(ValueSlot {
            stamp: Some(stamp),
            ty,
            first_use: NONE,
            owner: match owner {
                Owner::Op(op) => op,
                Owner::Block(block) => block | OF_BLOCK,
                Owner::Placeholder => NONE,
            },
            position: position as u32,
            location: Location::default(),
        })
    }

    #[inline]
    pub fn view<'a>(&'a self, slot: &'a OpSlot) -> OpView<'a> {
        OpView { slot, details: &self.details }
    }

    #[inline]
    pub fn edit(&mut self, op: u32) -> OpEdit<'_> {
        OpEdit { slot: &mut self.ops[op], details: &mut self.details }
    }

    /// The storage of an op's regions, if that is not this one.
    #[inline]
    pub fn body_of(&self, slot: &OpSlot) -> Option<StorageId> {
        self.view(slot).regions().first().map(|region| region.storage).filter(|&body| body != self.id)
    }
}
