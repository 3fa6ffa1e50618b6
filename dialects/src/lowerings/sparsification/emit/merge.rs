//! One loop, over the coordinates of the compressed levels that it indexes.
//!
//! The *merge lattice* of a loop is the sets of those levels whose entries leave work to do. Each set gets a loop that
//! runs until one of its members is exhausted, and each smaller set a case in it. That needs no test that is not
//! needed, but it grows as 3^n. So where it would be large, one loop keeps a flag for each level.

use ods_core::prelude::*;

use super::cursor::{Arrays, load_index};
use super::{Flag, Nest, Point, Stage};
use crate::arith::{self, CmpIPredicate};
use crate::scf;
use crate::sparse_tensor::kernel::Logic;

/// The most levels that are merged by a lattice.
const LATTICE_LEVELS: usize = 3;
/// The most that the numbers of cases in nested lattices may multiply to.
const LATTICE_CASES: usize = 100;

/// The entries of an operand that a loop walks.
#[derive(Clone, Copy)]
struct Run {
    operand: usize,
    coordinates: Value,
    /// The position of the next entry.
    start: Value,
    end: Value,
}

/// Some of a loop's runs, as one bit for each.
type Set = u32;

fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..LATTICE_LEVELS).filter(move |member| set >> member & 1 == 1)
}

/// The sets of the lattice that lie in `set`, from the largest.
fn below(lattice: &[Set], set: Set) -> Vec<Set> {
    lattice.iter().copied().filter(|subset| subset & !set == 0).collect()
}

fn less(b: &mut Builder<'_>, x: Value, y: Value) -> Flag {
    Flag::Tested(arith::cmpi(b, CmpIPredicate::Ult, x, y))
}

fn equal(b: &mut Builder<'_>, x: Value, y: Value) -> Flag {
    Flag::Tested(arith::cmpi(b, CmpIPredicate::Eq, x, y))
}

fn least(b: &mut Builder<'_>, indices: &[Value]) -> Option<Value> {
    indices.iter().copied().reduce(|x, y| arith::minui(b, x, y))
}

impl Point {
    /// The same point, at which each run's operand is there as its flag says.
    fn assuming(&self, runs: &[Run], flags: impl IntoIterator<Item = Flag>) -> Self {
        let mut point = self.clone();
        for (run, flag) in runs.iter().zip(flags) {
            point.cursors[run.operand].enter(run.start, flag);
        }
        point
    }

    /// The point inside the loop, where the runs have come to their `start`.
    fn inside(&self, index: Value, runs: &[Run], flags: impl IntoIterator<Item = Flag>) -> Self {
        let mut point = self.assuming(runs, flags);
        point.indices.push(index);
        point
    }
}

fn flags_of(set: Set) -> impl Iterator<Item = Flag> {
    (0..Set::BITS).map(move |member| Flag::Known(set >> member & 1 == 1))
}

/// The runs, of which the members of `set` have come to these positions.
fn moved(runs: &[Run], set: impl Iterator<Item = usize>, positions: &[Value]) -> Vec<Run> {
    let mut runs = runs.to_vec();
    set.zip(positions).for_each(|(member, &position)| runs[member].start = position);
    runs
}

