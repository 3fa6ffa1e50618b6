//! `tosa.resize`.

use ods_core::prelude::*;
use ods_dialects::tosa::{ResizeMode, ResizeOp};

use super::numbers::{Element, Number, Numbers, Output, by_kind};
use super::{Compiled, Computed, Table, compute_with_shapes, dims, size};
use crate::{Compiler, Tensor};

pub(super) fn add_to(table: &mut Table) {
    table.add(resize);
}

/// Output `o` lies at `(o * denominator + offset) / numerator` in the input.
struct Axis {
    input: usize,
    output: usize,
    numerator: i64,
    denominator: i64,
    offset: i64,
}

/// The two inputs around an output, which is `distance / unit` of the way from the first to the second.
#[derive(Clone, Copy)]
struct Between {
    inputs: [usize; 2],
    distance: i64,
    unit: i64,
}

impl Axis {
    fn between(&self, o: usize) -> Between {
        let (place, unit) = (o as i128 * i128::from(self.denominator) + i128::from(self.offset), self.numerator);
        let inputs =
            [0, 1].map(|next| (place.div_euclid(unit.into()) + next).clamp(0, self.input as i128 - 1) as usize);
        Between { inputs, distance: place.rem_euclid(unit.into()) as i64, unit }
    }
}

impl Between {
    fn nearest(self) -> usize {
        self.inputs[usize::from(self.distance >= self.unit - self.distance)]
    }

    /// Integers are not divided by the unit, so they come out scaled by it.
    fn integer_weights(self) -> [i64; 2] {
        [self.unit - self.distance, self.distance]
    }

    fn float_weights(self) -> [f64; 2] {
        self.integer_weights().map(|weight| weight as f64 / self.unit as f64)
    }
}

fn resize(op: ResizeOp, c: &mut Compiler<'_>) -> Compiled {
    let (mode, declared) = (op.mode(c), c.type_of(op).shape().unwrap_or(&[DYNAMIC; 4]));
    let shapes = [op.scale(c), op.offset(c), op.border(c)];
    compute_with_shapes([op.input(c)], shapes, op, c, move |[input], [scale, offset, border], element| {
        ensure!([scale.len(), offset.len(), border.len()] == [4, 2, 2], "expected 4 scales, 2 offsets and 2 borders");
        ensure!(scale.iter().all(|&it| it > 0), "the scales {scale:?} are not all positive");
        let sizes: [usize; 4] = dims(input)?;
        let axis = |dim: usize| {
            let (input, numerator, denominator, offset) =
                (sizes[dim + 1], scale[2 * dim], scale[2 * dim + 1], offset[dim]);
            let span = (input as i128 - 1) * i128::from(numerator) - i128::from(offset) + i128::from(border[dim]);
            // As in MLIR, a single row or column is repeated as often as the type says.
            let output = match declared[dim + 1] {
                declared if input == 1 && declared != DYNAMIC => declared.into(),
                _ => span.div_euclid(denominator.into()) + 1,
            };
            size(output).map(|output| Axis { input, output, numerator, denominator, offset })
        };
        let axes = [axis(0)?, axis(1)?];
        match mode {
            ResizeMode::Bilinear if element.ty.is_float() => bilinear(input, &axes, element, Between::float_weights),
            ResizeMode::Bilinear => bilinear(input, &axes, element, Between::integer_weights),
            _ => by_kind!(input, T => sample::<T>(input, &axes, element, |y, x, at| at(y.nearest(), x.nearest()))),
        }
    })
}

fn bilinear<T: Number>(input: &Tensor, axes: &[Axis; 2], element: Element, weights: fn(Between) -> [T; 2]) -> Computed {
    sample(input, axes, element, |y, x, at: &dyn Fn(usize, usize) -> T| {
        let (y_weights, x_weights) = (weights(y), weights(x));
        let corner = |(i, j): (usize, usize)| at(y.inputs[i], x.inputs[j]).times(y_weights[i]).times(x_weights[j]);
        [(0, 1), (1, 0), (1, 1)].map(corner).into_iter().fold(corner((0, 0)), T::plus)
    })
}

/// Makes each output from where it lies, and from the channel of its image, which is read by row and column.
fn sample<T: Number>(
    input: &Tensor,
    [rows, columns]: &[Axis; 2],
    element: Element,
    value: impl Fn(Between, Between, &dyn Fn(usize, usize) -> T) -> T,
) -> Computed {
    let ([batch, height, width, channels], numbers) = (dims(input)?, Numbers::<T>::of(input)?);
    let mut output = Output::new(&[batch, rows.output, columns.output, channels], element)?;
    for image in numbers.chunks(height * width * channels) {
        for y in (0..rows.output).map(|o| rows.between(o)) {
            for x in (0..columns.output).map(|o| columns.between(o)) {
                for channel in 0..channels {
                    output.push(value(y, x, &|row, column| image[(row * width + column) * channels + channel]));
                }
            }
        }
    }
    Ok(output.finish())
}
