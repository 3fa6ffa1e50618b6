//! What each op does with a slot that is to become one value.

use ods_core::prelude::*;
use ods_core::slots::{Access, Allocation, Slot, SlotAccess};

use super::bits::{self, Prefix};
use super::{parts, stored_size};
use crate::llvm::layout::agreed;
use crate::llvm::*;

impl Allocation for AllocaOp {
    /// If it holds several values, each op that agrees touches only the first.
    fn slots(&self, ir: &Ir) -> List<Slot> {
        let ty = self.elem_type(ir);
        let is_value = types::is_sized(ty) && types::is_storable(ty) && is_llvm_type(ty);
        (is_value && !self.inalloca(ir)).then(|| Slot::new(*self, ty)).into()
    }

    fn initial_value(&self, b: &mut Builder<'_>, slot: Slot) -> Value {
        undef(b, slot.ty)
    }
}

/// Where a value of type `ty` lies in the slot, if that has another type.
fn prefix(ir: &Ir, op: impl Into<Op>, ty: Type, slot: Slot) -> Option<Prefix> {
    (ty != slot.ty).then(|| agreed(ir, op, |layout| Prefix::new(layout, ty, slot.ty)))?
}

impl SlotAccess for LoadOp {
    fn access(&self, ir: &Ir, slot: Slot) -> Option<Access> {
        let ty = ir.type_of(*self);
        (!self.volatile(ir) && (ty == slot.ty || prefix(ir, *self, ty, slot).is_some())).then_some(Access::Read)
    }

    fn read(&self, b: &mut Builder<'_>, slot: Slot, held: Value) -> Values {
        let ty = b.type_of(*self);
        prefix(b, *self, ty, slot).map_or(held, |prefix| prefix.read(b, held, ty)).into()
    }
}

impl SlotAccess for StoreOp {
    fn access(&self, ir: &Ir, slot: Slot) -> Option<Access> {
        let ty = ir.type_of(self.value(ir));
        let is_whole = ty == slot.ty || prefix(ir, *self, ty, slot)?.is_whole();
        (self.addr(ir) == slot.pointer && !self.volatile(ir)).then_some(if is_whole {
            Access::Write
        } else {
            Access::Update
        })
    }

    fn write(&self, b: &mut Builder<'_>, slot: Slot, held: Option<Value>) -> Option<Value> {
        let value = self.value(b);
        Some(prefix(b, *self, b.type_of(value), slot).map_or(value, |prefix| prefix.write(b, held, value, slot.ty)))
    }
}

impl SlotAccess for GepOp {
    fn access(&self, ir: &Ir, slot: Slot) -> Option<Access> {
        let stays = self.indices(ir).into_iter().all(|index| index.constant(ir) == Some(0));
        (stays && ir.type_of(*self) == ir.type_of(slot.pointer)).then_some(Access::Alias)
    }
}

impl SlotAccess for BulkOp {
    fn access(&self, ir: &Ir, slot: Slot) -> Option<Access> {
        let len = self.plain_len(ir)?;
        let fill = ir.cast::<FillOp>(*self);
        let is_value = |layout: &DataLayout| match fill {
            Some(fill) => fills_with_zero(ir, fill) || bits::width(layout, slot.ty).is_some(),
            None => !parts::has_padding(layout, slot.ty),
        };
        agreed(ir, *self, |layout| (stored_size(layout, slot.ty)? == len && is_value(layout)).then_some(()))?;
        Some(if self.dst(ir) == slot.pointer { Access::Write } else { Access::Read })
    }

    fn read(&self, b: &mut Builder<'_>, _: Slot, held: Value) -> Values {
        StoreOp::builder(held, self.dst(b)).alignment(self.alignment_of(b, self.dst(b))).build(b);
        Values::new()
    }

    fn write(&self, b: &mut Builder<'_>, slot: Slot, _: Option<Value>) -> Option<Value> {
        let Some(fill) = b.cast::<FillOp>(*self) else {
            let source = b.cast::<CopyOp>(*self)?.src(b);
            return Some(LoadOp::builder(slot.ty, source).alignment(self.alignment_of(b, source)).build(b).into());
        };
        if fills_with_zero(b, fill) {
            return Some(zero(b, slot.ty));
        }
        let width = agreed(b, *self, |layout| bits::width(layout, slot.ty))?;
        Some(bits::repeated(b, fill.val(b), width, slot.ty))
    }
}

fn fills_with_zero(ir: &Ir, op: FillOp) -> bool {
    Mixed::from(op.val(ir)).constant(ir) == Some(0)
}

impl SlotAccess for DebugOp {
    /// A variable whose value is the slot's address has none once the slot is gone.
    fn access(&self, ir: &Ir, _: Slot) -> Option<Access> {
        Some(if ir.is::<IntrDbgDeclareOp>(*self) { Access::Description } else { Access::Marker })
    }

    fn describe(&self, b: &mut Builder<'_>, _: Slot, held: Value) {
        // Nothing may stand before a landing pad.
        let pad = b.current_block().and_then(|block| b.first_op(block)).filter(|&op| b.is::<LandingPadOp>(op));
        let point =
            pad.filter(|_| matches!(b.point(), InsertionPoint::Start(_))).map_or(b.point(), InsertionPoint::After);
        let note = IntrDbgValueOp::builder(held, self.var_info(b)).location_expr(self.location_expr(b));
        b.with_point(point, |b| note.build(b));
    }
}

macro_rules! always {
    ($($access:ident: $($op:ty),*;)*) => {$($(
        impl SlotAccess for $op {
            fn access(&self, _: &Ir, _: Slot) -> Option<Access> {
                Some(Access::$access)
            }
        }
    )*)*};
}

always! {
    Alias: BitcastOp, AddrSpaceCastOp, IntrLaunderInvariantGroupOp, IntrStripInvariantGroupOp;
    Marker: LifetimeOp, IntrInvariantStartOp;
}
