//! Steps and patterns that the ops with bodies share.

use ods_core::OpState;
use ods_core::prelude::*;

use super::blocks::{check_known_exits, kept, retain_arguments, returns};
use super::chains::{Forwarder, Slot, needed_slots};
use super::regions::terminator_operands;
use crate::arith::ToValue;
use crate::support::loops::LoopLike;

/// Builds an op like `op` with other result types, which takes over its blocks. The caller erases `op`.
pub(crate) fn rebuild(b: &mut Builder<'_>, op: Op, types: Types) -> Op {
    let schema = b.schema(op);
    let mut state = OpState::new(schema);
    for field in 0..schema.operands.len() {
        state.set_operands(field, &b.operand_field(op, field));
    }
    for field in 0..schema.attrs.len() {
        state.set_attr(field, b.attr_field(op, field));
    }
    state.set_all_result_types(types);
    let (new, attrs) = (state.build(b), b.discardable_attrs(op));
    b.set_discardable_attrs(new, attrs);
    for (place, old) in b.regions(op).into_iter().enumerate() {
        let region = if place < b.region_count(new) { b.region(new, place) } else { b.add_region(new) };
        b.move_blocks(old, region);
    }
    new
}

/// Replaces `op` by one without the results, which are unused, whose entry in `keep` is false.
pub(crate) fn retain_results(b: &mut Builder<'_>, op: impl Into<Op>, keep: &[bool]) {
    let op = op.into();
    let old = kept(&b.results(op), keep);
    let new = rebuild(b, op, b.types_of(&old));
    old.into_iter().zip(b.results(new)).for_each(|(old, new)| b.replace_all_uses(old, new));
    b.erase(op);
}

/// Makes an op that has one list of operands, as a `yield` has, give these.
pub(crate) fn set_yielded(ir: &mut Ir, terminator: Op, values: &[Value]) {
    ir.set_operand_field(terminator, 0, values);
}

/// Moves the ops of a region of one block, or none, to where `b` points, and gives what its terminator was given.
pub(crate) fn inline_body(b: &mut Builder<'_>, body: Region, arguments: impl Into<Values>) -> Values {
    let Some(block) = b.entry_block(body) else { return Values::new() };
    let (end, point) = (b.last_op(block), b.point());
    b.inline_block(block, point, arguments);
    let yielded = end.map(|end| b.operands(end)).unwrap_or_default();
    end.into_iter().for_each(|end| b.erase(end));
    yielded
}

/// Replaces `op` by the ops of one of its regions.
pub(crate) fn replace_by_body(
    b: &mut Builder<'_>,
    op: impl Into<Op>,
    body: Region,
    arguments: impl Into<Values>,
) -> Rewrite {
    let yielded = inline_body(b, body, arguments);
    b.replace(op, yielded);
    Ok(())
}

/// Makes the users of `from` use `to`, if that changes anything. Returns whether it does.
pub(crate) fn forward(ir: &mut Ir, from: Value, to: Value) -> bool {
    let changes = from != to && ir.has_uses(from);
    if changes {
        ir.replace_all_uses(from, to);
    }
    changes
}

/// For an op whose results are what one of its regions yields.
pub(crate) fn drop_unused_results(op: Op, b: &mut Builder<'_>) -> Rewrite {
    let keep: Vec<bool> = b.results(op).into_iter().map(|result| b.has_uses(result)).collect();
    ensure!(keep.contains(&false), "all its results are used");
    b.regions(op).into_iter().try_for_each(|region| check_known_exits(b, region))?;
    for end in returns(b, b.regions(op).into_iter().flat_map(|region| b.blocks(region))) {
        let values = kept(&b.operands(end), &keep);
        set_yielded(b, end, &values);
    }
    retain_results(b, op, &keep);
    Ok(())
}

