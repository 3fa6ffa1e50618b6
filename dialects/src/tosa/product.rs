//! The result types and rules of matrix products and Fourier transforms.

use ods_core::prelude::*;

use super::conversion::verify_blocks;
use super::elements::{element_of, is_uniform, stored_element, verify_same_element, verify_zero_point, widened};
use super::sizes::{common, known, shape_of, sizes_of, verify_shape};
use super::{FFT2dOp, Inferred, MatMulOp, MatmulTBlockScaledOp, RFFT2dOp};

pub(super) fn infer_matmul(op: MatMulOp, ir: &Ir) -> Inferred {
    let [a_batch, rows, a_depth] = sizes_of(ir, op.a(ir));
    let [b_batch, b_depth, columns] = sizes_of(ir, op.b(ir));
    common("size of the dimension that is summed", [a_depth, b_depth])?;
    let batch = common("batch size", [a_batch, b_batch])?;
    let element = match stored_element(ir, op.a(ir)) {
        input if input == Type::BF16 => Type::F32,
        input if input.is_float() && input.width() == Some(8) => Type::F16,
        input => widened(input),
    };
    Ok(Type::tensor([batch, rows, columns], element).into())
}

pub(super) fn verify_matmul(op: MatMulOp, ir: &Ir) -> Check {
    let (a, b) = (op.a(ir), op.b(ir));
    let (left, right) = (element_of(ir, a), element_of(ir, b));
    if is_uniform(left) || is_uniform(right) {
        ensure!(
            is_uniform(left) && is_uniform(right) && stored_element(ir, a).width() == stored_element(ir, b).width(),
            "should have both operands quantized to one width, or neither, but has {left} and {right}"
        );
    }
    verify_zero_point(ir, "a", a, op.a_zp(ir))?;
    verify_zero_point(ir, "b", b, op.b_zp(ir))
}

/// One matrix in `b_data` serves a whole batch.
fn block_scaled_shape(op: MatmulTBlockScaledOp, ir: &Ir) -> Result<[i64; 3], Diagnostic> {
    let [a, a_scale, b, b_scale]: [[i64; 3]; 4] =
        [op.a_data(ir), op.a_scale(ir), op.b_data(ir), op.b_scale(ir)].map(|value| sizes_of(ir, value));
    let a_batch = common("batch size for `a`", [a[0], a_scale[0]])?;
    let b_batch = common("batch size for `b`", [b[0], b_scale[0]])?;
    let batch = if b_batch == 1 && a_batch != DYNAMIC { a_batch } else { common("batch size", [a_batch, b_batch])? };
    let depth = common("size of the dimension that is summed", [a[2], b[2]])?;
    verify_blocks(depth, common("number of blocks", [a_scale[2], b_scale[2]])?, op.block_size(ir))?;
    Ok([
        batch,
        common("number of rows in `a`", [a[1], a_scale[1]])?,
        common("number of rows in `b`", [b[1], b_scale[1]])?,
    ])
}

pub(super) fn infer_block_scaled(op: MatmulTBlockScaledOp, ir: &Ir) -> Inferred {
    Ok(Type::tensor(block_scaled_shape(op, ir)?, Type::F32).into())
}

pub(super) fn verify_block_scaled(op: MatmulTBlockScaledOp, ir: &Ir) -> Check {
    verify_same_element(ir, op.a_data(ir), op.b_data(ir))?;
    verify_shape(ir, op.output_data(ir), Some(block_scaled_shape(op, ir)?))
}

fn verify_powers_of_two([_, height, width]: [i64; 3]) -> Check {
    for size in [height, width].into_iter().filter_map(known) {
        ensure!(size.count_ones() == 1, "should have a height and a width that are powers of two, but has {size}");
    }
    Ok(())
}

fn fft_shape(op: FFT2dOp, ir: &Ir) -> Result<[i64; 3], Diagnostic> {
    let [real, imag]: [[i64; 3]; 2] = [op.input_real(ir), op.input_imag(ir)].map(|part| sizes_of(ir, part));
    let size = |dim: usize| common("size in each dimension", [real[dim], imag[dim]]);
    Ok([size(0)?, size(1)?, size(2)?])
}

pub(super) fn infer_fft(op: FFT2dOp, ir: &Ir) -> Inferred {
    Ok([Type::tensor(fft_shape(op, ir)?, element_of(ir, op.input_real(ir))); 2].into())
}

pub(super) fn verify_fft(op: FFT2dOp, ir: &Ir) -> Check {
    let is_ranked = [op.input_real(ir), op.input_imag(ir)].iter().all(|&part| shape_of(ir, part).is_some());
    if is_ranked { verify_powers_of_two(fft_shape(op, ir)?) } else { Ok(()) }
}

fn rfft_shape(op: RFFT2dOp, ir: &Ir) -> [i64; 3] {
    let [batch, height, width] = sizes_of(ir, op.input_real(ir));
    [batch, height, if width == DYNAMIC { DYNAMIC } else { width / 2 + 1 }]
}

pub(super) fn infer_rfft(op: RFFT2dOp, ir: &Ir) -> Inferred {
    Ok([Type::tensor(rfft_shape(op, ir), element_of(ir, op.input_real(ir))); 2].into())
}

pub(super) fn verify_rfft(op: RFFT2dOp, ir: &Ir) -> Check {
    verify_powers_of_two(sizes_of(ir, op.input_real(ir)))?;
    verify_shape(ir, op.output_imag(ir), shape_of(ir, op.output_real(ir)))?;
    verify_shape(ir, op.output_real(ir), Some(rfft_shape(op, ir)))
}
