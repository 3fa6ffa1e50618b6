//! Tells a debugger which piece of a variable each part of a split slot holds.

use ods_core::prelude::*;
use ods_core::slots::{PartAccess, Slot};

use super::parts::{Part, parts_up_to};
use crate::llvm::layout::agreed;
use crate::llvm::*;

/// Each field gets a slot for the debugger's sake, so a larger variable is not described.
const MOST_BYTES: u64 = 1024;

const FRAGMENT: &str = "DW_OP_LLVM_fragment";

/// The size of a type of the source. A name for another type has none of its own.
fn source_bits(mut ty: Attr) -> Option<u64> {
    while let Some(name) = ty.cast::<DiDerivedType>().filter(|it| it.size_in_bits == 0) {
        ty = name.base_type?;
    }
    ty.cast::<DiCompositeType>().map(|it| it.size_in_bits)
}

impl IntrDbgDeclareOp {
    /// Where its slot starts in the variable and how much of that it holds, in bits.
    fn span(self, ir: &Ir) -> Option<(u64, u64)> {
        match &self.location_expr(ir).operations[..] {
            [] => Some((0, source_bits(self.var_info(ir).type_?)?)),
            [DiOperation { opcode, arguments }]
                if opcode == FRAGMENT
                    && let [start, size] = arguments[..] =>
            {
                start.checked_add(size).map(|_| (start, size))
            }
            _ => None,
        }
    }

    fn described(self, ir: &Ir, slot: Slot) -> Option<Vec<Part>> {
        let bytes = Some(self.span(ir)?.1 / 8).filter(|&bytes| bytes <= MOST_BYTES)?;
        let parts = agreed(ir, self, |layout| parts_up_to(layout, slot.ty, bytes))?;
        Some(parts.into_iter().filter(|part| !part.is_padding()).collect())
    }
}

impl PartAccess for IntrDbgDeclareOp {
    fn parts(&self, ir: &Ir, slot: Slot) -> Option<Vec<usize>> {
        Some(self.described(ir, slot)?.iter().map(|part| part.number).collect())
    }

    fn use_parts(&self, b: &mut Builder<'_>, slot: Slot, pointers: &[Value]) {
        let (start, size) = self.span(b).unwrap_or_default();
        for (part, &pointer) in self.described(b, slot).unwrap_or_default().into_iter().zip(pointers) {
            let fragment =
                DiOperation { opcode: FRAGMENT.into(), arguments: vec![start + part.start * 8, part.size * 8] };
            // LLVM refuses a fragment that is all of its variable.
            let is_all = part.size * 8 == size;
            let steps = if is_all { self.location_expr(b) } else { DiExpression { operations: vec![fragment] } };
            let note = IntrDbgDeclareOp::builder(pointer, self.var_info(b)).location_expr(steps).build(b);
            b.inherit_attrs(note, *self);
        }
        b.erase(*self);
    }
}
