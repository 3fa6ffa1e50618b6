//! Making ops, regions, blocks and arguments. Nothing is ever detached: each is made in its place.

use super::handle::{Key, NONE, OWN_SLOT, StorageId};
use super::layout::Place;
use super::rank::Rank;
use super::storage::{BlockSlot, OpSlot, Owner, RegionSlot, Storage};
use super::{Block, BlockPoint, Change, Inherent, InsertionPoint, Ir, Op, Region, Value};
use crate::schema::{OpSchema, Traits};
use crate::{Attr, DictionaryAttr, Location, Type, Types};

/// All of an op but its schema, location and regions.
#[derive(Default)]
#[allow(missing_docs)]
pub struct OpParts<'a> {
    pub operands: &'a [Value],
    pub result_types: &'a [Type],
    pub successors: &'a [Block],
    pub inherent: Inherent,
    pub discardable: DictionaryAttr,
    pub operand_segments: Option<Box<[u32]>>,
    pub result_segments: Option<Box<[u32]>>,
    /// Only for unregistered ops.
    pub properties: Option<Attr>,
}

impl Storage {
    #[inline]
    pub fn fill_plain(&mut self, op: u32, operands: &[Value], ty: Option<Type>, inherent: &mut Inherent) {
        self.fill_operands(op, operands);
        let edit = self.edit(op);
        edit.slot.ty = ty;
        edit.fill_inherent(inherent);
    }
}

/// # Adding regions, blocks and arguments
impl Ir {
    #[inline]
    #[track_caller]
    pub(crate) fn create(
        &mut self,
        schema: &'static OpSchema,
        point: InsertionPoint,
        location: Location,
        parts: OpParts<'_>,
    ) -> Op {
        let place = self.place(point);
        // All handles are checked first, so that a panic leaves no half-made op.
        self.admit(place.storage, &parts);
        let op = self.new_op(schema, place, location);
        self.fill(op, parts);
        op
    }

    /// Makes an op with nothing in it, so that its regions can be filled before its operands are known.
    #[inline]
    #[track_caller]
    pub(crate) fn begin_op(&mut self, schema: &'static OpSchema, point: InsertionPoint, location: Location) -> Op {
        let place = self.place(point);
        self.new_op(schema, place, location)
    }

    /// Finishes an op from [`begin_op`](Self::begin_op), once.
    #[inline]
    #[track_caller]
    pub(crate) fn complete_op(&mut self, op: Op, parts: OpParts<'_>) {
        let slot = &self.write(op).ops[op.0.index()];
        debug_assert!(slot.ty.is_none() && slot.operand_count == 0);
        self.admit(op.0.storage(), &parts);
        self.revision += 1;
        self.fill(op, parts);
    }

    /// As [`complete_op`](Self::complete_op), for one result and nothing but operands and inherent attributes.
    #[inline]
    pub(crate) fn complete_plain_op(&mut self, op: Op, operands: &[Value], ty: Type, inherent: &mut Inherent) {
        self.admit_operands(op.0.storage(), operands);
        self.write(op).fill_plain(op.0.index(), operands, Some(ty), inherent);
    }

    #[inline]
    #[track_caller]
    fn admit(&mut self, storage: StorageId, parts: &OpParts<'_>) {
        self.admit_operands(storage, parts.operands);
        for &block in parts.successors {
            self.write(block);
        }
    }

    #[inline]
    pub(super) fn new_op(&mut self, schema: &'static OpSchema, place: Place, location: Location) -> Op {
        let stamp = self.new_stamp();
        let storage = self.storage_mut(place.storage);
        let index = storage.ops.insert(OpSlot {
            stamp: Some(stamp),
            schema,
            location,
            ty: None,
            first_use: NONE,
            first_operand: 0,
            operand_count: 0,
            label: NONE,
            previous: NONE,
            next: NONE,
            details: 0,
            rank: Rank::default(),
        });
        storage.link_op(index, place);
        let op = Op(Key::new(place.storage, index, stamp));
        self.record(Change::Inserted(op));
        op
    }

    #[inline]
    pub(super) fn fill(&mut self, op: Op, mut parts: OpParts<'_>) {
        let storage = self.storage_mut(op.0.storage());
        storage.fill_operands(op.0.index(), parts.operands);
        storage.ops[op.0.index()].ty = parts.result_types.first().copied();
        storage.edit(op.0.index()).fill_inherent(&mut parts.inherent);
        let has_segments = parts.operand_segments.is_some() || parts.result_segments.is_some();
        if has_segments || parts.properties.is_some() || !parts.discardable.is_empty() {
            let rare = storage.edit(op.0.index()).rare();
            (rare.operand_segments, rare.result_segments) = (parts.operand_segments, parts.result_segments);
            rare.discardable = parts.discardable;
            rare.properties = parts.properties.map(Box::new);
        }
        // The first result lives in the op's own slot.
        if parts.result_types.len() > 1 {
            self.add_later_results(op, &parts.result_types[1..]);
        }
        for &block in parts.successors {
            self.push_successor(op, block);
        }
    }

