//! Sums of products: convolutions and `matmul`.
//!
//! Each sum takes its terms in the specification's order. The sums of all output channels advance together, so that
//! the innermost loop has no chain of dependent additions.

use ods_core::prelude::*;
use ods_dialects::tosa::{ConvOp, DepthwiseConv2DOp, ForwardConvOp, MatMulOp, TransposeConv2DOp};

use super::numbers::{Element, Number, Numbers, Output, by_kind};
use super::windows::Window;
use super::{Compiled, Computed, Table, check_fit, compute, dims};
use crate::{Compiler, Tensor};

pub(super) fn add_to(table: &mut Table) {
    table.add(matmul);
    table.add(|op: ForwardConvOp, c| {
        let window = Window { dilation: op.dilation(c), ..Window::undilated(op.pad(c), op.stride(c)) };
        convolution(op.into(), window, op.acc_type(c), c)
    });
    table.add(|op: TransposeConv2DOp, c| {
        let window = Window { is_transposed: true, ..Window::undilated(op.out_pad(c), op.stride(c)) };
        convolution(op.into(), window, op.acc_type(c), c)
    });
}

struct Convolution {
    window: Window,
    accumulator: Element,
    is_depthwise: bool,
}

fn convolution(op: ConvOp, window: Window, accumulator: Type, c: &mut Compiler<'_>) -> Compiled {
    let is_depthwise = c.is::<DepthwiseConv2DOp>(op);
    let convolution = Convolution { window, accumulator: Element::of(accumulator)?, is_depthwise };
    let operands = [op.input(c), op.weight(c), op.bias(c), op.input_zp(c), op.weight_zp(c)];
    compute(
        operands,
        op.output(c),
        c,
        move |operands, element| by_kind!(operands[0], T => convolution.run::<T>(operands, element)),
    )
}

impl Convolution {
    fn run<T: Number>(&self, [input, weight, bias, input_zp, weight_zp]: [&Tensor; 5], element: Element) -> Computed {
        let rank = self.window.stride.len() + 2;
        for operand in [input, weight] {
            ensure!(operand.shape().len() == rank, "expected a tensor of rank {rank}, found a {}", operand.ty());
        }
        // With its filters last, the weight has the layout of a depthwise one: kernel, channel, filter.
        let filters_last = match self.is_depthwise {
            true => weight.clone(),
            false => weight.extract(&weight.layout().select((1..rank).chain([0])))?,
        };
        let (kernel, channels) = (&filters_last.shape()[..rank - 2], input.shape()[rank - 1]);
        let filters = filters_last.shape()[rank - 1];
        check_fit(filters_last.shape()[rank - 2] == channels, input, weight)?;
        let (outputs, sums_per_channel) = if self.is_depthwise { (channels * filters, filters) } else { (filters, 0) };
        check_fit([1, outputs].contains(&bias.len()), weight, bias)?;

        let (inputs, weights) =
            (Numbers::<T>::centered(input, input_zp)?, Numbers::centered(&filters_last, weight_zp)?);
        let (biases, accumulator) = (Numbers::of(bias)?, T::check(self.accumulator)?);
        let windows = self.window.over(input.shape(), kernel)?;
        let mut output = Output::new(&windows.output_shape(outputs), element)?;
        let mut sums = vec![T::default(); outputs];
        windows.for_each(|taps| {
            for tap in taps {
                let pixel = &inputs[tap.pixel * channels..][..channels];
                let rows = weights[tap.kernel * channels * filters..].chunks_exact(filters);
                for (channel, (&value, row)) in pixel.iter().zip(rows).enumerate() {
                    T::add_products(&mut sums[channel * sums_per_channel..], value, row, accumulator);
                }
            }
            for (sum, &bias) in sums.iter_mut().zip(biases.iter().cycle()) {
                output.push(std::mem::take(sum).rounded(accumulator).rounded(element).plus(bias));
            }
            Ok(())
        })?;
        Ok(output.finish())
    }
}

fn matmul(op: MatMulOp, c: &mut Compiler<'_>) -> Compiled {
    compute(
        [op.a(c), op.b(c), op.a_zp(c), op.b_zp(c)],
        op,
        c,
        |operands, element| by_kind!(operands[0], T => multiply::<T>(operands, element)),
    )
}

fn multiply<T: Number>([a, b, a_zp, b_zp]: [&Tensor; 4], element: Element) -> Computed {
    let ([batch, rows, inner], [_, _, columns]) = (dims(a)?, dims(b)?);
    check_fit(b.shape() == [batch, inner, columns], a, b)?;
    let (left, right) = (Numbers::<T>::centered(a, a_zp)?, Numbers::centered(b, b_zp)?);
    let (mut output, mut sums) = (Output::new(&[batch, rows, columns], element)?, vec![T::default(); columns]);
    for (left, right) in left.chunks(rows * inner).zip(right.chunks(inner * columns)) {
        for left_row in left.chunks(inner) {
            for (&factor, right_row) in left_row.iter().zip(right.chunks(columns)) {
                T::add_products(&mut sums, factor, right_row, element);
            }
            sums.iter_mut().for_each(|sum| output.push(std::mem::take(sum)));
        }
    }
    Ok(output.finish())
}
