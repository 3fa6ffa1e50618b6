//! The rules of the matrices that a subgroup holds.

use ods_core::prelude::*;

use super::{MmaMatrix, SubgroupMmaComputeOp, SubgroupMmaLoadMatrixOp, SubgroupMmaStoreMatrixOp};

pub(super) fn element(matrix: Type) -> Option<Type> {
    Some(matrix.cast::<MmaMatrix>()?.element)
}

fn verify_rows_are_contiguous(buffer: Type) -> Check {
    let fits = buffer.strides_and_offset().is_some_and(|(strides, _)| strides.last().is_none_or(|&last| last == 1));
    ensure!(fits, "should have a buffer whose last stride is 1, but has {buffer}");
    Ok(())
}

/// The type of `value`, which has the `role` and holds floats, or else integers that `takes` accepts.
fn matrix_as(ir: &Ir, value: Value, role: &str, takes: fn(Type) -> bool) -> Result<MmaMatrix, Diagnostic> {
    let ty = ir.type_of(value);
    let matrix = ty.cast::<MmaMatrix>().filter(|matrix| matrix.operand == role);
    let Some(matrix) = matrix else { bail!("should have a matrix that is \"{role}\", but has {ty}") };
    ensure!(matrix.element.is_float() || takes(matrix.element), "cannot take {} in its \"{role}\"", matrix.element);
    Ok(matrix)
}

fn is_byte(integer: Type) -> bool {
    integer.width() == Some(8)
}

pub(super) fn verify_load(op: SubgroupMmaLoadMatrixOp, ir: &Ir) -> Check {
    verify_rows_are_contiguous(ir.type_of(op.src_memref(ir)))
}

pub(super) fn verify_store(op: SubgroupMmaStoreMatrixOp, ir: &Ir) -> Check {
    matrix_as(ir, op.src(ir), "COp", |it| is_byte(it) || it == Type::I32)?;
    verify_rows_are_contiguous(ir.type_of(op.dst_memref(ir)))
}

pub(super) fn verify_compute(op: SubgroupMmaComputeOp, ir: &Ir) -> Check {
    let a = matrix_as(ir, op.op_a(ir), "AOp", is_byte)?.shape;
    let b = matrix_as(ir, op.op_b(ir), "BOp", is_byte)?.shape;
    let c = matrix_as(ir, op.op_c(ir), "COp", |it| it == Type::I32)?.shape;
    ensure!(a[1] == b[0] && c == [a[0], b[1]], "cannot add the product of the shapes {a:?} and {b:?} to {c:?}");
    Ok(())
}
