//! Round trips between tensors and buffers, and the sizes of results.

use ods_core::prelude::*;

use super::*;
use crate::shapes::dims::{result_sizes, sizes_are};

result_sizes!(AllocTensorOp: dynamic_sizes);
sizes_are!(like: ToTensorOp: buffer, ToBufferOp: tensor, CloneOp: input, MaterializeInDestinationOp: dest);
sizes_are!(AllocTensorOp: |op, ir, dim| Some(match op.copy(ir) {
    Some(copy) => Size::Of(copy, dim),
    None => Size::Is(op.mixed_sizes(ir)[dim]),
}));

/// Any op between the two could write to the buffer.
pub(super) fn fold_to_tensor(op: ToTensorOp, ir: &Ir) -> Option<Value> {
    let to_buffer = ir.defined_by::<ToBufferOp>(op.buffer(ir))?;
    (ir.previous_op(op) == Some(to_buffer.into())).then(|| to_buffer.tensor(ir))
}

pub(super) fn fold_to_buffer(op: ToBufferOp, ir: &Ir) -> Option<Value> {
    let to_tensor = ir.defined_by::<ToTensorOp>(op.tensor(ir))?;
    (op.read_only(ir) || to_tensor.may_be_written(ir)).then(|| to_tensor.buffer(ir))
}
