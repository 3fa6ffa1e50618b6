//! Rounding to integers, all exact, from `floor`.

use ods_core::prelude::*;

use crate::arith::CmpFPredicate::{Oeq, Oge, Ogt};
use crate::{arith, math};

/// ceil(x) = −floor(−x).
pub(super) fn ceil(b: &mut Builder<'_>, x: Value) -> Value {
    build!(b, arith::negf(math::floor(arith::negf(x))))
}

/// |x| goes up if its fraction is at least a half. floor(|x| + 0.5) would round twice.
pub(super) fn round(b: &mut Builder<'_>, x: Value) -> Value {
    let Neighbors { below, above, fraction } = neighbors(b, x);
    build!(b, math::copysign(arith::select(arith::cmpf(Oge, fraction, 0.5), above, below), x))
}

/// |x| goes up if its fraction is more than a half. A tie goes to 2 · floor(above / 2), the even neighbor.
pub(super) fn round_even(b: &mut Builder<'_>, x: Value) -> Value {
    let Neighbors { below, above, fraction } = neighbors(b, x);
    let nearest = build!(b, arith::select(arith::cmpf(Ogt, fraction, 0.5), above, below));
    let half_even = build!(b, math::floor(arith::mulf(above, 0.5)));
    let even = arith::addf(b, half_even, half_even);
    build!(b, math::copysign(arith::select(arith::cmpf(Oeq, fraction, 0.5), even, nearest), x))
}

/// The integers around |x|, and how far |x| is above the lower one.
struct Neighbors {
    below: Value,
    above: Value,
    fraction: Value,
}

fn neighbors(b: &mut Builder<'_>, x: Value) -> Neighbors {
    let magnitude = math::absf(b, x);
    let below = math::floor(b, magnitude);
    Neighbors { below, above: arith::addf(b, below, 1.0), fraction: arith::subf(b, magnitude, below) }
}