impl Nest<'_> {
    /// Builds the next loop.
    pub(super) fn merge(&self, b: &mut Builder<'_>, point: &Point, carried: &[Value]) -> Values {
        let loop_ = self.schedule.loops[point.depth()];
        let (runs, size) = (self.runs(b, point, loop_), self.sizes[loop_]);
        let between = point.assuming(&runs, std::iter::repeat(Flag::NO));
        let (visits_gaps, skips_in_gaps) = (self.has_work(b, &between), self.skips_in_gaps(b, &between));
        if runs.is_empty() && skips_in_gaps == Flag::NO {
            let (zero, one) = (self.constants.index(b, 0), self.constants.index(b, 1));
            return scf::for_loop(b, zero, size, one, carried, |b, index, carried| {
                self.descend(b, point.inside(index, &[], []), carried)
            });
        }
        if visits_gaps == Flag::NO && runs.len() <= LATTICE_LEVELS {
            let lattice = self.lattice(b, point, &runs);
            let cases = point.cases * lattice.iter().map(|&set| below(&lattice, set).len()).sum::<usize>();
            if cases <= LATTICE_CASES {
                return self.merge_by_lattice(b, &Point { cases, ..point.clone() }, runs, &lattice, carried);
            }
        }
        self.merge_by_flags(
            b,
            point,
            &runs,
            Gaps { size, are_visited: visits_gaps, are_skipped: skips_in_gaps },
            carried,
        )
    }

    fn runs(&self, b: &mut Builder<'_>, point: &Point, loop_: usize) -> Vec<Run> {
        let mut runs = Vec::new();
        for (operand, cursor) in point.cursors.iter().enumerate().filter(|(_, cursor)| cursor.is_there != Flag::NO) {
            let next = self.storage[operand].levels.get(cursor.level).filter(|(level, _)| level.loop_() == Some(loop_));
            if let Some(&(_, Arrays::Compressed { positions, coordinates })) = next {
                let [start, end] = self.range(b, cursor, positions);
                runs.push(Run { operand, coordinates, start, end });
            }
        }
        runs
    }

    fn skips_in_gaps(&self, b: &mut Builder<'_>, between: &Point) -> Flag {
        let operands = self.outlook(b, between);
        if matches!(between.stage, Stage::Element) { self.kernel.once_is_enough(b, &operands) } else { Flag::NO }
    }

    /// The sets of runs that have work, or hide a smaller set that has. The larger come first.
    fn lattice(&self, b: &mut Builder<'_>, point: &Point, runs: &[Run]) -> Vec<Set> {
        let all = || 1..1 << runs.len();
        let working: Vec<Set> =
            all().filter(|&set| self.has_work(b, &point.assuming(runs, flags_of(set))) != Flag::NO).collect();
        let mut lattice: Vec<Set> = all().filter(|&set| !below(&working, set).is_empty()).collect();
        lattice.sort_by_key(|set| std::cmp::Reverse(set.count_ones()));
        lattice
    }

    fn merge_by_lattice(
        &self,
        b: &mut Builder<'_>,
        point: &Point,
        mut runs: Vec<Run>,
        lattice: &[Set],
        carried: &[Value],
    ) -> Values {
        let mut carried = Values::from(carried);
        for &set in lattice {
            if set.count_ones() == 1 {
                carried = self.walk_alone(b, point, &runs, set, &carried);
            } else {
                let results = self.walk_together(b, point, &runs, &below(lattice, set), &carried);
                let (positions, rest) = results.split_at(members(set).count());
                (runs, carried) = (moved(&runs, members(set), positions), rest.into());
            }
        }
        carried
    }

    fn walk_alone(&self, b: &mut Builder<'_>, point: &Point, runs: &[Run], set: Set, carried: &[Value]) -> Values {
        let (run, one) = (runs[set.trailing_zeros() as usize], self.constants.index(b, 1));
        scf::for_loop(b, run.start, run.end, one, carried, |b, position, carried| {
            let index = load_index(b, run.coordinates, position);
            self.descend(b, point.inside(index, &moved(runs, members(set), &[position]), flags_of(set)), carried)
        })
    }

    /// Walks the runs of the first case until one ends. Gives their positions, and then the carried values.
    fn walk_together(
        &self,
        b: &mut Builder<'_>,
        point: &Point,
        runs: &[Run],
        cases: &[Set],
        carried: &[Value],
    ) -> Values {
        let walked = || members(cases[0]);
        let inits: Values = walked().map(|member| runs[member].start).chain(carried.iter().copied()).collect();
        let none_has_ended = |b: &mut Builder<'_>, state: &[Value]| {
            let go_on: Vec<_> = walked().zip(state).map(|(member, &at)| less(b, at, runs[member].end)).collect();
            (b.all(go_on).to_value(b, self.constants), Values::from(state))
        };
        scf::while_loop(b, inits, none_has_ended, |b, state| {
            let (positions, carried) = state.split_at(walked().count());
            let runs = moved(runs, walked(), positions);
            let heads: Values = walked().map(|it| load_index(b, runs[it].coordinates, runs[it].start)).collect();
            let index = least(b, &heads).expect("a set has members");
            let mut is_here = [Flag::NO; LATTICE_LEVELS];
            walked().zip(heads).for_each(|(member, head)| is_here[member] = equal(b, head, index));
            let case = |b: &mut Builder<'_>, set| self.descend(b, point.inside(index, &runs, flags_of(set)), carried);
            let carried = first_case(b, cases, &is_here, carried, &case);
            walked().map(|member| self.step(b, runs[member].start, is_here[member])).chain(carried).collect::<Values>()
        })
    }

    fn step(&self, b: &mut Builder<'_>, position: Value, is_here: Flag) -> Value {
        let next = self.constants.next(b, position);
        is_here.select(b, next, position)
    }

    /// One loop for any number of runs. It carries their positions, and then the least index that is still to come.
    fn merge_by_flags(
        &self,
        b: &mut Builder<'_>,
        point: &Point,
        runs: &[Run],
        gaps: Gaps,
        carried: &[Value],
    ) -> Values {
        let zero = self.constants.index(b, 0);
        let counts = gaps.are_visited != Flag::NO;
        let own: Values = runs.iter().map(|run| run.start).chain(counts.then_some(zero)).collect();
        let remain = |b: &mut Builder<'_>, state: &[Value]| -> Vec<Flag> {
            runs.iter().zip(state).map(|(run, &position)| less(b, position, run.end)).collect()
        };
        let work_remains = |b: &mut Builder<'_>, state: &[Value]| {
            // An operand that has entries left may still be absent at the next index, so its cursor stays above.
            let mut ahead = point.clone();
            runs.iter().zip(remain(b, state)).for_each(|(run, flag)| ahead.cursors[run.operand].is_there = flag);
            let has_work = self.has_work(b, &ahead);
            let has_index = if counts { less(b, state[runs.len()], gaps.size) } else { Flag::YES };
            (b.and(has_work, has_index).to_value(b, self.constants), Values::from(state))
        };
        let inits: Values = own.iter().chain(carried).copied().collect();
        let results = scf::while_loop(b, inits, work_remains, |b, state| {
            let (runs, remaining) = (moved(runs, 0..runs.len(), state), remain(b, state));
            let head = |(run, remains): (&Run, Flag)| {
                remains.guard(b, &[gaps.size], |b| load_index(b, run.coordinates, run.start))[0]
            };
            let heads: Values = runs.iter().zip(remaining).map(head).collect();
            let next_stored = least(b, &heads).unwrap_or(gaps.size);
            let index = if counts { gaps.are_visited.select(b, state[runs.len()], next_stored) } else { next_stored };
            let is_here: Vec<_> = heads.iter().map(|&head| equal(b, head, index)).collect();
            let carried = self.descend(b, point.inside(index, &runs, is_here.iter().copied()), &state[own.len()..]);

            let mut next: Values = runs.iter().zip(is_here).map(|(run, here)| self.step(b, run.start, here)).collect();
            if counts {
                let (following, is_in_gap) = (self.constants.next(b, index), less(b, index, next_stored));
                next.push(b.and(gaps.are_skipped, is_in_gap).select(b, next_stored, following));
            }
            next.extend(carried);
            next
        });
        results[own.len()..].into()
    }
}

/// What a loop does at the indices that none of its runs has.
struct Gaps {
    /// The number of indices.
    size: Value,
    are_visited: Flag,
    /// Whether all but the first of each gap are left out.
    are_skipped: Flag,
}

/// Builds the first of `cases` whose runs are all here.
fn first_case(
    b: &mut Builder<'_>,
    cases: &[Set],
    is_here: &[Flag],
    carried: &[Value],
    build: &dyn Fn(&mut Builder<'_>, Set) -> Values,
) -> Values {
    let Some((&set, others)) = cases.split_first() else { return carried.into() };
    let holds = b.all(members(set).map(|member| is_here[member]));
    if others.is_empty() {
        return holds.guard(b, carried, |b| build(b, set));
    }
    holds.branch(b, |b| build(b, set), |b| first_case(b, others, is_here, carried, build))
}
