//! All that there is to a simple op, in one read. Most ops of a program share their outline with many others.

use super::handle::{NONE, OWN_SLOT};
use super::storage::Owner;
use super::{Ir, Op};
use crate::schema::OpSchema;
use crate::{Attr, Type};

/// An op with at most three operands and one result, and with nothing else but inherent attributes.
#[derive(Clone, Copy)]
pub(crate) struct Outline<'ir> {
    pub schema: &'static OpSchema,
    pub operands: [Option<Type>; 3],
    pub result: Option<Type>,
    /// Empty if all are absent.
    pub attrs: &'ir [Option<Attr>],
    /// Whether each operand is an argument of the op's block, or comes from an earlier op there.
    pub has_local_operands: bool,
}

impl Ir {
    /// Whether an op has nothing but operands and at most one result.
    #[inline]
    pub(crate) fn is_bare(&self, op: Op) -> bool {
        self.read_op(op).1.extra.is_none()
    }

    /// The outline of an op, if it is that simple.
    #[inline]
    pub(crate) fn outline(&self, op: Op) -> Option<Outline<'_>> {
        let (storage, slot) = self.read_op(op);
        let attrs = match &slot.extra {
            None => &[][..],
            Some(extra) if extra.rare.is_some() || !extra.discardable.is_empty() => return None,
            Some(extra) => extra.inherent.as_deref().unwrap_or_default(),
        };
        if slot.operand_count > 3 || slot.label == NONE {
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
                has_local_operands &= definer.label == slot.label && definer.order < slot.order;
            } else {
                let value = &storage.values[index & !OWN_SLOT];
                *ty = Some(value.ty);
                has_local_operands &= value.owner == Owner::Block(storage.labelled(slot.label));
            }
        }
        Some(Outline { schema: slot.schema, operands, result: slot.ty, attrs, has_local_operands })
    }
}
