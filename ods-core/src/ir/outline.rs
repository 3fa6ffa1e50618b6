//! All that there is to a simple op, in one read. Most ops of a program share their outline with many others.

use super::details::Rare;
use super::handle::{NONE, OWN_SLOT};
use super::rank::Flag;
use super::storage::{OpSlot, Owner};
use super::{Ir, Op};
use crate::schema::OpSchema;
use crate::{Attr, Type};

/// An op with at most three operands and one result, and with nothing else but inherent attributes.
#[derive(Clone, Copy)]
pub(crate) struct Outline<'ir> {
    pub schema: &'static OpSchema,
    pub operands: [Option<Type>; 3],
    pub result: Option<Type>,
    /// Those past the end are absent.
    pub attrs: &'ir [Option<Attr>],
    /// Whether each operand is an argument of the op's block, or comes from an earlier op there.
    pub has_local_operands: bool,
}

/// One step in the description of an op with regions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Mark {
    Schema(&'static OpSchema),
    Type(Type),
    /// The end of a list of types, or the start of a region.
    End,
}

impl Ir {
    /// Describes an op with no attributes, successors or segment sizes, whose regions have at most one block: its
    /// types, those of each block's arguments, and what each block ends with. Returns false for any other op.
    pub(crate) fn mark_shape(&self, op: Op, marks: &mut Vec<Mark>) -> bool {
        let view = self.view(op);
        let has_only_results = |rare: &Rare| {
            rare.successors.is_empty()
                && (rare.operand_segments.is_none() && rare.result_segments.is_none())
                && (rare.properties.is_none() && rare.discardable.is_empty())
        };
        if view.regions().is_empty() || !view.inherent().is_empty() || !view.rare().is_none_or(has_only_results) {
            return false;
        }
        let storage = self.read_op(op).0;
        let mark_operands = |slot: &OpSlot, marks: &mut Vec<Mark>| {
            marks.push(Mark::Schema(slot.schema));
            marks.extend(slot.operands().map(|at| Mark::Type(self.type_of(storage.operand(at)))));
            marks.push(Mark::End);
        };
        let type_of = |&value: &u32| Mark::Type(storage.values[value].ty);
        mark_operands(view.slot, marks);
        marks.extend(view.slot.ty.map(Mark::Type).into_iter().chain(view.later_results().iter().map(type_of)));
        view.regions().iter().all(|region| {
            marks.push(Mark::End);
            if region.storage != storage.id {
                return false;
            }
            let Some(block) = storage.blocks.slots.get(storage.regions[region.index].first_block as usize) else {
                return true;
            };
            marks.extend(block.arguments.iter().map(type_of));
            let last = storage.ops.slots.get(block.last_op as usize).filter(|last| last.rank.is_bare());
            last.inspect(|last| mark_operands(last, marks)).is_some() && block.next == NONE
        })
    }

    /// Whether an op has nothing but operands and at most one result.
    #[inline]
    pub(crate) fn is_bare(&self, op: Op) -> bool {
        self.view(op).slot.rank.is_bare()
    }

    /// The outline of an op, if it is that simple.
    #[inline]
    pub(crate) fn outline(&self, op: Op) -> Option<Outline<'_>> {
        // A worker may have annotated its op, which is in the lender's storage.
        let storage = self.owned(op.0.storage())?;
        let slot = self.read_op(op).1;
        if slot.operand_count > 3 || slot.label == NONE || slot.rank.has(Flag::Extra) {
            return None;
        }
        let (mut operands, mut has_local_operands) = ([None; 3], true);
        for (ty, at) in operands.iter_mut().zip(slot.operands()) {
            // An operand from another storage needs the full checks.
            let index = storage.operands[at].local_index()?;
            // A first result is in its op's slot. Of the other values, only arguments count as local.
            if index & OWN_SLOT == 0 {
                let definer = &storage.ops[index];
                *ty = definer.ty;
                has_local_operands &= definer.label == slot.label && definer.rank.order() < slot.rank.order();
            } else {
                let value = &storage.values[index & !OWN_SLOT];
                *ty = Some(value.ty);
                has_local_operands &= value.owner() == Owner::Block(storage.labelled(slot.label));
            }
        }
        let attrs = storage.view(slot).inherent();
        Some(Outline { schema: slot.schema, operands, result: slot.ty, attrs, has_local_operands })
    }
}
