//! An unranked memref is its rank, and a pointer to a ranked descriptor on the stack.

use ods_core::prelude::*;

use super::allocation::free;
use crate::llvm;
use crate::lower::Lowering;
use crate::lower::descriptor::{OFFSET, field, pack};
use crate::lower::types::pointer_into;
use crate::lower::words::{advance, product, sum, word};

#[derive(Clone, Copy)]
pub(super) struct Unranked {
    pub rank: Value,
    /// Each field of the descriptor there is a word of 64 bits.
    pub fields: Value,
}

impl Unranked {
    pub fn of(b: &mut Builder<'_>, packed: Value) -> Self {
        Self { rank: field(b, packed, &[0]), fields: field(b, packed, &[1]) }
    }

    /// Any memref, which is put on the stack if it is ranked.
    pub fn of_any(b: &mut Builder<'_>, cx: &Lowering, memref: Value) -> Result<Self, Diagnostic> {
        let packed = cx.value(b, memref)?;
        let Some(rank) = b.type_of(memref).rank() else { return Ok(Self::of(b, packed)) };
        let fields = llvm::stack_slot(b, b.type_of(packed));
        llvm::store(b, packed, fields);
        Ok(Self { rank: word(b, rank as i64), fields })
    }

    /// Room on the stack for a descriptor of this rank.
    pub fn on_stack(b: &mut Builder<'_>, rank: Value) -> Self {
        let count = words_for(b, rank);
        Self { rank, fields: llvm::alloca(b, count, Type::I64) }
    }

    pub fn pack(self, b: &mut Builder<'_>) -> Value {
        pack(b, llvm::struct_type([Type::I64, llvm::ptr()]), &[self.rank, self.fields])
    }

    /// The allocated and the aligned pointer.
    pub fn pointers(self, b: &mut Builder<'_>, ty: Type) -> [Value; 2] {
        [0, 1].map(|place| {
            let address = advance(b, Type::I64, self.fields, place);
            llvm::load(b, ty, address)
        })
    }

    pub fn set_pointers(self, b: &mut Builder<'_>, pointers: [Value; 2]) {
        for (place, pointer) in (0..).zip(pointers) {
            let address = advance(b, Type::I64, self.fields, place);
            llvm::store(b, pointer, address);
        }
    }

    pub fn offset_address(self, b: &mut Builder<'_>) -> Value {
        advance(b, Type::I64, self.fields, OFFSET)
    }

    pub fn size_address(self, b: &mut Builder<'_>, dim: Value) -> Value {
        let place = sum(b, dim.into(), (OFFSET + 1).into());
        advance(b, Type::I64, self.fields, place)
    }

    pub fn stride_address(self, b: &mut Builder<'_>, dim: Value) -> Value {
        let place = llvm::add(b, self.rank, dim);
        self.size_address(b, place)
    }

    /// A copy of the descriptor, on the stack.
    pub fn duplicate(self, b: &mut Builder<'_>) -> Self {
        let (copy, bytes) = (Self::on_stack(b, self.rank), self.bytes(b));
        llvm::intr_memcpy(b, copy.fields, self.fields, bytes, false);
        copy
    }

    fn bytes(self, b: &mut Builder<'_>) -> Value {
        let count = words_for(b, self.rank);
        let bytes = product(b, count.into(), 8.into());
        word(b, bytes)
    }
}

fn words_for(b: &mut Builder<'_>, rank: Value) -> Value {
    let lists = product(b, rank.into(), 2.into());
    let count = sum(b, lists, (OFFSET + 1).into());
    word(b, count)
}

/// The allocated and the aligned pointer of any memref.
pub(super) fn pointers(b: &mut Builder<'_>, cx: &Lowering, memref: Value) -> Result<[Value; 2], Diagnostic> {
    let ty = b.type_of(memref);
    if ty.is_ranked() {
        return cx.memref(b, memref).map(|it| [it.allocated(b), it.aligned(b)]);
    }
    Ok(Unranked::of_any(b, cx, memref)?.pointers(b, pointer_into(ty).unwrap_or_else(llvm::ptr)))
}

/// A descriptor that is returned must outlive the function's stack. The caller frees it.
pub(in crate::lower) fn move_to_heap(b: &mut Builder<'_>, cx: &Lowering, packed: Value) -> Value {
    let old = Unranked::of(b, packed);
    let bytes = old.bytes(b);
    let fields = cx.call(b, "malloc", Some(llvm::ptr()), [bytes]).expect("it has a result");
    llvm::intr_memcpy(b, fields, old.fields, bytes, false);
    Unranked { fields, ..old }.pack(b)
}

pub(in crate::lower) fn move_to_stack(b: &mut Builder<'_>, cx: &Lowering, packed: Value) -> Value {
    let old = Unranked::of(b, packed);
    let new = old.duplicate(b);
    free(b, cx, old.fields);
    new.pack(b)
}
