//! The functions that come from `exp`.

use ods_core::prelude::*;

use super::operands::{Format, bits_type, compare, float_like, int_like, ln2_like};
use crate::arith::{self, CmpFPredicate};
use crate::math;

/// tanh(a) = t / (t + 2) with t = e^2a − 1, for a = −|x|, where nothing overflows.
pub(super) fn tanh(b: &mut Builder<'_>, x: Value) -> Value {
    let two = float_like(b, x, 2.0);
    let is_negative = compare(b, CmpFPredicate::Olt, x, 0.0);
    let minus_x = arith::negf(b, x);
    let a = arith::select(b, is_negative, x, minus_x);
    let twice_a = arith::mulf(b, a, two);
    let t = exp_minus_one(b, twice_a);
    let t_plus_two = arith::addf(b, t, two);
    let tanh_a = arith::divf(b, t, t_plus_two);
    let minus_tanh_a = arith::negf(b, tanh_a);
    arith::select(b, is_negative, tanh_a, minus_tanh_a)
}

/// sinh(|x|) = (t + t / (t + 1)) / 2 with t = e^|x| − 1.
pub(super) fn sinh(b: &mut Builder<'_>, x: Value) -> Value {
    let one = float_like(b, x, 1.0);
    let a = math::absf(b, x);
    let t = exp_minus_one(b, a);
    let t_plus_one = arith::addf(b, t, one);
    let ratio = arith::divf(b, t, t_plus_one);
    let magnitude = mean_of_terms(b, a, t, ratio);
    math::copysign(b, magnitude, x)
}

/// cosh(x) = (e^|x| + 1 / e^|x|) / 2.
pub(super) fn cosh(b: &mut Builder<'_>, x: Value) -> Value {
    let one = float_like(b, x, 1.0);
    let a = math::absf(b, x);
    let exp = math::exp(b, a);
    let reciprocal = arith::divf(b, one, exp);
    mean_of_terms(b, a, exp, reciprocal)
}

/// (large + small) / 2, where `large` is about e^a. That overflows before its half does, which is then
/// (e^(a/2) / 2) · e^(a/2).
fn mean_of_terms(b: &mut Builder<'_>, a: Value, large: Value, small: Value) -> Value {
    let half = float_like(b, a, 0.5);
    let sum = arith::addf(b, large, small);
    let mean = arith::mulf(b, sum, half);
    let half_a = arith::mulf(b, a, half);
    let root = math::exp(b, half_a);
    let half_root = arith::mulf(b, root, half);
    let half_exp = arith::mulf(b, half_root, root);
    let overflows = compare(b, CmpFPredicate::Oeq, large, f64::INFINITY);
    arith::select(b, overflows, half_exp, mean)
}

/// e^x − 1 = (u − 1) + u · (x − log u) with u = exp(x). Near zero the second term brings back what was lost in
/// rounding u. Elsewhere it would only add the error of the logarithm.
fn exp_minus_one(b: &mut Builder<'_>, x: Value) -> Value {
    let one = float_like(b, x, 1.0);
    let u = math::exp(b, x);
    let plain = arith::subf(b, u, one);
    let log_u = math::log(b, u);
    let lost = arith::subf(b, x, log_u);
    let correction = arith::mulf(b, u, lost);
    let corrected = arith::addf(b, plain, correction);
    let magnitude = math::absf(b, x);
    let is_small = arith::cmpf(b, CmpFPredicate::Olt, magnitude, one);
    let result = arith::select(b, is_small, corrected, plain);
    math::copysign(b, result, x)
}

/// 2^x = e^((x − n) · ln 2) · 2^n for the integer n nearest to x, so that it is exact at integers.
pub(super) fn exp2(b: &mut Builder<'_>, x: Value) -> Value {
    // 2^n is applied in two halves, each a normal number. Beyond this limit the result is 0 or infinite.
    let limit = 2.0 * (Format::of(b.type_of(x)).max_exponent - 1) as f64;
    let (half, lowest, highest) = (float_like(b, x, 0.5), float_like(b, x, -limit), float_like(b, x, limit));
    let shifted = arith::addf(b, x, half);
    let nearest = math::floor(b, shifted);
    let capped = arith::minnumf(b, nearest, highest);
    let n = arith::maxnumf(b, capped, lowest);
    let (fraction, ln2) = (arith::subf(b, x, n), ln2_like(b, x));
    let exponent = arith::mulf(b, fraction, ln2);
    let exp = math::exp(b, exponent);
    let half_n = arith::mulf(b, n, half);
    let first = math::floor(b, half_n);
    let second = arith::subf(b, n, first);
    let partly_scaled = times_power_of_two(b, exp, first);
    times_power_of_two(b, partly_scaled, second)
}

/// x · 2^n, where the bits of 2^n are those of 1 with n added to the exponent.
fn times_power_of_two(b: &mut Builder<'_>, x: Value, n: Value) -> Value {
    let ty = b.type_of(x);
    let n = arith::fptosi(b, bits_type(ty), n);
    let (one, place) = (float_like(b, x, 1.0), int_like(b, n, Format::of(ty).exponent_shift));
    let bits_of_one = arith::bitcast(b, bits_type(ty), one);
    let exponent = arith::shli(b, n, place);
    let bits = arith::addi(b, bits_of_one, exponent);
    let power = arith::bitcast(b, ty, bits);
    arith::mulf(b, x, power)
}
