//! Stack slots as values, for `--mem2reg`, and as their parts, for `--sroa`.
//!
//! Memory has no types in LLVM, so both go by sizes and offsets.

mod bits;
mod fragments;
mod parts;
mod whole;

use ods_core::prelude::*;

use super::*;

/// How many bytes a load or a store of `ty` touches.
fn stored_size(layout: &DataLayout, ty: Type) -> Option<u64> {
    layout.bits(ty).map(|bits| bits.div_ceil(8)).or_else(|| Some(layout.extent(ty)?.size))
}

impl BulkOp {
    /// How many bytes it writes, if that is known and it is not volatile.
    fn plain_len(self, ir: &Ir) -> Option<u64> {
        let len = (ir.cast::<CountedOp>(self).and_then(|op| ir.constant(op.len(ir))))
            .or_else(|| ir.cast::<InlinedOp>(self).map(|op| op.len(ir).into()))?;
        Bits::of(&len).filter(|_| !self.is_volatile(ir))?.unsigned().try_into().ok()
    }
}
