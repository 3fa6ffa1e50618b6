//! Walking down the levels of an operand.

use ods_core::prelude::*;
use ods_core::{AffineKind, AffineOperator};

use super::{Constants, Flag, Nest, Point};
use crate::arith::{self, CmpIPredicate};
use crate::sparse_tensor::kernel::{Level, Logic, Maybe, OUTPUT, Operand};
use crate::sparse_tensor::{self, Encoding};
use crate::{memref, scf, tensor};

/// The arrays of a sparse operand. A dense one has none.
#[derive(Default)]
pub(super) struct Storage {
    pub levels: Vec<(Level, Arrays)>,
    values: Option<Value>,
}

/// What it takes to find the entries of one level.
#[derive(Clone, Copy)]
pub(super) enum Arrays {
    Dense { size: Value },
    Compressed { positions: Value, coordinates: Value },
}

impl Storage {
    /// Converts the operand to `encoding`, unless it has that.
    pub fn open(b: &mut Builder<'_>, constants: &Constants, operand: &Operand, encoding: Option<&Encoding>) -> Self {
        let Some(encoding) = encoding else { return Self::default() };
        let tensor =
            converted(b, operand.tensor, b.type_of(operand.tensor).with_encoding(Attr::from(encoding.clone())));
        let open = |(place, level): (usize, Level)| {
            let arrays = if level.is_compressed {
                let positions = sparse_tensor::positions(b, tensor, place);
                Arrays::Compressed { positions, coordinates: sparse_tensor::coordinates(b, tensor, place) }
            } else {
                let size = tensor::size(b, tensor, level.dimension);
                Arrays::Dense { size: constants.size(b, size) }
            };
            (level, arrays)
        };
        let levels = operand.levels(encoding).into_iter().flatten().enumerate().map(open).collect();
        Self { levels, values: Some(sparse_tensor::values(b, tensor)) }
    }

    /// The value at a position in the last level.
    pub fn value_at(&self, b: &mut Builder<'_>, position: Value) -> Value {
        memref::load(b, self.values.expect("what has levels has values"), [position])
    }
}

/// The tensor with the type `ty`, which may differ from its own in the encoding.
pub(super) fn converted(b: &mut Builder<'_>, tensor: Value, ty: Type) -> Value {
    if b.type_of(tensor) == ty { tensor } else { sparse_tensor::convert(b, ty, tensor) }
}

/// Positions and coordinates are unsigned, at any width.
pub(super) fn load_index(b: &mut Builder<'_>, array: Value, at: Value) -> Value {
    let loaded = memref::load(b, array, [at]);
    if b.type_of(loaded).is_index() { loaded } else { arith::index_castui(b, Type::INDEX, loaded) }
}

/// The position of an index in a dense level.
pub(super) fn dense_position(b: &mut Builder<'_>, parent: Option<Value>, size: Value, index: Value) -> Value {
    let Some(parent) = parent else { return index };
    let start = arith::muli(b, parent, size);
    arith::addi(b, start, index)
}

/// How far the loops have gone into an operand.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    /// The first level that has no position yet.
    pub level: usize,
    /// The position in the level before that.
    pub position: Option<Value>,
    /// Whether the operand has anything there.
    pub is_there: Flag,
    /// The element, once all of its indices are known.
    pub element: Option<Value>,
}

impl Cursor {
    /// A cursor above the first level.
    pub fn start(is_there: bool) -> Self {
        Self { level: 0, position: None, is_there: Flag::Known(is_there), element: None }
    }

    /// Goes down a level.
    pub fn enter(&mut self, position: Value, is_there: Flag) {
        *self = Self { level: self.level + 1, position: Some(position), is_there, element: None };
    }

    /// Whether all elements under it are stored, if any is.
    pub fn is_settled(&self, storage: &Storage) -> bool {
        storage.levels[self.level..].iter().all(|(level, _)| !level.is_compressed)
    }

    /// Whether the elements under it may be present, and may be absent. Any compressed level may leave one out.
    pub fn outlook(&self, b: &mut Builder<'_>, storage: &Storage) -> Maybe<Flag> {
        Maybe {
            present: self.is_there,
            absent: if self.is_settled(storage) { b.not(self.is_there) } else { Flag::YES },
        }
    }

    /// As much of the outlook as is known before the program runs.
    pub fn known_outlook(&self, storage: &Storage) -> Maybe<bool> {
        Maybe { present: self.is_there != Flag::NO, absent: self.is_there != Flag::YES || !self.is_settled(storage) }
    }
}

