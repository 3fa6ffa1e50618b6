//! What follows from the type of a sparse tensor: its parts, and the way between dimensions and levels.

use ods_core::prelude::*;
use ods_core::{AffineKind, AffineOperator};

use crate::lowerings::indices::{Term, ix};
use crate::lowerings::numbers::check_numeric;
use crate::sparse_tensor::{Encoding, LevelFormat};

/// Each level takes a level of recursion.
const MAX_LEVELS: usize = 64;

/// The type that marks a tensor as open.
pub(super) fn open_type(tensor: Type) -> Type {
    Type::tuple([tensor])
}

/// The type of a tensor that may be open.
pub(super) fn tensor_type(ty: Type) -> Type {
    if let Some(&[tensor]) = ty.as_tuple() { tensor } else { ty }
}

pub(super) fn array_type(element: Type) -> Type {
    Type::memref([DYNAMIC], element)
}

/// Unlike in MLIR, a `structured` level has positions too, as its blocks need not be full.
pub(super) fn keeps_positions(format: LevelFormat) -> bool {
    format.has_coordinates() && format != LevelFormat::Singleton
}

#[derive(Clone)]
pub(super) struct Format {
    pub encoding: Encoding,
    pub shape: &'static [i64],
    pub element: Type,
    to_dimensions: AffineMap,
}

impl Format {
    pub fn of(ty: Type) -> Result<Self, Diagnostic> {
        let encoding = Encoding::of(ty).ok_or_else(|| format!("{ty} is not sparse"))?;
        let to_dimensions = encoding.lvl_to_dim().ok_or("the map of its encoding cannot be inverted")?;
        Ok(Self { encoding, shape: ty.shape().unwrap_or_default(), element: ty.element_or_self(), to_dimensions })
    }

    pub fn check(ty: Type) -> Check {
        let Self { encoding, element, .. } = Self::of(ty)?;
        ensure!(!encoding.is_slice(), "a slice of a sparse tensor cannot be stored");
        ensure!(encoding.lvl_rank() <= MAX_LEVELS, "its tensor has more than {MAX_LEVELS} levels");
        check_numeric(element)
    }

    pub fn level_formats(&self) -> impl Iterator<Item = LevelFormat> {
        self.encoding.lvl_types.iter().map(|level| level.format)
    }

    fn size_parts(&self) -> impl Iterator<Item = Type> {
        self.shape.iter().filter(|&&size| size == DYNAMIC).map(|_| Type::INDEX)
    }

    /// The positions and the coordinates of each level that has them, the values, and the dynamic sizes.
    pub fn stored_parts(&self) -> Types {
        let mut parts = Types::new();
        for format in self.level_formats() {
            parts.extend(keeps_positions(format).then(|| array_type(self.encoding.pos_type())));
            parts.extend(format.has_coordinates().then(|| array_type(self.encoding.crd_type())));
        }
        parts.push(array_type(self.element));
        parts.extend(self.size_parts());
        parts
    }

    /// The coordinates, the values and the number of the entries, and the dynamic sizes.
    pub fn open_parts(&self) -> Types {
        [array_type(Type::INDEX), array_type(self.element), Type::INDEX].into_iter().chain(self.size_parts()).collect()
    }

    /// The size of each level, from those of the dimensions.
    pub fn level_sizes(&self, b: &mut Builder<'_>, sizes: &[Mixed]) -> MixedList {
        let size = |level: &AffineExpr| match level.kind() {
            AffineKind::Binary(AffineOperator::Mod, _, block) => evaluate(block, sizes),
            AffineKind::Binary(_, dimension, block) => {
                (evaluate(dimension, sizes) + (evaluate(block, sizes) - 1)) / evaluate(block, sizes)
            }
            _ => evaluate(level, sizes),
        };
        self.encoding.map().results().iter().map(|level| size(level).mixed(b)).collect()
    }

    /// The reverse of [`Self::level_sizes`], for blocks that are whole.
    pub fn dimension_sizes(&self, b: &mut Builder<'_>, level_sizes: &[Mixed]) -> MixedList {
        let last: MixedList = level_sizes.iter().map(|&size| (ix(size) - 1).mixed(b)).collect();
        self.to_dimensions.results().iter().map(|dimension| (evaluate(dimension, &last) + 1).mixed(b)).collect()
    }

    pub fn in_levels(&self, b: &mut Builder<'_>, indices: &[Value]) -> Values {
        apply(b, &self.encoding.map(), indices)
    }

    pub fn in_dimensions(&self, b: &mut Builder<'_>, coordinates: &[Value]) -> Values {
        apply(b, &self.to_dimensions, coordinates)
    }

    /// Whether the last block of a dimension may reach beyond it.
    pub fn may_overhang(&self, dimension: usize) -> bool {
        self.encoding.map().results().iter().any(|level| match level.kind() {
            AffineKind::Binary(_, cut, block) if cut.as_dim() == Some(dimension) => {
                self.shape[dimension] == DYNAMIC || self.shape[dimension] % block.as_constant().unwrap_or(1) != 0
            }
            _ => false,
        })
    }
}

fn apply(b: &mut Builder<'_>, map: &AffineMap, inputs: &[Value]) -> Values {
    let inputs = MixedList::from(inputs);
    map.results().iter().map(|result| evaluate(result, &inputs).value(b)).collect()
}

/// An invertible map only cuts coordinates into blocks, and joins them. None is negative, so no sign needs care.
fn evaluate(expression: &AffineExpr, inputs: &[Mixed]) -> Term {
    let AffineKind::Binary(operator, left, right) = expression.kind() else {
        return expression.as_dim().map_or_else(|| ix(expression.as_constant().unwrap_or(0)), |dim| ix(inputs[dim]));
    };
    let (x, y) = (evaluate(left, inputs), evaluate(right, inputs));
    match operator {
        AffineOperator::Add => x + y,
        AffineOperator::Mul => x * y,
        AffineOperator::Mod => x % y,
        AffineOperator::FloorDiv | AffineOperator::CeilDiv => x / y,
    }
}

/// The values that stand for the `?`s of a shape.
pub(super) fn dynamic_sizes(b: &mut Builder<'_>, shape: &[i64], sizes: &[Mixed]) -> Values {
    shape.iter().zip(sizes).filter(|&(&known, _)| known == DYNAMIC).map(|(_, &size)| ix(size).value(b)).collect()
}
