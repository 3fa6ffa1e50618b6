//! The result types and rules of the reductions.

use ods_core::prelude::*;

use super::elements::element_of;
use super::sizes::{axis_in, shape_of, tensor, verify_axis, verify_shape, verify_size};
use super::{ArgMaxOp, Inferred, ReduceOp};

/// The shape of `input`, with `rest` in place of the axis.
fn reduced_shape(ir: &Ir, input: Value, axis: i32, rest: &[i64]) -> Result<Option<Vec<i64>>, Diagnostic> {
    let Some(shape) = shape_of(ir, input) else { return Ok(None) };
    let axis = axis_in(axis, shape)?;
    Ok(Some([&shape[..axis], rest, &shape[axis + 1..]].concat()))
}

pub(super) fn infer(op: ReduceOp, ir: &Ir) -> Inferred {
    let input = op.input(ir);
    Ok(tensor(reduced_shape(ir, input, op.axis(ir), &[1])?, element_of(ir, input)).into())
}

pub(super) fn verify(op: ReduceOp, ir: &Ir) -> Check {
    let (output, axis) = (op.output(ir), op.axis(ir));
    verify_shape(ir, output, reduced_shape(ir, op.input(ir), axis, &[1])?)?;
    verify_axis(ir, output, axis)?;
    verify_size(ir, output, axis as usize, Some(1))
}

pub(super) fn infer_argmax(op: ArgMaxOp, ir: &Ir) -> Inferred {
    Ok(tensor(reduced_shape(ir, op.input(ir), op.axis(ir), &[])?, Type::I32).into())
}

pub(super) fn verify_argmax(op: ArgMaxOp, ir: &Ir) -> Check {
    verify_shape(ir, op.output(ir), reduced_shape(ir, op.input(ir), op.axis(ir), &[])?)
}
