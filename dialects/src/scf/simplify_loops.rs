//! The canonicalizations of `scf.while` and of the parallel loops. Those of `scf.for` are shared with `affine`.

use std::collections::HashMap;

use ods_core::prelude::*;
use ods_core::{Definition, Mapping};

use super::simplify::known_truth;
use super::{ForallOp, ParallelOp, WhileOp, YieldOp, loop_nest};
use crate::arith;
use crate::arith::ToValue;
use crate::control::chains::{Forwarder, Slot, needed_slots};
use crate::control::rewriting::{forward, inline_body, replace_by_body, retain_results};
use crate::control::{entry_arguments, kept, retain_arguments, terminator_of};
use crate::support::loops::{LoopLike, LoopRange, ParallelCombining};

pub(super) fn inline_if_never_repeated(op: WhileOp, b: &mut Builder<'_>) -> Rewrite {
    ensure!(known_truth(b, op.condition_op(b).condition(b)) == Some(false), "it may go on");
    let (end, point, inits) = (op.condition_op(b), b.point(), op.inits(b));
    let block = b.parent_block(end).expect("it ends the first region");
    b.inline_block(block, point, inits);
    let handed_on = end.args(b);
    b.erase(end);
    b.replace(op, handed_on);
    Ok(())
}

/// A carried value never changes if what comes back for it is itself or its initial value.
pub(super) fn forward_invariants(op: WhileOp, b: &mut Builder<'_>) -> Rewrite {
    let (handed_on, after) = (op.condition_op(b).args(b), b.entry_block(op.after(b)));
    let (carried, taken) = (op.carried_arguments(b), entry_arguments(b, op.after(b)));
    let (inits, yielded, mut has_changed) = (op.inits(b), op.yielded_values(b), false);
    let mut forwarder = Forwarder::new(b.point());
    forwarder.start(b, yielded.len() + handed_on.len(), inits.iter().copied());
    while let Some(place) = forwarder.next_place() {
        // A value that has become known goes on through the second region, where it may decide the next.
        if let Some(index) = place.checked_sub(yielded.len()) {
            let value = forwarder.watch(place, handed_on[index]);
            has_changed |= !b.contains(op.before(b), value) && forwarder.forward(b, taken[index], value);
            continue;
        }
        let next = forwarder.watch(place, yielded[place]);
        let origin = match b.definition(next) {
            Definition::Argument { block, index } if Some(block) == after => forwarder.watch(place, handed_on[index]),
            _ => next,
        };
        if origin == carried[place] || origin == inits[place] {
            has_changed |= forwarder.forward(b, carried[place], inits[place]);
        }
    }
    ensure!(has_changed, "each carried value may change");
    Ok(())
}

/// What the condition hands on may be from outside, the condition itself, or the same as an earlier value.
pub(super) fn forward_handed_on(op: WhileOp, b: &mut Builder<'_>) -> Rewrite {
    let (end, arguments, results) = (op.condition_op(b), entry_arguments(b, op.after(b)), op.results(b));
    let (mut firsts, mut has_changed) = (HashMap::new(), false);
    for (place, value) in end.args(b).into_iter().enumerate() {
        let first = *firsts.entry(value).or_insert(place);
        let (inside, after) = if !b.contains(op.before(b), value) {
            (value, value)
        } else if value == end.condition(b) && (b.has_uses(arguments[place]) || b.has_uses(results[place])) {
            (arith::constant(b, true), arith::constant(b, false))
        } else {
            (arguments[first], results[first])
        };
        has_changed |= forward(b, arguments[place], inside) | forward(b, results[place], after);
    }
    ensure!(has_changed, "nothing is known of what its condition hands on");
    Ok(())
}

