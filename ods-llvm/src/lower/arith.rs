//! `arith` to `llvm`.

use ods_core::Flags;
use ods_core::prelude::*;
use ods_dialects::arith::*;

use super::Lowering;
use super::constants::{like, replace_by};
use super::elementwise::{by_rows, direct, lower, same_flags, with_fastmath};
use super::rules::Rules;
use super::words::resize;
use crate::llvm::{self, FCmpPredicate, ICmpPredicate};

pub(super) fn add_rules(rules: &mut Rules) {
    direct!(rules;
        AndIOp => llvm::and[x, y], OrIOp => llvm::or[x, y], XOrIOp => llvm::xor[x, y],
        RemSIOp => llvm::srem[x, y], RemUIOp => llvm::urem[x, y],
        MaxSIOp => llvm::intr_smax[x, y], MaxUIOp => llvm::intr_umax[x, y],
        MinSIOp => llvm::intr_smin[x, y], MinUIOp => llvm::intr_umin[x, y],
        CeilDivSIOp => ceil_div_signed[x, y], CeilDivUIOp => ceil_div_unsigned[x, y], FloorDivSIOp => floor_div[x, y],
        ExtSIOp => llvm::sext[to; x], ExtUIOp => llvm::zext[to; x], ExtFOp => llvm::fpext[to; x],
        SIToFPOp => llvm::sitofp[to; x], UIToFPOp => llvm::uitofp[to; x],
        FPToSIOp => llvm::fptosi[to; x], FPToUIOp => llvm::fptoui[to; x],
    );
    direct!(rules, |op, b, value| with_overflow(b, value, op.overflow_flags(b));
        AddIOp => llvm::add[x, y], SubIOp => llvm::sub[x, y], MulIOp => llvm::mul[x, y], ShLIOp => llvm::shl[x, y],
        TruncIOp => llvm::trunc[to; x],
    );
    direct!(rules, |op, b, value| with_exactness(b, value, op.is_exact(b));
        DivSIOp => llvm::sdiv[x, y], DivUIOp => llvm::udiv[x, y], ShRSIOp => llvm::ashr[x, y], ShRUIOp => llvm::lshr[x, y],
    );
    direct!(rules, |op, b, value| { let flags = op.fastmath(b); with_fastmath(b, value, flags) };
        AddFOp => llvm::fadd[x, y], SubFOp => llvm::fsub[x, y], MulFOp => llvm::fmul[x, y], DivFOp => llvm::fdiv[x, y],
        RemFOp => llvm::frem[x, y], NegFOp => llvm::fneg[x],
        MaximumFOp => llvm::intr_maximum[x, y], MinimumFOp => llvm::intr_minimum[x, y],
        MaxNumFOp => llvm::intr_maxnum[x, y], MinNumFOp => llvm::intr_minnum[x, y],
    );
    rules.add(|op: ConstantOp, b, cx| replace_by(op.into(), &op.value(b), b, cx));
    rules.add(|op: IndexCastOp, b, cx| lower(op, b, cx, |b, [x], ty| resize(b, x, ty, true)));
    rules.add(|op: IndexCastUIOp, b, cx| lower(op, b, cx, |b, [x], ty| resize(b, x, ty, false)));
    rules.add(|op: MulSIExtendedOp, b, cx| lower(op, b, cx, |b, [x, y], _| wide_product(b, x, y, true)));
    rules.add(|op: MulUIExtendedOp, b, cx| lower(op, b, cx, |b, [x, y], _| wide_product(b, x, y, false)));
    rules.add(add_with_carry).add(bitcast).add(truncf).add(cmpi).add(cmpf).add(select);
}

fn with_overflow(b: &mut Builder<'_>, value: Value, flags: Flags<Overflow>) -> Value {
    if let Some(op) = b.defined_by::<llvm::OverflowingOp>(value).filter(|_| flags != Flags::EMPTY) {
        op.set_overflow_flags(b, same_flags::<_, llvm::Overflow>(flags));
    }
    value
}

fn with_exactness(b: &mut Builder<'_>, value: Value, is_exact: bool) -> Value {
    if let Some(op) = b.defined_by::<llvm::ExactOp>(value) {
        op.set_is_exact(b, is_exact);
    }
    value
}

/// x / y toward zero, and whether it has a remainder on the side of zero that `side` says.
fn truncated(b: &mut Builder<'_>, x: Value, y: Value, side: ICmpPredicate) -> (Value, Value) {
    let (quotient, zero) = (llvm::sdiv(b, x, y), like(b, x, 0));
    let (remainder, signs) = (llvm::srem(b, x, y), llvm::xor(b, x, y));
    let (is_inexact, is_on_side) =
        (llvm::icmp(b, ICmpPredicate::Ne, remainder, zero), llvm::icmp(b, side, signs, zero));
    let is_off = llvm::and(b, is_inexact, is_on_side);
    (quotient, resize(b, is_off, b.type_of(x), false))
}

pub(super) fn ceil_div_signed(b: &mut Builder<'_>, x: Value, y: Value) -> Value {
    let (quotient, is_too_low) = truncated(b, x, y, ICmpPredicate::Sge);
    llvm::add(b, quotient, is_too_low)
}

pub(super) fn floor_div(b: &mut Builder<'_>, x: Value, y: Value) -> Value {
    let (quotient, is_too_high) = truncated(b, x, y, ICmpPredicate::Slt);
    llvm::sub(b, quotient, is_too_high)
}

