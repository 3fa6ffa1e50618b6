//! The canonicalizations of the conditionals.

use ods_core::prelude::*;
use ods_core::{BlockPoint, Mapping};

use super::{ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp};
use crate::cf::splice::{branch_on_return, check_may_branch, continuation};
use crate::control::rewriting::{erase_if_empty, forward, inline_body, rebuild, replace_by_body};
use crate::control::{check_known_exits, terminator_of, terminator_operands};
use crate::{arith, cf};

pub(super) fn known_truth(ir: &Ir, condition: Value) -> Option<bool> {
    ir.constant(condition)?.as_bool()
}

pub(super) fn take_known_branch(op: IfOp, b: &mut Builder<'_>) -> Rewrite {
    let holds = known_truth(b, op.condition(b)).ok_or("its condition is not a constant")?;
    replace_by_body(b, op, if holds { op.then_region(b) } else { op.else_region(b) }, [])
}

pub(super) fn drop_empty_else(op: IfOp, b: &mut Builder<'_>) -> Rewrite {
    erase_if_empty(b, op.else_region(b))
}

/// The operands inside a region of `owner` that hold `value`. It climbs from the uses or searches the region, whichever
/// takes fewer steps.
fn uses_in(ir: &Ir, value: Value, owner: Op, region: Region) -> Vec<(Op, usize)> {
    // Beyond these, a climb cannot come to the region any more.
    let ends = [Some(owner), ir.parent_op(owner), ir.parent_op(value)];
    let climb =
        |user: Op| std::iter::successors(Some(user), move |&it| ir.parent_op(it).filter(|_| !ends.contains(&Some(it))));
    let mut ops = ir.descendants(region);
    if ir.uses(value).flat_map(|it| climb(it.op)).all(|_| ops.next().is_some()) {
        let is_inside = |user: Op| climb(user).any(|it| ir.parent_region(it) == Some(region));
        return ir.uses(value).filter(|it| is_inside(it.op)).map(|it| (it.op, it.index)).collect();
    }
    let operands = |op| (0..ir.operand_count(op)).map(move |index| (op, index));
    ir.descendants(region).flat_map(operands).filter(|&(op, index)| ir.operand(op, index) == value).collect()
}

/// Inside each branch, the condition is known.
pub(super) fn propagate_condition(op: IfOp, b: &mut Builder<'_>) -> Rewrite {
    let (condition, mut has_changed) = (op.condition(b), false);
    for (branch, holds) in [(op.then_region(b), true), (op.else_region(b), false)] {
        let uses = uses_in(b, condition, op.into(), branch);
        if !uses.is_empty() {
            let known = arith::constant(b, holds);
            for (user, index) in uses {
                b.set_operand(user, index, known);
            }
            has_changed = true;
        }
    }
    ensure!(has_changed, "its branches do not use its condition");
    Ok(())
}

/// A result that neither branch computes is a choice between two values.
pub(super) fn select_outer_values(op: IfOp, b: &mut Builder<'_>) -> Rewrite {
    let (thens, elses) = (terminator_operands(b, op.then_region(b)), terminator_operands(b, op.else_region(b)));
    let (condition, mut has_changed) = (op.condition(b), false);
    for (result, (then, otherwise)) in op.results(b).into_iter().zip(thens.into_iter().zip(elses)) {
        if b.has_uses(result) && !b.contains(op.then_region(b), then) && !b.contains(op.else_region(b), otherwise) {
            let chosen = if then == otherwise { then } else { arith::select(b, condition, then, otherwise) };
            has_changed |= forward(b, result, chosen);
        }
    }
    ensure!(has_changed, "its branches compute its results");
    Ok(())
}

/// if !c { x } else { y } = if c { y } else { x }
pub(super) fn swap_negated_branches(op: IfOp, b: &mut Builder<'_>) -> Rewrite {
    let negation = b.defined_by::<arith::XOrIOp>(op.condition(b)).filter(|it| known_truth(b, it.rhs(b)) == Some(true));
    let condition = negation.ok_or("its condition is not a negation")?.lhs(b);
    let (then_region, else_region) = (op.then_region(b), op.else_region(b));
    let (Some(then), Some(otherwise)) = (b.entry_block(then_region), b.entry_block(else_region)) else {
        bail!("it has no `else`");
    };
    op.set_condition(b, condition);
    b.move_block(then, else_region);
    b.move_block(otherwise, then_region);
    Ok(())
}

/// Whether `kept` can stand for `merged` too, with no attribute lost.
fn attrs_agree(ir: &Ir, kept: IfOp, merged: IfOp) -> bool {
    let attrs = ir.discardable_attrs(kept);
    ir.discardable_attrs(merged).iter().all(|(name, attr)| attrs.get(&name) == Some(attr))
}

