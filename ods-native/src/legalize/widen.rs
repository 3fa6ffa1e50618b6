//! Integers of odd widths compute in the next register, and 128-bit integers divide and convert in steps.

use ods_core::prelude::*;
use ods_llvm::llvm::ICmpPredicate::{Ne, Sge, Sgt, Sle, Slt};
use ods_llvm::llvm::{self, *};

use super::library::Library;
use super::words::*;
use crate::layout::{register_width, width};

pub(super) fn integers(op: Op, b: &mut Builder<'_>, library: &mut Library) -> Option<Value> {
    let (operands, result) = (b.operands(op), b.result_types(op)[0]);
    let (x, ty) = (operands[0], b.type_of(operands[0]));
    if is!(b, op, SIToFPOp | UIToFPOp) {
        return to_float(b, op, x, result);
    } else if is!(b, op, FPToSIOp | FPToUIOp) {
        return from_float(b, op, x, result);
    } else if !ty.is_integer() {
        return None;
    } else if width(ty) == register_width(ty) {
        let is_long = width(ty) == 128 && is!(b, op, DivisionOp);
        return is_long.then(|| divide_long(b, op, x, operands[1], library));
    }

    // The high bits of a register are zero, so bitwise ops and unsigned comparisons stay as they are.
    let compares_signed = b.cast::<ICmpOp>(op).is_some_and(|op| matches!(op.predicate(b), Slt | Sle | Sgt | Sge));
    let is_signed = compares_signed || is!(b, op, SDivOp | SRemOp | AShrOp);
    let counts = is!(b, op, IntrCtpopOp | IntrCtlzOp | IntrCttzOp | IntrBswapOp | IntrBitreverseOp);
    if !(is_signed || counts || is!(b, op, AddOp | SubOp | MulOp | ShlOp | LShrOp | UDivOp | URemOp)) {
        return None;
    }
    let wide = Type::integer(register_width(ty));
    let mut widened: Vec<Value> = operands.iter().map(|&it| resize(b, it, wide, is_signed)).collect();
    if compares_signed {
        return Some(again(b, op, &widened, result));
    } else if is!(b, op, IntrCttzOp) {
        widened[0] = with(b, llvm::or, widened[0], 1 << width(ty));
    }
    let (mut value, added) = (again(b, op, &widened, wide), i128::from(width(wide) - width(ty)));
    if is!(b, op, IntrCtlzOp) {
        value = with(b, llvm::sub, value, added);
    } else if is!(b, op, IntrBswapOp | IntrBitreverseOp) {
        value = with(b, llvm::lshr, value, added);
    }
    Some(llvm::trunc(b, ty, value))
}

fn divide_long(b: &mut Builder<'_>, op: Op, x: Value, y: Value, library: &mut Library) -> Value {
    let quotient = if is!(b, op, SDivOp | SRemOp) {
        let magnitudes = [x, y].map(|it| llvm::intr_abs(b, it, false));
        let (magnitude, signs) = (llvm::udiv(b, magnitudes[0], magnitudes[1]), llvm::xor(b, x, y));
        let signs_differ = is_negative(b, signs);
        negate_if(b, signs_differ, magnitude)
    } else {
        library.call(b, "__ods_udiv128", b.type_of(x), &[x, y])
    };
    if is!(b, op, SDivOp | UDivOp) {
        return quotient;
    }
    let product = llvm::mul(b, quotient, y);
    llvm::sub(b, x, product)
}

/// The integers that instructions convert from and to floats.
fn convertible(ty: Type) -> Type {
    Type::integer(register_width(ty).max(32))
}

fn to_float(b: &mut Builder<'_>, op: Op, x: Value, result: Type) -> Option<Value> {
    let (ty, is_signed) = (b.type_of(x), is!(b, op, SIToFPOp));
    if convertible(ty) != ty {
        let wide = resize(b, x, convertible(ty), is_signed);
        return Some(again(b, op, &[wide], result));
    } else if width(ty) < 128 {
        return None;
    } else if is_signed {
        let (is_negative, magnitude) = (is_negative(b, x), llvm::intr_abs(b, x, false));
        let positive = llvm::uitofp(b, result, magnitude);
        let negative = llvm::fneg(b, positive);
        return Some(llvm::select(b, is_negative, negative, positive));
    }
    // x = top * 2^shift. The lowest bit of `top` remembers the bits that were dropped, so it is rounded once.
    let zeros = llvm::intr_ctlz(b, x, false);
    let shift = with(b, |b, zeros, half| llvm::intr_usub_sat(b, half, zeros), zeros, 64);
    let top = llvm::lshr(b, x, shift);
    let kept = llvm::shl(b, top, shift);
    let is_inexact = llvm::icmp(b, Ne, kept, x);
    let (top, sticky) = (llvm::trunc(b, Type::I64, top), llvm::zext(b, Type::I64, is_inexact));
    let top = llvm::or(b, top, sticky);
    let rounded = llvm::uitofp(b, result, top);
    let (bias, digits) = if result == Type::F32 { (127, 23) } else { (1023, 52) };
    let shift = llvm::trunc(b, Type::integer(width(result)), shift);
    let exponent = with(b, llvm::add, shift, bias);
    let scale = with(b, llvm::shl, exponent, digits);
    let scale = llvm::bitcast(b, result, scale);
    Some(llvm::fmul(b, rounded, scale))
}

fn from_float(b: &mut Builder<'_>, op: Op, x: Value, result: Type) -> Option<Value> {
    let ty = b.type_of(x);
    if convertible(result) != result {
        let wide = again(b, op, &[x], convertible(result));
        return Some(llvm::trunc(b, result, wide));
    } else if width(result) < 128 {
        return None;
    } else if is!(b, op, FPToSIOp) {
        let (bits, magnitude) = (to_bits(b, x), llvm::intr_fabs(b, x));
        let (is_negative, magnitude) = (is_negative(b, bits), llvm::fptoui(b, result, magnitude));
        return Some(negate_if(b, is_negative, magnitude));
    }
    // x = high * 2^64 + low, and each step is exact.
    let scale = llvm::constant(b, Attr::float(ty, 2_f64.powi(64)));
    let scaled = llvm::fdiv(b, x, scale);
    let high = llvm::intr_trunc(b, scaled);
    let high_part = llvm::fmul(b, high, scale);
    let low = llvm::fsub(b, x, high_part);
    let [high, low] = [high, low].map(|half| {
        let word = llvm::fptoui(b, Type::I64, half);
        llvm::zext(b, result, word)
    });
    let high = with(b, llvm::shl, high, 64);
    Some(llvm::or(b, high, low))
}
