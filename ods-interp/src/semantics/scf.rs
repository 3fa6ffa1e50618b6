//! `scf`. Parallel loops run their iterations in order.

use ods_core::prelude::*;
use ods_dialects::scf::{ExecuteRegionOp, ForOp, ForallOp, IfOp, IndexSwitchOp, ParallelOp, WhileOp};
use ods_dialects::tensor::ParallelInsertSliceOp;
use rustc_hash::FxHashMap;

use super::tensor::SliceSlots;
use super::{Compiled, Table};
use crate::data::{Points, Shape};
use crate::{Body, Compiler, Frame, Slot, Step};

pub(super) fn add_to(table: &mut Table) {
    table.add(for_loop).add(while_loop).add(parallel).add(forall).add(if_else).add(index_switch).add(execute_region);
}

/// Runs `body`, and takes what it yields to `results`.
#[inline]
pub(super) fn run_into(body: &Body, f: &mut Frame<'_>, results: &[Slot]) -> Check {
    body.run(f).map(|yielded| f.transfer(yielded, results))
}

/// Makes the slots of block arguments movable: after a loop, nothing reads them.
fn leave(f: &mut Frame<'_>, carried: &[Slot], results: &[Slot]) {
    carried.iter().zip(results).for_each(|(&from, &to)| f.transfer(&[from.dead()], &[to]));
}

/// Runs `body` for each count from `lower` up to `upper`. Its first argument counts, and the others are carried.
pub(super) fn count(
    f: &mut Frame<'_>,
    body: &Body,
    [lower, upper, step]: [i128; 3],
    inits: &[Slot],
    results: &[Slot],
) -> Check {
    ensure!(step > 0 || lower >= upper, "the step of the loop is {step}, so it never ends");
    let (&counter, carried) = body.arguments().split_first().expect("the loop verifies");
    f.transfer(inits, carried);
    let mut index = lower;
    while index < upper {
        f.set_count(counter, index);
        run_into(body, f, carried)?;
        index = index.saturating_add(step);
    }
    leave(f, carried, results);
    Ok(())
}

fn for_loop(op: ForOp, c: &mut Compiler<'_>) -> Compiled {
    let [lower, upper, step] = [op.lower_bound(c), op.upper_bound(c), op.step(c)].map(|value| c.slot(value));
    let (inits, results, body) = (c.slots(op.inits(c)), c.slots(op.results(c)), c.body(op.body(c)));
    let is_signed = !op.unsigned_cmp(c);
    Ok(Step::new(move |f| {
        let range = [f.count(lower, is_signed)?, f.count(upper, is_signed)?, f.count(step, is_signed)?];
        count(f, &body, range, &inits, &results)
    }))
}

fn while_loop(op: WhileOp, c: &mut Compiler<'_>) -> Compiled {
    let (inits, results) = (c.slots(op.inits(c)), c.slots(op.results(c)));
    let (before, after) = (c.body(op.before(c)), c.body(op.after(c)));
    Ok(Step::new(move |f| {
        f.transfer(&inits, before.arguments());
        loop {
            let (&condition, forwarded) = before.run(f)?.split_first().expect("it ends in `scf.condition`");
            if f.word(condition) == 0 {
                f.transfer(forwarded, &results);
                return Ok(());
            }
            f.transfer(forwarded, after.arguments());
            run_into(&after, f, before.arguments())?;
        }
    }))
}

/// The bounds and steps of a loop over several dimensions.
struct Grid {
    lower: Vec<Slot>,
    upper: Vec<Slot>,
    steps: Vec<Slot>,
}

impl Grid {
    /// Calls `visit` at each point, with its indices in `counters`.
    fn for_each(&self, f: &mut Frame<'_>, counters: &[Slot], visit: impl FnMut(&mut Frame<'_>) -> Check) -> Check {
        let [lower, upper, steps] =
            [&self.lower, &self.upper, &self.steps].map(|it| f.indices(it).collect::<List<_>>());
        for_each_point(f, [&lower, &upper, &steps], counters, visit)
    }
}

