//! Conversions between element types.

use std::cmp::Ordering;

use ods_core::prelude::*;

use super::loops;
use super::lowering::Lowered;
use super::number::{Kind, Number, element_type};
use crate::arith::{self, CmpFPredicate, CmpIPredicate};
use crate::{math, tosa};

pub(super) fn cast(op: tosa::CastOp, b: &mut Builder<'_>) -> Lowered {
    let (from, element) = (Number::of(b, op.input(b))?, element_type(b, op.output(b)));
    convert_tensor(b, op.input(b), from, element)
}

/// Converts each element of a tensor, which is read as `from`.
pub(super) fn convert_tensor(b: &mut Builder<'_>, tensor: Value, from: Number, element: Type) -> Lowered {
    let to = Number::new(element)?;
    if element_type(b, tensor) == element {
        return Ok(tensor);
    }
    Ok(loops::map(b, tensor, element, |b, x| convert(b, x, from, to)))
}

/// Converts a value as `tosa.cast` does. Between integers it may be a vector or a tensor too.
pub(super) fn convert(b: &mut Builder<'_>, x: Value, from: Number, to: Number) -> Value {
    if from.ty == to.ty {
        return x;
    }
    if to.ty == Type::I1 {
        return is_nonzero(b, x, from);
    }
    let ty = if b.type_of(x).is_shaped() { b.type_of(x).with_element(to.ty) } else { to.ty };
    match (from.kind, to.is_float(), from.width().cmp(&to.width())) {
        (Kind::Float, false, _) => round_to_integer(b, x, from, to),
        (Kind::Float, true, Ordering::Less) => arith::extf(b, ty, x),
        (Kind::Float, true, Ordering::Greater) => arith::truncf(b, ty, x),
        (Kind::Float, true, Ordering::Equal) => build!(b, arith::truncf(ty, arith::extf(Type::F32, x))),
        (Kind::Signed, true, _) => arith::sitofp(b, ty, x),
        (Kind::Unsigned, true, _) => arith::uitofp(b, ty, x),
        (Kind::Signed, false, Ordering::Less) => arith::extsi(b, ty, x),
        (Kind::Unsigned, false, Ordering::Less) => arith::extui(b, ty, x),
        (_, false, _) => arith::trunci(b, ty, x),
    }
}

/// Narrows a signed integer to the nearest value of `to`. `from` can hold all of those.
pub(super) fn saturate(b: &mut Builder<'_>, x: Value, from: Number, to: Number) -> Value {
    if from == to {
        return x;
    }
    let (least, greatest) = (to.least(b, from.ty), to.greatest(b, from.ty));
    build!(b, convert(arith::minsi(arith::maxsi(x, least), greatest), from, to))
}

/// An index as a number.
pub(super) fn from_index(b: &mut Builder<'_>, index: Value, to: Number) -> Value {
    let integer = if to.is_float() { Type::I64 } else { to.ty };
    let value = arith::index_cast(b, integer, index);
    if to.is_float() { arith::sitofp(b, to.ty, value) } else { value }
}

fn is_nonzero(b: &mut Builder<'_>, x: Value, from: Number) -> Value {
    if from.is_float() { arith::cmpf(b, CmpFPredicate::Une, x, 0.0) } else { arith::cmpi(b, CmpIPredicate::Ne, x, 0) }
}

/// Rounds to the nearest integer, a tie to the even one, and saturates. NaN gives 0.
///
/// A float cannot hold the greatest integer, so the bounds are the powers of two at and just beyond the ends.
fn round_to_integer(b: &mut Builder<'_>, x: Value, from: Number, to: Number) -> Value {
    let (float, is_signed) = (from.at_least_f32(), to.kind == Kind::Signed);
    let limit = (1_u128 << (to.width() - u32::from(is_signed))) as f64;
    let low = arith::constant_float(b, float.ty, if is_signed { -limit } else { 0.0 });
    let high = arith::constant_float(b, float.ty, limit);

    let x = convert(b, x, from, float);
    let raised = build!(b, arith::maximumf(math::roundeven(x), low));
    let fitting = build!(b, arith::select(arith::cmpf(CmpFPredicate::Olt, raised, high), raised, 0.0));
    let integer = if is_signed { arith::fptosi(b, to.ty, fitting) } else { arith::fptoui(b, to.ty, fitting) };
    build!(b, arith::select(arith::cmpf(CmpFPredicate::Oge, raised, high), to.greatest(b, to.ty), integer))
}
