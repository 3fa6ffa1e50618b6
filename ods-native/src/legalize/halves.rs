//! `f16` and `bf16` compute as wider floats. The conversions are integer arithmetic, so they need no library.

use ods_core::prelude::*;
use ods_llvm::llvm::ICmpPredicate::{Uge, Ugt, Ult};
use ods_llvm::llvm::{self, *};

use super::words::*;
use crate::layout::is_half;

pub(super) fn widen(op: Op, b: &mut Builder<'_>) -> Option<Value> {
    let (operands, result) = (b.operands(op), b.result_types(op)[0]);
    let (x, ty) = (operands[0], b.type_of(operands[0]));
    if !is_half(result) && !is_half(ty) {
        return None;
    } else if is!(b, op, FPExtOp | FPTruncOp) {
        let x = if is_half(ty) { to_f32(b, x) } else { x };
        let x = if b.type_of(x) == Type::F32 && result != Type::F32 { llvm::fpext(b, Type::F64, x) } else { x };
        return Some(if is_half(result) { from_f64(b, x, result) } else { x });
    } else if is!(b, op, SIToFPOp | UIToFPOp) {
        let wide = again(b, op, &[x], Type::F64);
        let wide = round_to_odd(b, op, x, wide);
        return Some(llvm::fptrunc(b, result, wide));
    }
    let computes = is!(b, op, BinaryOp | FNegOp | FCmpOp | FPToSIOp | FPToUIOp) || super::math::is_on_floats(b, op);
    // The classes of floats differ between the types.
    if !computes || is!(b, op, IntrIsFpclassOp) {
        return None;
    }
    // With over twice the digits, rounding twice gives the same as rounding once.
    let wide = if is!(b, op, IntrFmaOp) { Type::F64 } else { Type::F32 };
    let extend = |&it: &Value| if is_half(b.type_of(it)) { llvm::fpext(b, wide, it) } else { it };
    let widened: Vec<Value> = operands.iter().map(extend).collect();
    let value = again(b, op, &widened, if is_half(result) { wide } else { result });
    Some(if is_half(result) { llvm::fptrunc(b, result, value) } else { value })
}

/// `wide` is the integer `x` as an `f64`. If inexact, it gets an odd last digit, so that it is no tie of half floats.
fn round_to_odd(b: &mut Builder<'_>, op: Op, x: Value, wide: Value) -> Value {
    let ty = b.type_of(x);
    if ty.width() <= Some(53) {
        return wide;
    }
    let magnitude = if is!(b, op, SIToFPOp) { llvm::intr_abs(b, x, false) } else { x };
    let rounded = llvm::intr_fabs(b, wide);
    let rounded = llvm::fptoui(b, ty, rounded);
    let step = llvm::intr_ucmp(b, Type::I64, magnitude, rounded);
    let bits = to_bits(b, wide);
    let (is_odd, moved) = (llvm::trunc(b, Type::I1, bits), llvm::add(b, bits, step));
    let odd = llvm::select(b, is_odd, bits, moved);
    llvm::bitcast(b, Type::F64, odd)
}

fn to_f32(b: &mut Builder<'_>, x: Value) -> Value {
    let bits = to_bits(b, x);
    let bits = llvm::zext(b, Type::I32, bits);
    let high = with(b, llvm::shl, bits, 16);
    if b.type_of(x) == Type::BF16 {
        return llvm::bitcast(b, Type::F32, high);
    }
    let (sign, magnitude) = (with(b, llvm::and, high, 1 << 31), with(b, llvm::and, bits, 0x7fff));
    let placed = with(b, llvm::shl, magnitude, 13);
    // The product corrects the exponent's bias, and normalizes a subnormal number.
    let (unscaled, scale) = (llvm::bitcast(b, Type::F32, placed), llvm::constant(b, 2_f32.powi(112)));
    let finite = llvm::fmul(b, unscaled, scale);
    let (finite, special) = (to_bits(b, finite), with(b, llvm::or, placed, 0x7f80_0000));
    let is_special = compare(b, Uge, magnitude, 0x7c00);
    let unsigned = llvm::select(b, is_special, special, finite);
    let signed = llvm::or(b, unsigned, sign);
    llvm::bitcast(b, Type::F32, signed)
}

/// Rounds to the nearest, and a tie to the even one.
fn from_f64(b: &mut Builder<'_>, x: Value, ty: Type) -> Value {
    let (digits, bias): (i128, i128) = if ty == Type::F16 { (10, 15) } else { (7, 127) };
    let (dropped, infinity) = (52 - digits, 0x7fff >> digits << digits);
    let (bits, positive) = (to_bits(b, x), llvm::intr_fabs(b, x));
    let magnitude = to_bits(b, positive);

    let kept = with(b, llvm::lshr, magnitude, dropped);
    let (parity, almost_half) = (with(b, llvm::and, kept, 1), with(b, llvm::add, magnitude, (1 << (dropped - 1)) - 1));
    let raised = llvm::add(b, almost_half, parity);
    let rounded = with(b, llvm::lshr, raised, dropped);
    let rebiased = with(b, llvm::sub, rounded, (1023 - bias) << digits);
    let normal = with(b, llvm::intr_umin, rebiased, infinity);

    // In a sum with this float, the last digit is worth the smallest subnormal number, so the addition rounds.
    let anchor_bits = (1023 + 53 - bias - digits) << 52;
    let anchor = llvm::constant(b, f64::from_bits(anchor_bits as u64));
    let sum = llvm::fadd(b, positive, anchor);
    let sum = to_bits(b, sum);
    let subnormal = with(b, llvm::sub, sum, anchor_bits);

    let (is_subnormal, is_nan) =
        (compare(b, Ult, magnitude, (1024 - bias) << 52), compare(b, Ugt, magnitude, 0x7ff << 52));
    let number = llvm::select(b, is_subnormal, subnormal, normal);
    let unsigned = unless(b, number, is_nan, infinity | 1 << (digits - 1));
    let high = with(b, llvm::lshr, bits, 48);
    let sign = with(b, llvm::and, high, 0x8000);
    let signed = llvm::or(b, unsigned, sign);
    let narrow = llvm::trunc(b, Type::I16, signed);
    llvm::bitcast(b, ty, narrow)
}
