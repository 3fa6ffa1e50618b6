//! A frame of Cranelift has a fixed size. So other stack arrays go to the heap, in a list that is freed on return.

use ods_core::prelude::*;
use ods_llvm::llvm::{self, *};

use super::Context;
use super::words::{int, resize, with};

/// A greater array goes to the heap too, where it cannot overflow the stack.
const MAX_SLOT_BYTES: u64 = 1 << 20;

pub(super) fn move_to_heap(b: &mut Builder<'_>, function: FuncOp, cx: &mut Context) -> Check {
    let Some(entry) = b.entry_block(function.body(b)) else { return Ok(()) };
    // Only the entry block is sure to run once.
    let is_in_frame = |op: AllocaOp| {
        let size = cx.layout.extent(op.elem_type(b)).ok().zip(crate::known_integer(b, op.array_size(b)));
        let fits = size.is_some_and(|(extent, count)| extent.size.saturating_mul(count as u64) <= MAX_SLOT_BYTES);
        fits && b.parent_block(Op::from(op)) == Some(entry)
    };
    let is_moved = |&op: &Op| {
        is!(b, op, IntrStacksaveOp | IntrStackrestoreOp) || b.cast::<AllocaOp>(op).is_some_and(|op| !is_in_frame(op))
    };
    let moved: Vec<Op> = b.descendants(function.body(b)).filter(is_moved).collect();
    if moved.is_empty() {
        return Ok(());
    }

    b.set_point(InsertionPoint::Before(b.first_op(entry).expect("a block has a terminator")));
    b.set_current_location(b.location(function));
    let (list, null) = (llvm::stack_slot(b, ptr()), llvm::zero(b, ptr()));
    llvm::store(b, null, list);
    for op in moved {
        b.set_point(InsertionPoint::Before(op));
        b.set_current_location(b.location(op));
        let result = if let Some(array) = b.cast::<AllocaOp>(op) {
            let extent = cx.layout.extent(array.elem_type(b)).map_err(|error| error.at(b.location(op)))?;
            let count = resize(b, array.array_size(b), Type::I64, false);
            let size = with(b, llvm::mul, count, extent.size.into());
            let alignment = array.alignment(b).map_or(1, |it| it as u64).max(extent.alignment);
            let alignment = int(b, Type::I64, alignment.into());
            Some(cx.library.call(b, "__ods_push", ptr(), &[list, size, alignment]))
        } else if let Some(restore) = b.cast::<IntrStackrestoreOp>(op) {
            cx.library.call_for_effect(b, "__ods_pop", &[list, restore.ptr(b)]);
            None
        } else {
            Some(llvm::load(b, ptr(), list))
        };
        b.replace(op, result.into_iter().collect::<Values>());
    }
    let exits: Vec<Op> = b.descendants(function.body(b)).filter(|&op| b.is::<ReturnOp>(op)).collect();
    for exit in exits {
        b.set_point(InsertionPoint::Before(exit));
        cx.library.call_for_effect(b, "__ods_pop", &[list, null]);
    }
    Ok(())
}
