//! Arithmetic on one element, whatever its type.

use ods_core::builtin::unrealized_conversion_cast;
use ods_core::prelude::*;
use ods_core::{FloatAttr, FloatKind, IntegerAttr};

use super::lowering::Lowered;
use crate::arith::{self, CmpFPredicate, CmpIPredicate};
use crate::tosa::NanMode;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Float,
    Signed,
    /// Booleans are among these.
    Unsigned,
}

/// How the bits of an element are read. `arith` only computes with signless integers, so the sign is kept beside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Number {
    pub ty: Type,
    pub kind: Kind,
}

impl Number {
    pub const F32: Self = Self { ty: Type::F32, kind: Kind::Float };
    pub const I32: Self = Self { ty: Type::I32, kind: Kind::Signed };
    pub const I64: Self = Self { ty: Type::I64, kind: Kind::Signed };

    pub fn signed(width: u32) -> Self {
        Self { ty: Type::integer(width), kind: Kind::Signed }
    }

    pub fn new(element: Type) -> Lowered<Self> {
        ensure!(element.as_float() != Some(FloatKind::F8E8M0FNU), "{element} is a scale, with no zero and no sign");
        match element.width() {
            _ if element.is_float() => Ok(Self { ty: element, kind: Kind::Float }),
            Some(width @ 1..=64) if element.is_integer() => {
                Ok(Self::signed(width).unsigned_if(element.is_unsigned() || width == 1))
            }
            _ => bail!("{element} is neither a float nor an integer of up to 64 bits"),
        }
    }

    /// The elements of a tensor.
    pub fn of(ir: &Ir, tensor: Value) -> Lowered<Self> {
        Self::new(element_type(ir, tensor))
    }

    pub fn float(self) -> Lowered<Self> {
        ensure!(self.is_float(), "it is defined for floats, and not for integers");
        Ok(self)
    }

    pub fn integer(self) -> Lowered<Self> {
        ensure!(!self.is_float(), "it is defined for integers, and not for {}", self.ty);
        Ok(self)
    }

    pub fn with_sign(self) -> Lowered<Self> {
        ensure!(self.kind != Kind::Unsigned, "it is not defined for booleans and unsigned integers");
        Ok(self)
    }

    /// The same integer bits, read as the flag says.
    pub fn unsigned_if(self, is_unsigned: bool) -> Self {
        Self { kind: if is_unsigned { Kind::Unsigned } else { Kind::Signed }, ..self }
    }

    /// Itself, or `f32` in place of a narrower float.
    pub fn at_least_f32(self) -> Self {
        if self.is_float() && self.width() < 32 { Self::F32 } else { self }
    }

    pub fn is_float(self) -> bool {
        self.kind == Kind::Float
    }

    pub fn width(self) -> u32 {
        self.ty.width().expect("a number has a width")
    }

    pub fn constant(self, b: &mut Builder<'_>, value: i64) -> Value {
        if self.is_float() {
            arith::constant_float(b, self.ty, value as f64)
        } else {
            arith::constant_int(b, self.ty, value)
        }
    }

    /// The least and the greatest value of an integer type.
    fn integer_range(self) -> (i64, u64) {
        let spare = 64 - self.width();
        if self.kind == Kind::Signed { (i64::MIN >> spare, i64::MAX as u64 >> spare) } else { (0, u64::MAX >> spare) }
    }

    /// Some floats of 8 bits and fewer have no infinity.
    fn float_range(self) -> (f64, f64) {
        if self.width() > 8 {
            return (f64::NEG_INFINITY, f64::INFINITY);
        }
        let values = (0..1 << self.width()).map(|bits| FloatAttr::from_bits(self.ty, bits).to_f64());
        (values.clone().fold(0.0, f64::min), values.fold(0.0, f64::max))
    }

    /// Its least value, as a constant of a type that can hold it.
    pub fn least(self, b: &mut Builder<'_>, ty: Type) -> Value {
        match self.kind {
            Kind::Float => arith::constant_float(b, ty, self.float_range().0),
            _ => arith::constant_int(b, ty, self.integer_range().0),
        }
    }

    /// Its greatest value, as a constant of a type that can hold it.
    pub fn greatest(self, b: &mut Builder<'_>, ty: Type) -> Value {
        match self.kind {
            Kind::Float => arith::constant_float(b, ty, self.float_range().1),
            _ => arith::constant(b, IntegerAttr::from_u64(ty, self.integer_range().1)),
        }
    }

