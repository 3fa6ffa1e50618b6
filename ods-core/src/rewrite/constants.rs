//! One op for each constant, at the start of the isolated region that uses it.

use rustc_hash::FxHashMap;

use crate::pass::equivalence::{are_equivalent, fingerprint};
use crate::schema::Traits;
use crate::{Block, InsertionPoint, Ir, Op};

/// By block and fingerprint.
#[derive(Default)]
pub(crate) struct ConstantPool(FxHashMap<(Block, u64), Op>);

impl ConstantPool {
    pub fn clear(&mut self) {
        self.0.clear();
        self.0.shrink_to(64);
    }

    /// Merges a constant with its equal, or else moves it to where all its equals can use it.
    pub fn intern(&mut self, ir: &mut Ir, op: Op, root: Op) {
        if !may_move(ir, op) {
            return;
        }
        let Some((home, holder)) = home(ir, op, root) else { return };
        let pooled = self.0.entry((home, fingerprint(ir, op))).or_insert(op);
        let is_usable = *pooled != op
            && ir.is_live(*pooled)
            && ir.parent_block(*pooled) == Some(home)
            && (ir.parent_block(holder) != Some(home) || ir.is_before(*pooled, holder))
            && are_equivalent(ir, *pooled, op);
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

/// Whether a constant means the same anywhere, and does no harm where it would not have run.
pub(crate) fn may_move(ir: &Ir, op: Op) -> bool {
    let schema = ir.schema(op);
    let is_bound = schema.has(Traits::PARENT_DEPENDENT) || !schema.parents.is_empty() || ir.is_masked(op);
    // One that says nothing of its effects has none if its value is known.
    let is_plain = || ir.effects(op).is_none() && ir.constant(op.first_result()).is_some();
    (ir.result_count(op), ir.region_count(op)) == (1, 0)
        && !is_bound
        && ir.discardable_attrs(op).is_empty()
        && ir.can_hold_results(op)
        && (ir.is_effect_free(op) || is_plain())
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
