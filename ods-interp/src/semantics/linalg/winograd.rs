//! The three transforms of a Winograd convolution, computed in `f64` and rounded once.

use ods_core::prelude::*;
use ods_dialects::linalg::winograd_matrices::{Matrix, matrices};
use ods_dialects::linalg::{WinogradFilterTransformOp, WinogradInputTransformOp, WinogradOutputTransformOp};

use super::{check_shape, floats};
use crate::data::Points;
use crate::semantics::Compiled;
use crate::semantics::tensor::produce;
use crate::{Compiler, Tensor};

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
