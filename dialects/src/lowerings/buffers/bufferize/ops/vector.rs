//! `vector`.

use ods_core::prelude::*;

use super::{Rewritten, Table, rebuild_on_buffers};
use crate::support::buffers::Access;
use crate::vector::{GatherOp, MaskOp, ScatterOp, TransferReadOp, TransferWriteOp, YieldOp, yield_};

pub(super) fn add_to(table: &mut Table) {
    table.add_reader(read::<TransferReadOp>).add_reader(read::<GatherOp>);
    table.add(write_access, |op, b| write(b, op.into(), op.base(b)));
    table.add(
        |op: ScatterOp, ir| op.result(ir).into_iter().map(Access::update).collect(),
        |op, b| write(b, op.into(), op.base(b)),
    );
}

fn read<H: OpHandle>(op: H, b: &mut Builder<'_>) -> Rewritten {
    let on_buffer = rebuild_on_buffers(b, op.into());
    Ok(b.results(on_buffer))
}

fn write(b: &mut Builder<'_>, op: Op, base: Value) -> Rewritten {
    rebuild_on_buffers(b, op);
    Ok(base.into())
}

fn write_access(op: TransferWriteOp, ir: &Ir) -> Vec<Access> {
    let (vector, is_zero) = (ir.type_of(op.value_to_store(ir)), |&index| Mixed::from(index).constant(ir) == Some(0));
    let is_whole = vector.shape() == ir.type_of(op.base(ir)).shape() && !vector.is_scalable();
    let is_masked = op.mask(ir).is_some() || ir.is_masked(op);
    let sets_all = is_whole && !is_masked && op.permutation_map(ir).is_identity() && op.indices(ir).iter().all(is_zero);
    op.result(ir).into_iter().map(|it| if sets_all { Access::overwrite(it) } else { Access::update(it) }).collect()
}

/// Lets the users of a masked write's tensor use that of the write itself, which becomes a buffer from outside the mask.
pub(in super::super) fn bypass_mask(b: &mut Builder<'_>, op: MaskOp) {
    let end = b.entry_block(op.mask_region(b)).and_then(|block| b.cast::<YieldOp>(b.last_op(block)?));
    let Some(end) = end.filter(|_| op.passthru(b).is_none()) else { return };
    let tensors = end.operands(b);
    b.with_point(InsertionPoint::Before(end.into()), |b| yield_(b, []));
    b.erase(end);
    b.rebuild(op, []);
    b.replace(op, tensors);
}
