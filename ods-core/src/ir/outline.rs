//! All that there is to a simple op, in one read. Most ops of a program share their outline with many others.

use super::details::Rare;
use super::handle::{NONE, OWN_SLOT, StorageId};
use super::rank::Flag;
use super::storage::{OpSlot, Owner, Storage};
use super::{Ir, Op};
use crate::schema::OpSchema;
use crate::{Attr, Type};

/// An op with its slot at hand, so that reading it checks no handle again.
#[derive(Clone, Copy)]
pub(crate) struct HeldOp<'ir> {
    storage: &'ir Storage,
    slot: &'ir OpSlot,
}

/// Where an op stands in its block. The default is nowhere.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    storage: StorageId,
    label: u32,
    order: u64,
}

impl Default for Position {
    fn default() -> Self {
        Self { storage: NONE, label: NONE, order: 0 }
    }
}

/// An op with at most three operands and one result, and with nothing else but inherent attributes.
#[derive(Clone, Copy)]
pub(crate) struct Outline<'ir> {
    pub schema: &'static OpSchema,
    pub operands: [Option<Type>; 3],
    pub result: Option<Type>,
    /// Those past the end are absent.
    pub attrs: &'ir [Option<Attr>],
}

/// One step in the description of an op with regions: the address of a schema or of a type, or the end of a list.
pub(crate) type Mark = usize;

const END: Mark = 0;

#[inline]
pub(crate) fn mark_of(schema: &'static OpSchema) -> Mark {
    std::ptr::from_ref(schema).addr()
}

#[inline]
fn type_mark(ty: Type) -> Mark {
    std::ptr::from_ref(ty.kind()).addr()
}

impl Storage {
    /// The type of the operand `at`, and the first position that can use it. `None` if it comes from another storage.
    #[inline(always)]
    fn source_of(&self, at: u32) -> Option<(Type, Position)> {
        let index = self.operands[at].local_index()?;
        let position = |label, order| Position { storage: self.id, label, order };
        let after = |op: &OpSlot| position(op.label, op.rank.order() + 1);
        if index & OWN_SLOT == 0 {
            let definer = &self.ops[index];
            return Some((definer.ty?, after(definer)));
        }
        let value = &self.values[index & !OWN_SLOT];
        match value.owner() {
            Owner::Op(op) => Some((value.ty, after(&self.ops[op]))),
            Owner::Block(block) => Some((value.ty, position(self.label_of(block), 0))),
            Owner::Placeholder => None,
        }
    }

    /// Adds the schema of an op and the types of its operands.
    #[inline]
    fn mark_operands(&self, op: &OpSlot, marks: &mut Vec<Mark>) -> Option<()> {
        marks.push(mark_of(op.schema));
        for at in op.operands() {
            marks.push(type_mark(self.local_operand_type(at)?));
        }
        marks.push(END);
        Some(())
    }
}

impl Position {
    /// Whether this is `first`, or comes after it in the same block.
    #[inline(always)]
    fn follows(&self, first: Position) -> bool {
        (self.storage, self.label) == (first.storage, first.label) && self.order >= first.order
    }
}

impl<'ir> HeldOp<'ir> {
    #[inline]
    pub fn schema(self) -> &'static OpSchema {
        self.slot.schema
    }

    #[inline]
    pub fn position(self) -> Position {
        Position { storage: self.storage.id, label: self.slot.label, order: self.slot.rank.order() }
    }

    #[inline]
    pub fn is_last(self) -> bool {
        self.slot.next == NONE
    }

    #[inline(always)]
    fn sees(self, source: Position, outer: &[Position]) -> bool {
        self.position().follows(source) || outer.iter().rev().any(|around| around.follows(source))
    }

    /// Whether each operand is defined ahead of the op in its block, or ahead of one of the `outer` ops in theirs.
    #[inline]
    pub fn sees_operands(self, outer: &[Position]) -> bool {
        self.slot.operands().all(|at| self.storage.source_of(at).is_some_and(|(_, source)| self.sees(source, outer)))
    }

    /// The outline of the op, if it is that simple, and whether it [sees its operands](Self::sees_operands).
    #[inline(always)]
    pub fn outline(self, outer: &[Position]) -> Option<(Outline<'ir>, bool)> {
        let Self { storage, slot } = self;
        if slot.operand_count > 3 || slot.rank.has(Flag::Extra) {
            return None;
        }
        let (mut operands, mut sees_operands) = ([None; 3], true);
        for (operand, at) in operands.iter_mut().zip(slot.operands()) {
            let (ty, source) = storage.source_of(at)?;
            *operand = Some(ty);
            sees_operands &= self.sees(source, outer);
        }
        let attrs = if slot.rank.is_bare() { &[] } else { storage.view(slot).inherent() };
        Some((Outline { schema: slot.schema, operands, result: slot.ty, attrs }, sees_operands))
    }

    /// Describes an op with no attributes, successors or segment sizes, whose regions have at most one block: its
    /// types, those of each block's arguments, and what each block ends with. Returns `None` for any other op.
    pub fn mark_shape(self, marks: &mut Vec<Mark>) -> Option<()> {
        let (storage, view) = (self.storage, self.storage.view(self.slot));
        let has_only_results = |rare: &Rare| {
            rare.successors.is_empty()
                && (rare.operand_segments.is_none() && rare.result_segments.is_none())
                && (rare.properties.is_none() && rare.discardable.is_empty())
        };
        if view.regions().is_empty() || !view.inherent().is_empty() || !view.rare().is_none_or(has_only_results) {
            return None;
        }
        let mark_values = |values: &[u32], marks: &mut Vec<Mark>| {
            values.iter().for_each(|&value| marks.push(type_mark(storage.values[value].ty)));
        };
        storage.mark_operands(self.slot, marks)?;
        marks.extend(self.slot.ty.map(type_mark));
        mark_values(view.later_results(), marks);
        for region in view.regions() {
            marks.push(END);
            let first_block = (region.storage == storage.id).then(|| storage.regions[region.index].first_block)?;
            if let Some(block) = storage.blocks.slots.get(first_block as usize) {
                mark_values(&block.arguments, marks);
                let last = storage.ops.slots.get(block.last_op as usize);
                storage.mark_operands(last.filter(|last| last.rank.is_bare() && block.next == NONE)?, marks)?;
            }
        }
        Some(())
    }
}

impl Ir {
    /// `None` for an op in no block, and for one that a worker only borrows, as it may have annotated that one.
    #[inline]
    pub(crate) fn hold(&self, op: Op) -> Option<HeldOp<'_>> {
        let storage = self.owned(op.0.storage())?;
        let slot = storage.ops.get(op.0.index(), op.0.stamp).filter(|slot| slot.label != NONE)?;
        Some(HeldOp { storage, slot })
    }

    /// Whether an op has nothing but operands and at most one result.
    #[inline]
    pub(crate) fn is_bare(&self, op: Op) -> bool {
        self.view(op).slot.rank.is_bare()
    }
}
