//! When a vector op cannot trap.

use ods_core::prelude::*;

use super::{ExtractOp, InsertOp, TransferReadOp, TransferWriteOp};
use crate::traps::{Bounds, are_in_bounds, plain_shape, speculatable_if};

speculatable_if! {
    ExtractOp => |op, ir| are_in_bounds(ir, op.source(ir), op.position(ir));
    InsertOp => |op, ir| are_in_bounds(ir, op.dest(ir), op.position(ir));
    TransferReadOp => |op, ir| stays_inside(ir, op.base(ir), &op.indices(ir), &op.permutation_map(ir), op.into());
    TransferWriteOp => |op, ir| {
        stays_inside(ir, op.base(ir), &op.indices(ir), &op.permutation_map(ir), op.value_to_store(ir))
    };
}

/// Whether `base` is a tensor that holds all of `vector` at `indices`.
fn stays_inside(ir: &Ir, base: Value, indices: &[Value], map: &AffineMap, vector: Value) -> bool {
    let (Some(shape), Some(lengths)) = (plain_shape(ir, base), plain_shape(ir, vector)) else { return false };
    let has_room = |(dim, (&index, &size)): (usize, (&Value, &i64))| {
        let along = map.results().iter().zip(lengths).find(|(result, _)| result.as_dim() == Some(dim));
        Bounds::of(ir, index).has_room(along.map_or(1, |(_, &length)| length), size)
    };
    ir.type_of(base).is_tensor()
        && !ir.type_of(vector).is_scalable()
        && indices.iter().zip(shape).enumerate().all(has_room)
}
