//! Stack buffers as values: one of a single element is a slot, and the elements of a larger one are its parts.

use ods_core::prelude::*;
use ods_core::slots::{Access, Aggregate, Allocation, PartAccess, Slot, SlotAccess};

use super::{AllocaOp, LoadOp, StoreOp};
use crate::ub::PoisonOp;

impl Allocation for AllocaOp {
    fn slots(&self, ir: &Ir) -> List<Slot> {
        let ty = ir.type_of(*self);
        (ty.element_count() == Some(1)).then(|| Slot::new(*self, ty.element_or_self())).into()
    }

    fn initial_value(&self, b: &mut Builder<'_>, slot: Slot) -> Value {
        PoisonOp::builder(slot.ty).build(b).into()
    }
}

impl Aggregate for AllocaOp {
    fn aggregates(&self, ir: &Ir) -> List<Slot> {
        let ty = ir.type_of(*self);
        // Another layout may give two indices one element.
        let has_parts = ty.rank() > Some(0) && ty.element_count().is_some() && ty.has_identity_layout();
        has_parts.then(|| Slot::new(*self, ty)).into()
    }

    fn allocate_part(&self, b: &mut Builder<'_>, slot: Slot, _: usize) -> Value {
        let ty = Type::memref([], slot.ty.element_or_self()).with_memory_space(slot.ty.memory_space().cloned());
        AllocaOp::builder(ty, [], []).build(b).into()
    }
}

/// Whether `indices` can name the only element of a buffer. An access that is known to be out of bounds stays.
fn may_be_origin(ir: &Ir, indices: &[Value]) -> bool {
    indices.iter().all(|&index| Mixed::from(index).constant(ir).is_none_or(|index| index == 0))
}

impl SlotAccess for LoadOp {
    fn access(&self, ir: &Ir, _: Slot) -> Option<Access> {
        may_be_origin(ir, &self.indices(ir)).then_some(Access::Read)
    }
}

impl SlotAccess for StoreOp {
    fn access(&self, ir: &Ir, slot: Slot) -> Option<Access> {
        (self.memref(ir) == slot.pointer && may_be_origin(ir, &self.indices(ir))).then_some(Access::Write)
    }

    fn write(&self, b: &mut Builder<'_>, _: Slot, _: Option<Value>) -> Option<Value> {
        Some(self.value(b))
    }
}

/// The place of an element in row-major order, if its indices are constants within bounds.
fn position(ir: &Ir, buffer: Type, indices: &[Value]) -> Option<usize> {
    let mut position = 0_i64;
    for (&index, &size) in indices.iter().zip(buffer.shape()?) {
        let index = Mixed::from(index).constant(ir).filter(|index| (0..size).contains(index))?;
        position = position.checked_mul(size)?.checked_add(index)?;
    }
    position.try_into().ok()
}

macro_rules! accesses_one_element {
    ($($op:ty),*) => {$(
        impl PartAccess for $op {
            fn parts(&self, ir: &Ir, slot: Slot) -> Option<Vec<usize>> {
                (self.memref(ir) == slot.pointer).then(|| Some(vec![position(ir, slot.ty, &self.indices(ir))?]))?
            }

            fn use_parts(&self, b: &mut Builder<'_>, _: Slot, pointers: &[Value]) {
                self.set_memref(b, pointers[0]);
                self.set_indices(b, []);
                // It was a promise about the element's place in the whole.
                self.set_alignment(b, None);
            }
        }
    )*};
}

accesses_one_element!(LoadOp, StoreOp);
