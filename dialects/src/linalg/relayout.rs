//! `linalg.pack` and `linalg.unpack`.

use ods_core::prelude::*;

use super::structured::shape_of;
use super::verify::{distinct_dimensions, may_have_shape};
use super::{PackOp, RelayoutOp, UnPackOp};

impl RelayoutOp {
    /// The size of each tile.
    pub fn tiles(self, ir: &Ir) -> MixedList {
        let of_unpack = || ir.cast::<UnPackOp>(self).map(|op| op.inner_tiles(ir));
        ir.cast::<PackOp>(self).map(|op| op.inner_tiles(ir)).or_else(of_unpack).unwrap_or_default()
    }

    /// The operand that is not tiled, and the one that is.
    pub fn plain_and_packed(self, ir: &Ir) -> (Value, Value) {
        let (source, dest) = (self.source(ir), self.dest(ir));
        if ir.is::<PackOp>(self) { (source, dest) } else { (dest, source) }
    }

    /// For each outer dimension of the packed tensor, the dimension of the plain one that it comes from.
    pub fn outer_order(self, ir: &Ir) -> Vec<usize> {
        match &self.outer_dims_perm(ir)[..] {
            [] => (0..shape_of(ir, self.plain_and_packed(ir).0).len()).collect(),
            order => order.iter().map(|&dimension| dimension as usize).collect(),
        }
    }

    /// The shape that `plain` has when it is cut into `tiles`, which are positive. Any size may be [`DYNAMIC`].
    pub fn packed_shape(self, ir: &Ir, plain: &[i64], tiles: &[i64]) -> Vec<i64> {
        let mut outer = plain.to_vec();
        for (dimension, &tile) in self.inner_dims_pos(ir).into_iter().zip(tiles) {
            let size = &mut outer[dimension as usize];
            *size = if *size == DYNAMIC || tile == DYNAMIC { DYNAMIC } else { *size / tile + (*size % tile).signum() };
        }
        self.outer_order(ir).into_iter().map(|dimension| outer[dimension]).chain(tiles.iter().copied()).collect()
    }
}

pub(super) fn verify(op: RelayoutOp, ir: &Ir) -> Check {
    let ((plain, packed), tiles) = (op.plain_and_packed(ir), op.tiles(ir).statics());
    let (rank, tiled, order) = (shape_of(ir, plain).len(), op.inner_dims_pos(ir), op.outer_dims_perm(ir));
    if let Some(tile) = op.tiles(ir).iter().filter_map(|tile| tile.constant(ir)).find(|&tile| tile <= 0) {
        bail!("should have positive tile sizes, but has {tile}");
    }
    distinct_dimensions(RelayoutOp::INNER_DIMS_POS, &tiled, rank)?;
    distinct_dimensions(RelayoutOp::OUTER_DIMS_PERM, &order, rank)?;
    ensure!([0, rank].contains(&order.len()), "should list all {rank} dimensions in `outer_dims_perm`, or none");
    ensure!(tiles.len() == tiled.len(), "has {} tile sizes for {} tiled dimensions", tiles.len(), tiled.len());
    may_have_shape("packed tensor", packed, &op.packed_shape(ir, shape_of(ir, plain), &tiles), ir)?;
    ensure!(shape_of(ir, packed)[rank..] == tiles, "should have its tile sizes as the last of {}", ir.type_of(packed));
    Ok(())
}

pub(super) fn verify_whole_tiles(pack: PackOp, ir: &Ir) -> Check {
    if pack.padding_value(ir).is_some() {
        return Ok(());
    }
    let op = RelayoutOp::from(pack);
    let (plain, packed, order) = (shape_of(ir, op.source(ir)), shape_of(ir, op.dest(ir)), op.outer_order(ir));
    for (dimension, tile) in op.inner_dims_pos(ir).into_iter().map(|it| it as usize).zip(op.tiles(ir)) {
        let count = order.iter().position(|&it| it == dimension).map(|outer| packed[outer]);
        let (size, divisor) = (plain[dimension], tile.constant(ir).or(count).filter(|&divisor| divisor > 0));
        let is_whole = size == DYNAMIC || divisor.is_none_or(|divisor| size % divisor == 0);
        ensure!(is_whole, "needs a `padding_value`, since its tiles do not divide dimension {dimension}");
    }
    Ok(())
}
