//! The result types and rules of the ops that take elements from several tensors.

use ods_core::prelude::*;

use super::elements::{element_of, verify_same_element};
use super::sizes::{axis_in, common, known, shape_of, size_of, sizes_of, tensor, to_size, verify_shape};
use super::{ConcatOp, GatherOp, Inferred, ScatterOp};

fn concat_shape(op: ConcatOp, ir: &Ir) -> Result<Option<Vec<i64>>, Diagnostic> {
    let inputs = op.input1(ir);
    let ranked = || inputs.iter().filter_map(|&input| shape_of(ir, input));
    let Some(first) = ranked().next() else { return Ok(None) };
    let axis = axis_in(op.axis(ir), first)?;
    common("rank of inputs", ranked().map(|shape| shape.len() as i64))?;
    let size = |dim: usize| {
        let sizes = inputs.iter().map(|&input| size_of(ir, input, dim));
        if dim == axis { to_size(sizes.map(known).sum()) } else { common("size in each dimension but the axis", sizes) }
    };
    (0..first.len()).map(size).collect::<Result<_, _>>().map(Some)
}

fn concat_element(op: ConcatOp, ir: &Ir) -> Result<Type, Diagnostic> {
    let first = op.input1(ir).first().copied();
    first.map(|first| element_of(ir, first)).ok_or_else(|| "should have at least 1 input, but has 0".into())
}

pub(super) fn infer_concat(op: ConcatOp, ir: &Ir) -> Inferred {
    Ok(tensor(concat_shape(op, ir)?, concat_element(op, ir)?).into())
}

pub(super) fn verify_concat(op: ConcatOp, ir: &Ir) -> Check {
    let output = op.output(ir);
    op.input1(ir).into_iter().try_for_each(|input| verify_same_element(ir, input, output))?;
    let (wanted, found) = (concat_element(op, ir)?, element_of(ir, output));
    ensure!(wanted == found, "should have an output of {wanted}, but has one of {found}");
    verify_shape(ir, output, concat_shape(op, ir)?)
}

fn gather_shape(op: GatherOp, ir: &Ir) -> Result<[i64; 3], Diagnostic> {
    let [batch, _, channels] = sizes_of(ir, op.values(ir));
    let [index_batch, picks] = sizes_of(ir, op.indices(ir));
    Ok([common("batch size", [batch, index_batch])?, picks, channels])
}

pub(super) fn infer_gather(op: GatherOp, ir: &Ir) -> Inferred {
    Ok(Type::tensor(gather_shape(op, ir)?, element_of(ir, op.values(ir))).into())
}

pub(super) fn verify_gather(op: GatherOp, ir: &Ir) -> Check {
    verify_same_element(ir, op.values(ir), op.output(ir))?;
    verify_shape(ir, op.output(ir), Some(gather_shape(op, ir)?))
}

/// The shape of the output, and how many rows are replaced.
fn scatter_shape(op: ScatterOp, ir: &Ir) -> Result<([i64; 3], i64), Diagnostic> {
    let [batch, rows, channels] = sizes_of(ir, op.values_in(ir));
    let [index_batch, indices] = sizes_of(ir, op.indices(ir));
    let [new_batch, new_rows, new_channels] = sizes_of(ir, op.input(ir));
    let batch = common("batch size", [batch, index_batch, new_batch])?;
    let channels = common("number of channels", [channels, new_channels])?;
    Ok(([batch, rows, channels], common("number of new rows", [indices, new_rows])?))
}

pub(super) fn infer_scatter(op: ScatterOp, ir: &Ir) -> Inferred {
    Ok(Type::tensor(scatter_shape(op, ir)?.0, element_of(ir, op.values_in(ir))).into())
}

pub(super) fn verify_scatter(op: ScatterOp, ir: &Ir) -> Check {
    let output = op.values_out(ir);
    verify_same_element(ir, op.values_in(ir), output)?;
    verify_same_element(ir, op.input(ir), output)?;
    let (shape, replaced) = scatter_shape(op, ir)?;
    verify_shape(ir, output, Some(shape))?;
    if let (Some(rows), Some(replaced)) = (known(shape[1]).or(known(size_of(ir, output, 1))), known(replaced)) {
        ensure!(replaced <= rows, "should replace each of its {rows} rows at most once, but replaces {replaced}");
    }
    Ok(())
}
