//! The canonicalizations of branches.

use std::collections::HashSet;

use ods_core::prelude::*;

use super::{AssertOp, BranchOp, CondBranchOp, br};
use crate::arith;

pub(super) fn replace_by_branch(b: &mut Builder<'_>, op: impl Into<Op>, (block, values): (Block, Values)) -> Rewrite {
    br(b, values, block);
    b.erase(op);
    Ok(())
}

pub(super) fn drop_true_assertion(op: AssertOp, b: &mut Builder<'_>) -> Rewrite {
    ensure!(b.constant(op.arg(b)).and_then(|it| it.as_bool()) == Some(true), "it may fail");
    b.erase(op);
    Ok(())
}

pub(super) fn merge_blocks(op: BranchOp, b: &mut Builder<'_>) -> Rewrite {
    let (dest, values) = (op.dest(b), op.dest_operands(b));
    ensure!(b.block_uses(dest).len() == 1, "other branches go to its block too");
    ensure!(b.parent_block(op) != Some(dest) && !values.iter().any(|&it| b.contains(dest, it)), "it is unreachable");
    b.erase(op);
    let point = b.point();
    b.inline_block(dest, point, values);
    Ok(())
}

pub(super) fn take_known_branch(op: CondBranchOp, b: &mut Builder<'_>) -> Rewrite {
    match b.constant(op.condition(b)).and_then(|it| it.as_bool()).ok_or("its condition is not a constant")? {
        true => replace_by_branch(b, op, (op.true_dest(b), op.true_dest_operands(b))),
        false => replace_by_branch(b, op, (op.false_dest(b), op.false_dest_operands(b))),
    }
}

/// Two ways to one block differ at most in their values.
pub(super) fn select_operands(op: CondBranchOp, b: &mut Builder<'_>) -> Rewrite {
    let (condition, dest) = (op.condition(b), op.true_dest(b));
    ensure!(dest == op.false_dest(b), "it goes to two blocks");
    let pairs = op.true_dest_operands(b).into_iter().zip(op.false_dest_operands(b));
    let values = pairs.map(|(x, y)| if x == y { x } else { arith::select(b, condition, x, y) }).collect();
    replace_by_branch(b, op, (dest, values))
}

/// The branch that is all of `block`, if nothing else uses the block's arguments.
///
/// One with attributes is not skipped: it may be the back edge that has a loop's annotations.
fn lone_branch(ir: &Ir, block: Block) -> Option<BranchOp> {
    let op = ir.first_op(block).filter(|&op| ir.discardable_attrs(op).is_empty())?;
    ir.cast(op).filter(|_| ir.arguments(block).iter().all(|&argument| ir.uses(argument).all(|it| it.op == op)))
}

/// Where `branch` goes, when its block is given `values`.
fn target_of(ir: &Ir, branch: BranchOp, block: Block, values: &[Value]) -> (Block, Values) {
    let mut mapping = ods_core::Mapping::new();
    mapping.map_all(&ir.arguments(block), values);
    (branch.dest(ir), mapping.values(&branch.dest_operands(ir)))
}

/// Where a way through blocks that only branch ends, if it starts with one and does not go round in a circle.
///
/// Each of those blocks is made to go straight there, so that no other branch into the way has to follow it again.
pub(super) fn final_target(ir: &mut Ir, start: Block, values: &[Value]) -> Option<(Block, Values)> {
    let mut way = vec![(start, lone_branch(ir, start)?)];
    let mut seen = HashSet::from([start]);
    let mut block = way[0].1.dest(ir);
    while let Some(branch) = lone_branch(ir, block) {
        seen.insert(block).then_some(())?;
        way.push((block, branch));
        block = branch.dest(ir);
    }
    for pair in way.windows(2).rev() {
        let ((_, branch), (next, next_branch)) = (pair[0], pair[1]);
        let (target, passed) = target_of(ir, next_branch, next, &branch.dest_operands(ir));
        branch.set_dest(ir, target);
        branch.set_dest_operands(ir, passed);
    }
    Some(target_of(ir, way[0].1, start, values))
}

pub(super) fn skip_empty_blocks(op: Op, b: &mut Builder<'_>) -> Rewrite {
    let mut has_changed = false;
    for (index, block) in b.successors(op).into_iter().enumerate() {
        if let Some((target, values)) =
            b.successor_operands(op, index).and_then(|values| final_target(b, block, &values))
        {
            b.set_successor(op, index, target);
            b.set_successor_operands(op, index, values);
            has_changed = true;
        }
    }
    ensure!(has_changed, "each of its blocks does something");
    Ok(())
}
