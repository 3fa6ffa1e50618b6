//! Arithmetic in any float format, with the names that `f64` has for it.
//!
//! Formats up to `f64` compute in `f64`. For those below it that rounds twice, which gives the same as rounding once
//! for `+`, `-`, `*`, `/` and `sqrt`, since an `f64` has more than twice their precision. The two wider ones use
//! `rustc_apfloat`.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use num_traits::{Signed, ToPrimitive};
use ods_core::prelude::*;
use ods_core::{BigInt, FloatAttr, FloatKind};
use rustc_apfloat::ieee::{Quad, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round};

const F80: Type = Type::float(FloatKind::F80);
const F128: Type = Type::float(FloatKind::F128);

/// A float with its type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Soft {
    pub ty: Type,
    bits: u128,
}

impl From<FloatAttr> for Soft {
    fn from(float: FloatAttr) -> Self {
        Self { ty: float.ty(), bits: float.bits() }
    }
}

impl From<Soft> for Attr {
    fn from(float: Soft) -> Self {
        float.attr().into()
    }
}

/// Evaluates `$narrow` on `f64`s or `$wide` on `rustc_apfloat`'s floats, whichever suits the first operand's type.
macro_rules! by_format {
    (|$first:ident $(, $rest:ident)*| $narrow:expr, $wide:expr) => {
        match $first.ty {
            ty if ty == F128 => by_format!(Quad, ty, [$first $($rest)*] $wide),
            ty if ty == F80 => by_format!(X87DoubleExtended, ty, [$first $($rest)*] $wide),
            ty => {
                let ($first, $($rest),*) = ($first.to_f64(), $($rest.to_f64()),*);
                Soft::new(ty, $narrow)
            }
        }
    };
    ($format:ty, $ty:ident, [$($operand:ident)*] $wide:expr) => {{
        $(let $operand = <$format>::from_bits($operand.bits);)*
        Soft { ty: $ty, bits: $wide.to_bits() }
    }};
}

macro_rules! operators {
    ($($operator:ident $method:ident $sign:tt,)*) => {$(
        impl $operator for Soft {
            type Output = Self;

            fn $method(self, y: Self) -> Self {
                let x = self;
                by_format!(|x, y| x $sign y, (x $sign y).value)
            }
        }
    )*};
}
operators! { Add add +, Sub sub -, Mul mul *, Div div /, Rem rem %, }

impl Neg for Soft {
    type Output = Self;

    fn neg(self) -> Self {
        let sign = 1 << (self.ty.width().unwrap_or(64) - 1);
        let has_negative_zero = Self::new(self.ty, -0.0).bits == sign;
        if has_negative_zero { Self { bits: self.bits ^ sign, ..self } } else { Self::new(self.ty, -self.to_f64()) }
    }
}

impl PartialEq for Soft {
    fn eq(&self, other: &Self) -> bool {
        self.quad() == other.quad()
    }
}

impl PartialOrd for Soft {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.quad().partial_cmp(&other.quad())
    }
}

/// Which neighbour a number becomes that its new format does not have.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rounding {
    TiesToEven,
    TiesAway,
    TowardZero,
    Upward,
    Downward,
}

impl Soft {
    pub fn new(ty: Type, value: f64) -> Self {
        FloatAttr::new(ty, value).into()
    }

    /// Anything but a float reads as NaN.
    pub fn of(float: &Attr) -> Self {
        if let Attr::Float(float) = float { float.clone().into() } else { Self::new(Type::F64, f64::NAN) }
    }

    pub fn from_integer(ty: Type, value: &BigInt) -> Self {
        const BEYOND_ANY_FORMAT: u64 = 1 << 15;
        let exact = (value.bits() < BEYOND_ANY_FORMAT).then(|| FloatAttr::parse_decimal(ty, &value.to_string()));
        let infinite = || Self::new(ty, if value.is_negative() { f64::NEG_INFINITY } else { f64::INFINITY });
        exact.flatten().map_or_else(infinite, Self::from)
    }

    fn attr(self) -> FloatAttr {
        FloatAttr::from_bits(self.ty, self.bits)
    }

    pub fn to_f64(self) -> f64 {
        self.attr().to_f64()
    }

    /// The number without its fraction, if it is finite.
    pub fn to_integer(self) -> Option<BigInt> {
        let (significand, exponent) = self.is_finite().then(|| self.parts())?;
        let magnitude = if exponent < 0 { significand >> -exponent } else { significand << exponent };
        Some(if self.is_sign_negative() { -magnitude } else { magnitude })
    }

    /// A finite magnitude as `significand * 2^exponent`, where the significand has 113 bits or is 0.
    fn parts(self) -> (BigInt, i32) {
        let mut exponent = 0;
        let fraction = self.quad().abs().frexp(&mut exponent);
        (fraction.scalbn(113).to_u128(128).value.into(), exponent - 113)
    }

    /// An `f128` holds every other format's numbers.
    fn quad(self) -> Quad {
        Quad::from_bits(self.convert(F128).bits)
    }

    fn with_quad(self, value: Quad) -> Self {
        Self { ty: F128, bits: value.to_bits() }.convert(self.ty)
    }

