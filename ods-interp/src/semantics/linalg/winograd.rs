//! The three transforms of a Winograd convolution, computed in `f64` and rounded once.
//!
//! Each multiplies a tile by one matrix along its height and one along its width. Any scaling of the matrices that
//! cancels out would give the same convolution. This one is MLIR's, so that the steps between agree too.

use ods_core::prelude::*;
use ods_dialects::linalg::{
    WinogradFilterTransformOp, WinogradFmr, WinogradInputTransformOp, WinogradOutputTransformOp,
};

use super::{check_shape, floats};
use crate::data::Points;
use crate::semantics::Compiled;
use crate::semantics::tensor::produce;
use crate::{Compiler, Tensor};

/// Rows of integers, all over one denominator.
#[derive(Clone, Copy)]
struct Matrix(&'static [&'static [i8]], u8);

impl Matrix {
    /// A side of 1 is not transformed.
    fn unless_unit(self, side: usize) -> Self {
        if side == 1 { Self(&[&[1]], 1) } else { self }
    }

    fn rows(self) -> usize {
        self.0.len()
    }

    fn columns(self) -> usize {
        self.0[0].len()
    }

    fn row(self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        self.0[row].iter().map(move |&entry| f64::from(entry) / f64::from(self.1)).enumerate()
    }
}

/// G, Bᵀ and Aᵀ.
#[rustfmt::skip]
fn matrices(fmr: WinogradFmr) -> [Matrix; 3] {
    match (fmr.results(), fmr.taps()) {
        (2, 3) => [
            Matrix(&[&[-2, 0, 0], &[1, -1, 1], &[1, 1, 1], &[0, 0, 2]], 2),
            Matrix(&[&[-1, 0, 1, 0], &[0, -1, 1, 0], &[0, 1, 1, 0], &[0, -1, 0, 1]], 1),
            Matrix(&[&[1, 1, 1, 0], &[0, -1, 1, 1]], 1),
        ],
        (4, 3) => [
            Matrix(&[&[12, 0, 0], &[-4, 4, -4], &[-4, -4, -4], &[1, -2, 4], &[1, 2, 4], &[0, 0, 12]], 12),
            Matrix(&[
                &[4, 0, -5, 0, 1, 0], &[0, 4, -4, -1, 1, 0], &[0, -4, -4, 1, 1, 0],
                &[0, 4, -2, -4, 2, 0], &[0, -4, -2, 4, 2, 0], &[0, 4, 0, -5, 0, 1],
            ], 16),
            Matrix(&[&[4, 8, 8, 4, 4, 0], &[0, -8, 8, -8, 8, 0], &[0, 8, 8, 16, 16, 0], &[0, -8, 8, -32, 32, 16]], 1),
        ],
        _ => [
            Matrix(&[
                &[60, 0, 0, 0, 0], &[10, -10, 10, -10, 10], &[-10, -10, -10, -10, -10],
                &[-16, 8, -4, 2, -1], &[1, 2, 4, 8, 16], &[0, 0, 0, 0, 60],
            ], 60),
            Matrix(&[
                &[2, 3, -4, -3, 2, 0], &[0, 2, 1, -5, 2, 0], &[0, -2, -5, -1, 2, 0],
                &[0, 4, -2, -4, 2, 0], &[0, -2, -4, 2, 4, 0], &[0, 2, 3, -4, -3, 2],
            ], 16),
            Matrix(&[&[8, 16, 16, 32, 16, 0], &[0, -16, 16, -16, 32, 8]], 1),
        ],
    }
}

/// One element of a transformed tile.
fn transformed([left, right]: [Matrix; 2], row: usize, column: usize, tile: impl Fn(usize, usize) -> f64) -> f64 {
    left.row(row).map(|(i, x)| x * right.row(column).map(|(j, y)| y * tile(i, j)).sum::<f64>()).sum()
}

