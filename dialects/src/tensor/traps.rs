//! When a tensor op cannot trap.

use ods_core::prelude::*;

use super::*;
use crate::support::mixed::Mixed;
use crate::traps::{
    Bounds, are_in_bounds, are_modest, are_sizes_of, claims_no_size, is_static, lies_within, plain_shape,
    speculatable_if,
};

impl crate::traps::GivesSize for DimOp {}

speculatable_if! {
    EmptyOp, SplatOp => |op, ir| are_sizes_of(ir, &op.mixed_sizes(ir), op) && are_modest(ir, &op.mixed_sizes(ir));
    PadOp => |op, ir| padded_sizes(op, ir).is_some_and(|sizes| are_sizes_of(ir, &sizes, op) && are_modest(ir, &sizes));
    ConcatOp => |op, ir| op.inputs(ir).into_iter().all(|input| is_static(ir, input));
    CastOp, BitcastOp => |op, ir| claims_no_size(ir, op.source(ir), op);
    ReshapeOp => |op, ir| {
        let is_stated = |sizes: Vec<i64>| plain_shape(ir, op) == Some(&sizes[..]);
        is_static(ir, op.source(ir)) && is_static(ir, op) && integers(ir, op.shape(ir)).is_some_and(is_stated)
    };
    ExpandShapeOp => |op, ir| is_static(ir, op.src(ir)) && is_static(ir, op) && are_sizes_of(ir, &op.output_shape(ir), op);
    ExtractOp => |op, ir| are_in_bounds(ir, op.tensor(ir), op.indices(ir));
    InsertOp => |op, ir| are_in_bounds(ir, op.dest(ir), op.indices(ir));
    ExtractSliceOp => |op, ir| lies_within(ir, &op.slice(ir), op.source(ir));
    InsertSliceOp => |op, ir| is_static(ir, op.source(ir)) && lies_within(ir, &op.slice(ir), op.dest(ir));
    GatherOp => |op, ir| has_coordinates(ir, op.source(ir), op.indices(ir), &op.gather_dims(ir));
    ScatterOp => |op, ir| {
        is_static(ir, op.source(ir)) && has_coordinates(ir, op.dest(ir), op.indices(ir), &op.scatter_dims(ir))
    };
}

/// The sizes of the result, if they are known and no amount of padding is negative.
fn padded_sizes(op: PadOp, ir: &Ir) -> Option<Vec<Mixed>> {
    let (low, high) = (op.low(ir), op.high(ir));
    let amount = |amount: Mixed| amount.constant(ir).filter(|&amount| amount >= 0);
    let size = |(dim, &size): (usize, &i64)| {
        let size = amount(Mixed::Static(size))?;
        size.checked_add(amount(low[dim])?)?.checked_add(amount(high[dim])?).map(Mixed::Static)
    };
    plain_shape(ir, op.source(ir))?.iter().enumerate().map(size).collect()
}

/// The elements of a constant that is not so long that reading it would be slow.
fn integers(ir: &Ir, list: Value) -> Option<Vec<i64>> {
    const LONGEST: usize = 1 << 16;
    ir.constant(list)?.as_dense_elements().filter(|elements| elements.len() <= LONGEST)?.to_i64s()
}

/// Whether each row of `coordinates` is a place in these dimensions of `whole`.
fn has_coordinates(ir: &Ir, whole: Value, coordinates: Value, dims: &[i64]) -> bool {
    let (Some(shape), Some(coordinates)) = (plain_shape(ir, whole), integers(ir, coordinates)) else { return false };
    let is_inside = |(&index, &dim): (&i64, &i64)| Bounds::of(ir, index).is_below(shape[dim as usize]);
    is_static(ir, whole) && coordinates.iter().zip(dims.iter().cycle()).all(is_inside)
}
