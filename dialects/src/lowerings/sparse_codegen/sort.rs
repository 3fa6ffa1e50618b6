//! A stable merge sort of an array of indices.

use ods_core::prelude::*;

use super::entries::{Entries, copy_range};
use crate::lowerings::indices::{Term, array, fold_range, for_range, guard, ix, load, store};
use crate::{arith, scf};

/// Builds the test of whether the first of two items must come before the second.
type Precedes<'a> = &'a dyn Fn(&mut Builder<'_>, Value, Value) -> Term;

/// The numbers of the entries, in the order of their coordinates. The list itself may be shared.
pub(super) fn order_of(b: &mut Builder<'_>, entries: Entries) -> Value {
    let (order, keys) = (array(b, entries.count, Type::INDEX), entries.rank);
    for_range(b, 0, entries.count, |b, at| store(b, at, order, at));
    if keys > 0 {
        sort(b, order, entries.count, &|b, first, second| {
            let mut sides = |axis| (ix(entries.coordinate(b, first, axis)), entries.coordinate(b, second, axis));
            let (x, y) = sides(keys - 1);
            (0..keys - 1).rev().fold(x.below(y), |by_later_keys, axis| {
                let (x, y) = sides(axis);
                x.clone().below(y) | (x.equals(y) & by_later_keys)
            })
        });
    }
    order
}

/// Sorts the first `len` items. Most lists are built in order, and take only one pass that finds this.
pub(super) fn sort(b: &mut Builder<'_>, items: Value, len: Value, precedes: Precedes<'_>) {
    let no = arith::constant(b, false);
    let is_unsorted = fold_range(b, 1, len, no, |b, at, found| {
        let (earlier, later) = (load(b, items, ix(at) - 1), load(b, items, at));
        (precedes(b, later, earlier) | found[0]).value(b)
    });
    guard(b, ix(is_unsorted[0]), &[], |b| {
        let (merged, one) = (array(b, len, Type::INDEX), arith::constant_index(b, 1));
        let has_runs = |b: &mut Builder<'_>, run: &[Value]| (ix(run[0]).below(len).value(b), Values::from(run));
        scf::while_loop(b, one, has_runs, |b, run| {
            let doubled = (ix(run[0]) * 2).value(b);
            scf::for_loop(b, 0, len, doubled, [], |b, start, _| {
                let [middle, end] = [run[0], doubled].map(|offset| (ix(start) + offset).min(len).value(b));
                merge(b, items, merged, [start, middle, end], precedes);
            });
            copy_range(b, merged, items, len);
            doubled
        });
        Values::new()
    });
}

/// Merges the sorted runs `start..middle` and `middle..end`.
fn merge(b: &mut Builder<'_>, items: Value, merged: Value, [start, middle, end]: [Value; 3], precedes: Precedes<'_>) {
    let last = (ix(end) - 1).value(b);
    fold_range(b, start, end, [start, middle], |b, at, next| {
        let (left, right) = (next[0], next[1]);
        // A run that is used up still has an item to read, which is then not taken.
        let [x, y] = [left, right].map(|place| load(b, items, ix(place).min(last)));
        let takes_right = ix((ix(left).equals(middle) | (ix(right).below(end) & precedes(b, y, x))).value(b));
        let taken = takes_right.choose(b, y, x);
        store(b, taken, merged, at);
        [takes_right.choose(b, left, ix(left) + 1), takes_right.choose(b, ix(right) + 1, right)]
    });
}
