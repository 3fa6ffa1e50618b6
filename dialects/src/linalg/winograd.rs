//! The shapes in a Winograd convolution. Along a dimension where the filter has one tap, nothing is transformed.

use ods_core::prelude::*;

use super::structured::shape_of;
use super::verify::may_have_shape;
use super::{WinogradFilterTransformOp, WinogradFmr, WinogradInputTransformOp, WinogradOutputTransformOp};

impl WinogradFmr {
    /// The side of a tile of results, m.
    pub fn results(self) -> i64 {
        if self == Self::M4R3 { 4 } else { 2 }
    }

    /// The side of the filter, r.
    pub fn taps(self) -> i64 {
        if self == Self::M2R5 { 5 } else { 3 }
    }

    /// The side of a transformed tile, m + r - 1.
    pub fn tile(self) -> i64 {
        self.results() + self.taps() - 1
    }
}

pub(super) fn verify_filter(op: WinogradFilterTransformOp, ir: &Ir) -> Check {
    let (fmr, filter) = (op.fmr(ir), shape_of(ir, op.filter(ir)));
    let (taps, sides) = (fmr.taps(), [filter[1], filter[2]]);
    let fits = [[taps, taps], [taps, 1], [1, taps]].contains(&sides);
    ensure!(fits, "should have a filter of {taps}x{taps}, {taps}x1 or 1x{taps}");
    let [height, width] = sides.map(|side| if side == 1 { 1 } else { fmr.tile() });
    may_have_shape("output", op.output(ir), &[height, width, filter[3], filter[0]], ir)
}

pub(super) fn verify_input(op: WinogradInputTransformOp, ir: &Ir) -> Check {
    let (fmr, input, output) = (op.fmr(ir), shape_of(ir, op.input(ir)), shape_of(ir, op.output(ir)));
    let [(height, rows), (width, columns)] = [0, 1].map(|axis| match (input[axis + 1], output[axis]) {
        (DYNAMIC, _) => (fmr.tile(), DYNAMIC),
        (size, 1) => (1, size),
        (size, _) => (fmr.tile(), ((size - (fmr.taps() - 1)) / fmr.results()).max(0)),
    });
    may_have_shape("output", op.output(ir), &[height, width, rows, columns, input[0], input[3]], ir)
}

pub(super) fn verify_output(op: WinogradOutputTransformOp, ir: &Ir) -> Check {
    let (fmr, value) = (op.fmr(ir), shape_of(ir, op.value(ir)));
    let size = |axis: usize| -> Result<i64, Diagnostic> {
        match (value[axis], value[axis + 2]) {
            (DYNAMIC, _) | (_, DYNAMIC) => Ok(DYNAMIC),
            (1, tiles) => Ok(tiles),
            (side, tiles) if side == fmr.tile() => Ok(tiles.saturating_mul(fmr.results())),
            (side, _) => bail!("should have tiles with a side of {} or 1, but has {side}", fmr.tile()),
        }
    };
    may_have_shape("output", op.output(ir), &[value[4], size(0)?, size(1)?, value[5]], ir)
}
