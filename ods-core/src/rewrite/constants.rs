//! One op for each constant, at the start of the isolated region that uses it.

use rustc_hash::FxHashMap;

use crate::schema::{OpSchema, Traits};
use crate::{Attr, Block, InsertionPoint, Ir, Op, Type};

#[derive(Default)]
pub(super) struct ConstantPool(FxHashMap<(Block, &'static OpSchema, Type, Attr), Op>);

impl ConstantPool {
    pub fn clear(&mut self) {
        self.0.clear();
        self.0.shrink_to(64);
    }

    /// Merges a constant with its equal, or else moves it to where all its equals can use it.
    pub fn intern(&mut self, ir: &mut Ir, op: Op, root: Op) {
        if ir.result_count(op) != 1 {
            return;
        }
        let result = op.first_result();
        let Some(value) = ir.constant(result).filter(|_| ir.discardable_attrs(op).is_empty()) else { return };
        let Some((home, holder)) = home(ir, op, root) else { return };
        let ty = ir.type_of(result);
        let pooled = self.0.entry((home, ir.schema(op), ty, value.clone())).or_insert(op);
        let is_usable = *pooled != op
            && ir.is_live(*pooled)
            && ir.parent_block(*pooled) == Some(home)
            && (ir.parent_block(holder) != Some(home) || ir.is_before(*pooled, holder))
            && ir.type_of(ir.result(*pooled, 0)) == ty
            && ir.constant(ir.result(*pooled, 0)) == Some(value);
        if is_usable {
            return ir.replace(op, ir.result(*pooled, 0));
        }
        *pooled = op;
        let follows_constant = |previous| ir.schema(previous).has(Traits::CONSTANT_LIKE);
        if ir.parent_block(op) != Some(home) || !ir.previous_op(op).is_none_or(follows_constant) {
            *pooled = ir.move_op(op, InsertionPoint::Start(home));
        }
    }
}

/// The entry block of the outermost region that `op` can move to, and the op there that is or holds `op`.
fn home(ir: &Ir, op: Op, root: Op) -> Option<(Block, Op)> {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    struct ToHome(Op);
    let holder = ir.outermost_below(op, ToHome(root), |parent| {
        let schema = ir.schema(parent);
        parent == root || schema.has(Traits::ISOLATED) || !schema.registered
    });
    Some((ir.entry_block(ir.parent_region(holder)?)?, holder))
}