impl Nest<'_> {
    /// The positions of the entries under a cursor, in a compressed level.
    pub(super) fn range(&self, b: &mut Builder<'_>, cursor: &Cursor, positions: Value) -> [Value; 2] {
        let zero = self.constants.index(b, 0);
        // A cursor that is not there has no position to read at, so its range is empty.
        let range = cursor.is_there.guard(b, &[zero, zero], |b| {
            // The entries under `parent` are `positions[parent]..positions[parent + 1]`. The first level has parent 0.
            let after = match cursor.position {
                Some(parent) => self.constants.next(b, parent),
                None => self.constants.index(b, 1),
            };
            [cursor.position.unwrap_or(zero), after].map(|at| load_index(b, positions, at))
        });
        [range[0], range[1]]
    }

    /// Takes each cursor through the levels whose subscripts are now known, and loads the elements that are reached.
    pub(super) fn advance_cursors(&self, b: &mut Builder<'_>, point: &mut Point) {
        for place in 0..point.cursors.len() {
            let mut cursor = point.cursors[place];
            // Nothing is left to find of an operand that is absent, or whose element an outer loop has loaded.
            if cursor.is_there == Flag::NO || cursor.element.is_some() {
                continue;
            }
            let operand = &self.kernel.operands[place];
            if operand.is_sparse() {
                self.advance(b, point, &self.storage[place], &mut cursor, b.type_of(operand.element));
            } else if place != OUTPUT {
                // A dense input is read in the outermost loop that knows all its indices.
                let indices: Option<Values> =
                    operand.subscripts.iter().map(|it| self.subscript(b, point, it)).collect();
                cursor.element = indices.map(|indices| tensor::extract(b, operand.tensor, indices));
            }
            point.cursors[place] = cursor;
        }
    }

    /// Goes down a sparse operand as far as its subscripts are known, and at the bottom loads the element.
    fn advance(&self, b: &mut Builder<'_>, point: &Point, storage: &Storage, cursor: &mut Cursor, element: Type) {
        for (level, arrays) in &storage.levels[cursor.level..] {
            let Some(index) = self.subscript(b, point, &level.subscript) else { return };
            let (position, is_there) = match *arrays {
                Arrays::Dense { size } => (dense_position(b, cursor.position, size, index), cursor.is_there),
                // No loop walked this level, as its subscript is an expression or was chosen before. So it is searched.
                Arrays::Compressed { positions, coordinates } => {
                    let range = self.range(b, cursor, positions);
                    self.search(b, coordinates, range, index)
                }
            };
            cursor.enter(position, is_there);
        }
        // All levels have a position. An entry that is not there reads as zero.
        let zero = self.constants.zero(b, element);
        cursor.element = cursor.position.map(|at| cursor.is_there.guard(b, &[zero], |b| storage.value_at(b, at))[0]);
    }

    /// Bisects a range of positions for a coordinate. Gives where it is, and whether it is.
    fn search(
        &self,
        b: &mut Builder<'_>,
        coordinates: Value,
        [start, end]: [Value; 2],
        wanted: Value,
    ) -> (Value, Flag) {
        let is_open = |b: &mut Builder<'_>, range: &[Value]| {
            (arith::cmpi(b, CmpIPredicate::Ult, range[0], range[1]), Values::from(range))
        };
        // Narrows the range to the first position whose coordinate is not less than `wanted`.
        let found = scf::while_loop(b, [start, end], is_open, |b, range| {
            let (low, high) = (range[0], range[1]);
            let one = self.constants.index(b, 1);
            let sum = arith::addi(b, low, high);
            let middle = arith::shrui(b, sum, one);
            let coordinate = load_index(b, coordinates, middle);
            let is_later = arith::cmpi(b, CmpIPredicate::Ult, coordinate, wanted);
            let after = self.constants.next(b, middle);
            [arith::select(b, is_later, after, low), arith::select(b, is_later, high, middle)]
        })[0];
        // That may be the end of the range, where no coordinate may be read.
        let is_inside = arith::cmpi(b, CmpIPredicate::Ult, found, end);
        let no = Flag::NO.to_value(b, self.constants);
        let is_there = Flag::Tested(is_inside).guard(b, &[no], |b| {
            let coordinate = load_index(b, coordinates, found);
            arith::cmpi(b, CmpIPredicate::Eq, coordinate, wanted)
        });
        (found, Flag::Tested(is_there[0]))
    }

    /// The value of a subscript, if `point` has entered its loops.
    pub(super) fn subscript(&self, b: &mut Builder<'_>, point: &Point, subscript: &AffineExpr) -> Option<Value> {
        let AffineKind::Binary(op, left, right) = subscript.kind() else {
            return match subscript.as_constant() {
                Some(constant) => Some(self.constants.index(b, constant)),
                None => self.index_of(point, subscript.as_dim()?),
            };
        };
        let (x, y) = (self.subscript(b, point, left)?, self.subscript(b, point, right)?);
        Some(match op {
            AffineOperator::Add => arith::addi(b, x, y),
            AffineOperator::Mul => arith::muli(b, x, y),
            AffineOperator::FloorDiv => arith::floordivsi(b, x, y),
            AffineOperator::CeilDiv => arith::ceildivsi(b, x, y),
            // An affine `mod` is never negative, which `arith.remsi` may be.
            AffineOperator::Mod => {
                let quotient = arith::floordivsi(b, x, y);
                let multiple = arith::muli(b, quotient, y);
                arith::subi(b, x, multiple)
            }
        })
    }
}