/// if c { if d { x } } = if c & d { x }
pub(super) fn merge_nested(op: IfOp, b: &mut Builder<'_>) -> Rewrite {
    let ops = b.blocks(op.then_region(b)).flat_map(|block| b.ops(block));
    let [inner, _] = ops.take(3).collect::<List<Op>>()[..] else { bail!("it does not hold just one op") };
    let inner = b.cast::<IfOp>(inner).ok_or("it does not hold a conditional")?;
    ensure!([op, inner].iter().all(|it| b.entry_block(it.else_region(b)).is_none()), "there is an `else`");
    ensure!(attrs_agree(b, inner, op), "they have different attributes");
    let both = arith::andi(b, op.condition(b), inner.condition(b));
    inner.set_condition(b, both);
    replace_by_body(b, op, op.then_region(b), [])
}

/// if c { x } else { y }; if c { z } else { w } = if c { x; z } else { y; w }
///
/// A whole row goes at once, since a growing first op would take quadratic time.
pub(super) fn merge_row(op: IfOp, b: &mut Builder<'_>) -> Rewrite {
    let is_alike = |&next: &IfOp| next.condition(b) == op.condition(b) && attrs_agree(b, op, next);
    let next = |it: &IfOp| b.cast::<IfOp>(b.next_op(*it)?).filter(is_alike);
    ensure!(!b.parent_region(op).is_some_and(|it| b.is_graph_region(it)), "it may use the results of later ops");
    let later: Vec<IfOp> = std::iter::successors(next(&op), next).collect();
    ensure!(!later.is_empty(), "no conditional on the same is after it");
    let results: Values = [op].iter().chain(&later).flat_map(|it| it.results(b)).collect();
    for branch in [IfOp::then_region, IfOp::else_region] {
        let sources: Vec<Region> = later.iter().map(|&it| branch(it, b)).collect();
        append_branches(b, branch(op, b), &sources, &results);
    }
    let merged = rebuild(b, op.into(), b.types_of(&results));
    results.into_iter().zip(b.results(merged)).for_each(|(old, new)| b.replace_all_uses(old, new));
    later.into_iter().chain([op]).for_each(|it| b.erase(it));
    Ok(())
}

/// Moves the ops of `sources` to the end of `target`, which then yields what all of them did. Inside, those values take
/// the place of `results`.
fn append_branches(b: &mut Builder<'_>, target: Region, sources: &[Region], results: &[Value]) {
    let mut yielded = terminator_operands(b, target);
    for &source in sources {
        if let Some(end) = terminator_of::<YieldOp>(b, target) {
            yielded.extend(b.with_point(InsertionPoint::Before(end.into()), |b| inline_body(b, source, [])));
        } else {
            b.move_blocks(source, target);
            yielded = terminator_operands(b, target);
        }
    }
    let Some(end) = terminator_of::<YieldOp>(b, target) else { return };
    let mut inside = Mapping::new();
    for (&result, &value) in results.iter().zip(&yielded) {
        let value = inside.value(value);
        inside.map(result, value);
        b.replace_uses_if(result, value, |ir, it| ir.contains(target, it.op));
    }
    end.set_values(b, inside.values(&yielded));
}

pub(super) fn take_known_case(op: IndexSwitchOp, b: &mut Builder<'_>) -> Rewrite {
    let index = Mixed::from(op.arg(b)).constant(b).or(op.cases(b).is_empty().then_some(0));
    replace_by_body(b, op, op.region_for(b, index.ok_or("its index is not a constant")?), [])
}

pub(super) fn inline_region(op: ExecuteRegionOp, b: &mut Builder<'_>) -> Rewrite {
    ensure!(!op.no_inline(b), "it is marked `no_inline`");
    if b.has_one_block(op.body(b)) && terminator_of::<YieldOp>(b, op.body(b)).is_some() {
        return replace_by_body(b, op, op.body(b), []);
    }
    ensure!(b.parent_op(op).is_some_and(|parent| b.schema(parent).registered), "it is in an unregistered op");
    splice_region(op, b)
}

/// Makes the blocks of the op's region blocks of the region around it.
pub(crate) fn splice_region(op: ExecuteRegionOp, b: &mut Builder<'_>) -> Rewrite {
    check_may_branch(b, op)?;
    check_known_exits(b, op.body(b))?;
    let (body, after) = (op.body(b), continuation(b, op));
    let blocks = b.move_blocks(body, BlockPoint::Before(after));
    branch_on_return(b, &blocks, after);
    cf::br(b, [], blocks[0]);
    b.erase(op);
    Ok(())
}
