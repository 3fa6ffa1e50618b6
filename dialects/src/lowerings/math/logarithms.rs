//! The functions that come from `log`.

use ods_core::prelude::*;

use super::operands::{compare, float_like, ln2_like};
use crate::arith::{self, CmpFPredicate};
use crate::math;

/// From here on x² ± 1 is x² in every format, and up to here x² fits an `f32`.
const HUGE: f64 = (1_u64 << 60) as f64;

/// asinh(a) = log(1 + a + a² / (1 + sqrt(1 + a²))) for a = |x|.
pub(super) fn asinh(b: &mut Builder<'_>, x: Value) -> Value {
    let one = float_like(b, x, 1.0);
    let a = math::absf(b, x);
    let square = arith::mulf(b, a, a);
    let square_plus_one = arith::addf(b, square, one);
    let root = math::sqrt(b, square_plus_one);
    let root_plus_one = arith::addf(b, root, one);
    let root_minus_one = arith::divf(b, square, root_plus_one);
    let excess = arith::addf(b, a, root_minus_one);
    let log = log_one_plus(b, excess);
    let magnitude = or_log_twice(b, a, log);
    math::copysign(b, magnitude, x)
}

/// acosh(x) = log(1 + (x − 1) + sqrt(x − 1) · sqrt(x + 1)), which is NaN for all x below 1.
pub(super) fn acosh(b: &mut Builder<'_>, x: Value) -> Value {
    let one = float_like(b, x, 1.0);
    let (below, above) = (arith::subf(b, x, one), arith::addf(b, x, one));
    let (root_below, root_above) = (math::sqrt(b, below), math::sqrt(b, above));
    let root = arith::mulf(b, root_below, root_above);
    let excess = arith::addf(b, below, root);
    let log = log_one_plus(b, excess);
    or_log_twice(b, x, log)
}

/// atanh(a) = log(1 + 2a / (1 − a)) / 2 for a = |x|.
pub(super) fn atanh(b: &mut Builder<'_>, x: Value) -> Value {
    let (one, half, infinity) = (float_like(b, x, 1.0), float_like(b, x, 0.5), float_like(b, x, f64::INFINITY));
    let a = math::absf(b, x);
    let (twice_a, rest) = (arith::addf(b, a, a), arith::subf(b, one, a));
    let excess = arith::divf(b, twice_a, rest);
    let log = log_one_plus(b, excess);
    let half_log = arith::mulf(b, log, half);
    let is_pole = arith::cmpf(b, CmpFPredicate::Oeq, a, one);
    let magnitude = arith::select(b, is_pole, infinity, half_log);
    math::copysign(b, magnitude, x)
}

/// `ordinary`, but log x + ln 2 for a huge x, where the full formula overflows.
fn or_log_twice(b: &mut Builder<'_>, x: Value, ordinary: Value) -> Value {
    let (log, ln2) = (math::log(b, x), ln2_like(b, x));
    let log_twice = arith::addf(b, log, ln2);
    let is_huge = compare(b, CmpFPredicate::Ogt, x, HUGE);
    arith::select(b, is_huge, log_twice, ordinary)
}

/// log(1 + x) = log u + (x − (u − 1)) / u with u = 1 + x, for a finite x. The second term brings back what was lost
/// in rounding u.
fn log_one_plus(b: &mut Builder<'_>, x: Value) -> Value {
    let one = float_like(b, x, 1.0);
    let u = arith::addf(b, x, one);
    let log_u = math::log(b, u);
    let kept = arith::subf(b, u, one);
    let lost = arith::subf(b, x, kept);
    let correction = arith::divf(b, lost, u);
    arith::addf(b, log_u, correction)
}
