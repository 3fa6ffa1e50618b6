//! Sums of products of two tensors, each less its zero point: convolutions and `matmul`.

use ods_core::prelude::*;

use super::cast::convert;
use super::constants::{is_zero, scalar, scalar_as};
use super::layout::{reversed, transposed};
use super::lowering::Lowered;
use super::number::{Number, element_type};
use super::window::{Window, padded, slide, spread};
use super::{broadcast, loops, sizes};
use crate::support::reassociation::groups_of;
use crate::tosa::{self, ConvOp, ForwardConvOp};
use crate::{linalg, tensor};

/// The types and zero points of a sum of products.
struct Products {
    factors: [Number; 2],
    sum: Number,
    /// `None` if both are known to be 0.
    zero_points: Option<[Value; 2]>,
}

impl Products {
    fn new(ir: &Ir, [x, y]: [Value; 2], zero_points: [Value; 2], sum: Type) -> Lowered<Self> {
        let (factors, sum) = ([Number::of(ir, x)?.with_sign()?, Number::of(ir, y)?.with_sign()?], Number::new(sum)?);
        ensure!(factors.iter().all(|factor| factor.kind == sum.kind), "it cannot sum its products as {}", sum.ty);
        let are_zero = sum.is_float() || zero_points.iter().all(|&point| is_zero(ir, point));
        Ok(Self { factors, sum, zero_points: (!are_zero).then_some(zero_points) })
    }

    fn of_convolution(op: ConvOp, ir: &Ir, accumulator: Type) -> Lowered<Self> {
        Self::new(ir, [op.input(ir), op.weight(ir)], [op.input_zp(ir), op.weight_zp(ir)], accumulator)
    }

    /// The element of the first factor that adds nothing.
    fn neutral(&self, b: &mut Builder<'_>) -> Value {
        match self.zero_points {
            Some([point, _]) => scalar(b, point),
            None => self.factors[0].constant(b, 0),
        }
    }

    /// The inputs of a quantized named op, if one is needed.
    fn quantized(&self, b: &mut Builder<'_>, [x, y]: [Value; 2]) -> Option<[Value; 4]> {
        let points = self.zero_points?;
        let [x_zp, y_zp] = [0, 1].map(|i| scalar_as(b, points[i], self.factors[i], self.sum));
        Some([x, y, x_zp, y_zp])
    }

    fn zeros(&self, b: &mut Builder<'_>, sizes: impl Into<MixedList>) -> Value {
        let zero = self.sum.constant(b, 0);
        loops::filled(b, sizes, zero)
    }

    /// The sums get the type of the output first, and then the bias.
    fn add_bias(&self, op: ConvOp, b: &mut Builder<'_>, sums: Value) -> Lowered {
        let (bias, output) = (Number::of(b, op.bias(b))?, Number::of(b, op.output(b))?);
        ensure!(
            bias.kind == self.sum.kind && output.kind == bias.kind,
            "its bias or its output does not suit its sums"
        );
        Ok(broadcast::zip(b, [sums, op.bias(b)], output.ty, |b, [sum, offset]| {
            let (sum, offset) = (convert(b, sum, self.sum, output), convert(b, offset, bias, output));
            output.add(b, sum, offset)
        }))
    }
}

/// A convolution whose input has its padding.
struct Convolution {
    op: ConvOp,
    products: Products,
    input: Value,
    window: Window,
}

impl Convolution {
    fn new(forward: ForwardConvOp, b: &mut Builder<'_>, kernel: &[Mixed]) -> Lowered<Self> {
        let op = ConvOp::from(forward);
        let products = Products::of_convolution(op, b, forward.acc_type(b))?;
        let input = padded(b, op.input(b), &forward.pad(b), |b| products.neutral(b));
        let window = Window { kernel: kernel.into(), stride: forward.stride(b), dilation: forward.dilation(b) };
        Ok(Self { op, products, input, window })
    }

    fn zeros(&self, b: &mut Builder<'_>, channels: &[Mixed]) -> Value {
        let sizes = self.window.output_sizes(b, self.input, channels);
        self.products.zeros(b, sizes)
    }

    fn in_2d(&self, b: &mut Builder<'_>, weight: Value, filters: Mixed) -> Lowered {
        let (factors, zeros) = ([self.input, weight], self.zeros(b, &[filters]));
        let sums = match self.products.quantized(b, factors) {
            Some(inputs) => slide!(b, Conv2DNhwcFhwcQOp, inputs, zeros, self.window),
            None => slide!(b, Conv2DNhwcFhwcOp, factors, zeros, self.window),
        };
        self.products.add_bias(self.op, b, sums)
    }
}

