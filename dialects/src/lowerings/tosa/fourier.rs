//! Fourier transforms, as the sums that define them.

use std::f64::consts::TAU;

use ods_core::prelude::*;

use super::cast::{convert, convert_tensor, from_index};
use super::lowering::Lowered;
use super::number::Number;
use super::{loops, sizes};
use crate::arith::ToValue;
use crate::{arith, math, tosa};

/// Sums `(re + i im) * (cos - i sin)`. The inverse turns the other way.
pub(super) fn fft2d(op: tosa::FFT2dOp, b: &mut Builder<'_>) -> Lowered<[Value; 2]> {
    let (inputs, turn) = ([op.input_real(b), op.input_imag(b)], if op.inverse(b) { -TAU } else { TAU });
    let sizes @ [_, _, width] = sizes::of(b, op.input_real(b));
    transform(b, inputs, sizes, width, turn, |b, [re, im], [cos, sin]| {
        let real = build!(b, arith::addf(arith::mulf(re, cos), arith::mulf(im, sin)));
        let imag = build!(b, arith::subf(arith::mulf(im, cos), arith::mulf(re, sin)));
        [real, imag]
    })
}

/// Sums `x * (cos - i sin)`, for the columns up to the middle.
pub(super) fn rfft2d(op: tosa::RFFT2dOp, b: &mut Builder<'_>) -> Lowered<[Value; 2]> {
    let sizes @ [_, _, width] = sizes::of(b, op.input_real(b));
    let columns = sizes::places(b, width, 2);
    transform(b, [op.input_real(b)], sizes, columns, TAU, |b, [x], [cos, sin]| {
        build!(b, [arith::mulf(x, cos), arith::negf(arith::mulf(x, sin))])
    })
}

/// Sums the real and the imaginary part that `term` makes of the inputs and of the wave's cosine and sine.
fn transform<const N: usize>(
    b: &mut Builder<'_>,
    inputs: [Value; N],
    [batch, height, width]: [Mixed; 3],
    columns: Mixed,
    full_turn: f64,
    term: impl FnOnce(&mut Builder<'_>, [Value; N], [Value; 2]) -> [Value; 2],
) -> Lowered<[Value; 2]> {
    let number = Number::of(b, inputs[0])?.float()?;
    let work = number.at_least_f32();
    let (zero, full_turn) = (work.constant(b, 0), arith::constant_float(b, work.ty, full_turn));
    let zeros = [zero; 2].map(|zero| loops::filled(b, [batch, height, columns], zero));
    let inputs = inputs.map(|input| (input, AffineMap::projection(5, [0, 3, 4])));
    let [real, imag] =
        loops::accumulate(b, inputs, zeros, &AffineMap::projection(5, 0..3), |b, parts, [real, imag]| {
            let [down, across] = [(1, height), (2, width)].map(|(dim, size)| turns(b, dim, size, work));
            let angle = build!(b, arith::mulf(full_turn, arith::addf(down, across)));
            let wave = [math::cos(b, angle), math::sin(b, angle)];
            let parts = parts.map(|part| convert(b, part, number, work));
            let [real_term, imag_term] = term(b, parts, wave);
            [arith::addf(b, real, real_term), arith::addf(b, imag, imag_term)]
        });
    Ok([convert_tensor(b, real, work, number.ty)?, convert_tensor(b, imag, work, number.ty)?])
}

/// `frequency * place / size` along one dimension. Whole turns are dropped while that is still exact.
fn turns(b: &mut Builder<'_>, dim: usize, size: Mixed, float: Number) -> Value {
    let (frequency, place, size) = (loops::index(b, dim), loops::index(b, dim + 2), size.to_value(b));
    let rest = build!(b, arith::remui(arith::muli(frequency, place), size));
    build!(b, arith::divf(from_index(rest, float), from_index(size, float)))
}
