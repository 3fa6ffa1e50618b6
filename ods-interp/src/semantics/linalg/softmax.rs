//! `linalg.softmax`, computed in `f64` and rounded once.

use ods_core::prelude::*;
use ods_dialects::linalg::SoftmaxOp;

use super::{check_shape, floats};
use crate::semantics::Compiled;
use crate::semantics::tensor::produce;
use crate::{Compiler, Frame, Step, Tensor};

pub(super) fn softmax(op: SoftmaxOp, c: &mut Compiler<'_>) -> Compiled {
    let (input, output, axis) = (c.slot(op.input(c)), c.slot(op.output(c)), op.dimension(c) as usize);
    let compute = move |f: &Frame<'_>, shape: &[usize]| {
        let input = if input.ty().is_memref() { f.memref(input)?.to_tensor()? } else { f.tensor(input)?.clone() };
        check_shape(shape, input.shape())?;
        along(&input, axis)
    };
    match op.result(c).first() {
        Some(&result) => produce(result, c, move |f| compute(f, f.tensor(output)?.shape())),
        None => Ok(Step::new(move |f| f.memref(output).and_then(|buffer| buffer.assign(&compute(f, buffer.shape())?)))),
    }
}

fn along(input: &Tensor, axis: usize) -> Result<Tensor, Diagnostic> {
    let (shape, (mut values, _claim)) = (input.shape(), floats(input)?);
    if values.is_empty() {
        return Ok(input.clone());
    }
    let stride: usize = shape[axis + 1..].iter().product();
    for slab in values.chunks_mut(shape[axis] * stride) {
        for start in 0..stride {
            let line = (start..slab.len()).step_by(stride);
            let max = line.clone().map(|at| slab[at]).fold(f64::NEG_INFINITY, f64::max);
            line.clone().for_each(|at| slab[at] = libm::exp(slab[at] - max));
            let sum: f64 = line.clone().map(|at| slab[at]).sum();
            line.for_each(|at| slab[at] /= sum);
        }
    }
    Tensor::from_f64s(shape, input.element_type(), values)
}
