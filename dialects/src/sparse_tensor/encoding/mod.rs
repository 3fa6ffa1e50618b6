//! The attribute `#sparse_tensor.encoding`.

mod level;
mod slice;
mod syntax;
mod verify;

use std::ops::Range;

use ods_core::prelude::*;
use ods_core::{AffineKind, AffineOperator, TensorEncoding};

pub use level::{LevelFormat, LevelType};
pub use slice::DimSlice;

use super::SparseTensorDialect;

/// How a sparse tensor is stored.
///
/// ```
/// use ods_core::prelude::*;
/// use ods_dialects::sparse_tensor::{Encoding, LevelType};
///
/// let by_columns = Encoding::new([LevelType::DENSE, LevelType::COMPRESSED]).with_order([1, 0]).with_widths(32, 8);
/// assert_eq!(
///     Attr::from(by_columns).to_string(),
///     "#sparse_tensor.encoding<{ map = (d0, d1) -> (d1 : dense, d0 : compressed), posWidth = 32, crdWidth = 8 }>"
/// );
/// ```
#[derive(Attr, Clone, Debug, PartialEq)]
#[attr(dialect = SparseTensorDialect, alias = "sparse", interfaces(TensorEncoding))]
#[attr(parse = syntax::parse, print = syntax::print, verify = verify::encoding)]
#[non_exhaustive]
pub struct Encoding {
    /// The type of each level, from the outermost.
    #[param(name = "lvlTypes")]
    pub lvl_types: Vec<LevelType>,
    /// The coordinate in each level, from those in the dimensions. Only the encoding in a
    /// [storage specifier](super::StorageSpecifierType) has none: [`map`](Self::map) serves both.
    #[param(name = "dimToLvl")]
    pub dim_to_lvl: Option<AffineMap>,
    /// The bits of a position: 8, 16, 32, 64, or 0 for `index`.
    #[param(name = "posWidth")]
    pub pos_width: u32,
    /// The bits of a coordinate, likewise.
    #[param(name = "crdWidth")]
    pub crd_width: u32,
    /// The value of every stored entry, if they all have one.
    #[param(name = "explicitVal")]
    pub explicit_val: Option<Attr>,
    /// The value of every other entry, which must be zero.
    #[param(name = "implicitVal")]
    pub implicit_val: Option<Attr>,
    /// For a slice of another tensor, what it covers of each dimension. Otherwise empty.
    #[param(name = "dimSlices")]
    pub dim_slices: Vec<DimSlice>,
}

impl Encoding {
    /// One level of each of these types, for the dimensions in their order.
    pub fn new(lvl_types: impl IntoIterator<Item = LevelType>) -> Self {
        let lvl_types = Vec::from_iter(lvl_types);
        Self {
            dim_to_lvl: Some(AffineMap::identity(lvl_types.len())),
            lvl_types,
            pos_width: 0,
            crd_width: 0,
            explicit_val: None,
            implicit_val: None,
            dim_slices: Vec::new(),
        }
    }

    /// `rank` compressed levels: a sparse vector, DCSR, and so on.
    pub fn compressed(rank: usize) -> Self {
        Self::new(vec![LevelType::COMPRESSED; rank])
    }

    /// A matrix of compressed rows.
    pub fn csr() -> Self {
        Self::new([LevelType::DENSE, LevelType::COMPRESSED])
    }

    /// A matrix of compressed columns.
    pub fn csc() -> Self {
        Self::csr().with_order([1, 0])
    }

    /// The encoding of a sparse tensor type.
    pub fn of(tensor: Type) -> Option<Self> {
        tensor.encoding()?.cast()
    }

    /// The same levels, which store these dimensions.
    #[must_use]
    pub fn with_order(self, dimensions: impl IntoIterator<Item = usize>) -> Self {
        self.with_map(AffineMap::permutation(dimensions))
    }

    /// The same levels, under this map from dimensions to levels.
    #[must_use]
    pub fn with_map(self, dim_to_lvl: AffineMap) -> Self {
        Self { dim_to_lvl: Some(dim_to_lvl), ..self }
    }

    /// The same levels, with positions and coordinates of this many bits.
    #[must_use]
    pub fn with_widths(self, pos_width: u32, crd_width: u32) -> Self {
        Self { pos_width, crd_width, ..self }
    }

    /// The type of a tensor that is stored so.
    pub fn tensor(&self, shape: impl AsRef<[i64]>, element: Type) -> Type {
        Type::tensor(shape, element).with_encoding(Attr::from(self.clone()))
    }

    /// The number of dimensions.
    pub fn dim_rank(&self) -> usize {
        self.dim_to_lvl.as_ref().map_or(self.lvl_rank(), AffineMap::dim_count)
    }

    /// The number of levels.
    pub fn lvl_rank(&self) -> usize {
        self.lvl_types.len()
    }

