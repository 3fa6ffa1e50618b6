//! A complex number as its two parts, and the real functions that formulas apply to those.

use std::ops::{Add, Mul};

use ods_core::prelude::*;

use crate::lowerings::numbers::Number;
use crate::math;

macro_rules! real_functions {
    ($($method:ident: $build:path),*) => {
        impl Number<'_> {$(
            pub fn $method(self) -> Self {
                self.map(|b, x| $build(b, x))
            }
        )*}
    };
}
real_functions! {
    abs: math::absf, sqrt: math::sqrt, exp: math::exp, expm1: math::expm1, log: math::log, log1p: math::log1p,
    sin: math::sin, cos: math::cos, sinh: math::sinh, cosh: math::cosh
}

impl Number<'_> {
    pub fn copysign(self, sign: Self) -> Self {
        self.zip(sign, |b, x, sign| math::copysign(b, x, sign))
    }

    pub fn is_infinite(self) -> Self {
        self.map(|b, x| math::isinf(b, x))
    }

    pub fn is_finite(self) -> Self {
        self.map(|b, x| math::isfinite(b, x))
    }
}

/// The real and the imaginary part.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a>(pub Number<'a>, pub Number<'a>);

impl<'a> Pair<'a> {
    pub fn values(self) -> [Value; 2] {
        [self.0.value, self.1.value]
    }

    /// A constant of this number's type.
    pub fn like(self, re: f64, im: f64) -> Self {
        Self(self.0.like(re), self.0.like(im))
    }

    /// `yes` if `condition` holds, and this number if not.
    pub fn unless(self, condition: Number<'a>, yes: Self) -> Self {
        Self(self.0.unless(condition, yes.0), self.1.unless(condition, yes.1))
    }

    pub fn conj(self) -> Self {
        Self(self.0, -self.1)
    }

    pub fn times(self, real: Number<'a>) -> Self {
        Self(real * self.0, real * self.1)
    }

    pub fn over(self, real: Number<'a>) -> Self {
        Self(self.0 / real, self.1 / real)
    }

    pub fn is_zero(self) -> Number<'a> {
        self.0.equals(0.0) & self.1.equals(0.0)
    }

    pub fn is_finite(self) -> Number<'a> {
        self.0.is_finite() & self.1.is_finite()
    }

    pub fn is_infinite(self) -> Number<'a> {
        self.0.is_infinite() | self.1.is_infinite()
    }

    /// Very large and very small parts are scaled by a power of two, which is exact, so that their squares are in range.
    pub fn norm(self) -> Number<'a> {
        let (rough, far) = (self.0.abs() + self.1.abs(), 2_f64.powi(500));
        let scale = rough.like(1.0).unless(rough.is_above(far), 2_f64.powi(-600));
        let scale = scale.unless(rough.is_below(1.0 / far), 2_f64.powi(600));
        let Self(x, y) = self.times(scale);
        ((x * x + y * y).sqrt() / scale).unless(self.is_infinite(), f64::INFINITY)
    }

    pub fn angle(self) -> Number<'a> {
        self.1.zip(self.0, |b, y, x| math::atan2(b, y, x))
    }

    /// It divides by the norm twice, as the square of that may be out of range.
    pub fn inverse(self) -> Self {
        let norm = self.norm();
        self.conj().over(norm).over(norm)
    }
}

impl Add for Pair<'_> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Mul for Pair<'_> {
    type Output = Self;

    fn mul(self, Self(c, d): Self) -> Self {
        let Self(a, b) = self;
        Self(a * c - b * d, b * c + a * d)
    }
}
