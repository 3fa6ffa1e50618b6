//! A tensor as the arrays of its levels, and the loops over its entries.

use ods_core::prelude::*;
use ods_core::rewrite::TypeConverter;

use super::format::{Format, dynamic_sizes, keeps_positions};
use crate::lowerings::indices::{Term, all, fold_range, guard, ix, load, store};
use crate::sparse_tensor::LevelFormat;
use crate::{arith, scf};

/// Builds what is done for an entry, from its coordinates, its value and the carried values. It is called once.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&mut Builder<'_>, &[Value], Value, &[Value]) -> Values;

/// The arrays of a level, as far as its format has them.
#[derive(Clone, Copy, Default)]
pub(super) struct Level {
    pub positions: Option<Value>,
    pub coordinates: Option<Value>,
}

pub(super) struct Stored {
    pub format: Format,
    pub levels: Vec<Level>,
    pub values: Value,
    /// The size of each dimension.
    pub sizes: MixedList,
}

/// Positions and coordinates are unsigned, at any width.
pub(super) fn load_index(b: &mut Builder<'_>, array: Value, at: impl Into<Term>) -> Value {
    let loaded = load(b, array, at);
    if b.type_of(loaded).is_index() { loaded } else { arith::index_castui(b, Type::INDEX, loaded) }
}

pub(super) fn store_index(b: &mut Builder<'_>, index: Value, array: Value, at: impl Into<Term>) {
    let element = b.type_of(array).element_or_self();
    let narrow = if element.is_index() { index } else { arith::index_castui(b, element, index) };
    store(b, narrow, array, at);
}

impl Stored {
    pub fn of(b: &mut Builder<'_>, types: &TypeConverter, tensor: Value) -> Result<Self, Diagnostic> {
        let (format, mut parts) = (Format::of(b.type_of(tensor))?, types.values(b, tensor).into_iter());
        let level = |format: LevelFormat| Level {
            positions: keeps_positions(format).then(|| parts.next()).flatten(),
            coordinates: format.has_coordinates().then(|| parts.next()).flatten(),
        };
        let levels = format.level_formats().map(level).collect();
        let values = parts.next().expect("each tensor has values");
        let sizes = MixedList::join(&parts.collect::<Values>(), format.shape);
        Ok(Self { format, levels, values, sizes })
    }

    pub fn parts(&self, b: &mut Builder<'_>) -> Values {
        let arrays = self.levels.iter().flat_map(|level| [level.positions, level.coordinates]).flatten();
        arrays.chain([self.values]).chain(dynamic_sizes(b, self.format.shape, &self.sizes)).collect()
    }

    /// Visits each entry in the order of the levels, with its coordinates in the levels.
    ///
    /// With `wanted`, it visits only the entries that have those coordinates.
    pub fn fold_levels(&self, b: &mut Builder<'_>, wanted: Option<&[Value]>, inits: &[Value], visit: Visit) -> Values {
        let sizes = self.format.level_sizes(b, &self.sizes);
        Walk { stored: self, sizes, wanted, visit }.descend(b, &[], 0.into(), inits)
    }

    /// Visits each entry in the order of the levels, with its indices in the dimensions.
    pub fn fold(&self, b: &mut Builder<'_>, inits: &[Value], visit: Visit) -> Values {
        self.fold_levels(b, None, inits, &mut |b, coordinates, value, carried| {
            let indices = self.format.in_dimensions(b, coordinates);
            let doubtful = (0..indices.len()).filter(|&dim| self.format.may_overhang(dim));
            let is_inside = all(doubtful.map(|dim| ix(indices[dim]).below(self.sizes[dim])));
            guard(b, is_inside, carried, |b| visit(b, &indices, value, carried))
        })
    }
}

struct Walk<'a, 'v> {
    stored: &'a Stored,
    /// The size of each level.
    sizes: MixedList,
    wanted: Option<&'a [Value]>,
    visit: Visit<'v>,
}

impl Walk<'_, '_> {
    /// Builds the loops under the position `parent`, which has the coordinates `prefix`.
    fn descend(&mut self, b: &mut Builder<'_>, prefix: &[Value], parent: Mixed, carried: &[Value]) -> Values {
        let depth = prefix.len();
        let Some(&level) = self.stored.levels.get(depth) else {
            let value = load(b, self.stored.values, parent);
            return (self.visit)(b, prefix, value, carried);
        };
        let (ty, size) = (self.stored.format.encoding.lvl_types[depth], self.sizes[depth]);
        let wanted = self.wanted.map(|coordinates| coordinates[depth]);
        let mut enter = |b: &mut Builder<'_>, coordinate: Value, position: Term, carried: &[Value]| {
            let position = position.mixed(b);
            self.descend(b, &[prefix, &[coordinate]].concat(), position, carried)
        };

        let Some(coordinates) = level.coordinates else {
            let start = if depth == 0 { 0.into() } else { (ix(parent) * size).mixed(b) };
            return match wanted {
                Some(wanted) => enter(b, wanted, ix(start) + wanted, carried),
                None => fold_range(b, 0, size, carried, |b, at, carried| enter(b, at, ix(start) + at, carried)),
            };
        };
        let mut at_position = |b: &mut Builder<'_>, position: Mixed, carried: &[Value]| {
            let coordinate = load_index(b, coordinates, position);
            let is_wanted = wanted.map(|wanted| ix(coordinate).equals(wanted));
            guard(b, is_wanted, carried, |b| enter(b, coordinate, ix(position), carried))
        };
        let Some(positions) = level.positions else { return at_position(b, parent, carried) };
        let first = ix(parent) * if ty.format == LevelFormat::LooseCompressed { 2 } else { 1 };
        let (mut start, mut end) = (load_index(b, positions, first.clone()), load_index(b, positions, first + 1));
        if let Some(wanted) = wanted.filter(|_| ty.is_ordered) {
            start = first_not_below(b, coordinates, [start, end], ix(wanted));
            end = first_not_below(b, coordinates, [start, end], ix(wanted) + 1);
        }
        fold_range(b, start, end, carried, |b, position, carried| at_position(b, position.into(), carried))
    }
}

/// Bisects a range of sorted coordinates for the first position whose coordinate is at least `bound`.
fn first_not_below(b: &mut Builder<'_>, coordinates: Value, range: [Value; 2], bound: Term) -> Value {
    let is_open = |b: &mut Builder<'_>, range: &[Value]| (ix(range[0]).below(range[1]).value(b), Values::from(range));
    scf::while_loop(b, range, is_open, |b, range| {
        let (low, high) = (range[0], range[1]);
        let middle = ((ix(low) + high) / 2).value(b);
        let is_later = ix(ix(load_index(b, coordinates, middle)).below(bound).value(b));
        [is_later.choose(b, ix(middle) + 1, low), is_later.choose(b, high, middle)]
    })[0]
}
