//! Casts of narrow floats, as arithmetic on their bits.

use ods_core::prelude::*;
use ods_core::{FloatAttr, FloatKind};

use crate::arith::{self, RoundingMode};
use crate::lowerings::numbers::Number;

/// The formats that LLVM has no type for.
pub(super) const SMALL_FORMATS: [FloatKind; 12] = {
    use FloatKind::*;
    [
        F4E2M1FN,
        F6E2M3FN,
        F6E3M2FN,
        F8E3M4,
        F8E4M3,
        F8E4M3FN,
        F8E4M3FNUZ,
        F8E4M3B11FNUZ,
        F8E5M2,
        F8E5M2FNUZ,
        F8E8M0FNU,
        TF32,
    ]
};

/// How a format lays out its numbers. This is read off the bits of some constants, so it cannot disagree with them.
pub(super) struct Layout {
    ty: Type,
    fraction_bits: i128,
    bias: i128,
    /// The sign bit, or 0 if there is none.
    sign: i128,
    /// The bits of the largest finite number.
    largest: i128,
}

impl Layout {
    pub fn of(ty: Type) -> Self {
        let bits = |number| bits_of(ty, number);
        let fraction_bits = i128::from((bits(2.0) - bits(1.0)).ilog2());
        let sign = bits(-1.0) - bits(1.0);
        let all_ones = if sign == 0 { (1 << ty.width().unwrap_or_default()) - 1 } else { sign - 1 };
        // The highest patterns that are no numbers are all those of one exponent, or one, or none.
        let candidates = [all_ones, all_ones - 1, all_ones - (1 << fraction_bits)];
        let largest = candidates.into_iter().find(|&bits| number_of(ty, bits).is_finite()).unwrap_or(all_ones);
        Self { ty, fraction_bits, bias: bits(1.0) >> fraction_bits, sign, largest }
    }

    fn integer(&self) -> Type {
        Type::integer(self.ty.width().unwrap_or_default())
    }

    fn has_subnormals(&self) -> bool {
        self.fraction_bits > 0
    }

    fn has_negative_zero(&self) -> bool {
        !number_of(self.ty, self.sign).is_nan()
    }

    pub fn least_normal(&self) -> f64 {
        number_of(self.ty, i128::from(self.has_subnormals()) << self.fraction_bits)
    }

    /// The number as an `f32`, which holds it exactly.
    pub fn decode<'a>(&self, x: Number<'a>) -> Number<'a> {
        let bits = x.bitcast(self.integer()).resize(Type::I32);
        let unsigned = bits & !self.sign;
        let normal = ((unsigned << (23 - self.fraction_bits)) + ((127 - self.bias) << 23)).bitcast(Type::F32);
        let subnormal = match self.has_subnormals() {
            true => unsigned.cast(Type::F32, |b, ty, x| arith::uitofp(b, ty, x)) * number_of(self.ty, 1),
            false => normal.like(self.least_normal()),
        };
        let mut magnitude = normal.unless(unsigned.is_below(1 << self.fraction_bits), subnormal);
        magnitude = magnitude.unless(unsigned.is_above(self.largest), f64::NAN);
        if number_of(self.ty, self.largest + 1).is_infinite() {
            magnitude = magnitude.unless(unsigned.equals(self.largest + 1), f64::INFINITY);
        }
        if !self.has_negative_zero() {
            magnitude = magnitude.unless(bits.equals(self.sign), f64::NAN);
        }
        magnitude.unless(bits.is_above(unsigned), -magnitude)
    }

    /// The float `x`, rounded to this format.
    pub fn encode<'a>(&self, x: Number<'a>, mode: RoundingMode) -> Number<'a> {
        let is_huge = x.element().width() > Type::F64.width();
        let (ty, fraction_bits, bias) =
            if is_huge { (FloatKind::F128.into(), 112, 16383) } else { (Type::F64, 52, 1023) };
        let x = x.convert(ty, None);
        let width = ty.width().unwrap_or_default();
        let bits = x.bitcast(Type::integer(width));
        let (is_negative, magnitude) = (bits.is_below(0), bits & (i128::MAX >> (128 - width)));

        // A subnormal source gets a leading one too. It is far below the least number of this format either way.
        let significand =
            ((magnitude & ((1 << fraction_bits) - 1)) | (1 << fraction_bits)).unless(magnitude.equals(0), 0);
        let lowest = i128::from(self.has_subnormals()) - self.bias;
        let binade = (magnitude >> fraction_bits) - (bias + lowest);
        let normal_binade = binade.unless(binade.is_below(0), 0);
        let excess = normal_binade - binade + (fraction_bits - self.fraction_bits);
        let excess = excess.unless(excess.is_above(fraction_bits + 2), fraction_bits + 2);
        let kept = significand >> excess;
        let (dropped, half) = (significand - (kept << excess), (excess.like(1) << excess) >> 1);

        let never = is_negative.like(0);
        let goes_outward = match mode {
            RoundingMode::ToNearestEven | RoundingMode::ToNearestAway => None,
            RoundingMode::TowardZero => Some(never),
            RoundingMode::Upward => Some(!is_negative),
            RoundingMode::Downward => Some(is_negative),
        };
        let rounds_up = match goes_outward {
            Some(goes_outward) => goes_outward & dropped.is_above(0),
            None if mode == RoundingMode::ToNearestAway => !dropped.is_below(half),
            None => (dropped + (kept & 1)).is_above(half),
        };
        // The leading one, and any carry out of the fraction, add to the exponent field.
        let mut unsigned = (normal_binade << self.fraction_bits) + kept.unless(rounds_up, kept + 1);
        if !self.has_subnormals() {
            unsigned = unsigned.unless(unsigned.is_above(0), unsigned - 1);
        }

        let mut beyond = unsigned.like(bits_of(self.ty, f64::INFINITY));
        if let Some(goes_outward) = goes_outward {
            beyond = beyond.unless(!goes_outward & magnitude.is_below((2 * bias + 1) << fraction_bits), self.largest);
        }
        let unsigned = unsigned.unless(unsigned.is_above(self.largest), beyond);
        let unsigned = unsigned.unless(x.is_nan(), bits_of(self.ty, f64::NAN));
        let has_sign = if self.has_negative_zero() { is_negative } else { is_negative & unsigned.is_above(0) };
        unsigned.unless(has_sign, unsigned | self.sign).resize(self.integer()).bitcast(self.ty)
    }
}

fn bits_of(ty: Type, number: f64) -> i128 {
    FloatAttr::new(ty, number).bits() as i128
}

fn number_of(ty: Type, bits: i128) -> f64 {
    FloatAttr::from_bits(ty, bits as u128).to_f64()
}
