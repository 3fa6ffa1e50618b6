//! Finds the uses after which nothing reads a value, so that it can be moved there and changed in place.

use ods_core::ValueMap;
use ods_core::prelude::*;
use ods_dialects::{affine, scf};
use rustc_hash::{FxHashMap, FxHashSet};

/// The last op of a block that uses a value, itself or in its regions.
struct LastUser {
    op: Op,
    operands: usize,
    uses_inside: bool,
}

#[derive(Default)]
struct Uses {
    last_users: FxHashMap<Block, LastUser>,
    /// The blocks at whose start the value is still to be read, within their own region.
    live_in: FxHashSet<Block>,
}

#[derive(Default)]
pub(super) struct Liveness(ValueMap<Uses>);

impl Liveness {
    /// Whether `op` has `value` as one operand, and nothing reads it afterwards.
    pub fn is_last_use(&mut self, ir: &Ir, value: Value, mut op: Op) -> bool {
        let (uses, home) = (self.of(ir, value), ir.parent_region(value));
        // The ops of a graph need not run in the order in which they stand.
        if home.is_some_and(|region| ir.is_graph_region(region)) {
            return false;
        }
        let mut operands = 1;
        while let Some(block) = ir.parent_block(op) {
            let is_last =
                |last: &LastUser| last.op == op && last.operands == operands && last.uses_inside == (operands == 0);
            let is_live_out = successors(ir, block).iter().any(|next| uses.live_in.contains(next));
            if is_live_out || !uses.last_users.get(&block).is_some_and(is_last) {
                return false;
            }
            match ir.parent_op(op) {
                _ if ir.parent_region(block) == home => return true,
                Some(parent) if runs_one_region_once(ir, parent) => (op, operands) = (parent, 0),
                _ => return false,
            }
        }
        false
    }

    /// Whether nothing reads `value` once `block` is entered.
    pub fn is_dead_at(&mut self, ir: &Ir, value: Value, block: Block) -> bool {
        ir.parent_region(value) == ir.parent_region(block) && !self.of(ir, value).live_in.contains(&block)
    }

    fn of(&mut self, ir: &Ir, value: Value) -> &Uses {
        self.0.get_or_insert_with(value, || Uses::of(ir, value))
    }
}

fn successors(ir: &Ir, block: Block) -> List<Block> {
    ir.last_op(block).map_or_else(List::new, |terminator| ir.successors(terminator))
}

impl Uses {
    fn of(ir: &Ir, value: Value) -> Self {
        let mut uses = Self::default();
        for user in ir.uses(value) {
            uses.add(ir, value, user.op);
        }
        let home = ir.parent_block(value);
        let mut pending: Vec<Block> = uses.last_users.keys().copied().collect();
        while let Some(block) = pending.pop() {
            if Some(block) != home && uses.live_in.insert(block) {
                pending.extend(ir.predecessors(block));
            }
        }
        uses
    }

    /// Notes a use by `op`, and by each op around it up to the region that defines the value.
    fn add(&mut self, ir: &Ir, value: Value, op: Op) {
        let home = ir.parent_region(value);
        for (depth, op) in std::iter::successors(Some(op), |&op| ir.parent_op(op)).enumerate() {
            let Some(block) = ir.parent_block(op) else { return };
            let fresh = || LastUser { op, operands: 0, uses_inside: false };
            let is_known = self.last_users.contains_key(&block);
            let last = self.last_users.entry(block).or_insert_with(fresh);
            if last.op != op && ir.is_before(last.op, op) {
                *last = fresh();
            }
            if last.op == op {
                if depth == 0 { last.operands += 1 } else { last.uses_inside = true }
            }
            if is_known || ir.parent_region(block) == home {
                return;
            }
        }
    }
}

/// Whether `op` runs at most one of its regions, and that once.
fn runs_one_region_once(ir: &Ir, op: Op) -> bool {
    ir.is::<scf::IfOp>(op)
        || ir.is::<scf::IndexSwitchOp>(op)
        || ir.is::<scf::ExecuteRegionOp>(op)
        || ir.is::<affine::IfOp>(op)
}
