//! Rounding to integers, all exact, from `floor`.

use ods_core::prelude::*;

use super::operands::{compare, float_like};
use crate::arith::{self, CmpFPredicate};
use crate::math;

/// ceil(x) = −floor(−x).
pub(super) fn ceil(b: &mut Builder<'_>, x: Value) -> Value {
    let minus_x = arith::negf(b, x);
    let floor = math::floor(b, minus_x);
    arith::negf(b, floor)
}

/// |x| goes up if its fraction is at least a half. floor(|x| + 0.5) would round twice.
pub(super) fn round(b: &mut Builder<'_>, x: Value) -> Value {
    let Neighbors { below, above, fraction } = neighbors(b, x);
    let goes_up = compare(b, CmpFPredicate::Oge, fraction, 0.5);
    let magnitude = arith::select(b, goes_up, above, below);
    math::copysign(b, magnitude, x)
}

/// |x| goes up if its fraction is more than a half. A tie goes to 2 · floor(above / 2), the even neighbor.
pub(super) fn round_even(b: &mut Builder<'_>, x: Value) -> Value {
    let Neighbors { below, above, fraction } = neighbors(b, x);
    let half = float_like(b, x, 0.5);
    let goes_up = arith::cmpf(b, CmpFPredicate::Ogt, fraction, half);
    let nearest = arith::select(b, goes_up, above, below);
    let half_above = arith::mulf(b, above, half);
    let half_even = math::floor(b, half_above);
    let even = arith::addf(b, half_even, half_even);
    let is_tie = arith::cmpf(b, CmpFPredicate::Oeq, fraction, half);
    let magnitude = arith::select(b, is_tie, even, nearest);
    math::copysign(b, magnitude, x)
}

/// The integers around |x|, and how far |x| is above the lower one.
struct Neighbors {
    below: Value,
    above: Value,
    fraction: Value,
}

fn neighbors(b: &mut Builder<'_>, x: Value) -> Neighbors {
    let (one, magnitude) = (float_like(b, x, 1.0), math::absf(b, x));
    let below = math::floor(b, magnitude);
    Neighbors { below, above: arith::addf(b, below, one), fraction: arith::subf(b, magnitude, below) }
}
