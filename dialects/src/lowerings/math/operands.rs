//! What lets one formula serve scalars, vectors and tensors of every float format.

use ods_core::prelude::*;
use ods_core::{FloatAttr, FloatKind};

use crate::{arith, tensor};

/// A formula needs constants with the shape of its operand.
pub(crate) fn check_ranked(ty: Type) -> Check {
    ensure!(!ty.is_tensor() || ty.is_ranked(), "no constant can have the shape of {ty}, which has no rank");
    Ok(())
}

/// The formats that formulas are evaluated in.
pub(super) struct Format {
    /// The exponent of the largest power of two.
    pub max_exponent: i64,
    /// The place of the exponent among the bits.
    pub exponent_shift: i64,
}

impl Format {
    pub fn of(ty: Type) -> Format {
        let (max_exponent, exponent_shift) = match ty.element_or_self().as_float() {
            Some(FloatKind::F128) => (16383, 112),
            Some(FloatKind::F80) => (16383, 64),
            Some(FloatKind::F64) => (1023, 52),
            _ => (127, 23),
        };
        Format { max_exponent, exponent_shift }
    }
}

/// Formats narrower than `f32` may lack infinities or the room for a step, so `formula` gets those as `f32`.
pub(super) fn in_working_precision(
    b: &mut Builder<'_>,
    x: Value,
    formula: impl FnOnce(&mut Builder<'_>, Value) -> Value,
) -> Value {
    let ty = b.type_of(x);
    let formula = |b: &mut Builder<'_>, x| with_any_shape(b, |b| formula(b, x));
    if ty.element_or_self().width() >= Type::F32.width() {
        return formula(b, x);
    }
    let wide = with_element(ty, Type::F32);
    build!(b, arith::truncf(ty, formula(arith::extf(wide, x))))
}

/// Lets the numbers in a formula stand beside tensors of dynamic shape too.
pub(super) fn with_any_shape(b: &mut Builder<'_>, formula: impl FnOnce(&mut Builder<'_>) -> Value) -> Value {
    b.with_constants(constant_like, |b| formula(b))
}

/// `element`, or a vector or tensor of it if `ty` is one.
pub(crate) fn with_element(ty: Type, element: Type) -> Type {
    if ty.is_shaped() { ty.with_element(element) } else { element }
}

/// The integers with the shape and the width of the floats `ty`.
pub(super) fn bits_type(ty: Type) -> Type {
    with_element(ty, Type::integer(ty.element_or_self().width().unwrap_or_default()))
}

/// A float constant of the type and the sizes of `model`.
pub(super) fn float_like(b: &mut Builder<'_>, model: Value, value: f64) -> Value {
    constant_like(b, model, Attr::float(b.type_of(model).element_or_self(), value))
}

/// An integer constant of the type and the sizes of `model`.
pub(super) fn int_like(b: &mut Builder<'_>, model: Value, value: i64) -> Value {
    constant_like(b, model, Attr::int(b.type_of(model).element_or_self(), value))
}

/// ln 2, to the precision of `model`.
pub(super) fn ln2_like(b: &mut Builder<'_>, model: Value) -> Value {
    let ln2 =
        FloatAttr::parse_decimal(b.type_of(model).element_or_self(), "0.6931471805599453094172321214581765680755");
    constant_like(b, model, ln2.expect("it is a decimal number").into())
}

/// A constant with the type and the sizes of `model`, whose elements are all `scalar`.
pub(crate) fn constant_like(b: &mut Builder<'_>, model: Value, scalar: Attr) -> Value {
    let ty = b.type_of(model);
    if ty.dynamic_dim_count() == 0 {
        return arith::filled(b, ty, scalar);
    }
    let (scalar, sizes) = (arith::constant(b, scalar), tensor::sizes(b, model).values());
    tensor::SplatOp::builder(ty, scalar, sizes).build(b).into()
}

/// The number in a constant scalar, or in each element of a constant vector or tensor.
pub(super) fn uniform_constant(ir: &Ir, value: Value) -> Option<Attr> {
    match ir.constant(value)? {
        Attr::DenseElements(elements) => elements.splat_value(),
        scalar => Some(scalar),
    }
}
