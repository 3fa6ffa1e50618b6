//! `ctlz` at any width.

use ods_core::prelude::*;

use super::operands::{check_ranked, int_like};
use crate::arith::{self, CmpIPredicate};
use crate::{math, scf};

/// A scalar is counted in a loop. The elements of a vector or tensor need the same steps for all, so they are searched.
pub(super) fn expand_ctlz(op: math::CountLeadingZerosOp, b: &mut Builder<'_>) -> Rewrite {
    let x = op.operand(b);
    let ty = b.type_of(x);
    check_ranked(ty)?;
    let count = match ty.element().map(Type::width) {
        None => count_in_loop(b, x),
        Some(Some(width)) => search(b, x, width),
        Some(None) => search_indices(b, x),
    };
    b.replace(op, [count]);
    Ok(())
}

/// Doubles the complement of x for as long as its top bit is set. A shift by 1 would be poison for `i1`.
fn count_in_loop(b: &mut Builder<'_>, x: Value) -> Value {
    let [zero, one, ones] = [0, 1, -1].map(|number| int_like(b, x, number));
    let complement = arith::xori(b, x, ones);
    let results = scf::while_loop(
        b,
        [complement, zero],
        |b, state| (arith::cmpi(b, CmpIPredicate::Slt, state[0], zero), [state[0], state[1]]),
        |b, state| [arith::addi(b, state[0], state[0]), arith::addi(b, state[1], one)],
    );
    results[1]
}

/// For each power of two, from the largest down: if that many top bits are zero, counts them and shifts them out.
fn search(b: &mut Builder<'_>, x: Value, width: u32) -> Value {
    let zero = int_like(b, x, 0);
    let (mut rest, mut count) = (x, zero);
    for step in (0..u32::BITS).rev().map(|place| 1 << place).filter(|&step| step < width) {
        let (below_top, step) = (int_like(b, x, (width - step).into()), int_like(b, x, step.into()));
        let top = arith::shrui(b, rest, below_top);
        let top_is_zero = arith::cmpi(b, CmpIPredicate::Eq, top, zero);
        let zeros = arith::select(b, top_is_zero, step, zero);
        rest = arith::shli(b, rest, zeros);
        count = arith::addi(b, count, zeros);
    }
    let all_bits = int_like(b, x, width.into());
    let is_zero = arith::cmpi(b, CmpIPredicate::Eq, x, zero);
    arith::select(b, is_zero, all_bits, count)
}

/// The width of `index` is the target's choice. So this counts in `i64`, less the zeros that widening adds.
fn search_indices(b: &mut Builder<'_>, x: Value) -> Value {
    let (ty, ones) = (b.type_of(x), int_like(b, x, -1));
    let [zeros, added] = [x, ones].map(|value| {
        let wide = arith::index_castui(b, ty.with_element(Type::I64), value);
        search(b, wide, i64::BITS)
    });
    let count = arith::subi(b, zeros, added);
    arith::index_castui(b, ty, count)
}
