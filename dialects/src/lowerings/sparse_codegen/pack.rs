//! From a list of entries to the arrays of each level.

use ods_core::prelude::*;

use super::entries::Entries;
use super::format::{Format, keeps_positions};
use super::sort::order_of;
use super::stored::{Level, Stored, store_index};
use crate::lowerings::indices::{Term, array, fold_range, for_range, guard, ix, load, store};
use crate::lowerings::numbers::zero;
use crate::sparse_tensor::LevelFormat;
use crate::{arith, cf};

/// Which of several entries for one place counts.
#[derive(Clone, Copy)]
pub(super) enum Keep {
    First,
    Last,
}

/// Stores entries, which have coordinates in the levels and may be in any order.
pub(super) fn pack(b: &mut Builder<'_>, format: Format, sizes: MixedList, entries: Entries, keep: Keep) -> Stored {
    let mut packer = Packer::new(b, &format, entries);
    let level_sizes = format.level_sizes(b, &sizes);
    let levels = level_sizes.iter().enumerate().map(|(level, &size)| packer.level(b, level, size)).collect();
    let values = packer.values(b, keep);
    Stored { format, levels, values, sizes }
}

/// A new array of zeros.
pub(super) fn zeros(b: &mut Builder<'_>, len: impl Into<Term>, element: Type) -> Value {
    let len = len.into().value(b);
    let (zeros, zero) = (array(b, len, element), zero(b, element));
    for_range(b, 0, len, |b, at| store(b, zero, zeros, at));
    zeros
}

/// Sorted entries, as they are taken through the levels.
struct Packer<'a> {
    format: &'a Format,
    entries: Entries,
    /// The numbers of the entries, in sorted order. The next two arrays are in that order too.
    order: Value,
    /// The first level in which each entry differs from the one before.
    forks: Value,
    /// The position of each entry in the latest level.
    places: Value,
    /// The number of positions in that level.
    count: Mixed,
}

impl<'a> Packer<'a> {
    fn new(b: &mut Builder<'_>, format: &'a Format, entries: Entries) -> Self {
        let order = order_of(b, entries);
        let [forks, places] = [(); 2].map(|()| zeros(b, entries.count, Type::INDEX));
        for_range(b, 1, entries.count, |b, at| {
            let (previous, entry) = (load(b, order, ix(at) - 1), load(b, order, at));
            let fork = (0..entries.rank).rev().fold(ix(entries.rank), |later, level| {
                let [x, y] = [previous, entry].map(|it| entries.coordinate(b, it, level));
                ix(ix(x).equals(y).choose(b, later, level))
            });
            store(b, fork, forks, at);
        });
        Self { format, entries, order, forks, places, count: 1.into() }
    }

    fn coordinate(&self, b: &mut Builder<'_>, at: Value, level: usize) -> Value {
        let entry = load(b, self.order, at);
        self.entries.coordinate(b, entry, level)
    }

    fn level(&mut self, b: &mut Builder<'_>, level: usize, size: Mixed) -> Level {
        if self.format.encoding.lvl_types[level].format.has_coordinates() {
            return self.sparse_level(b, level, size);
        }
        for_range(b, 0, self.entries.count, |b, at| {
            let place = ix(load(b, self.places, at)) * size + self.coordinate(b, at, level);
            store(b, place, self.places, at);
        });
        self.count = (ix(self.count) * size).mixed(b);
        Level::default()
    }

    fn sparse_level(&mut self, b: &mut Builder<'_>, level: usize, size: Mixed) -> Level {
        let (encoding, none) = (&self.format.encoding, arith::constant_index(b, 0));
        let format = encoding.lvl_types[level].format;
        // Entries share a position if they do in the singleton levels that follow, too.
        let singletons = self.format.level_formats().skip(level + 1).take_while(|&it| it == LevelFormat::Singleton);
        let through = level + singletons.count();
        let is_new = |b: &mut Builder<'_>, at: Value| ix(load(b, self.forks, at)).at_most(through);

        let total = fold_range(b, 0, self.entries.count, none, |b, at, total| {
            is_new(b, at).choose(b, ix(total[0]) + 1, total[0])
        })[0];
        let coordinates = array(b, total, encoding.crd_type());
        let starts = keeps_positions(format).then(|| array(b, ix(self.count) + 1, encoding.pos_type()));
        // The parents from `started` to below `end` have no entry before `position`, so they start there.
        let start_parents = |b: &mut Builder<'_>, started: Value, end: Value, position: Value| {
            if let Some(starts) = starts {
                for_range(b, started, end, |b, parent| store_index(b, position, starts, parent));
            }
        };
        let ends = fold_range(b, 0, self.entries.count, [none, none], |b, at, carried| {
            let (position, started, is_new) = (carried[0], carried[1], is_new(b, at));
            let next = guard(b, is_new, carried, |b| {
                let coordinate = self.coordinate(b, at, level);
                if size.as_static().is_none_or(|size| !fits(size - 1, encoding.crd_width)) {
                    assert_fits(b, "coordinate", coordinate, encoding.crd_width);
                }
                store_index(b, coordinate, coordinates, position);
                let after_parent = (ix(load(b, self.places, at)) + 1).value(b);
                start_parents(b, started, after_parent, position);
                [(ix(position) + 1).value(b), after_parent].into()
            });
            store(b, ix(next[0]) - 1, self.places, at);
            next
        });
        let end = (ix(self.count) + 1).value(b);
        start_parents(b, ends[1], end, total);
        if starts.is_some() {
            assert_fits(b, "position", total, encoding.pos_width);
        }
        let positions = starts.map(|it| if format == LevelFormat::LooseCompressed { self.loosen(b, it) } else { it });
        self.count = total.into();
        Level { positions, coordinates: Some(coordinates) }
    }

    /// A start and an end for each parent, from the starts alone.
    fn loosen(&self, b: &mut Builder<'_>, starts: Value) -> Value {
        let len = (ix(self.count) * 2).value(b);
        let pairs = array(b, len, self.format.encoding.pos_type());
        for_range(b, 0, len, |b, at| {
            let position = load(b, starts, (ix(at) + 1) / 2);
            store(b, position, pairs, at);
        });
        pairs
    }

    /// The entry that counts is written last.
    fn values(&self, b: &mut Builder<'_>, keep: Keep) -> Value {
        let values = zeros(b, self.count, self.format.element);
        for_range(b, 0, self.entries.count, |b, step| {
            let at = match keep {
                Keep::First => (ix(self.entries.count) - step - 1).value(b),
                Keep::Last => step,
            };
            let (entry, place) = (load(b, self.order, at), load(b, self.places, at));
            let value = load(b, self.entries.values, entry);
            store(b, value, values, place);
        });
        values
    }
}

/// The widths 0 and 64 hold any index.
fn fits(number: i64, width: u32) -> bool {
    width.is_multiple_of(64) || number < 1 << width
}

fn assert_fits(b: &mut Builder<'_>, what: &str, number: Value, width: u32) {
    if !fits(i64::MAX, width) {
        let fits = ix(number).below(1_i64 << width).value(b);
        cf::assert(b, fits, format!("a {what} does not fit in the encoding's i{width}"));
    }
}
