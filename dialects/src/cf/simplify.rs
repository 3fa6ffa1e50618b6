//! The canonicalizations of branches.

use std::collections::HashSet;

use ods_core::prelude::*;

use super::{AssertOp, BranchOp, CondBranchOp, br};
use crate::arith;
use crate::control::{kept, retain_arguments};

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

/// Where a way through blocks that only branch ends, if it starts with one and does not go round in a circle.
pub(super) fn final_target(ir: &Ir, mut block: Block, mut values: Values) -> Option<(Block, Values)> {
    let mut seen = HashSet::new();
    while let Some(branch) = lone_branch(ir, block) {
        seen.insert(block).then_some(())?;
        let mut mapping = ods_core::Mapping::new();
        mapping.map_all(&ir.arguments(block), &values);
        (block, values) = (branch.dest(ir), mapping.values(&branch.dest_operands(ir)));
    }
    (!seen.is_empty()).then_some((block, values))
}

pub(super) fn skip_empty_blocks(op: Op, b: &mut Builder<'_>) -> Rewrite {
    let mut has_changed = false;
    for (index, block) in b.successors(op).into_iter().enumerate() {
        if let Some((target, values)) =
            b.successor_operands(op, index).and_then(|values| final_target(b, block, values))
        {
            b.set_successor(op, index, target);
            b.set_successor_operands(op, index, values);
            has_changed = true;
        }
    }
    ensure!(has_changed, "each of its blocks does something");
    Ok(())
}

/// An argument of a successor may be unused, or be given one value by all branches.
pub(super) fn drop_needless_arguments(op: Op, b: &mut Builder<'_>) -> Rewrite {
    let mut has_changed = false;
    for (index, block) in b.successors(op).into_iter().enumerate() {
        // One edge looks after each block, so that many edges do not take quadratic time.
        if b.argument_count(block) > 0 && b.block_uses(block).next().is_some_and(|it| (it.op, it.index) == (op, index))
        {
            has_changed |= drop_arguments_of(block, b).is_some();
        }
    }
    ensure!(has_changed, "its blocks need all their arguments");
    Ok(())
}

fn drop_arguments_of(block: Block, ir: &mut Ir) -> Option<()> {
    let (edges, arguments): (Vec<_>, _) = (ir.block_uses(block).collect(), ir.arguments(block));
    let passed = |ir: &Ir| edges.iter().map(|it| ir.successor_operands(it.op, it.index)).collect::<Option<Vec<_>>>();
    let (mut lists, mut keep) = (passed(ir)?, Vec::new());
    for (place, &argument) in arguments.iter().enumerate() {
        let mut sources = lists.iter().map(|list| list[place]).filter(|&value| value != argument);
        let is_from_before =
            |&value: &Value| !ir.contains(block, value) && edges.iter().all(|it| ir.defining_op(value) != Some(it.op));
        if let Some(only) = sources.next().filter(|&first| sources.all(|other| other == first)).filter(is_from_before) {
            ir.replace_all_uses(argument, only);
            lists = passed(ir)?;
        }
        keep.push(ir.has_uses(argument));
    }
    keep.contains(&false).then_some(())?;
    edges.iter().zip(lists).for_each(|(edge, list)| ir.set_successor_operands(edge.op, edge.index, kept(&list, &keep)));
    retain_arguments(ir, &arguments, &keep);
    Some(())
}
