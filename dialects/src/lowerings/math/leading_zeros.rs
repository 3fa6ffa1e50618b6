//! `ctlz` at any width.

use ods_core::prelude::*;

use super::operands::{check_ranked, int_like, with_any_shape};
use crate::arith::{self, CmpIPredicate};
use crate::{math, scf};

/// A scalar is counted in a loop. The elements of a vector or tensor need the same steps for all, so they are searched.
pub(super) fn expand_ctlz(op: math::CountLeadingZerosOp, b: &mut Builder<'_>) -> Rewrite {
    let x = op.operand(b);
    let ty = b.type_of(x);
    check_ranked(ty)?;
    let count = with_any_shape(b, |b| match ty.element().map(Type::width) {
        None => count_in_loop(b, x),
        Some(Some(width)) => search(b, x, width),
        Some(None) => search_indices(b, x),
    });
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
        let top = arith::shrui(b, rest, i64::from(width - step));
        let zeros = build!(b, arith::select(arith::cmpi(CmpIPredicate::Eq, top, zero), i64::from(step), zero));
        rest = arith::shli(b, rest, zeros);
        count = arith::addi(b, count, zeros);
    }
    build!(b, arith::select(arith::cmpi(CmpIPredicate::Eq, x, zero), i64::from(width), count))
}

/// The width of `index` is the target's choice. So this counts in `i64`, less the zeros that widening adds.
fn search_indices(b: &mut Builder<'_>, x: Value) -> Value {
    let (ty, ones) = (b.type_of(x), int_like(b, x, -1));
    let wide = ty.with_element(Type::I64);
    let [zeros, added] = [x, ones].map(|value| build!(b, search(arith::index_castui(wide, value), i64::BITS)));
    build!(b, arith::index_castui(ty, arith::subi(zeros, added)))
}
