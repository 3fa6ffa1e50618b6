//! The functions that come from `exp`.

use ods_core::prelude::*;

use super::operands::{Format, bits_type, float_like, ln2_like};
use crate::arith::CmpFPredicate::{Oeq, Olt};
use crate::{arith, math};

/// tanh(a) = t / (t + 2) with t = e^2a − 1, for a = −|x|, where nothing overflows.
pub(super) fn tanh(b: &mut Builder<'_>, x: Value) -> Value {
    let is_negative = arith::cmpf(b, Olt, x, 0.0);
    let a = build!(b, arith::select(is_negative, x, arith::negf(x)));
    let t = build!(b, exp_minus_one(arith::mulf(a, 2.0)));
    let tanh_a = build!(b, arith::divf(t, arith::addf(t, 2.0)));
    build!(b, arith::select(is_negative, tanh_a, arith::negf(tanh_a)))
}

/// sinh(|x|) = (t + t / (t + 1)) / 2 with t = e^|x| − 1.
pub(super) fn sinh(b: &mut Builder<'_>, x: Value) -> Value {
    let a = math::absf(b, x);
    let t = exp_minus_one(b, a);
    build!(b, math::copysign(mean_of_terms(a, t, arith::divf(t, arith::addf(t, 1.0))), x))
}

/// cosh(x) = (e^|x| + 1 / e^|x|) / 2.
pub(super) fn cosh(b: &mut Builder<'_>, x: Value) -> Value {
    let a = math::absf(b, x);
    let exp = math::exp(b, a);
    build!(b, mean_of_terms(a, exp, arith::divf(1.0, exp)))
}

/// (large + small) / 2, where `large` is about e^a. That overflows before its half does, which is then
/// (e^(a/2) / 2) · e^(a/2).
fn mean_of_terms(b: &mut Builder<'_>, a: Value, large: Value, small: Value) -> Value {
    let mean = build!(b, arith::mulf(arith::addf(large, small), 0.5));
    let root = build!(b, math::exp(arith::mulf(a, 0.5)));
    let half_exp = build!(b, arith::mulf(arith::mulf(root, 0.5), root));
    build!(b, arith::select(arith::cmpf(Oeq, large, f64::INFINITY), half_exp, mean))
}

/// e^x − 1 = (u − 1) + u · (x − log u) with u = exp(x). Near zero the second term brings back what was lost in
/// rounding u. Elsewhere it would only add the error of the logarithm.
fn exp_minus_one(b: &mut Builder<'_>, x: Value) -> Value {
    let u = math::exp(b, x);
    let plain = arith::subf(b, u, 1.0);
    let corrected = build!(b, arith::addf(plain, arith::mulf(u, arith::subf(x, math::log(u)))));
    let is_small = build!(b, arith::cmpf(Olt, math::absf(x), 1.0));
    build!(b, math::copysign(arith::select(is_small, corrected, plain), x))
}

/// 2^x = e^((x − n) · ln 2) · 2^n for the integer n nearest to x, so that it is exact at integers.
pub(super) fn exp2(b: &mut Builder<'_>, x: Value) -> Value {
    // 2^n is applied in two halves, each a normal number. Beyond this limit the result is 0 or infinite.
    let limit = 2 * (Format::of(b.type_of(x)).max_exponent - 1);
    let nearest = build!(b, math::floor(arith::addf(x, 0.5)));
    let n = build!(b, arith::maxnumf(arith::minnumf(nearest, limit), -limit));
    let exp = build!(b, math::exp(arith::mulf(arith::subf(x, n), ln2_like(x))));
    let first = build!(b, math::floor(arith::mulf(n, 0.5)));
    let second = arith::subf(b, n, first);
    build!(b, times_power_of_two(times_power_of_two(exp, first), second))
}

/// x · 2^n, where the bits of 2^n are those of 1 with n added to the exponent.
fn times_power_of_two(b: &mut Builder<'_>, x: Value, n: Value) -> Value {
    let (float, bits) = (b.type_of(x), bits_type(b.type_of(x)));
    let n = arith::fptosi(b, bits, n);
    let one = build!(b, arith::bitcast(bits, float_like(x, 1.0)));
    let power = build!(b, arith::addi(one, arith::shli(n, Format::of(float).exponent_shift)));
    build!(b, arith::mulf(x, arith::bitcast(float, power)))
}
