//! The rules and the effects of the ops on a device's memory.

use ods_core::prelude::*;
use ods_core::schema::Effects;
use ods_core::{Effect, MemoryEffects};

use super::{AddressSpace, AllocOp, AsyncOp, DeallocOp, DynamicSharedMemoryOp, LaunchOp, MemcpyOp, MemsetOp};
use crate::shapes::allocation_fits;
use crate::shapes::dims::all_sizes;
use crate::support::result_sizes::{ResultSizes, Size};

pub(super) fn verify_alloc(op: AllocOp, ir: &Ir) -> Check {
    allocation_fits(ir.type_of(op.memref(ir)), &op.dynamic_sizes(ir), &op.symbol_operands(ir))
}

pub(super) fn verify_memcpy(op: MemcpyOp, ir: &Ir) -> Check {
    let (from, to) = (ir.type_of(op.src(ir)), ir.type_of(op.dst(ir)));
    ensure!(from.compatible_shapes(to), "cannot copy {from} to {to}, which has another shape");
    Ok(())
}

pub(super) fn verify_shared(op: DynamicSharedMemoryOp, ir: &Ir) -> Check {
    let ty = ir.type_of(op);
    let space = ty.memory_space().and_then(|space| space.cast());
    ensure!(space == Some(AddressSpace::Workgroup), "should give a buffer of the workgroup, but gives {ty}");
    Ok(())
}

impl ResultSizes for AllocOp {
    fn result_size(&self, ir: &Ir, _: Value, dim: usize) -> Option<Size> {
        all_sizes(ir.type_of(self.memref(ir)), &self.dynamic_sizes(ir)).get(dim).copied().map(Size::Is)
    }
}

/// `own`, unless the host waits at `op` for other work. Whatever that work does then takes effect here.
fn unless_it_waits<const N: usize>(op: impl Into<AsyncOp>, ir: &Ir, own: [Effect; N]) -> Option<List<Effect>> {
    let op = op.into();
    (op.async_dependencies(ir).is_empty() || op.async_token(ir).is_some()).then(|| own.into_iter().collect())
}

impl MemoryEffects for AllocOp {
    fn effects(&self, ir: &Ir) -> Option<List<Effect>> {
        unless_it_waits(*self, ir, [Effect::on(Effects::ALLOCATE, self.memref(ir))])
    }
}

impl MemoryEffects for DeallocOp {
    fn effects(&self, ir: &Ir) -> Option<List<Effect>> {
        unless_it_waits(*self, ir, [Effect::on(Effects::FREE, self.memref(ir))])
    }
}

impl MemoryEffects for MemcpyOp {
    fn effects(&self, ir: &Ir) -> Option<List<Effect>> {
        unless_it_waits(*self, ir, [Effect::on(Effects::WRITE, self.dst(ir)), Effect::on(Effects::READ, self.src(ir))])
    }
}

impl MemoryEffects for MemsetOp {
    fn effects(&self, ir: &Ir) -> Option<List<Effect>> {
        unless_it_waits(*self, ir, [Effect::on(Effects::WRITE, self.dst(ir))])
    }
}

impl MemoryEffects for LaunchOp {
    fn effects(&self, ir: &Ir) -> Option<List<Effect>> {
        unless_it_waits(*self, ir, [])
    }
}
