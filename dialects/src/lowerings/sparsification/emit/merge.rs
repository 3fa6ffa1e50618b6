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

/// For each run, whether it is in `set`.
fn flags_of(set: Set) -> impl Iterator<Item = Flag> {
    (0..Set::BITS).map(move |member| Flag::Known(set >> member & 1 == 1))
}

/// The runs, of which the members of `set` have come to these positions.
fn moved(runs: &[Run], set: impl Iterator<Item = usize>, positions: &[Value]) -> Vec<Run> {
    let mut runs = runs.to_vec();
    for (member, &position) in set.zip(positions) {
        runs[member].start = position;
    }
    runs
}

impl Nest<'_> {
    /// Builds the next loop.
    pub(super) fn merge(&self, b: &mut Builder<'_>, point: &Point, carried: &[Value]) -> Values {
        let loop_ = self.schedule.loops[point.depth()];
        let runs = self.runs(b, point, loop_);
        let size = self.sizes[loop_];
        // The gaps are the indices that no run has. `a * b` has no work there, but `a + 1` has.
        let between = point.assuming(&runs, std::iter::repeat(Flag::NO));
        let visits_gaps = self.has_work(b, &between);
        let skips_in_gaps = self.skips_in_gaps(b, &between);
        // With nothing to merge and nothing to skip, the loop counts through its indices.
        if runs.is_empty() && skips_in_gaps == Flag::NO {
            let (zero, one) = (self.constants.index(b, 0), self.constants.index(b, 1));
            return scf::for_loop(b, zero, size, one, carried, |b, index, carried| {
                self.descend(b, point.inside(index, &[], []), carried)
            });
        }
        // A lattice meets only the stored coordinates. It copies the inner loops for each case, so its size is capped.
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

    /// The entries of each operand that may be there, and whose next level is compressed and indexed by `loop_`.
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

    /// Whether the first index of a gap does all that the others would, as in a reduction by `max`.
    fn skips_in_gaps(&self, b: &mut Builder<'_>, between: &Point) -> Flag {
        let operands = self.outlook(b, between);
        if matches!(between.stage, Stage::Element) { self.kernel.once_is_enough(b, &operands) } else { Flag::NO }
    }

    /// The sets of runs that have work, or hide a smaller set that has. The larger come first.
    fn lattice(&self, b: &mut Builder<'_>, point: &Point, runs: &[Run]) -> Vec<Set> {
        let all = || 1..1 << runs.len();
        let working: Vec<Set> =
            all().filter(|&set| self.has_work(b, &point.assuming(runs, flags_of(set))) != Flag::NO).collect();
        // A set with no work still needs an empty case. Without it, a smaller case would be taken in its place.
        let mut lattice: Vec<Set> = all().filter(|&set| !below(&working, set).is_empty()).collect();
        lattice.sort_by_key(|set| std::cmp::Reverse(set.count_ones()));
        lattice
    }

    /// A loop for each set, one after another. For `a + b`: while both have entries, the rest of `a`, the rest of `b`.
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
                // The later loops go on from where this one stopped.
                let (positions, rest) = results.split_at(members(set).count());
                (runs, carried) = (moved(&runs, members(set), positions), rest.into());
            }
        }
        carried
    }

    /// Walks what is left of the one run in `set`.
    fn walk_alone(&self, b: &mut Builder<'_>, point: &Point, runs: &[Run], set: Set, carried: &[Value]) -> Values {
        let run = runs[set.trailing_zeros() as usize];
        let one = self.constants.index(b, 1);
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
            // The least of the next coordinates is the index, and the runs that have it choose the case.
            let heads: Values = walked().map(|it| load_index(b, runs[it].coordinates, runs[it].start)).collect();
            let index = least(b, &heads).expect("a set has members");
            let mut is_here = [Flag::NO; LATTICE_LEVELS];
            for (member, head) in walked().zip(heads) {
                is_here[member] = equal(b, head, index);
            }
            let case = |b: &mut Builder<'_>, set| self.descend(b, point.inside(index, &runs, flags_of(set)), carried);
            let carried = first_case(b, cases, &is_here, carried, &case);
            // Only those runs move on. The others wait for the index to reach their coordinate.
            walked().map(|member| self.step(b, runs[member].start, is_here[member])).chain(carried).collect::<Values>()
        })
    }

    /// The position after `position` if its entry was just used, and else the same.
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
        // Only a loop that may visit gaps needs a counter. Any other takes its indices from the runs.
        let counts = gaps.are_visited != Flag::NO;
        let own: Values = runs.iter().map(|run| run.start).chain(counts.then_some(zero)).collect();
        let remain = |b: &mut Builder<'_>, state: &[Value]| -> Vec<Flag> {
            runs.iter().zip(state).map(|(run, &position)| less(b, position, run.end)).collect()
        };
        let work_remains = |b: &mut Builder<'_>, state: &[Value]| {
            // An operand that has entries left may still be absent at the next index, so its cursor stays above.
            let mut ahead = point.clone();
            for (run, remains) in runs.iter().zip(remain(b, state)) {
                ahead.cursors[run.operand].is_there = remains;
            }
            let has_work = self.has_work(b, &ahead);
            let has_index = if counts { less(b, state[runs.len()], gaps.size) } else { Flag::YES };
            (b.and(has_work, has_index).to_value(b, self.constants), Values::from(state))
        };
        let inits: Values = own.iter().chain(carried).copied().collect();
        let results = scf::while_loop(b, inits, work_remains, |b, state| {
            let runs = moved(runs, 0..runs.len(), state);
            let remaining = remain(b, state);
            // A run that has ended must not be read. It counts as being at `size`, which is beyond every index.
            let head = |(run, remains): (&Run, Flag)| {
                remains.guard(b, &[gaps.size], |b| load_index(b, run.coordinates, run.start))[0]
            };
            let heads: Values = runs.iter().zip(remaining).map(head).collect();
            let next_stored = least(b, &heads).unwrap_or(gaps.size);
            // The index is the counter while gaps are visited, and else it jumps to the next stored coordinate.
            let index = if counts { gaps.are_visited.select(b, state[runs.len()], next_stored) } else { next_stored };
            let is_here: Vec<_> = heads.iter().map(|&head| equal(b, head, index)).collect();
            let carried = self.descend(b, point.inside(index, &runs, is_here.iter().copied()), &state[own.len()..]);

            // The runs that were at the index move on, and so does the counter.
            let mut next: Values = runs.iter().zip(is_here).map(|(run, here)| self.step(b, run.start, here)).collect();
            if counts {
                // After the first index of a gap that may be skipped, the counter jumps to the end of the gap.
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
    // The last case has no other to fall back on: if it does not hold, the carried values stay.
    if others.is_empty() {
        return holds.guard(b, carried, |b| build(b, set));
    }
    holds.branch(b, |b| build(b, set), |b| first_case(b, others, is_here, carried, build))
}