    pub fn convert(self, ty: Type) -> Self {
        self.attr().convert(ty).into()
    }

    pub fn convert_rounding(self, ty: Type, rounding: Rounding) -> Self {
        if rounding == Rounding::TiesToEven || !self.is_finite() {
            return self.convert(ty);
        }
        let (magnitude, is_negative) = (self.abs(), self.is_sign_negative());
        let (below, above) = magnitude.neighbours(ty);
        let rounded = match rounding {
            Rounding::TiesAway
                if (magnitude.quad() - below.quad()).value == (above.quad() - magnitude.quad()).value =>
            {
                above
            }
            Rounding::TiesAway | Rounding::TiesToEven => magnitude.convert(ty),
            Rounding::Upward if !is_negative => above,
            Rounding::Downward if is_negative => above,
            _ => below,
        };
        if is_negative { -rounded } else { rounded }
    }

    /// The nearest numbers of type `ty` on both sides of this one, which is finite and not negative.
    fn neighbours(self, ty: Type) -> (Self, Self) {
        if ty == F80 {
            let toward = |round| FloatConvert::<X87DoubleExtended>::convert_r(self.quad(), round, &mut false).value;
            return [Round::TowardZero, Round::TowardPositive].map(|it| Self { ty, bits: toward(it).to_bits() }).into();
        }
        // In every other format, positive numbers are in the order of their bits.
        let nearest = self.convert(ty);
        match nearest.partial_cmp(&self) {
            Some(Ordering::Equal) => (nearest, nearest),
            Some(Ordering::Less) => {
                let next = Self { ty, bits: nearest.bits + 1 };
                (nearest, if next < nearest { nearest } else { next })
            }
            _ => (Self { ty, bits: nearest.bits.saturating_sub(1) }, nearest),
        }
    }

    pub fn is_nan(self) -> bool {
        self.quad().is_nan()
    }

    pub fn is_finite(self) -> bool {
        self.quad().is_finite()
    }

    pub fn is_sign_negative(self) -> bool {
        self.quad().is_negative()
    }

    pub fn abs(self) -> Self {
        if self.is_sign_negative() { -self } else { self }
    }
}

#[cfg_attr(not(feature = "math"), allow(dead_code))]
impl Soft {
    pub fn is_infinite(self) -> bool {
        self.quad().is_infinite()
    }

    pub fn is_normal(self) -> bool {
        let one_in_exponent = Self::new(self.ty, 2.0).bits - Self::new(self.ty, 1.0).bits;
        let has_subnormals = one_in_exponent > 1;
        self.is_finite() && (!has_subnormals || self.abs().bits >= one_in_exponent)
    }

    pub fn copysign(self, sign: Self) -> Self {
        if self.is_sign_negative() == sign.is_sign_negative() { self } else { -self }
    }

    pub fn mul_add(self, y: Self, z: Self) -> Self {
        let (x, is_f64) = (self, self.ty == Type::F64);
        by_format!(|x, y, z| if is_f64 { x.mul_add(y, z) } else { sum_to_odd(x * y, z) }, x.mul_add(y, z).value)
    }

    pub fn sqrt(self) -> Self {
        let is_ordinary = self.is_finite() && self > Self::new(F128, 0.0);
        if !is_ordinary || self.ty != F80 && self.ty != F128 {
            let is_below_zero = self < Self::new(F128, 0.0);
            return Self::new(self.ty, if is_below_zero { f64::NAN } else { self.to_f64().sqrt() });
        }
        // A root of 121 bits, whose lowest says whether it is inexact, rounds as the true one does.
        let (significand, exponent) = self.parts();
        let shift = 128 + (exponent & 1);
        let scaled = significand << shift;
        let root = scaled.sqrt();
        let root = root.to_u128().unwrap_or_default() | u128::from(&root * &root != scaled);
        let exponent = (exponent - shift) / 2;
        let bits = match self.ty == F80 {
            true => X87DoubleExtended::from_u128(root).value.scalbn(exponent).to_bits(),
            false => Quad::from_u128(root).value.scalbn(exponent).to_bits(),
        };
        Self { bits, ..self }
    }

    fn integral(self, round: Round) -> Self {
        self.with_quad(self.quad().round_to_integral(round).value)
    }

    pub fn floor(self) -> Self {
        self.integral(Round::TowardNegative)
    }

    pub fn ceil(self) -> Self {
        self.integral(Round::TowardPositive)
    }

    pub fn trunc(self) -> Self {
        self.integral(Round::TowardZero)
    }

    pub fn round(self) -> Self {
        self.integral(Round::NearestTiesToAway)
    }

    pub fn round_ties_even(self) -> Self {
        self.integral(Round::NearestTiesToEven)
    }
}

/// `x + y`, with its lowest bit set if it is inexact, so that rounding it to a narrower format rounds only once.
fn sum_to_odd(x: f64, y: f64) -> f64 {
    let sum = x + y;
    let error = (x - (sum - (sum - x))) + (y - (sum - x));
    match error.partial_cmp(&0.0).filter(|_| sum.to_bits() & 1 == 0) {
        Some(Ordering::Greater) => sum.next_up(),
        Some(Ordering::Less) => sum.next_down(),
        _ => sum,
    }
}
