//! The effects and the traps that depend on an op's fields.
//!
//! MLIR calls `urem`, `srem`, the `vp` divisions and the constrained casts pure, and lets it pass that assembly reads
//! memory. Here they are not.

use ods_core::prelude::*;
use ods_core::schema::Effects;
use ods_core::{Effect, MemoryEffects, Speculation};

use super::*;

impl Speculation for DivisionOp {
    fn is_speculatable(&self, ir: &Ir) -> bool {
        let is_signed = ir.is::<SDivOp>(*self) || ir.is::<SRemOp>(*self);
        let is_safe = |divisor: &Attr| {
            fold::Bits::of(divisor).is_some_and(|it| it.unsigned() != 0 && !(is_signed && it.signed() == -1))
        };
        match ir.constant(self.rhs(ir)) {
            Some(Attr::DenseElements(lanes)) if lanes.is_splat() => is_safe(&lanes.get(0)),
            Some(Attr::DenseElements(lanes)) => lanes.iter().all(|lane| is_safe(&lane)),
            divisor => divisor.is_some_and(|it| is_safe(&it)),
        }
    }
}

/// Its promise may hold only on the path that it stands on.
impl Speculation for IntToPtrOp {
    fn is_speculatable(&self, ir: &Ir) -> bool {
        self.dereferenceable(ir).is_none()
    }
}

/// An ordered access makes the writes of other threads visible, and a volatile one may do anything.
impl MemoryEffects for TransferOp {
    fn effects(&self, ir: &Ir) -> Option<List<Effect>> {
        if self.volatile(ir) || !matches!(self.ordering(ir), AtomicOrdering::NotAtomic | AtomicOrdering::Unordered) {
            return None;
        }
        Some(List::from([match ir.cast::<LoadOp>(*self) {
            Some(load) => Effect::on(Effects::READ, load.addr(ir)),
            None => Effect::on(Effects::WRITE, ir.cast::<StoreOp>(*self)?.addr(ir)),
        }]))
    }
}

impl BulkOp {
    /// Whether it must happen just as it is written.
    pub fn is_volatile(self, ir: &Ir) -> bool {
        ir.cast::<CountedOp>(self).is_some_and(|op| op.is_volatile(ir))
            || ir.cast::<InlinedOp>(self).is_some_and(|op| op.is_volatile(ir))
    }
}

impl MemoryEffects for BulkOp {
    fn effects(&self, ir: &Ir) -> Option<List<Effect>> {
        let read = ir.cast::<CopyOp>(*self).map(|copy| Effect::on(Effects::READ, copy.src(ir)));
        (!self.is_volatile(ir)).then(|| read.into_iter().chain([Effect::on(Effects::WRITE, self.dst(ir))]).collect())
    }
}

/// The rounding mode and the exception flags are state of the processor, which calls read and write.
impl MemoryEffects for ConstrainedOp {
    fn effects(&self, ir: &Ir) -> Option<List<Effect>> {
        let reads_mode = ir.cast::<RoundedOp>(*self).is_some_and(|op| op.roundingmode(ir) == RoundingMode::Dynamic);
        (self.fp_exception_behavior(ir) == ExceptionBehavior::Ignore)
            .then(|| reads_mode.then(|| Effect::anywhere(Effects::READ)).into())
    }
}

impl MemoryEffects for InlineAsmOp {
    fn effects(&self, ir: &Ir) -> Option<List<Effect>> {
        // A `*` marks an operand that is reached through its address.
        let constraints = self.constraints(ir);
        (!self.has_side_effects(ir) && !constraints.contains("~{memory}") && !constraints.contains('*')).then(List::new)
    }
}
