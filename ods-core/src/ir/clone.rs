//! Copying ops and blocks.
//!
//! An operand may be defined later than its use, so all definitions are copied first, and operands and successors
//! are filled in afterwards. The outermost copies are linked last, so that an op can be cloned into itself.

use super::fit::Spare;
use super::handle::{NONE, StorageId};
use super::layout::Place;
use super::{Block, BlockPoint, InsertionPoint, Ir, Mapping, Op, OpParts, Region, Value};
use crate::List;

/// One run of copying. The pairs are of an original and its copy.
pub(super) struct Cloner<'a> {
    ir: &'a mut Ir,
    mapping: &'a mut Mapping,
    /// For a move: an isolated op's body is handed to the copy, and keeps its handles.
    takes_bodies: bool,
    pub ops: smallvec::SmallVec<[(Op, Op); 2]>,
    pub blocks: Vec<(Block, Block)>,
}

impl<'a> Cloner<'a> {
    pub fn new(ir: &'a mut Ir, mapping: &'a mut Mapping, takes_bodies: bool) -> Self {
        Self { ir, mapping, takes_bodies, ops: Default::default(), blocks: Vec::new() }
    }

    #[track_caller]
    pub fn clone_op(&mut self, op: Op, place: Place) -> Op {
        // The copy stays out of the block until it is whole, as that block may be one that is being copied.
        let copy = self.copy_op(op, Place { parent: NONE, ..place });
        self.finish();
        self.ir.storage_mut(place.storage).link_op(copy.0.index(), place);
        copy
    }

    #[track_caller]
    pub fn clone_blocks(&mut self, blocks: &[Block], place: Place) -> List<Block> {
        let copies: List<Block> = blocks.iter().map(|&block| self.copy_block(block, place.storage)).collect();
        self.finish();
        for &copy in copies.iter() {
            self.ir.storage_mut(place.storage).link_block(copy.0.index(), place);
            self.ir.record_inside(copy);
        }
        copies
    }

    /// Copies an op without its operands, its successors and the ops inside it.
    #[track_caller]
    fn copy_op(&mut self, op: Op, place: Place) -> Op {
        let result_types = self.ir.result_types(op);
        let (storage, slot) = self.ir.read_op(op);
        let mut parts = OpParts { result_types: &result_types, ..OpParts::default() };
        let view = self.ir.view(op);
        parts.inherent = view.inherent().into();
        if let Some(rare) = view.rare() {
            parts.discardable = rare.discardable.clone();
            parts.operand_segments = rare.operand_segments.clone();
            parts.result_segments = rare.result_segments.clone();
            parts.properties = rare.properties.as_deref().cloned();
        }
        let region_count = view.regions().len();
        let has_body = storage.body_of(slot).is_some();
        let body = storage.body_of(slot).filter(|_| !self.takes_bodies).and_then(|id| self.ir.readable(id));
        let schema = slot.schema;
        let location = view.slot.location.clone();
        // A driver must hear of each new op, and a body must not be copied with the copy in it.
        let is_whole = body.is_some_and(|it| it.is_closed() && it.id != place.storage) && self.ir.changes.is_none();
        // A body that is copied op by op gets buffers of its final size.
        if let Some(spare) = body.filter(|_| !is_whole).map(Spare::for_copy_of) {
            self.ir.spare = spare;
        }
        let copy = self.ir.new_op(schema, place, location);
        self.ir.fill(copy, parts);
        for index in 0..result_types.len() {
            self.mapping.map(self.ir.result(op, index), self.ir.result(copy, index));
        }
        self.mapping.map_op(op, copy);
        self.ops.push((op, copy));
        // A move leaves an isolated body where it is, a closed one is copied as arrays, and any other block by block.
        if has_body && self.takes_bodies {
            self.hand_over_body(op, copy);
        } else if is_whole {
            self.ir.duplicate_body(op, copy, self.mapping);
        } else {
            for index in 0..region_count {
                self.copy_region(self.ir.region(op, index), copy);
            }
        }
        copy
    }

    fn hand_over_body(&mut self, op: Op, copy: Op) {
        let storage = self.ir.write(op);
        let regions = std::mem::take(&mut storage.edit(op.0.index()).extra().regions);
        storage.nested -= 1;
        for region in regions.iter() {
            self.ir.write(Region(region.key())).regions[region.index].owner = copy.0.packed();
        }
        let storage = self.ir.write(copy);
        storage.edit(copy.0.index()).extra().regions = regions;
        storage.nested += 1;
    }

    fn copy_region(&mut self, region: Region, owner: Op) {
        let copy = self.ir.add_region(owner);
        let end = self.ir.block_place(BlockPoint::End(copy));
        let mut next = self.ir.entry_block(region);
        while let Some(block) = next {
            let block_copy = self.copy_block(block, end.storage);
            self.ir.storage_mut(end.storage).link_block(block_copy.0.index(), end);
            next = self.ir.next_block(block);
        }
    }

    /// Copies a block and its arguments. `finish` copies its ops.
    fn copy_block(&mut self, block: Block, storage: StorageId) -> Block {
        let copy = self.ir.new_block(storage);
        for argument in self.ir.arguments(block) {
            let (ty, location) = (self.ir.type_of(argument), self.ir.argument_location(argument));
            self.mapping.map(argument, self.ir.new_argument(copy, ty, location));
        }
        self.mapping.map_block(block, copy);
        self.blocks.push((block, copy));
        copy
    }

    #[track_caller]
    fn finish(&mut self) {
        // First the definitions. Copying an op adds its blocks to the list, so nesting needs no recursion.
        let mut done = 0;
        while let Some(&(block, copy)) = self.blocks.get(done) {
            done += 1;
            let end = self.ir.place(InsertionPoint::End(copy));
            let mut next = self.ir.first_op(block);
            while let Some(op) = next {
                self.copy_op(op, end);
                next = self.ir.next_op(op);
            }
        }
        // Then the uses, now that the mapping has all that they could name.
        let mut operands = smallvec::SmallVec::<[Value; 8]>::new();
        for &(op, copy) in &self.ops {
            let (storage, slot) = self.ir.read_op(op);
            let successor_count = storage.view(slot).successors().len();
            operands.clear();
            for at in slot.operands() {
                operands.push(self.mapping.value(storage.operand(at)));
            }
            self.ir.admit_operands(copy.0.storage(), &operands);
            self.ir.storage_mut(copy.0.storage()).fill_operands(copy.0.index(), &operands);
            for index in 0..successor_count {
                let block = self.mapping.block(self.ir.successor(op, index));
                self.ir.write(block);
                self.ir.push_successor(copy, block);
            }
        }
    }
}

/// # Cloning
impl Ir {
    /// Copies an op and all that it holds to `point`. The copy uses what `mapping` gives for its operands and
    /// successors, and `mapping` learns the copy of each op, value and block.
    #[track_caller]
    pub fn clone_op(&mut self, op: impl Into<Op>, point: InsertionPoint, mapping: &mut Mapping) -> Op {
        let place = self.place(point);
        Cloner::new(self, mapping, false).clone_op(op.into(), place)
    }

    /// Copies the blocks of a region to a [`BlockPoint`], or to the end of a [`Region`], and returns the copies.
    /// Each block gets new arguments, whatever `mapping` held for the old ones.
    #[track_caller]
    pub fn clone_region(&mut self, from: Region, to: impl Into<BlockPoint>, mapping: &mut Mapping) -> List<Block> {
        let place = self.block_place(to.into());
        let blocks: Vec<Block> = self.blocks(from).collect();
        Cloner::new(self, mapping, false).clone_blocks(&blocks, place)
    }
}
