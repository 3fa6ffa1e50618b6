//! Hints are dropped, and the intrinsics on integers become plain arithmetic of the same width.

use ods_core::prelude::*;
use ods_llvm::llvm::ICmpPredicate::{Eq, Ne, Sgt, Slt, Ugt, Ult};
use ods_llvm::llvm::{self, *};

use super::words::*;
use crate::layout::width;

pub(super) fn is_hint(ir: &Ir, op: Op) -> bool {
    is!(ir, op, LifetimeOp | DebugOp | IntrDbgLabelOp | IntrAssumeOp | IntrPrefetchOp | IntrVaendOp)
        || is!(ir, op, IntrExperimentalNoaliasScopeDeclOp | IntrInvariantEndOp | IntrVarAnnotationOp)
}

/// Whether `op` is an intrinsic that computes with integers, lane by lane.
pub(super) fn is_on_integers(ir: &Ir, op: Op) -> bool {
    binary(ir, op).is_some()
        || checked(ir, op).is_some()
        || is!(ir, op, IntrAbsOp | IntrScmpOp | IntrUcmpOp | IntrFshlOp | IntrFshrOp | IntrPtrmaskOp)
        || is!(ir, op, IntrCtpopOp | IntrCtlzOp | IntrCttzOp | IntrBswapOp | IntrBitreverseOp)
}

pub(super) fn expand(op: Op, b: &mut Builder<'_>) -> Option<Value> {
    let (operands, result) = (b.operands(op), b.result_types(op)[0]);
    let keeps_its_operand = is!(b, op, FreezeOp | IntrExpectOp | IntrExpectWithProbabilityOp | IntrSsaCopyOp)
        || is!(b, op, IntrLaunderInvariantGroupOp | IntrStripInvariantGroupOp | IntrAnnotationOp | IntrPtrAnnotationOp);
    Some(match operands[..] {
        // In a block that is never reached, an op may use its own result.
        [x, ..] if keeps_its_operand && b.defining_op(x) != Some(op) => x,
        _ if is!(b, op, IntrIsConstantOp | IntrInvariantStartOp) => llvm::zero(b, result),
        [x] if is!(b, op, IntrAbsOp) => {
            let is_negative = is_negative(b, x);
            negate_if(b, is_negative, x)
        }
        [x, y] if let Some(build) = binary(b, op) => build(b, x, y),
        [x, y] if let Some(build) = checked(b, op) => {
            let (value, wrapped) = build(b, x, y);
            pair(b, op, value, wrapped)
        }
        [x, y] if is!(b, op, IntrScmpOp | IntrUcmpOp) => {
            let predicates = if is!(b, op, IntrScmpOp) { [Sgt, Slt] } else { [Ugt, Ult] };
            let [greater, less] = predicates.map(|predicate| {
                let holds = llvm::icmp(b, predicate, x, y);
                resize(b, holds, result, false)
            });
            llvm::sub(b, greater, less)
        }
        [pointer, mask] if is!(b, op, IntrPtrmaskOp) => {
            let (address, mask) = (to_bits(b, pointer), resize(b, mask, Type::I64, true));
            let masked = llvm::and(b, address, mask);
            from_bits(b, masked, result)
        }
        [x, y, by] if is!(b, op, IntrFshlOp | IntrFshrOp) => funnel_shift(b, x, y, by, is!(b, op, IntrFshlOp)),
        _ => return None,
    })
}

fn binary(ir: &Ir, op: Op) -> Option<fn(&mut Builder<'_>, Value, Value) -> Value> {
    by_op!(ir, op, {
        IntrSmaxOp => |b, x, y| choose(b, Sgt, x, y),
        IntrSminOp => |b, x, y| choose(b, Slt, x, y),
        IntrUmaxOp => |b, x, y| choose(b, Ugt, x, y),
        IntrUminOp => |b, x, y| choose(b, Ult, x, y),
        IntrUaddSatOp => |b, x, y| clamp_unsigned(add_unsigned(b, x, y), b, -1),
        IntrUsubSatOp => |b, x, y| clamp_unsigned(subtract_unsigned(b, x, y), b, 0),
        IntrUshlSatOp => |b, x, y| clamp_unsigned(shift_left(b, x, y, llvm::lshr), b, -1),
        IntrSaddSatOp => |b, x, y| clamp_signed(add_signed(b, x, y), b, x),
        IntrSsubSatOp => |b, x, y| clamp_signed(subtract_signed(b, x, y), b, x),
        IntrSshlSatOp => |b, x, y| clamp_signed(shift_left(b, x, y, llvm::ashr), b, x),
    })
}

/// A result, and whether it wrapped.
type Checked = (Value, Value);

