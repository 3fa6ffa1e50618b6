//! Scaling images.

use ods_core::prelude::*;

use super::cast::{convert, from_index};
use super::lowering::Lowered;
use super::number::{Number, element_type};
use super::{loops, shapes, sizes};
use crate::arith::ToValue;
use crate::arith::{self, CmpIPredicate};
use crate::tosa::{self, ResizeMode};

/// How the output's rows, or its columns, lie among the input's.
#[derive(Clone, Copy)]
struct Axis {
    dim: usize,
    /// The input's last index.
    last: Mixed,
    /// The length of an input pixel.
    unit: Mixed,
    /// The length of an output pixel.
    step: Mixed,
    offset: Mixed,
}

/// The two input pixels around an output pixel.
struct Sample {
    pixels: [Value; 2],
    /// How far it is past the first, out of `unit`.
    distance: Value,
    unit: Value,
}

pub(super) fn resize(op: tosa::ResizeOp, b: &mut Builder<'_>) -> Lowered {
    let (input, output) = (op.input(b), op.output(b));
    let [scale, offset, border] = [op.scale(b), op.offset(b), op.border(b)].map(|shape| shapes::entries(b, shape));
    let (scale, offset, border) = (scale?, offset?, border?);
    ensure!(scale.iter().all(|term| term.as_static().is_none_or(|term| term > 0)), "its scale is not positive");

    let mut sizes: [Mixed; 4] = sizes::of(b, input);
    let axes = [0, 1].map(|i| {
        let last = sizes::sub(b, sizes[i + 1], 1);
        Axis { dim: i + 1, last, unit: scale[2 * i], step: scale[2 * i + 1], offset: offset[i] }
    });
    for (axis, border) in axes.into_iter().zip(border) {
        sizes[axis.dim] = sizes::declared_or(b, output, axis.dim, |b| Ok(axis.output_size(b, border)))?;
    }

    if op.mode(b) == ResizeMode::NearestNeighbor {
        return Ok(loops::build(b, sizes, element_type(b, input), [], |b, []| {
            let (n, c) = (loops::index(b, 0), loops::index(b, 3));
            let [y, x] = axes.map(|axis| axis.sample(b).nearest(b));
            loops::element(b, input, [n, y, x, c])
        }));
    }
    let (from, to) = (Number::of(b, input)?, Number::of(b, output)?);
    ensure!(from.is_float() == to.is_float(), "it does not convert between integers and floats");
    let work = to.at_least_f32();
    Ok(loops::build(b, sizes, element_type(b, output), [], |b, []| {
        let (n, c) = (loops::index(b, 0), loops::index(b, 3));
        let [rows, columns] = axes.map(|axis| axis.sample(b));
        let (down, across) = (rows.weights(b, work), columns.weights(b, work));
        let blended_rows = rows.pixels.map(|y| {
            let values = columns.pixels.map(|x| {
                let value = loops::element(b, input, [n, y, x, c]);
                convert(b, value, from, work)
            });
            blend(b, work, values, across)
        });
        let blended = blend(b, work, blended_rows, down);
        convert(b, blended, work, to)
    }))
}

fn blend(b: &mut Builder<'_>, number: Number, values: [Value; 2], weights: [Value; 2]) -> Value {
    let [first, second] = [0, 1].map(|i| number.mul(b, values[i], weights[i]));
    number.add(b, first, second)
}

impl Axis {
    /// `(last * unit - offset + border) / step + 1`
    fn output_size(self, b: &mut Builder<'_>, border: Mixed) -> Mixed {
        let travel = build!(b, sizes::add(sizes::mul(self.last, self.unit), sizes::sub(border, self.offset)));
        sizes::places(b, travel, self.step)
    }

    /// The output pixel is at `index * step + offset`. Beyond the edge, the input repeats its outermost pixel.
    fn sample(self, b: &mut Builder<'_>) -> Sample {
        let (index, unit) = (loops::index(b, self.dim), self.unit.to_value(b));
        let place = build!(b, sizes::add(sizes::mul(index, self.step), self.offset)).to_value(b);
        let before = arith::floordivsi(b, place, unit);
        let distance = build!(b, arith::subi(place, arith::muli(before, unit)));
        let pixels = [before.into(), sizes::add(b, before, 1)]
            .map(|pixel: Mixed| build!(b, sizes::min(sizes::max(pixel, 0), self.last)).to_value(b));
        Sample { pixels, distance, unit }
    }
}

impl Sample {
    /// Halfway between the two, it is the second.
    fn nearest(&self, b: &mut Builder<'_>) -> Value {
        let twice = arith::addi(b, self.distance, self.distance);
        let is_past_half = arith::cmpi(b, CmpIPredicate::Sge, twice, self.unit);
        arith::select(b, is_past_half, self.pixels[1], self.pixels[0])
    }

    /// The weights of floats add up to 1, and those of integers to `unit`.
    fn weights(&self, b: &mut Builder<'_>, number: Number) -> [Value; 2] {
        let (mut second, mut both) = (from_index(b, self.distance, number), from_index(b, self.unit, number));
        if number.is_float() {
            (second, both) = (arith::divf(b, second, both), number.constant(b, 1));
        }
        [number.sub(b, both, second), second]
    }
}
