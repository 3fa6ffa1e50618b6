//! Short ways to build integer arithmetic.

use ods_core::IntegerAttr;
use ods_core::prelude::*;
use ods_llvm::llvm::{self, ICmpPredicate, Overflow, OverflowingOp, PointerType};

use crate::layout::width;

/// A constant, cut to the width of `ty`.
pub(super) fn int(b: &mut Builder<'_>, ty: Type, value: i128) -> Value {
    let unused = 128 - width(ty);
    llvm::constant(b, Attr::from(IntegerAttr::from_big(ty, (value << unused >> unused).into())))
}

/// `build(x, constant)`, as in `with(b, llvm::shl, x, 8)`.
pub(super) fn with(
    b: &mut Builder<'_>,
    build: impl FnOnce(&mut Builder<'_>, Value, Value) -> Value,
    x: Value,
    constant: i128,
) -> Value {
    let constant = int(b, b.type_of(x), constant);
    build(b, x, constant)
}

pub(super) fn compare(b: &mut Builder<'_>, predicate: ICmpPredicate, x: Value, constant: i128) -> Value {
    with(b, |b, x, constant| llvm::icmp(b, predicate, x, constant), x, constant)
}

/// `if condition { constant } else { x }`
pub(super) fn unless(b: &mut Builder<'_>, x: Value, condition: Value, constant: i128) -> Value {
    with(b, |b, x, constant| llvm::select(b, condition, constant, x), x, constant)
}

pub(super) fn is_negative(b: &mut Builder<'_>, x: Value) -> Value {
    compare(b, ICmpPredicate::Slt, x, 0)
}

pub(super) fn negate_if(b: &mut Builder<'_>, condition: Value, x: Value) -> Value {
    let negated = with(b, |b, x, zero| llvm::sub(b, zero, x), x, 0);
    llvm::select(b, condition, negated, x)
}

pub(super) fn resize(b: &mut Builder<'_>, x: Value, ty: Type, is_signed: bool) -> Value {
    match width(b.type_of(x)).cmp(&width(ty)) {
        std::cmp::Ordering::Equal => x,
        std::cmp::Ordering::Greater => llvm::trunc(b, ty, x),
        std::cmp::Ordering::Less if is_signed => llvm::sext(b, ty, x),
        std::cmp::Ordering::Less => llvm::zext(b, ty, x),
    }
}

/// The bits of a number or a pointer, as an integer.
pub(super) fn to_bits(b: &mut Builder<'_>, x: Value) -> Value {
    match b.type_of(x) {
        ty if ty.is_integer() => x,
        ty if ty.is::<PointerType>() => llvm::ptrtoint(b, Type::I64, x),
        ty => llvm::bitcast(b, Type::integer(width(ty)), x),
    }
}

pub(super) fn from_bits(b: &mut Builder<'_>, bits: Value, ty: Type) -> Value {
    match ty {
        _ if ty.is_integer() => bits,
        _ if ty.is::<PointerType>() => llvm::inttoptr(b, ty, bits),
        _ => llvm::bitcast(b, ty, bits),
    }
}

/// An op like `op`, with other operands and another type. It makes no promise about overflow.
pub(super) fn again(b: &mut Builder<'_>, op: Op, operands: &[Value], ty: Type) -> Value {
    let copy = b.rebuild(op, [ty]);
    for (place, &operand) in operands.iter().enumerate() {
        b.set_operand(copy, place, operand);
    }
    if let Some(copy) = b.cast::<OverflowingOp>(copy) {
        copy.set_overflow_flags(b, Flags::<Overflow>::default());
    }
    b.result(copy, 0)
}

/// A struct of two values, of the type that `op` gives.
pub(super) fn pair(b: &mut Builder<'_>, op: Op, first: Value, second: Value) -> Value {
    let empty = llvm::poison(b, b.result_types(op)[0]);
    let half = llvm::insertvalue(b, empty, first, [0]);
    llvm::insertvalue(b, half, second, [1])
}
