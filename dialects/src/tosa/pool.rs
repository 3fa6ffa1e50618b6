//! The result types and rules of pooling.

use ods_core::prelude::*;

use super::elements::{
    element_of, float_accumulators, stored_element, verify_accumulator, verify_same_element, verify_zero_point,
};
use super::sizes::{known, shape_of, size_of, sizes_of, to_size, verify_size, window_places};
use super::{AvgPool2dOp, Inferred, MaxPool2dOp};

/// What the two kinds of pooling share.
struct Pool {
    input: Value,
    kernel: Vec<i64>,
    stride: Vec<i64>,
    pad: Vec<i64>,
}

impl Pool {
    fn of_max(op: MaxPool2dOp, ir: &Ir) -> Self {
        Self { input: op.input(ir), kernel: op.kernel(ir), stride: op.stride(ir), pad: op.pad(ir) }
    }

    fn of_average(op: AvgPool2dOp, ir: &Ir) -> Self {
        Self { input: op.input(ir), kernel: op.kernel(ir), stride: op.stride(ir), pad: op.pad(ir) }
    }

    /// The output's height for axis 0, and its width for axis 1.
    fn image_size(&self, ir: &Ir, axis: usize) -> Result<Option<i128>, Diagnostic> {
        let Some(input) = known(size_of(ir, self.input, axis + 1)) else { return Ok(None) };
        let padded = input + i128::from(self.pad[2 * axis]) + i128::from(self.pad[2 * axis + 1]);
        window_places(axis + 1, padded - i128::from(self.kernel[axis]), self.stride[axis]).map(Some)
    }

    fn infer(&self, ir: &Ir) -> Inferred {
        let [batch, _, _, channels] = sizes_of(ir, self.input);
        let (height, width) = (to_size(self.image_size(ir, 0)?)?, to_size(self.image_size(ir, 1)?)?);
        Ok(Type::tensor([batch, height, width, channels], element_of(ir, self.input)).into())
    }

    fn verify(&self, ir: &Ir, output: Value) -> Check {
        for (place, &pad) in self.pad.iter().enumerate() {
            let kernel = self.kernel[place / 2];
            ensure!(pad < kernel, "should pad by less than the kernel's size {kernel}, but pads by {pad}");
        }
        if shape_of(ir, output).is_none() {
            return Ok(());
        }
        (0..2).try_for_each(|axis| verify_size(ir, output, axis + 1, self.image_size(ir, axis)?))
    }
}

pub(super) fn infer_max(op: MaxPool2dOp, ir: &Ir) -> Inferred {
    Pool::of_max(op, ir).infer(ir)
}

pub(super) fn verify_max(op: MaxPool2dOp, ir: &Ir) -> Check {
    verify_same_element(ir, op.input(ir), op.output(ir))?;
    Pool::of_max(op, ir).verify(ir, op.output(ir))
}

pub(super) fn infer_average(op: AvgPool2dOp, ir: &Ir) -> Inferred {
    Pool::of_average(op, ir).infer(ir)
}

pub(super) fn verify_average(op: AvgPool2dOp, ir: &Ir) -> Check {
    Pool::of_average(op, ir).verify(ir, op.output(ir))?;
    let input = stored_element(ir, op.input(ir));
    let allowed = if input.is_integer() { &[Type::I32] } else { float_accumulators(input) };
    verify_accumulator(input, op.acc_type(ir), allowed)?;
    verify_zero_point(ir, "input", op.input(ir), op.input_zp(ir))?;
    verify_zero_point(ir, "output", op.output(ir), op.output_zp(ir))
}
