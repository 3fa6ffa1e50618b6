//! The result types and rules of the convolutions.

use ods_core::FloatKind;
use ods_core::prelude::*;

use super::elements::{element_of, float_accumulators, stored_element, verify_accumulator, verify_zero_point, widened};
use super::sizes::{common, known, shape_of, size_of, sizes_of, to_size, verify_size, window_places};
use super::{ConvOp, DepthwiseConv2DOp, ForwardConvOp, Inferred, TransposeConv2DOp};

/// The output's sizes between the batch and the channels.
fn image_sizes(op: ForwardConvOp, ir: &Ir) -> Result<Vec<Option<i128>>, Diagnostic> {
    let first_kernel_dim = usize::from(!ir.is::<DepthwiseConv2DOp>(op));
    let (pad, stride, dilation) = (op.pad(ir), op.stride(ir), op.dilation(ir));
    let size = |axis: usize| {
        let input = known(size_of(ir, op.input(ir), axis + 1));
        let kernel = known(size_of(ir, op.weight(ir), first_kernel_dim + axis));
        let Some((input, kernel)) = input.zip(kernel) else { return Ok(None) };
        let padded = input + i128::from(pad[2 * axis]) + i128::from(pad[2 * axis + 1]);
        let window = (kernel - 1) * i128::from(dilation[axis]) + 1;
        window_places(axis + 1, padded - window, stride[axis]).map(Some)
    };
    (0..stride.len()).map(size).collect()
}

fn transposed_image_sizes(op: TransposeConv2DOp, ir: &Ir) -> [Option<i128>; 2] {
    let (pad, stride) = (op.out_pad(ir), op.stride(ir));
    [0, 1].map(|axis| {
        let input = known(size_of(ir, op.input(ir), axis + 1))?;
        let kernel = known(size_of(ir, op.weight(ir), axis + 1))?;
        Some(
            (input - 1) * i128::from(stride[axis]) + kernel + i128::from(pad[2 * axis]) + i128::from(pad[2 * axis + 1]),
        )
    })
}

/// The output has the element type of the bias.
fn output_type(op: ConvOp, ir: &Ir, image: &[Option<i128>]) -> Inferred {
    let (input, weight) = (op.input(ir), op.weight(ir));
    let last = image.len() + 1;
    let channels = if ir.is::<DepthwiseConv2DOp>(op) {
        let [_, _, channels, multiplier] = sizes_of(ir, weight);
        let channels = common("number of input channels", [size_of(ir, input, last), channels])?;
        to_size(known(channels).zip(known(multiplier)).map(|(channels, multiplier)| channels * multiplier))?
    } else {
        common("number of input channels", [size_of(ir, input, last), size_of(ir, weight, last)])?;
        size_of(ir, weight, 0)
    };
    let biases = Some(size_of(ir, op.bias(ir), 0)).filter(|&biases| biases != 1);

    let mut shape = vec![size_of(ir, input, 0)];
    for &size in image {
        shape.push(to_size(size)?);
    }
    shape.push(common("number of output channels", biases.into_iter().chain([channels]))?);
    Ok(Type::tensor(shape, element_of(ir, op.bias(ir))).into())
}

pub(super) fn infer(op: ForwardConvOp, ir: &Ir) -> Inferred {
    output_type(op.into(), ir, &image_sizes(op, ir)?)
}

pub(super) fn infer_transposed(op: TransposeConv2DOp, ir: &Ir) -> Inferred {
    output_type(op.into(), ir, &transposed_image_sizes(op, ir))
}

pub(super) fn verify(op: ForwardConvOp, ir: &Ir) -> Check {
    verify_elements(op.into(), ir, op.acc_type(ir))?;
    if shape_of(ir, op.output(ir)).is_none() {
        return Ok(());
    }
    verify_output(op.into(), ir, &image_sizes(op, ir)?)
}

pub(super) fn verify_transposed(op: TransposeConv2DOp, ir: &Ir) -> Check {
    verify_elements(op.into(), ir, op.acc_type(ir))?;
    for (place, pad) in op.out_pad(ir).into_iter().enumerate() {
        if let Some(kernel) = known(size_of(ir, op.weight(ir), place / 2 + 1)) {
            ensure!(i128::from(pad) > -kernel, "should crop less than a kernel of {kernel}, but `out_pad` holds {pad}");
        }
    }
    verify_output(op.into(), ir, &transposed_image_sizes(op, ir))
}

fn verify_output(op: ConvOp, ir: &Ir, image: &[Option<i128>]) -> Check {
    let output = op.output(ir);
    (1..).zip(image).try_for_each(|(dim, &size)| verify_size(ir, output, dim, size))?;
    if let (Some(biases), Some(channels)) =
        (known(size_of(ir, op.bias(ir), 0)), known(size_of(ir, output, image.len() + 1)))
    {
        ensure!(biases == 1 || biases == channels, "should have 1 bias or {channels}, one a channel, but has {biases}");
    }
    Ok(())
}

fn verify_elements(op: ConvOp, ir: &Ir, accumulator: Type) -> Check {
    let (bias, output) = (element_of(ir, op.bias(ir)), element_of(ir, op.output(ir)));
    ensure!(
        bias == output || !bias.is_float() || !output.is_float(),
        "should have a bias of its output's {output}, but has one of {bias}"
    );
    let (input, weight) = (stored_element(ir, op.input(ir)), stored_element(ir, op.weight(ir)));
    let is_float8 = |ty: Type| matches!(ty.as_float(), Some(FloatKind::F8E5M2 | FloatKind::F8E4M3FN));
    let is_mixable = input.is_float() == weight.is_float() && !is_float8(input) && !is_float8(weight);
    ensure!(input == weight || is_mixable, "cannot convolve an input of {input} with weights of {weight}");
    verify_zero_point(ir, "input", op.input(ir), op.input_zp(ir))?;
    verify_zero_point(ir, "weight", op.weight(ir), op.weight_zp(ir))?;
    match input.as_float() {
        Some(FloatKind::F8E5M2 | FloatKind::F8E4M3) => verify_accumulator(input, accumulator, &[Type::F16]),
        None if widened(input) != input => verify_accumulator(input, accumulator, &[widened(input)]),
        _ => verify_accumulator(input, accumulator, float_accumulators(input)),
    }
}