    /// Whether a NaN can occur and is to be passed over.
    pub fn ignores_nan(self, mode: NanMode) -> bool {
        mode == NanMode::Ignore && self.is_float() && FloatAttr::new(self.ty, f64::NAN).to_f64().is_nan()
    }

    /// What leaves any value as it is under [`max`](Self::max).
    pub fn max_identity(self, b: &mut Builder<'_>, mode: NanMode) -> Value {
        if self.ignores_nan(mode) { arith::constant_float(b, self.ty, f64::NAN) } else { self.least(b, self.ty) }
    }

    /// What leaves any value as it is under [`min`](Self::min).
    pub fn min_identity(self, b: &mut Builder<'_>, mode: NanMode) -> Value {
        if self.ignores_nan(mode) { self.max_identity(b, mode) } else { self.greatest(b, self.ty) }
    }

    pub fn add(self, b: &mut Builder<'_>, x: Value, y: Value) -> Value {
        if self.is_float() { arith::addf(b, x, y) } else { arith::addi(b, x, y) }
    }

    pub fn sub(self, b: &mut Builder<'_>, x: Value, y: Value) -> Value {
        if self.is_float() { arith::subf(b, x, y) } else { arith::subi(b, x, y) }
    }

    pub fn mul(self, b: &mut Builder<'_>, x: Value, y: Value) -> Value {
        if self.is_float() { arith::mulf(b, x, y) } else { arith::muli(b, x, y) }
    }

    pub fn max(self, b: &mut Builder<'_>, mode: NanMode, x: Value, y: Value) -> Value {
        match self.kind {
            Kind::Float if mode == NanMode::Ignore => arith::maxnumf(b, x, y),
            Kind::Float => arith::maximumf(b, x, y),
            Kind::Signed => arith::maxsi(b, x, y),
            Kind::Unsigned => arith::maxui(b, x, y),
        }
    }

    pub fn min(self, b: &mut Builder<'_>, mode: NanMode, x: Value, y: Value) -> Value {
        match self.kind {
            Kind::Float if mode == NanMode::Ignore => arith::minnumf(b, x, y),
            Kind::Float => arith::minimumf(b, x, y),
            Kind::Signed => arith::minsi(b, x, y),
            Kind::Unsigned => arith::minui(b, x, y),
        }
    }

    pub fn equal(self, b: &mut Builder<'_>, x: Value, y: Value) -> Value {
        if self.is_float() { arith::cmpf(b, CmpFPredicate::Oeq, x, y) } else { arith::cmpi(b, CmpIPredicate::Eq, x, y) }
    }

    pub fn greater(self, b: &mut Builder<'_>, x: Value, y: Value) -> Value {
        match self.kind {
            Kind::Float => arith::cmpf(b, CmpFPredicate::Ogt, x, y),
            Kind::Signed => arith::cmpi(b, CmpIPredicate::Sgt, x, y),
            Kind::Unsigned => arith::cmpi(b, CmpIPredicate::Ugt, x, y),
        }
    }

    pub fn greater_equal(self, b: &mut Builder<'_>, x: Value, y: Value) -> Value {
        match self.kind {
            Kind::Float => arith::cmpf(b, CmpFPredicate::Oge, x, y),
            Kind::Signed => arith::cmpi(b, CmpIPredicate::Sge, x, y),
            Kind::Unsigned => arith::cmpi(b, CmpIPredicate::Uge, x, y),
        }
    }
}

pub(super) fn element_type(ir: &Ir, tensor: Value) -> Type {
    ir.type_of(tensor).element_or_self()
}

/// The same bits as a value of type `ty`. No op but a cast adds or drops the `u` of `ui8`.
pub(super) fn retyped(b: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    if b.type_of(value) == ty || !ty.is_unsigned() { value } else { unrealized_conversion_cast(b, [ty], [value])[0] }
}

/// The reverse of [`retyped`].
pub(super) fn signless(b: &mut Builder<'_>, value: Value) -> Value {
    let ty = b.type_of(value);
    match ty.width() {
        Some(width) if ty.is_unsigned() => unrealized_conversion_cast(b, [Type::integer(width)], [value])[0],
        _ => value,
    }
}
