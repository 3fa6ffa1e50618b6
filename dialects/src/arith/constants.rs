//! Constants from plain numbers.

use ods_core::prelude::*;
use ods_core::{DenseElementsAttr, FloatAttr, IntegerAttr};

use super::ConstantOp;

/// What [`constant`] takes: an attribute, or a Rust number, whose type it keeps. `usize` is `index`.
pub trait IntoConstant {
    /// The attribute of the constant.
    fn into_constant(self) -> Attr;
}

macro_rules! constants {
    ($($rust:ty),*) => {$(
        impl IntoConstant for $rust {
            fn into_constant(self) -> Attr {
                Attr::of(self)
            }
        }
    )*};
}
constants!(bool, i8, i16, i32, i64, usize, f32, f64, Attr, IntegerAttr, FloatAttr, DenseElementsAttr);

/// A constant, as in `constant(b, 0.5_f32)`.
#[track_caller]
pub fn constant(b: &mut Builder<'_>, value: impl IntoConstant) -> Value {
    ConstantOp::builder(value.into_constant()).build(b).into()
}

/// A constant of type `index`.
#[track_caller]
pub fn constant_index(b: &mut Builder<'_>, value: i64) -> Value {
    constant_int(b, Type::INDEX, value)
}

/// An integer of type `ty`, or a vector or tensor of static shape that is filled with it.
#[track_caller]
pub fn constant_int(b: &mut Builder<'_>, ty: Type, value: i64) -> Value {
    let element = ty.element_or_self();
    let stored = if element.is_integer() || element.is_index() { element } else { Type::I64 };
    filled(b, ty, Attr::int(stored, value))
}

/// A float of type `ty`, or a vector or tensor of static shape that is filled with it.
#[track_caller]
pub fn constant_float(b: &mut Builder<'_>, ty: Type, value: f64) -> Value {
    let element = ty.element_or_self();
    filled(b, ty, Attr::float(if element.is_float() { element } else { Type::F64 }, value))
}

/// If `ty` cannot hold `scalar`, the two types differ and the verifier says so.
#[track_caller]
pub(crate) fn filled(b: &mut Builder<'_>, ty: Type, scalar: Attr) -> Value {
    let splat = ty.is_shaped().then(|| DenseElementsAttr::splat(ty, scalar.clone()).ok()).flatten();
    ConstantOp::builder(splat.map_or(scalar, Attr::from)).result_type(ty).build(b).into()
}

pub(crate) fn materialize(b: &mut Builder<'_>, value: &Attr, ty: Type) -> Option<Value> {
    if let Some(poison) = crate::ub::materialize(b, value, ty) {
        return Some(poison);
    }
    (value.ty() == Some(ty) && super::verify::constant_value(value, ty).is_ok()).then(|| constant(b, value.clone()))
}