/// For an `else` region that only yields nothing.
pub(crate) fn erase_if_empty(b: &mut Builder<'_>, otherwise: Region) -> Rewrite {
    let block = b.entry_block(otherwise).ok_or("it has no `else`")?;
    ensure!(b.first_op(block) == b.last_op(block), "its `else` does something");
    ensure!(terminator_operands(b, otherwise).is_empty(), "it has results");
    b.erase_block(block);
    Ok(())
}

pub(crate) fn skip_idle_loop<H: LoopLike + OpHandle>(op: H, b: &mut Builder<'_>) -> Rewrite {
    ensure!(op.trip_count(b) == Some(0), "it may have iterations");
    let inits = op.initial_values(b);
    ensure!(inits.len() == b.result_count(op), "its reductions have no initial values");
    b.replace(op, inits);
    Ok(())
}

/// A loop that runs one iteration after another, and whose results are the carried values.
pub(crate) trait Sequential: LoopLike + OpHandle {
    fn set_initial_values(self, b: &mut Builder<'_>, values: Values);
}

pub(crate) fn inline_single_iteration<H: Sequential>(op: H, b: &mut Builder<'_>) -> Rewrite {
    ensure!(op.trip_count(b) == Some(1), "it may not have exactly one iteration");
    let mut arguments: Values = op.ranges(b).unwrap_or_default().iter().map(|range| range.lower.to_value(b)).collect();
    arguments.extend(op.initial_values(b));
    replace_by_body(b, op, op.loop_regions(b)[0], arguments)
}

/// A carried value may never change, always equal an earlier one, or end as a value from outside.
pub(crate) fn forward_carried_values<H: Sequential>(op: H, b: &mut Builder<'_>) -> Rewrite {
    let (inits, arguments, results) = (op.initial_values(b), op.carried_arguments(b), b.results(op));
    let (yielded, body) = (op.yielded_values(b), op.loop_regions(b)[0]);
    let (mut firsts, mut has_changed) = (std::collections::HashMap::new(), false);
    let is_entered = !inits.is_empty() && op.trip_count(b).is_some_and(|count| count > 0);
    let mut forwarder = Forwarder::new(b.point());
    forwarder.start(b, yielded.len(), inits.iter().copied());
    while let Some(place) = forwarder.next_place() {
        let (init, argument, result) = (inits[place], arguments[place], results[place]);
        let next = forwarder.watch(place, yielded[place]);
        let first = *firsts.entry((init, next)).or_insert(place);
        let (inside, after) = if next == argument || next == init {
            (init, init)
        } else if is_entered && !b.contains(body, next) {
            (arguments[first], next)
        } else {
            (arguments[first], results[first])
        };
        has_changed |= forwarder.forward(b, argument, inside) | forward(b, result, after);
    }
    ensure!(has_changed, "each carried value has a course of its own");
    Ok(())
}

pub(crate) fn drop_unused_carried_values<H: Sequential>(op: H, b: &mut Builder<'_>) -> Rewrite {
    let (arguments, results, bodies) = (op.carried_arguments(b), b.results(op), op.loop_regions(b));
    let is_used = |place: usize| b.has_uses(arguments[place]) || b.has_uses(results[place]);
    ensure!(!(0..arguments.len()).all(is_used), "all its carried values are used");
    let yielded = op.yielded_values(b);
    let slot = |place: usize| Slot { takers: [arguments[place], results[place]].into(), given: yielded[place].into() };
    let (keep, dead_ops) = needed_slots(b, &(0..arguments.len()).map(slot).collect::<Vec<_>>(), &bodies);
    let (yielded, inits) = (kept(&yielded, &keep), kept(&op.initial_values(b), &keep));
    for end in returns(b, b.blocks(bodies[0])) {
        set_yielded(b, end, &yielded);
    }
    b.erase_ops(&dead_ops);
    retain_arguments(b, &arguments, &keep);
    op.set_initial_values(b, inits);
    retain_results(b, op, &keep);
    Ok(())
}
