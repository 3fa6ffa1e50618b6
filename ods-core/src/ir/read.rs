//! What an op, a block or a value holds. Results are owned, so that the IR can change while they are in use.

use std::ops::Range;

use super::handle::OWN_SLOT;
use super::storage::{OpSlot, Owner, Storage, ValueSlot};
use super::{Block, Definition, Ir, Op, Region, Value};
use crate::schema::OpSchema;
use crate::{List, Location, Type, Types, Values};

#[cold]
#[track_caller]
fn out_of_range(slot: &OpSlot, kind: &str, wanted: impl std::fmt::Debug, count: usize) -> ! {
    panic!("'{}' has no {kind} {wanted:?}: it has {count}", slot.schema.name)
}

/// # The parts of ops, blocks and values
impl Ir {
    /// The op's definition.
    #[inline]
    #[track_caller]
    pub fn schema(&self, op: impl Into<Op>) -> &'static OpSchema {
        self.read_op(op.into()).1.schema
    }

    /// The op's full name, such as `arith.addi`.
    #[inline]
    #[track_caller]
    pub fn op_name(&self, op: impl Into<Op>) -> &'static str {
        self.schema(op).name
    }

    /// Where the op came from.
    #[inline]
    #[track_caller]
    pub fn location(&self, op: impl Into<Op>) -> Location {
        self.view(op.into()).slot.location.clone()
    }

    /// All of the op's operands.
    #[inline]
    #[track_caller]
    pub fn operands(&self, op: impl Into<Op>) -> Values {
        let (storage, slot) = self.read_op(op.into());
        List::from_fn(slot.operand_count as usize, |index| storage.operand(slot.first_operand + index as u32))
    }

    /// The operand at `index`, which must exist.
    #[inline]
    #[track_caller]
    pub fn operand(&self, op: impl Into<Op>, index: usize) -> Value {
        let (storage, slot) = self.read_op(op.into());
        if index >= slot.operand_count as usize {
            out_of_range(slot, "operand", index, slot.operand_count as usize);
        }
        storage.operand(slot.first_operand + index as u32)
    }

    /// How many operands the op has.
    #[inline]
    #[track_caller]
    pub fn operand_count(&self, op: impl Into<Op>) -> usize {
        self.read_op(op.into()).1.operand_count as usize
    }

    /// The operands in `range`, which must exist.
    #[inline]
    #[track_caller]
    pub fn operand_range(&self, op: impl Into<Op>, range: Range<usize>) -> Values {
        let (storage, slot) = self.read_op(op.into());
        if range.start > range.end || range.end > slot.operand_count as usize {
            out_of_range(slot, "operands", range, slot.operand_count as usize);
        }
        List::from_fn(range.len(), |index| storage.operand(slot.first_operand + (range.start + index) as u32))
    }

    /// The types of the op's operands.
    #[inline]
    #[track_caller]
    pub fn operand_types(&self, op: impl Into<Op>) -> Types {
        let (storage, slot) = self.read_op(op.into());
        List::from_fn(slot.operand_count as usize, |index| {
            let at = slot.first_operand + index as u32;
            storage.local_operand_type(at).unwrap_or_else(|| self.imported_operand_type(storage, at))
        })
    }

    #[cold]
    fn imported_operand_type(&self, storage: &Storage, at: u32) -> Type {
        self.type_of(storage.operand(at))
    }

    /// All of the op's results.
    #[inline]
    #[track_caller]
    pub fn results(&self, op: impl Into<Op>) -> Values {
        let op = op.into();
        self.result_range(op, 0..self.result_count(op))
    }

    /// The result at `index`, which must exist.
    #[inline]
    #[track_caller]
    pub fn result(&self, op: impl Into<Op>, index: usize) -> Value {
        let op = op.into();
        let (storage, slot) = self.read_op(op);
        match index {
            0 if slot.ty.is_some() => op.first_result(),
            _ if index < storage.view(slot).result_count() => {
                storage.value(storage.view(slot).later_results()[index - 1])
            }
            _ => out_of_range(slot, "result", index, storage.view(slot).result_count()),
        }
    }

    /// How many results the op has.
    #[inline]
    #[track_caller]
    pub fn result_count(&self, op: impl Into<Op>) -> usize {
        self.view(op.into()).result_count()
    }

    /// The results in `range`, which must exist.
    #[inline]
    #[track_caller]
    pub fn result_range(&self, op: impl Into<Op>, range: Range<usize>) -> Values {
        let op = op.into();
        let (storage, slot) = self.read_op(op);
        if range.start > range.end || range.end > storage.view(slot).result_count() {
            out_of_range(slot, "results", range, storage.view(slot).result_count());
        }
        let later = storage.view(slot).later_results();
        List::from_fn(range.len(), |index| match range.start + index {
            0 => op.first_result(),
            index => storage.value(later[index - 1]),
        })
    }

    /// The types of the op's results.
    #[inline]
    #[track_caller]
    pub fn result_types(&self, op: impl Into<Op>) -> Types {
        let (storage, slot) = self.read_op(op.into());
        List::from_fn(storage.view(slot).result_count(), |index| match (index, slot.ty) {
            (0, Some(ty)) => ty,
            _ => storage.values[storage.view(slot).later_results()[index - 1]].ty,
        })
    }

    /// The type of a value.
    #[inline]
    #[track_caller]
    pub fn type_of(&self, value: impl Into<Value>) -> Type {
        self.read_value(value.into()).1
    }

    /// The types of some values.
    #[inline]
    #[track_caller]
    pub fn types_of(&self, values: &[Value]) -> Types {
        // A closure would lose the caller's line.
        let mut types = Types::default();
        for &value in values {
            types.push(self.type_of(value));
        }
        types
    }

    /// All of the op's regions.
    #[inline]
    #[track_caller]
    pub fn regions(&self, op: impl Into<Op>) -> List<Region> {
        let regions = self.view(op.into()).regions();
        List::from_fn(regions.len(), |index| Region(regions[index].key()))
    }

    /// As [`regions`](Self::regions), with no list.
    #[inline]
    pub(crate) fn each_region(&self, op: Op) -> impl Iterator<Item = Region> {
        self.view(op).regions().iter().map(|region| Region(region.key()))
    }

    /// The region at `index`, which must exist.
    #[inline]
    #[track_caller]
    pub fn region(&self, op: impl Into<Op>, index: usize) -> Region {
        let view = self.view(op.into());
        match view.regions().get(index) {
            Some(region) => Region(region.key()),
            None => out_of_range(view.slot, "region", index, view.regions().len()),
        }
    }

    /// How many regions the op has.
    #[inline]
    #[track_caller]
    pub fn region_count(&self, op: impl Into<Op>) -> usize {
        self.view(op.into()).regions().len()
    }

    /// The blocks that the op may branch to.
    #[inline]
    #[track_caller]
    pub fn successors(&self, op: impl Into<Op>) -> List<Block> {
        let edges = self.view(op.into()).successors();
        List::from_fn(edges.len(), |index| edges[index].block)
    }

    /// The successor at `index`, which must exist.
    #[inline]
    #[track_caller]
    pub fn successor(&self, op: impl Into<Op>, index: usize) -> Block {
        let view = self.view(op.into());
        match view.successors().get(index) {
            Some(edge) => edge.block,
            None => out_of_range(view.slot, "successor", index, view.successors().len()),
        }
    }

    /// How many successors the op has.
    #[inline]
    #[track_caller]
    pub fn successor_count(&self, op: impl Into<Op>) -> usize {
        self.view(op.into()).successors().len()
    }

    /// All of the block's arguments.
    #[inline]
    #[track_caller]
    pub fn arguments(&self, block: Block) -> Values {
        let (storage, slot) = self.read_block(block);
        List::from_fn(slot.arguments.len(), |index| storage.value(slot.arguments[index]))
    }

    /// The argument at `index`, which must exist.
    #[inline]
    #[track_caller]
    pub fn argument(&self, block: Block, index: usize) -> Value {
        let (storage, slot) = self.read_block(block);
        match slot.arguments.get(index) {
            Some(&argument) => storage.value(argument),
            None => panic!("the block has no argument {index}: it has {}", slot.arguments.len()),
        }
    }

    /// How many arguments the block has.
    #[inline]
    #[track_caller]
    pub fn argument_count(&self, block: Block) -> usize {
        self.read_block(block).1.arguments.len()
    }

    /// The types of the block's arguments.
    #[track_caller]
    pub fn argument_types(&self, block: Block) -> Types {
        let (storage, slot) = self.read_block(block);
        List::from_fn(slot.arguments.len(), |index| storage.values[slot.arguments[index]].ty)
    }

    /// As [`argument_types`](Self::argument_types), with no list.
    #[inline]
    pub(crate) fn each_argument_type(&self, block: Block) -> impl Iterator<Item = Type> {
        let (storage, slot) = self.read_block(block);
        slot.arguments.iter().map(|&argument| storage.values[argument].ty)
    }

    /// Where a block argument came from. For a result, it is the location of the op.
    #[track_caller]
    pub fn argument_location(&self, value: Value) -> Location {
        match self.defining_op(value) {
            Some(op) => self.location(op),
            None => self.read_value(value).0.values[value.0.index() & !OWN_SLOT].location.clone(),
        }
    }

    /// The op that `value` is a result of, or `None` for a block argument.
    #[inline(always)]
    #[track_caller]
    pub fn defining_op(&self, value: impl Into<Value>) -> Option<Op> {
        let value = value.into();
        let storage = self.read_value(value).0;
        if value.0.index() & OWN_SLOT == 0 {
            return Some(Op(value.0));
        }
        match storage.values[value.0.index() & !OWN_SLOT].owner() {
            Owner::Op(op) => Some(storage.op(op)),
            Owner::Block(_) | Owner::Placeholder => None,
        }
    }

    /// Which result or argument `value` is.
    #[inline]
    #[track_caller]
    pub fn definition(&self, value: impl Into<Value>) -> Definition {
        self.find_definition(value.into()).expect("no placeholder outlives parsing")
    }

    /// `None` for a placeholder.
    #[inline]
    #[track_caller]
    pub(super) fn find_definition(&self, value: Value) -> Option<Definition> {
        let storage = self.read_value(value).0;
        if value.0.index() & OWN_SLOT == 0 {
            return Some(Definition::Result { op: Op(value.0), index: 0 });
        }
        let slot @ &ValueSlot { position, .. } = &storage.values[value.0.index() & !OWN_SLOT];
        match slot.owner() {
            Owner::Op(op) => Some(Definition::Result { op: storage.op(op), index: position as usize }),
            Owner::Block(block) => Some(Definition::Argument { block: storage.block(block), index: position as usize }),
            Owner::Placeholder => None,
        }
    }
}