pub(super) fn conv2d(op: tosa::Conv2DOp, b: &mut Builder<'_>) -> Lowered {
    let [filters, height, width] = sizes::of(b, op.weight(b));
    Convolution::new(op.into(), b, &[height, width])?.in_2d(b, op.weight(b), filters)
}

/// `linalg` wants the filters last.
pub(super) fn conv3d(op: tosa::Conv3DOp, b: &mut Builder<'_>) -> Lowered {
    let [filters, depth, height, width] = sizes::of(b, op.weight(b));
    let it = Convolution::new(op.into(), b, &[depth, height, width])?;
    let (factors, zeros) = ([it.input, transposed(b, op.weight(b), vec![1, 2, 3, 4, 0])], it.zeros(b, &[filters]));
    let sums = match it.products.quantized(b, factors) {
        Some(inputs) => slide!(b, Conv3DNdhwcDhwcfQOp, inputs, zeros, it.window),
        None => slide!(b, Conv3DNdhwcDhwcfOp, factors, zeros, it.window),
    };
    it.products.add_bias(it.op, b, sums)
}

/// `linalg` keeps the channel and its multiplier apart.
pub(super) fn depthwise_conv2d(op: tosa::DepthwiseConv2DOp, b: &mut Builder<'_>) -> Lowered {
    let [height, width, channels, multiplier] = sizes::of(b, op.weight(b));
    let it = Convolution::new(op.into(), b, &[height, width])?;
    let (factors, zeros) = ([it.input, op.weight(b)], it.zeros(b, &[channels, multiplier]));
    let sums = match it.products.quantized(b, factors) {
        Some(inputs) => slide!(b, DepthwiseConv2DNhwcHwcmQOp, inputs, zeros, it.window),
        None => slide!(b, DepthwiseConv2DNhwcHwcmOp, factors, zeros, it.window),
    };
    let sums = tensor::collapse_shape(b, sums, groups_of([1, 1, 1, 2]));
    it.products.add_bias(it.op, b, sums)
}

/// Moves the input's pixels `stride` apart, pads them by a kernel less one, and convolves with the mirrored kernel.
pub(super) fn transpose_conv2d(op: tosa::TransposeConv2DOp, b: &mut Builder<'_>) -> Lowered {
    let (pad, stride) = (op.out_pad(b), op.stride(b));
    let convolution = ConvOp::from(op);
    let products = Products::of_convolution(convolution, b, op.acc_type(b))?;
    let [filters, kernel @ ..] = sizes::of::<3>(b, op.weight(b));
    let pixels @ [batch, _, _, channels] = sizes::of(b, op.input(b));
    let [(top, height), (left, width)] = [0, 1].map(|axis| {
        let reach = sizes::sub(b, kernel[axis], 1);
        let (before, after) = (sizes::add(b, reach, pad[2 * axis]), sizes::add(b, reach, pad[2 * axis + 1]));
        let (inside, margins) = (spread(b, pixels[axis + 1], stride[axis]), sizes::add(b, before, after));
        (before, sizes::add(b, inside, margins))
    });
    let neutral = products.neutral(b);
    let canvas = loops::filled(b, [batch, height, width, channels], neutral);
    let steps = [1, stride[0], stride[1], 1];
    let input = tensor::insert_slice(b, op.input(b), canvas, mixed![0, top, left, 0], pixels, steps);

    let mirrored = reversed(b, op.weight(b), &[1, 2]);
    let window = Window { kernel: kernel.into(), stride: vec![1, 1], dilation: vec![1, 1] };
    Convolution { op: convolution, products, input, window }.in_2d(b, mirrored, filters)
}

pub(super) fn matmul(op: tosa::MatMulOp, b: &mut Builder<'_>) -> Lowered {
    let factors = [op.a(b), op.b(b)];
    let products = Products::new(b, factors, [op.a_zp(b), op.b_zp(b)], element_type(b, op.output(b)))?;
    let ([batch, rows], columns) = (sizes::of(b, op.a(b)), tensor::size(b, op.b(b), 2));
    let zeros = products.zeros(b, [batch, rows, columns]);
    Ok(match products.quantized(b, factors) {
        Some(inputs) => linalg::quantized_batch_matmul(b, inputs, zeros)[0],
        None => linalg::batch_matmul(b, factors, zeros)[0],
    })
}