    /// Gives results to an op that has none, so that their types can be inferred from the rest of it.
    #[inline]
    #[track_caller]
    pub(crate) fn append_results(&mut self, op: Op, types: &[Type], segments: Option<Box<[u32]>>) {
        let edit = self.write(op).edit(op.0.index());
        debug_assert!(edit.slot.ty.is_none());
        edit.slot.ty = types.first().copied();
        if segments.is_some() {
            edit.rare().result_segments = segments;
        }
        if types.len() > 1 {
            self.add_later_results(op, &types[1..]);
        }
    }

    fn add_later_results(&mut self, op: Op, types: &[Type]) {
        let mut results = Vec::with_capacity(types.len());
        for &ty in types {
            let stamp = self.new_stamp();
            results.push(self.storage_mut(op.0.storage()).new_value(
                stamp,
                ty,
                Owner::Op(op.0.index()),
                results.len() + 1,
            ));
        }
        self.storage_mut(op.0.storage()).edit(op.0.index()).rare().results = results.into();
    }

    /// Appends an empty region to an op.
    #[track_caller]
    pub fn add_region(&mut self, op: impl Into<Op>) -> Region {
        let op = op.into();
        let storage = self.write(op);
        let slot = &storage.ops[op.0.index()];
        // All regions of an op share a storage. The first region of an isolated op opens a new one.
        let body = match storage.view(slot).regions().first() {
            Some(sibling) => sibling.storage,
            None if slot.schema.traits.contains(Traits::ISOLATED) => {
                storage.nested += 1;
                self.new_storage()
            }
            None => op.0.storage(),
        };
        let stamp = self.new_stamp();
        let slot = RegionSlot { stamp: Some(stamp), owner: op.0.packed(), first_block: NONE, last_block: NONE };
        let region = Region(Key::new(body, self.storage_mut(body).regions.insert(slot), stamp));
        self.storage_mut(op.0.storage()).edit(op.0.index()).extra().regions.push(region.0.packed());
        self.record(Change::Modified(op));
        region
    }

    /// Adds an empty block with arguments of these types, at a [`BlockPoint`] or at the end of a [`Region`].
    #[track_caller]
    pub fn add_block(&mut self, point: impl Into<BlockPoint>, types: impl Into<Types>) -> Block {
        let place = self.block_place(point.into());
        let block = self.new_block(place.storage);
        self.storage_mut(place.storage).link_block(block.0.index(), place);
        for ty in types.into() {
            self.new_argument(block, ty, Location::default());
        }
        self.record_inside(block);
        block
    }

    /// The caller links the block into a region.
    pub(super) fn new_block(&mut self, storage: StorageId) -> Block {
        let stamp = self.new_stamp();
        let index = self.storage_mut(storage).blocks.insert(BlockSlot {
            stamp: Some(stamp),
            region: NONE,
            previous: NONE,
            next: NONE,
            first_op: NONE,
            last_op: NONE,
            arguments: smallvec::SmallVec::new(),
            predecessors: None,
        });
        Block(Key::new(storage, index, stamp))
    }

    /// Appends an argument to a block. Its location is unknown until it is set.
    #[track_caller]
    pub fn add_argument(&mut self, block: Block, ty: Type) -> Value {
        self.write(block);
        self.record_inside(block);
        self.new_argument(block, ty, Location::default())
    }

    /// Adds an argument at `index`, before those that were there or later.
    #[track_caller]
    pub fn insert_argument(&mut self, block: Block, index: usize, ty: Type) -> Value {
        let count = self.argument_count(block);
        assert!(index <= count, "cannot insert argument {index} in a block that has {count}");
        let argument = self.add_argument(block, ty);
        let storage = self.storage_mut(block.0.storage());
        storage.blocks[block.0.index()].arguments[index..].rotate_right(1);
        storage.number_arguments(block.0.index(), index);
        argument
    }

    pub(super) fn new_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        let stamp = self.new_stamp();
        let storage = self.storage_mut(block.0.storage());
        let position = storage.blocks[block.0.index()].arguments.len();
        let index = storage.new_value(stamp, ty, Owner::Block(block.0.index()), position);
        storage.values[index].location = location;
        storage.blocks[block.0.index()].arguments.push(index);
        storage.value(index)
    }

    /// A value with no definition, to stand for one that is used before it is defined.
    #[track_caller]
    pub(crate) fn placeholder(&mut self, near: Region, ty: Type) -> Value {
        let stamp = self.new_stamp();
        let storage = self.write(near);
        let index = storage.new_value(stamp, ty, Owner::Placeholder, 0);
        storage.value(index)
    }

    /// Frees a placeholder that has no uses left. One that went with its erased storage is ignored.
    pub(crate) fn drop_placeholder(&mut self, value: Value) {
        if self.is_live(value) {
            assert!(!self.has_uses(value), "a placeholder is replaced before it is dropped");
            let storage = self.write(value);
            storage.forget_importers(value);
            storage.values.remove(value.0.index() & !OWN_SLOT);
        }
    }
}