pub(super) fn for_each_point(
    f: &mut Frame<'_>,
    [lower, upper, steps]: [&[i64]; 3],
    counters: &[Slot],
    mut visit: impl FnMut(&mut Frame<'_>) -> Check,
) -> Check {
    let trips = |dim: usize| match upper[dim].abs_diff(lower[dim]) {
        _ if upper[dim] <= lower[dim] => Ok(0),
        distance if steps[dim] > 0 => Ok(distance.div_ceil(steps[dim] as u64) as usize),
        _ => bail!("the step of the loop is {}, so it never ends", steps[dim]),
    };
    let mut points = Points::new(&(0..lower.len()).map(trips).collect::<Result<Shape, Diagnostic>>()?);
    while let Some(point) = points.next() {
        for (dim, &trip) in point.iter().enumerate() {
            f.set_word(counters[dim], lower[dim].wrapping_add(trip.wrapping_mul(steps[dim])) as u64);
        }
        visit(f)?;
    }
    Ok(())
}

fn parallel(op: ParallelOp, c: &mut Compiler<'_>) -> Compiled {
    let [lower, upper, steps] = [op.lower_bounds(c), op.upper_bounds(c), op.steps(c)].map(|values| c.slots(values));
    let (grid, inits, results) = (Grid { lower, upper, steps }, c.slots(op.inits(c)), c.slots(op.results(c)));
    let body = c.body(op.body(c));
    let reductions: Vec<Body> = op.reduce_op(c).reductions(c).into_iter().map(|region| c.body(region)).collect();
    Ok(Step::new(move |f| {
        f.transfer(&inits, &results);
        grid.for_each(f, body.arguments(), |f| {
            for ((&operand, reduction), &result) in body.run(f)?.iter().zip(&reductions).zip(&results) {
                f.transfer(&[result.dead(), operand], reduction.arguments());
                run_into(reduction, f, &[result])?;
            }
            Ok(())
        })
    }))
}

/// The slices are written to the results, so that each iteration sees the shared tensors as they came.
fn forall(op: ForallOp, c: &mut Compiler<'_>) -> Compiled {
    let [lower, upper, steps] = [op.lower_bounds(c), op.upper_bounds(c), op.steps(c)].map(|list| c.mixed(&list));
    let (ir, rank, grid) = (c.ir(), lower.len(), Grid { lower, upper, steps });
    let (outputs, results, body) = (c.slots(op.outputs(c)), c.slots(op.results(c)), c.body(op.body(c)));
    let mut writes = Vec::new();
    for write in ir.blocks(op.in_parallel_op(ir).body(ir)).flat_map(|block| ir.ops(block)) {
        let Some(write) = ir.cast::<ParallelInsertSliceOp>(write) else {
            bail!("'{}' cannot be run", ir.op_name(write))
        };
        let dest = c.slot(write.dest(ir));
        let shared = body.arguments()[rank..].iter().position(|argument| argument.index == dest.index);
        let result = results[shared.ok_or("a slice can only be written to a shared output")?];
        writes.push((c.slot(write.source(ir)), SliceSlots::new(&write.slice(ir), c), result, ir.location(write)));
    }
    Ok(Step::new(move |f| {
        let (counters, shared) = body.arguments().split_at(rank);
        let originals: Vec<_> = outputs.iter().map(|&output| f.take(output)).collect();
        results.iter().zip(&originals).for_each(|(&result, original)| f.set(result, original.clone()));
        grid.for_each(f, counters, |f| {
            shared.iter().zip(&originals).for_each(|(&argument, original)| f.set(argument, original.clone()));
            body.run(f)?;
            writes.iter().try_for_each(|(source, slice, result, location)| {
                slice.insert(f, *source, result.dead(), *result).map_err(|error| error.or_at(location.clone()))
            })
        })
    }))
}

fn if_else(op: IfOp, c: &mut Compiler<'_>) -> Compiled {
    let (condition, results) = (c.slot(op.condition(c)), c.slots(op.results(c)));
    let branches = [c.body(op.else_region(c)), c.body(op.then_region(c))];
    Ok(Step::new(move |f| run_into(&branches[f.word(condition) as usize], f, &results)))
}

fn index_switch(op: IndexSwitchOp, c: &mut Compiler<'_>) -> Compiled {
    let (index, results, default) = (c.slot(op.arg(c)), c.slots(op.results(c)), c.body(op.default_region(c)));
    let cases = op.cases(c).into_iter().zip(op.case_regions(c));
    let cases: FxHashMap<i64, Body> = cases.map(|(case, region)| (case, c.body(region))).collect();
    Ok(Step::new(move |f| run_into(cases.get(&f.index(index)).unwrap_or(&default), f, &results)))
}

fn execute_region(op: ExecuteRegionOp, c: &mut Compiler<'_>) -> Compiled {
    let (results, body) = (c.slots(op.results(c)), c.body(op.body(c)));
    Ok(Step::new(move |f| run_into(&body, f, &results)))
}