pub(super) fn ceil_div_unsigned(b: &mut Builder<'_>, x: Value, y: Value) -> Value {
    let (quotient, remainder, zero) = (llvm::udiv(b, x, y), llvm::urem(b, x, y), like(b, x, 0));
    let is_inexact = llvm::icmp(b, ICmpPredicate::Ne, remainder, zero);
    let carry = resize(b, is_inexact, b.type_of(x), false);
    llvm::add(b, quotient, carry)
}

/// The low and the high half of x * y.
fn wide_product(b: &mut Builder<'_>, x: Value, y: Value, is_signed: bool) -> [Value; 2] {
    let ty = b.type_of(x);
    let width = ty.element_or_self().width().unwrap_or_default();
    let wide = if ty.is_vector() { ty.with_element(Type::integer(2 * width)) } else { Type::integer(2 * width) };
    let (x, y) = (resize(b, x, wide, is_signed), resize(b, y, wide, is_signed));
    let (product, half) = (llvm::mul(b, x, y), like(b, x, width as i32));
    let high = llvm::lshr(b, product, half);
    [resize(b, product, ty, false), resize(b, high, ty, false)]
}

fn add_with_carry(op: AddUIExtendedOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    lower(op, b, cx, |b, [x, y], _| {
        let sum = llvm::add(b, x, y);
        [sum, llvm::icmp(b, ICmpPredicate::Ult, sum, x)]
    })
}

/// It takes the floats that LLVM cannot compute with, too.
fn bitcast(op: BitcastOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (input, ty) = (cx.value(b, op.in_(b))?, cx.ty(b.type_of(op))?);
    if b.type_of(input) == ty {
        return cx.replace(b, op, input);
    }
    let results = by_rows(b, &[input], &[ty], &|b, row, ty| llvm::bitcast(b, ty, row[0]).into());
    cx.replace(b, op, results)
}

fn truncf(op: TruncFOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let mode = match op.roundingmode(b) {
        None | Some(RoundingMode::ToNearestEven) => return lower(op, b, cx, |b, [x], ty| llvm::fptrunc(b, ty, x)),
        Some(RoundingMode::Downward) => Direction::Down,
        Some(RoundingMode::Upward) => Direction::Up,
        Some(RoundingMode::TowardZero) => Direction::Inward,
        Some(_) => Direction::TiesOutward,
    };
    lower(op, b, cx, |b, [x], ty| round(b, x, ty, mode))
}

#[derive(Clone, Copy)]
enum Direction {
    Down,
    Up,
    Inward,
    TiesOutward,
}

/// Rounds to nearest, and steps to the neighbour if that went the wrong way.
///
/// LLVM's constrained intrinsic would not do: it only assumes that the processor is set to round that way.
fn round(b: &mut Builder<'_>, x: Value, ty: Type, direction: Direction) -> Value {
    let (wide, integer) = (b.type_of(x), Type::integer(ty.element_or_self().width().unwrap_or_default()));
    let bits_type = if ty.is_vector() { ty.with_element(integer) } else { integer };
    let nearest = llvm::fptrunc(b, ty, x);
    let (bits, back) = (llvm::bitcast(b, bits_type, nearest), llvm::fpext(b, wide, nearest));
    let (size, size_back, one) = (llvm::intr_fabs(b, x), llvm::intr_fabs(b, back), like(b, bits, 1));
    let (inner, outer) = (llvm::sub(b, bits, one), llvm::add(b, bits, one));
    let went_outward = llvm::fcmp(b, FCmpPredicate::Ogt, size_back, size);
    let neighbour = llvm::select(b, went_outward, inner, outer);
    let neighbour = llvm::bitcast(b, ty, neighbour);
    let is_wrong = match direction {
        Direction::Down => llvm::fcmp(b, FCmpPredicate::Ogt, back, x),
        Direction::Up => llvm::fcmp(b, FCmpPredicate::Olt, back, x),
        Direction::Inward => went_outward,
        Direction::TiesOutward => {
            let other = llvm::fpext(b, wide, neighbour);
            let (near, far) = (llvm::fsub(b, x, back), llvm::fsub(b, other, x));
            let is_tie = llvm::fcmp(b, FCmpPredicate::Oeq, near, far);
            let went_inward = llvm::fcmp(b, FCmpPredicate::Olt, size_back, size);
            llvm::and(b, is_tie, went_inward)
        }
    };
    llvm::select(b, is_wrong, neighbour, nearest)
}

fn cmpi(op: CmpIOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let predicate = ICmpPredicate::from_keyword(op.predicate(b).keyword()).ok_or("LLVM has no such comparison")?;
    lower(op, b, cx, |b, [x, y], _| llvm::icmp(b, predicate, x, y))
}

fn cmpf(op: CmpFOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    // Both number their cases alike, but LLVM's `false` and `true` have other keywords.
    let predicate = FCmpPredicate::from_value(op.predicate(b).value()).ok_or("LLVM has no such comparison")?;
    let flags = op.fastmath(b);
    lower(op, b, cx, |b, [x, y], _| {
        let holds = llvm::fcmp(b, predicate, x, y);
        with_fastmath(b, holds, flags)
    })
}

fn select(op: SelectOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let operands = cx.values(b, [op.condition(b), op.true_value(b), op.false_value(b)])?;
    let choose = |b: &mut Builder<'_>, it: &[Value], _: Type| llvm::select(b, it[0], it[1], it[2]).into();
    let ty = cx.ty(b.type_of(op))?;
    let is_whole = b.type_of(op.condition(b)) == Type::I1;
    let chosen = if is_whole { choose(b, &operands, ty) } else { by_rows(b, &operands, &[ty], &choose) };
    cx.replace(b, op, chosen)
}