/// Both lists shrink in one step, since a value that is dropped from one may leave one of the other unused.
pub(super) fn drop_unused_values(op: WhileOp, b: &mut Builder<'_>) -> Rewrite {
    let (carried, taken, results) = (op.carried_arguments(b), entry_arguments(b, op.after(b)), op.results(b));
    let are_all_used = carried.iter().all(|&it| b.has_uses(it))
        && taken.iter().zip(&results).all(|(&it, &result)| b.has_uses(it) || b.has_uses(result));
    ensure!(!are_all_used, "all its values are used");
    let (test, end) = (op.condition_op(b), terminator_of::<YieldOp>(b, op.after(b)).ok_or("it does not yield")?);
    let (yielded, handed_on) = (end.values(b), test.args(b));
    let of_carried = (0..carried.len()).map(|at| Slot { takers: carried[at].into(), given: yielded[at].into() });
    let of_taken =
        (0..taken.len()).map(|at| Slot { takers: [taken[at], results[at]].into(), given: handed_on[at].into() });
    let (keep, dead_ops) = needed_slots(b, &of_carried.chain(of_taken).collect::<Vec<_>>(), &op.loop_regions(b));
    let (keep_carried, keep_taken) = keep.split_at(carried.len());

    end.set_values(b, kept(&yielded, keep_carried));
    test.set_args(b, kept(&handed_on, keep_taken));
    op.set_inits(b, kept(&op.inits(b), keep_carried));
    b.erase_ops(&dead_ops);
    retain_arguments(b, &carried, keep_carried);
    retain_arguments(b, &taken, keep_taken);
    if keep_taken.contains(&false) {
        retain_results(b, op, keep_taken);
    }
    Ok(())
}

/// Replaces each induction variable that takes only one value by that, and returns the ranges of the others.
fn fix_single_valued(op: impl LoopLike, b: &mut Builder<'_>) -> Result<List<LoopRange>, Diagnostic> {
    let (mut ranges, variables) = (op.ranges(b).unwrap_or_default(), op.induction_variables(b));
    let keep: Vec<bool> = ranges.iter().map(|range| range.trip_count(b) != Some(1)).collect();
    ensure!(keep.contains(&false), "no induction variable takes just one value");
    for place in (0..keep.len()).rev().filter(|&place| !keep[place]) {
        let only = ranges.remove(place).lower.to_value(b);
        b.replace_all_uses(variables[place], only);
    }
    retain_arguments(b, &variables, &keep);
    Ok(ranges)
}

fn bounds_and_steps(ranges: &[LoopRange]) -> [MixedList; 3] {
    [|it: &LoopRange| it.lower, |it: &LoopRange| it.upper, |it: &LoopRange| it.step]
        .map(|part| ranges.iter().map(part).collect())
}

pub(super) fn drop_single_valued_of_parallel(op: ParallelOp, b: &mut Builder<'_>) -> Rewrite {
    let ranges = fix_single_valued(op, b)?;
    if ranges.is_empty() {
        let results = inline_iteration(b, op, &[], &op.inits(b));
        b.replace(op, results);
        return Ok(());
    }
    set_parallel_ranges(op, b, &ranges);
    Ok(())
}

fn set_parallel_ranges(op: ParallelOp, b: &mut Builder<'_>, ranges: &[LoopRange]) {
    let [lower, upper, steps] = bounds_and_steps(ranges).map(|list| list.values());
    op.set_lower_bounds(b, lower);
    op.set_upper_bounds(b, upper);
    op.set_steps(b, steps);
}

/// A loop that holds just another, whose bounds are from outside, is one loop over all their ranges.
pub(super) fn merge_nested_parallel(op: ParallelOp, b: &mut Builder<'_>) -> Rewrite {
    let end = op.reduce_op(b);
    let inner = b.previous_op(end).filter(|&it| b.previous_op(it).is_none()).and_then(|it| b.cast::<ParallelOp>(it));
    let (inner, block) = inner.zip(b.parent_block(end)).ok_or("it does not hold just a parallel loop")?;
    ensure!(op.inits(b).is_empty() && inner.inits(b).is_empty(), "there are reductions");
    ensure!(!b.operands(inner).iter().any(|&bound| b.contains(block, bound)), "the inner bounds change");
    let parts: [Op; 4] = [op.into(), end.into(), inner.into(), inner.reduce_op(b).into()];
    ensure!(parts.into_iter().all(|it| b.discardable_attrs(it).is_empty()), "they have attributes");
    let ranges: Vec<LoopRange> = [op, inner].iter().flat_map(|it| it.ranges(b).unwrap_or_default()).collect();
    let mut variables = Values::new();
    for old in inner.induction_variables(b) {
        let (new, location) = (b.add_argument(block, Type::INDEX), b.argument_location(old));
        b.set_argument_location(new, location);
        variables.push(new);
    }
    b.with_point(InsertionPoint::Before(inner.into()), |b| replace_by_body(b, inner, inner.body(b), variables))?;
    set_parallel_ranges(op, b, &ranges);
    Ok(())
}

