//! An atomic update of a float becomes a loop around `cmpxchg`.

use ods_core::prelude::*;
use ods_llvm::llvm::{self, AtomicBinOp, AtomicOrdering, AtomicRmwOp};

use super::words::{from_bits, int, to_bits};
use crate::layout::width;

pub(super) fn expand(op: Op, b: &mut Builder<'_>) -> Option<Value> {
    let update = b.cast::<AtomicRmwOp>(op)?;
    let (address, operand) = (update.ptr(b), update.val(b));
    let ty = Some(b.type_of(operand)).filter(|ty| ty.is_float())?;
    let combine: fn(&mut Builder<'_>, Value, Value) -> Value = match update.bin_op(b) {
        AtomicBinOp::Xchg => |_, _, new| new,
        AtomicBinOp::Fadd => llvm::fadd,
        AtomicBinOp::Fsub => llvm::fsub,
        AtomicBinOp::Fmax => llvm::intr_maxnum,
        AtomicBinOp::Fmin => llvm::intr_minnum,
        AtomicBinOp::Fmaximum => llvm::intr_maximum,
        AtomicBinOp::Fminimum => llvm::intr_minimum,
        _ => return None,
    };
    // The first attempt guesses zero. One that fails learns what is there.
    let word = Type::integer(width(ty));
    let (guess, before) = (int(b, word, 0), b.parent_block(op)?);
    let after = b.split_block(op);
    let attempt = b.add_block(ods_core::BlockPoint::Before(after), [word]);
    b.with_point(InsertionPoint::End(before), |b| llvm::br(b, [guess], attempt));
    Some(b.with_point(InsertionPoint::End(attempt), |b| {
        let expected = b.argument(attempt, 0);
        let old = from_bits(b, expected, ty);
        let new = combine(b, old, operand);
        let new = to_bits(b, new);
        let outcome = llvm::cmpxchg(b, address, expected, new, AtomicOrdering::SeqCst, AtomicOrdering::SeqCst);
        let [found, succeeded] = [0, 1].map(|field| llvm::extractvalue(b, outcome, [field]));
        llvm::cond_br(b, succeeded, Values::new(), [found], after, attempt);
        old
    }))
}
