//! The greatest element, or the mean, of each window.

use ods_core::prelude::*;

use super::cast::{convert, convert_tensor, from_index, saturate};
use super::constants::nonzero_scalar_as;
use super::lowering::Lowered;
use super::number::{Kind, Number, element_type, retyped};
use super::window::{Window, padded, slide};
use super::{loops, sizes};
use crate::arith::ToValue;
use crate::tosa::{self, RoundingMode};
use crate::{arith, math, tensor};

/// The operands of a pool in `linalg`.
struct Pool {
    window: Window,
    /// The padded images, and a tensor of which only the shape counts: that of the window.
    inputs: [Value; 2],
    output: Value,
}

impl Pool {
    /// The output is filled with `start`.
    fn new(b: &mut Builder<'_>, images: Value, kernel: Vec<i64>, stride: Vec<i64>, start: Value) -> Self {
        let shape = tensor::empty(b, &kernel[..], b.type_of(start));
        let window = Window { kernel: kernel.into(), stride, dilation: vec![1, 1] };
        let channels = tensor::size(b, images, 3);
        let sizes = window.output_sizes(b, images, &[channels]);
        Self { window, inputs: [images, shape], output: loops::filled(b, sizes, start) }
    }

    /// For what no named op computes.
    fn fold(&self, b: &mut Builder<'_>, combine: impl FnOnce(&mut Builder<'_>, Value, Value) -> Value) -> Value {
        let ([n, y, x, c, ky, kx], stride) = ([0, 1, 2, 3, 4, 5].map(AffineExpr::dim), &self.window.stride);
        let pixel = AffineMap::new(6, 0, [n, y * stride[0] + ky, x * stride[1] + kx, c]);
        let inputs = [(self.inputs[0], pixel), (self.inputs[1], AffineMap::projection(6, [4, 5]))];
        let place = AffineMap::projection(6, 0..4);
        loops::accumulate(b, inputs, [self.output], &place, |b, [x, _], [so_far]| [combine(b, so_far, x)])[0]
    }
}

pub(super) fn max_pool2d(op: tosa::MaxPool2dOp, b: &mut Builder<'_>) -> Lowered {
    let (element, mode) = (element_type(b, op.input(b)), op.nan_mode(b));
    let number = Number::new(element)?;
    let identity = number.max_identity(b, mode);
    let images = padded(b, op.input(b), &op.pad(b), |b| retyped(b, identity, element));
    let pool = Pool::new(b, images, op.kernel(b), op.stride(b), identity);
    if number.kind == Kind::Unsigned || number.ignores_nan(mode) {
        let greatest = pool.fold(b, |b, x, y| number.max(b, mode, x, y));
        return convert_tensor(b, greatest, number, element);
    }
    Ok(slide!(b, PoolingNhwcMaxOp, pool.inputs, pool.output, pool.window))
}

/// Sums each window over a padding of zeros, and divides by how many of its pixels are in the image.
pub(super) fn avg_pool2d(op: tosa::AvgPool2dOp, b: &mut Builder<'_>) -> Lowered {
    let (input, output) = (Number::of(b, op.input(b))?.with_sign()?, Number::of(b, op.output(b))?);
    let total = Number::new(op.acc_type(b))?;
    ensure!(input.kind == total.kind && output.kind == total.kind, "it does not convert between kinds of numbers");
    ensure!(total.is_float() || input.width().max(output.width()) <= 32, "its sums are narrower than its elements");
    let images = padded(b, op.input(b), &op.pad(b), |b| input.constant(b, 0));
    let zero = total.constant(b, 0);
    let pool = Pool::new(b, images, op.kernel(b), op.stride(b), zero);
    let sums = slide!(b, PoolingNhwcSumOp, pool.inputs, pool.output, pool.window);

    let image = [1, 2].map(|dim| tensor::size(b, op.input(b), dim));
    if total.is_float() {
        return Ok(loops::map(b, sums, output.ty, |b, sum| {
            let count = pixel_count(op, b, image, total);
            let mean = arith::divf(b, sum, count);
            convert(b, mean, total, output)
        }));
    }
    let input_zp = nonzero_scalar_as(b, op.input_zp(b), input, total);
    let output_zp = nonzero_scalar_as(b, op.output_zp(b), output, total);
    Ok(loops::map(b, sums, output.ty, |b, sum| {
        let count = pixel_count(op, b, image, total);
        let excess = input_zp.map(|point| arith::muli(b, count, point));
        let centered = excess.map_or(sum, |excess| arith::subi(b, sum, excess));
        let mean = divide(b, centered, count);
        let moved = output_zp.map_or(mean, |point| arith::addi(b, mean, point));
        saturate(b, moved, total, output)
    }))
}

/// In a body over the output, how many pixels of this window are no padding.
fn pixel_count(op: tosa::AvgPool2dOp, b: &mut Builder<'_>, image: [Mixed; 2], number: Number) -> Value {
    let (kernel, stride, pad) = (op.kernel(b), op.stride(b), op.pad(b));
    let [rows, columns] = [0, 1].map(|axis| {
        if pad[2 * axis..][..2] == [0, 0] {
            return kernel[axis].into();
        }
        let index = loops::index(b, axis + 1);
        let start = build!(b, sizes::sub(sizes::mul(index, stride[axis]), pad[2 * axis]));
        let end = sizes::add(b, start, kernel[axis]);
        let (start, end) = (sizes::max(b, start, 0), sizes::min(b, end, image[axis]));
        sizes::sub(b, end, start)
    });
    let count = sizes::mul(b, rows, columns).to_value(b);
    from_index(b, count, number)
}

/// The specification's division: with `2^k >= count`, scale by `((2^30 + 1) << k) / count` and shift by `30 + k`.
fn divide(b: &mut Builder<'_>, sum: Value, count: Value) -> Value {
    let count = convert(b, count, Number::I32, Number::I64);
    let k = build!(b, arith::subi(64, math::ctlz(arith::subi(count, 1))));
    let multiplier = build!(b, arith::divui(arith::shli((1 << 30) + 1, k), count));
    let shift = arith::addi(b, 30, k);
    let (multiplier, shift) = (arith::trunci(b, Type::I32, multiplier), arith::trunci(b, Type::I8, shift));
    tosa::apply_scale(b, sum, multiplier, shift, RoundingMode::SingleRound)
}
