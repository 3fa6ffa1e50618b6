//! That the axes which an op names are axes of its tensors. The rewrites count on it.

use ods_core::prelude::*;

use super::{ConvDimensionNumbersAttr, ConvolutionOp, DotGeneralOp, GatherOp, ScatterOp, TransposeOp};

fn rank(ir: &Ir, tensor: Value) -> usize {
    ir.type_of(tensor).rank().expect("StableHLO's constraints allow only ranked tensors")
}

/// Checks that the lists together name no axis twice, and none that a tensor of this rank lacks.
fn distinct_axes(tensor: &str, rank: usize, lists: &[&[i64]]) -> Check {
    let axes = lists.concat();
    for (place, axis) in axes.iter().enumerate() {
        ensure!((0..rank as i64).contains(axis), "names axis {axis} of its {tensor}, whose rank is {rank}");
        ensure!(!axes[..place].contains(axis), "names axis {axis} of its {tensor} twice");
    }
    Ok(())
}

fn all_axes(tensor: &str, rank: usize, axes: &[i64]) -> Check {
    ensure!(axes.len() == rank, "names {} axes of its {tensor}, whose rank is {rank}", axes.len());
    distinct_axes(tensor, rank, &[axes])
}

pub(super) fn transpose(op: TransposeOp, ir: &Ir) -> Check {
    all_axes("operand", rank(ir, op.operand(ir)), &op.permutation(ir))?;
    all_axes("result", rank(ir, op.result(ir)), &op.permutation(ir))
}

pub(super) fn dot_general(op: DotGeneralOp, ir: &Ir) -> Check {
    let axes = op.dot_dimension_numbers(ir);
    let left = [&axes.lhs_batching_dimensions[..], &axes.lhs_contracting_dimensions];
    let right = [&axes.rhs_batching_dimensions[..], &axes.rhs_contracting_dimensions];
    ensure!(left.map(<[_]>::len) == right.map(<[_]>::len), "should pair each axis that it names with another");
    distinct_axes("left side", rank(ir, op.lhs(ir)), &left)?;
    distinct_axes("right side", rank(ir, op.rhs(ir)), &right)
}

pub(super) fn conv_layouts(layouts: &ConvDimensionNumbersAttr) -> Check {
    let [input, kernel, output] = layouts.layouts();
    all_axes("input", input.len(), &input)?;
    all_axes("kernel", input.len(), &kernel)?;
    all_axes("output", input.len(), &output)
}

pub(super) fn convolution(op: ConvolutionOp, ir: &Ir) -> Check {
    let [input, kernel, output] = op.dimension_numbers(ir).layouts();
    all_axes("input", rank(ir, op.lhs(ir)), &input)?;
    all_axes("kernel", rank(ir, op.rhs(ir)), &kernel)?;
    all_axes("output", rank(ir, op.result(ir)), &output)
}

pub(super) fn gather(op: GatherOp, ir: &Ir) -> Check {
    let (axes, operand_rank) = (op.dimension_numbers(ir), rank(ir, op.operand(ir)));
    distinct_axes("operand", operand_rank, &[&axes.collapsed_slice_dims, &axes.operand_batching_dims])?;
    distinct_axes("operand", operand_rank, &[&axes.start_index_map, &axes.operand_batching_dims])?;
    distinct_axes("result", rank(ir, op.result(ir)), &[&axes.offset_dims])
}

pub(super) fn scatter(op: ScatterOp, ir: &Ir) -> Check {
    let axes = op.scatter_dimension_numbers(ir);
    for (input, update) in op.inputs(ir).into_iter().zip(op.updates(ir)) {
        distinct_axes("input", rank(ir, input), &[&axes.inserted_window_dims, &axes.input_batching_dims])?;
        distinct_axes("input", rank(ir, input), &[&axes.scatter_dims_to_operand_dims, &axes.input_batching_dims])?;
        distinct_axes("update", rank(ir, update), &[&axes.update_window_dims])?;
    }
    Ok(())
}
