//! `linalg.pack` and `linalg.unpack`: one numbering of places, copied in either direction.

use ods_core::prelude::*;
use ods_dialects::linalg::{PackOp, RelayoutOp, UnPackOp};

use super::check_shape;
use crate::data::{Points, Shape};
use crate::semantics::Compiled;
use crate::semantics::tensor::{produce, shape_in};
use crate::{Compiler, Frame, Slot, Tensor};

struct Tiling {
    outer_order: Vec<usize>,
    tiled: Vec<usize>,
    tiles: Vec<Slot>,
}

impl Tiling {
    fn new(op: RelayoutOp, c: &mut Compiler<'_>) -> Result<Self, Diagnostic> {
        let [from, to] = [op.source(c), op.dest(c)].map(|tensor| c.type_of(tensor).element_or_self());
        ensure!(from == to, "it cannot convert {from} to {to}");
        let tiled = op.inner_dims_pos(c).into_iter().map(|dim| dim as usize).collect();
        Ok(Self { outer_order: op.outer_order(c), tiled, tiles: c.mixed(&op.tiles(c)) })
    }

    /// For each element of the plain tensor, its position in the packed one.
    fn places(
        &self,
        f: &Frame<'_>,
        plain: &[usize],
        packed: &[usize],
    ) -> Result<impl Iterator<Item = usize>, Diagnostic> {
        let tiles = shape_in(f, &self.tiles)?;
        ensure!(!tiles.contains(&0), "a tile cannot have the size 0");
        let mut tile_of = vec![1; plain.len()];
        self.tiled.iter().zip(&tiles).for_each(|(&dim, &tile)| tile_of[dim] = tile);
        let counts = self.outer_order.iter().map(|&dim| plain[dim].div_ceil(tile_of[dim]));
        check_shape(packed, &counts.chain(tiles).collect::<Shape>())?;

        let mut points = Points::new(plain);
        Ok(std::iter::from_fn(move || {
            let point = points.next()?;
            let outer = self.outer_order.iter().map(|&dim| point[dim] as usize / tile_of[dim]);
            let inner = self.tiled.iter().map(|&dim| point[dim] as usize % tile_of[dim]);
            Some(outer.chain(inner).zip(packed).fold(0, |position, (index, size)| position * size + index))
        }))
    }
}

pub(super) fn pack(op: PackOp, c: &mut Compiler<'_>) -> Compiled {
    let (tiling, source, dest) = (Tiling::new(op.into(), c)?, c.slot(op.source(c)), c.slot(op.dest(c)));
    let padding = op.padding_value(c).map(|padding| c.slot(padding));
    produce(op.into(), c, move |f| {
        let (source, shape) = (f.tensor(source)?, f.tensor(dest)?.shape());
        let places = tiling.places(f, source.shape(), shape)?;
        let mut packed = match padding {
            Some(padding) => Tensor::filled(shape, source.element_type(), &f.get(padding))?,
            None => Tensor::zeroed(shape, source.element_type())?,
        };
        ensure!(padding.is_some() || packed.len() == source.len(), "the tiles are not whole, and there is no padding");
        packed.cells_mut()?.copy(places, source.cells(), 0..source.len());
        Ok(packed)
    })
}

pub(super) fn unpack(op: UnPackOp, c: &mut Compiler<'_>) -> Compiled {
    let (tiling, source, dest) = (Tiling::new(op.into(), c)?, c.slot(op.source(c)), c.slot(op.dest(c)));
    produce(op.into(), c, move |f| {
        let (source, dest) = (f.tensor(source)?, f.tensor(dest)?);
        let places = tiling.places(f, dest.shape(), source.shape())?;
        Ok(Tensor::of_cells(dest.shape(), source.cells().select(dest.len(), places)?))
    })
}