fn checked(ir: &Ir, op: Op) -> Option<fn(&mut Builder<'_>, Value, Value) -> Checked> {
    by_op!(ir, op, {
        IntrUaddWithOverflowOp => add_unsigned,
        IntrUsubWithOverflowOp => subtract_unsigned,
        IntrSaddWithOverflowOp => add_signed,
        IntrSsubWithOverflowOp => subtract_signed,
        IntrUmulWithOverflowOp => |b, x, y| multiply(b, x, y, false),
        IntrSmulWithOverflowOp => |b, x, y| multiply(b, x, y, true),
    })
}

fn choose(b: &mut Builder<'_>, predicate: ICmpPredicate, x: Value, y: Value) -> Value {
    let x_wins = llvm::icmp(b, predicate, x, y);
    llvm::select(b, x_wins, x, y)
}

fn clamp_unsigned((value, wrapped): Checked, b: &mut Builder<'_>, limit: i128) -> Value {
    unless(b, value, wrapped, limit)
}

/// A result that wraps has left the range on the side of the first operand, `x`.
fn clamp_signed((value, wrapped): Checked, b: &mut Builder<'_>, x: Value) -> Value {
    let ty = b.type_of(x);
    let lowest = -1 << (width(ty) - 1);
    let (highest, is_negative) = (int(b, ty, !lowest), is_negative(b, x));
    let limit = unless(b, highest, is_negative, lowest);
    llvm::select(b, wrapped, limit, value)
}

fn add_unsigned(b: &mut Builder<'_>, x: Value, y: Value) -> Checked {
    let sum = llvm::add(b, x, y);
    (sum, llvm::icmp(b, Ult, sum, x))
}

fn subtract_unsigned(b: &mut Builder<'_>, x: Value, y: Value) -> Checked {
    (llvm::sub(b, x, y), llvm::icmp(b, Ult, x, y))
}

fn add_signed(b: &mut Builder<'_>, x: Value, y: Value) -> Checked {
    let sum = llvm::add(b, x, y);
    let (fell, should_fall) = (llvm::icmp(b, Slt, sum, x), is_negative(b, y));
    (sum, llvm::xor(b, fell, should_fall))
}

fn subtract_signed(b: &mut Builder<'_>, x: Value, y: Value) -> Checked {
    let difference = llvm::sub(b, x, y);
    let (rose, should_rise) = (llvm::icmp(b, Sgt, difference, x), is_negative(b, y));
    (difference, llvm::xor(b, rose, should_rise))
}

fn shift_left(b: &mut Builder<'_>, x: Value, by: Value, back: fn(&mut Builder<'_>, Value, Value) -> Value) -> Checked {
    let shifted = llvm::shl(b, x, by);
    let restored = back(b, shifted, by);
    (shifted, llvm::icmp(b, Ne, restored, x))
}

fn multiply(b: &mut Builder<'_>, x: Value, y: Value, is_signed: bool) -> Checked {
    let (ty, product) = (b.type_of(x), llvm::mul(b, x, y));
    if width(ty) <= 64 {
        let wide = Type::integer(width(ty) * 2);
        let [x, y, kept] = [x, y, product].map(|it| resize(b, it, wide, is_signed));
        let exact = llvm::mul(b, x, y);
        return (product, llvm::icmp(b, Ne, exact, kept));
    }
    // No register holds the whole product, so the factors are compared with the greatest magnitude that fits.
    let (mut limit, mut factors) = (int(b, ty, -1), [x, y]);
    if is_signed {
        let (lowest, signs) = (-1 << (width(ty) - 1), llvm::xor(b, x, y));
        let (highest, is_negative) = (int(b, ty, !lowest), is_negative(b, signs));
        (limit, factors) = (unless(b, highest, is_negative, lowest), factors.map(|it| llvm::intr_abs(b, it, false)));
    }
    let divisor = with(b, llvm::intr_umax, factors[0], 1);
    let (greatest, is_zero) = (llvm::udiv(b, limit, divisor), compare(b, Eq, x, 0));
    let is_beyond = llvm::icmp(b, Ugt, factors[1], greatest);
    (product, unless(b, is_beyond, is_zero, 0))
}

fn funnel_shift(b: &mut Builder<'_>, high: Value, low: Value, by: Value, is_left: bool) -> Value {
    let (bits, unshifted) = (i128::from(width(b.type_of(by))), if is_left { high } else { low });
    let by = with(b, llvm::urem, by, bits);
    let rest = with(b, |b, by, bits| llvm::sub(b, bits, by), by, bits);
    let (left, right) = if is_left { (by, rest) } else { (rest, by) };
    let (high, low) = (llvm::shl(b, high, left), llvm::lshr(b, low, right));
    let (joined, is_zero) = (llvm::or(b, high, low), compare(b, Eq, by, 0));
    llvm::select(b, is_zero, unshifted, joined)
}
