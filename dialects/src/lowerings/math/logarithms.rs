//! The functions that come from `log`.

use ods_core::prelude::*;

use super::operands::ln2_like;
use crate::arith::CmpFPredicate::{Oeq, Ogt};
use crate::{arith, math};

/// From here on x² ± 1 is x² in every format, and up to here x² fits an `f32`.
const HUGE: f64 = (1_u64 << 60) as f64;

/// asinh(a) = log(1 + a + a² / (1 + sqrt(1 + a²))) for a = |x|.
pub(super) fn asinh(b: &mut Builder<'_>, x: Value) -> Value {
    let a = math::absf(b, x);
    let square = arith::mulf(b, a, a);
    let root = build!(b, math::sqrt(arith::addf(square, 1.0)));
    let log = build!(b, log_one_plus(arith::addf(a, arith::divf(square, arith::addf(root, 1.0)))));
    build!(b, math::copysign(or_log_twice(a, log), x))
}

/// acosh(x) = log(1 + (x − 1) + sqrt(x − 1) · sqrt(x + 1)), which is NaN for all x below 1.
pub(super) fn acosh(b: &mut Builder<'_>, x: Value) -> Value {
    let (below, above) = (arith::subf(b, x, 1.0), arith::addf(b, x, 1.0));
    let root = build!(b, arith::mulf(math::sqrt(below), math::sqrt(above)));
    build!(b, or_log_twice(x, log_one_plus(arith::addf(below, root))))
}

/// atanh(a) = log(1 + 2a / (1 − a)) / 2 for a = |x|.
pub(super) fn atanh(b: &mut Builder<'_>, x: Value) -> Value {
    let a = math::absf(b, x);
    let half_log = build!(b, arith::mulf(log_one_plus(arith::divf(arith::addf(a, a), arith::subf(1.0, a))), 0.5));
    let is_pole = arith::cmpf(b, Oeq, a, 1.0);
    build!(b, math::copysign(arith::select(is_pole, f64::INFINITY, half_log), x))
}

/// `ordinary`, but log x + ln 2 for a huge x, where the full formula overflows.
fn or_log_twice(b: &mut Builder<'_>, x: Value, ordinary: Value) -> Value {
    let log_twice = build!(b, arith::addf(math::log(x), ln2_like(x)));
    build!(b, arith::select(arith::cmpf(Ogt, x, HUGE), log_twice, ordinary))
}

/// log(1 + x) = log u + (x − (u − 1)) / u with u = 1 + x, for a finite x. The second term brings back what was lost
/// in rounding u.
fn log_one_plus(b: &mut Builder<'_>, x: Value) -> Value {
    let u = arith::addf(b, x, 1.0);
    build!(b, arith::addf(math::log(u), arith::divf(arith::subf(x, arith::subf(u, 1.0)), u)))
}