/// Reads a tensor of floats by indices that are inside it.
fn reader<const RANK: usize>(tensor: &Tensor) -> Result<impl Fn([usize; RANK]) -> f64, Diagnostic> {
    let (values, claim) = floats(tensor)?;
    Ok(move |point: [usize; RANK]| {
        let _held = &claim;
        values[point.iter().zip(tensor.shape()).fold(0, |at, (i, size)| at * size + i)]
    })
}

/// A tensor in place of `output`, which must have this shape.
fn tabulate<const RANK: usize>(
    output: &Tensor,
    shape: [usize; RANK],
    element: impl Fn([usize; RANK]) -> f64,
) -> Result<Tensor, Diagnostic> {
    check_shape(output.shape(), &shape)?;
    let mut points = Points::new(&shape);
    let next = || points.next().map(|point| element(std::array::from_fn(|dim| point[dim] as usize)));
    Tensor::from_f64s(&shape, output.element_type(), std::iter::from_fn(next))
}

fn sizes<const RANK: usize>(tensor: &Tensor) -> [usize; RANK] {
    std::array::from_fn(|dim| tensor.shape()[dim])
}

pub(super) fn filter(op: WinogradFilterTransformOp, c: &mut Compiler<'_>) -> Compiled {
    let (filter, output, [g, ..]) = (c.slot(op.filter(c)), c.slot(op.output(c)), matrices(op.fmr(c)));
    produce(op.into(), c, move |f| {
        let (filter, output) = (f.tensor(filter)?, f.tensor(output)?);
        let ([filters, height, width, channels], read) = (sizes(filter), reader(filter)?);
        let sides = [height, width].map(|side| g.unless_unit(side));
        tabulate(output, [sides[0].rows(), sides[1].rows(), channels, filters], |[y, x, channel, filter]| {
            transformed(sides, y, x, |i, j| read([filter, i, j, channel]))
        })
    })
}

pub(super) fn input(op: WinogradInputTransformOp, c: &mut Compiler<'_>) -> Compiled {
    let (input, output, [_, b, a]) = (c.slot(op.input(c)), c.slot(op.output(c)), matrices(op.fmr(c)));
    produce(op.into(), c, move |f| {
        let (input, output) = (f.tensor(input)?, f.tensor(output)?);
        let ([images, height, width, channels], read) = (sizes(input), reader(input)?);
        let (sides, steps) =
            (sizes(output).map(|it| b.unless_unit(it)), sizes::<2>(output).map(|it| a.unless_unit(it).rows()));
        let tiles = |axis: usize, size: usize| (size + steps[axis]).saturating_sub(sides[axis].columns()) / steps[axis];
        let shape = [sides[0].rows(), sides[1].rows(), tiles(0, height), tiles(1, width), images, channels];
        tabulate(output, shape, |[y, x, row, column, image, channel]| {
            transformed(sides, y, x, |i, j| read([image, row * steps[0] + i, column * steps[1] + j, channel]))
        })
    })
}

pub(super) fn output(op: WinogradOutputTransformOp, c: &mut Compiler<'_>) -> Compiled {
    let (value, output, [.., a]) = (c.slot(op.value(c)), c.slot(op.output(c)), matrices(op.fmr(c)));
    produce(op.into(), c, move |f| {
        let (value, output) = (f.tensor(value)?, f.tensor(output)?);
        let ([height, width, rows, columns, images, filters], read, old) =
            (sizes(value), reader(value)?, reader(output)?);
        let sides = [height, width].map(|side| a.unless_unit(side));
        check_shape(&[height, width], &sides.map(Matrix::columns))?;
        let [down, across] = sides.map(Matrix::rows);
        let shape = [images, rows.saturating_mul(down), columns.saturating_mul(across), filters];
        tabulate(output, shape, |point @ [image, y, x, filter]| {
            old(point)
                + transformed(sides, y % down, x % across, |i, j| read([i, j, y / down, x / across, image, filter]))
        })
    })
}