/// Replaces it by nested loops that carry the total of each reduction.
pub(crate) fn make_sequential(op: ParallelOp, b: &mut Builder<'_>) -> Rewrite {
    let ranges = bounds_and_steps(&op.ranges(b).unwrap_or_default());
    replace_by_nest(b, op.into(), op.reduce_op(b).into(), ranges, op.inits(b), |b, at, totals| {
        Ok(inline_iteration(b, op, at, totals))
    })
}

/// Replaces a parallel loop, whose body ends with `end`, by nested loops. The innermost `scf.yield` stands for `end`.
pub(crate) fn replace_by_nest(
    b: &mut Builder<'_>,
    op: Op,
    end: Op,
    [lower, upper, steps]: [MixedList; 3],
    inits: Values,
    iteration: impl FnOnce(&mut Builder<'_>, &[Value], &[Value]) -> Result<Values, Diagnostic>,
) -> Rewrite {
    let (attrs, mut innermost) = (b.discardable_attrs(end), None);
    let results = loop_nest(b, lower, upper, steps, inits, |b, at, carried| {
        innermost = b.current_block();
        iteration(b, at, carried)
    })?;
    if let Some(heir) = innermost.and_then(|block| b.last_op(block)) {
        b.add_discardable_attrs(heir, &attrs);
    }
    b.replace(op, results);
    Ok(())
}

/// In code that never runs, a step may fold to a number that `scf.parallel` refuses. `scf.for` takes any.
pub(super) fn stay_valid_with_any_step(op: ParallelOp, b: &mut Builder<'_>) -> Rewrite {
    let is_refused = |step: Value| Mixed::from(step).constant(b).is_some_and(|number| number <= 0);
    ensure!(op.steps(b).into_iter().any(is_refused), "each of its steps may be positive");
    make_sequential(op, b)
}

/// Moves the body, as the iteration `at` a point, to where `b` points. Gives its values combined with `totals`.
fn inline_iteration(b: &mut Builder<'_>, op: ParallelOp, at: &[Value], totals: &[Value]) -> Values {
    let (end, point) = (op.reduce_op(b), b.point());
    let block = b.parent_block(end).expect("it ends the body");
    b.inline_block(block, point, at);
    let reductions = end.reductions(b).into_iter().zip(totals.iter().zip(end.operands(b)));
    let combined = reductions.flat_map(|(region, (&total, value))| inline_body(b, region, [total, value])).collect();
    b.erase(end);
    combined
}

pub(super) fn drop_single_valued_of_forall(op: ForallOp, b: &mut Builder<'_>) -> Rewrite {
    ensure!(op.mapping(b).is_none_or(|mapping| mapping.is_empty()), "it is mapped to a device");
    if op.induction_variables(b).is_empty() {
        let results = inline_forall_iteration(b, op, &[], &op.outputs(b))?;
        // Not `replace`: what the loop's attributes say does not hold for one of its writes.
        op.results(b).into_iter().zip(results).for_each(|(old, new)| b.replace_all_uses(old, new));
        b.erase(op);
        return Ok(());
    }
    let ranges = fix_single_valued(op, b)?;
    let [lower, upper, steps] = bounds_and_steps(&ranges);
    op.set_lower_bounds(b, lower);
    op.set_upper_bounds(b, upper);
    op.set_steps(b, steps);
    Ok(())
}

/// Moves the body, as the iteration `at` a point, to where `b` points. Gives `tensors` with its writes made to them.
///
/// The body goes on reading the shared tensors as they came. It stays as it is if a write has no sequential form.
pub(crate) fn inline_forall_iteration(
    b: &mut Builder<'_>,
    op: ForallOp,
    at: &[Value],
    tensors: &[Value],
) -> Result<Values, Diagnostic> {
    let (end, shared) = (op.in_parallel_op(b), op.carried_arguments(b));
    let mut latest = Mapping::new();
    latest.map_all(&shared, tensors);
    for write in b.blocks(end.body(b)).flat_map(|block| b.ops(block)).collect::<Vec<_>>() {
        let combining = b.interface::<dyn ParallelCombining>(write).ok_or("it holds an unknown write")?;
        let (destinations, location) = (combining.destinations(b), b.location(write));
        let written = b.with_point(InsertionPoint::Before(end.into()), |b| {
            b.with_location(location, |b| combining.build_sequential(b, &latest.values(&destinations)))
        });
        let Some(written) = written else { bail!("'{}' has no sequential form", b.op_name(write)) };
        latest.map_all(&destinations, &written);
    }
    let arguments = [at, &op.outputs(b)].concat();
    inline_body(b, op.body(b), arguments);
    Ok(latest.values(&shared))
}