    /// The coordinate in each level, from those in the dimensions.
    pub fn map(&self) -> AffineMap {
        self.dim_to_lvl.clone().unwrap_or_else(|| AffineMap::identity(self.lvl_rank()))
    }

    /// The inverse of [`map`](Self::map), if that only permutes dimensions and cuts them into blocks.
    pub fn lvl_to_dim(&self) -> Option<AffineMap> {
        let dimensions = self.placements()?.into_iter().map(|placement| match placement {
            Placement::Whole(level) => Some(AffineExpr::dim(level)),
            Placement::Blocked { outer, size, inner } => Some(AffineExpr::dim(outer) * size + AffineExpr::dim(inner?)),
            Placement::Missing => None,
        });
        Some(AffineMap::new(self.lvl_rank(), 0, dimensions.collect::<Option<Vec<_>>>()?))
    }

    /// The size of each level, for a tensor of this shape. A size may be [`DYNAMIC`].
    pub fn lvl_shape(&self, shape: &[i64]) -> Vec<i64> {
        let last_coordinate = |(dimension, &size): (usize, &i64)| match size {
            DYNAMIC => AffineExpr::dim(dimension),
            _ => AffineExpr::constant(size - 1),
        };
        let last_entry: Vec<_> = (0..).zip(shape).map(last_coordinate).collect();
        let size = |level: &AffineExpr| match level.replace(&last_entry, &[]).kind() {
            AffineKind::Constant(last) => last.checked_add(1),
            AffineKind::Binary(AffineOperator::Mod, _, modulus) => modulus.as_constant(),
            _ => None,
        };
        self.map().results().iter().map(|level| size(level).unwrap_or(DYNAMIC)).collect()
    }

    /// As [`lvl_shape`](Self::lvl_shape), but a level inside a block has the block's size, even if the last block is cut
    /// short. These are the sizes that storage needs.
    pub fn lvl_sizes(&self, shape: &[i64]) -> Vec<i64> {
        let sizes = self.lvl_shape(&vec![DYNAMIC; shape.len()]).into_iter().zip(self.lvl_shape(shape));
        sizes.map(|(of_block, size)| if of_block == DYNAMIC { size } else { of_block }).collect()
    }

    /// The type of a position.
    pub fn pos_type(&self) -> Type {
        integer_or_index(self.pos_width)
    }

    /// The type of a coordinate.
    pub fn crd_type(&self) -> Type {
        integer_or_index(self.crd_width)
    }

    /// Whether it describes a slice of another tensor.
    pub fn is_slice(&self) -> bool {
        !self.dim_slices.is_empty()
    }

    pub(super) fn formats(&self) -> impl Iterator<Item = LevelFormat> {
        self.lvl_types.iter().map(|level| level.format)
    }

    /// Whether a level's coordinates are in the array of the level before.
    pub(crate) fn is_interleaved(&self, level: usize) -> bool {
        self.lvl_types.get(level).is_some_and(|level| level.format == LevelFormat::Singleton && !level.is_soa)
    }

    /// The levels whose coordinates share one array: a compressed one, and the singletons after it.
    pub(super) fn interleaved_levels(&self) -> Option<Range<usize>> {
        let second = self.formats().position(|format| format == LevelFormat::Singleton)?;
        let count = (second..).take_while(|&level| self.is_interleaved(level)).count();
        (count > 0).then_some(second.checked_sub(1)?..second + count)
    }

    /// Where each dimension goes, if each level is `d`, `d floordiv c` or, after that, `d mod c`.
    fn placements(&self) -> Option<Vec<Placement>> {
        let map = Some(self.map()).filter(|map| map.symbol_count() == 0)?;
        let mut placements = vec![Placement::Missing; map.dim_count()];
        for (level, coordinate) in (0..).zip(map.results()) {
            let (dimension, cut) = match coordinate.kind() {
                AffineKind::Binary(op, left, right) => (left, Some((op, right.as_constant()?))),
                _ => (coordinate, None),
            };
            let placement = placements.get_mut(dimension.as_dim()?)?;
            *placement = match (*placement, cut) {
                (Placement::Missing, None) => Placement::Whole(level),
                (Placement::Missing, Some((AffineOperator::FloorDiv, size @ 1..))) => {
                    Placement::Blocked { outer: level, size, inner: None }
                }
                (Placement::Blocked { outer, size, .. }, Some((AffineOperator::Mod, modulus))) if modulus == size => {
                    Placement::Blocked { outer, size, inner: Some(level) }
                }
                _ => return None,
            };
        }
        Some(placements)
    }
}

/// The levels that store a dimension.
#[derive(Clone, Copy)]
enum Placement {
    Missing,
    Whole(usize),
    /// `outer` counts blocks of `size`, and `inner` counts within one.
    Blocked {
        outer: usize,
        size: i64,
        inner: Option<usize>,
    },
}

fn integer_or_index(width: u32) -> Type {
    if width == 0 { Type::INDEX } else { Type::integer(width) }
}
