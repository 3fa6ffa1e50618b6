//! The functions of complex numbers. Each computes the usual case, and then selects the special ones over it.

use super::pair::Pair;
use crate::lowerings::numbers::Number;

/// Smith's division, which does not overflow on the way, with C's rules for zero and infinity.
pub(super) fn quotient<'a>(x: Pair<'a>, y: Pair<'a>) -> Pair<'a> {
    let (Pair(a, b), Pair(c, d)) = (x, y);
    let (flat, steep) = (d / c, c / d);
    let by_real = Pair(a + b * flat, b - a * flat).over(c + flat * d);
    let by_imaginary = Pair(a * steep + b, b * steep - a).over(d + steep * c);

    let unit = |part: Number<'a>| part.like(0.0).unless(part.is_infinite(), 1.0).copysign(part);
    let scaled = |scale: f64, [a, b, c, d]: [Number<'a>; 4]| Pair(a * c + b * d, b * c - a * d).times(a.like(scale));
    by_real
        .unless(c.abs().is_below(d.abs()), by_imaginary)
        .unless(y.is_infinite() & x.is_finite(), scaled(0.0, [a, b, unit(c), unit(d)]))
        .unless(x.is_infinite() & y.is_finite(), scaled(f64::INFINITY, [unit(a), unit(b), c, d]))
        .unless(y.is_zero() & !(a.is_nan() & b.is_nan()), x.times(c.like(f64::INFINITY).copysign(c)))
}

pub(super) fn sign(z: Pair<'_>) -> Pair<'_> {
    z.over(z.norm()).unless(z.is_zero(), z)
}

/// exp(x + iy) = eˣ (cos y + i sin y), where an infinite x or a y of zero must not make a NaN.
pub(super) fn exp(z: Pair<'_>) -> Pair<'_> {
    let Pair(x, y) = z;
    let (has_no_angle, is_real) = (!y.is_finite(), y.equals(0.0));
    Pair(y.cos(), y.sin())
        .times(x.exp())
        .unless(x.equals(f64::NEG_INFINITY) & has_no_angle, z.like(0.0, 0.0))
        .unless(x.equals(f64::INFINITY) & (is_real | has_no_angle), Pair(x, y.unless(y.is_infinite(), f64::NAN)))
        .unless(x.is_nan() & is_real, z)
}

/// Its real part is expm1(x) cos y + (cos y - 1), and cos y - 1 = -2 sin²(y / 2).
pub(super) fn exp_minus_one(Pair(x, y): Pair<'_>) -> Pair<'_> {
    let half = (y / 2.0).sin();
    Pair(x.expm1() * y.cos() + half * half * -2.0, (x.exp() * y.sin()).unless(y.equals(0.0), y))
}

pub(super) fn log(z: Pair<'_>) -> Pair<'_> {
    Pair(z.norm().log(), z.angle())
}

/// Near zero, log |1 + z| = log1p(2x + x² + y²) / 2.
pub(super) fn log_of_one_plus(z: Pair<'_>) -> Pair<'_> {
    let Pair(x, y) = z;
    let (far, near) = (log(Pair(x + 1.0, y)), (x * (x + 2.0) + y * y).log1p() / 2.0);
    Pair(far.0.unless(z.norm().is_below(0.5), near), far.1)
}

/// From the parts, as the angle would lose a small part beside a large one. Only the angle serves if one is not finite.
pub(super) fn root(z: Pair<'_>) -> Pair<'_> {
    let Pair(x, y) = z;
    let large = (x.abs() / 2.0 + z.over(x.like(2.0)).norm()).sqrt();
    let small = y.abs() / (large * 2.0);
    let by_parts = Pair(large, small).unless(x.is_below(0.0), Pair(small, large));

    let (half, diagonal, of_real) = (z.angle() / 2.0, (y.abs() / 2.0).sqrt(), x.abs().sqrt());
    let by_angle = Pair(half.cos(), half.sin()).times(z.norm().sqrt());
    let by_angle = by_angle.unless(x.equals(0.0), Pair(diagonal, diagonal.copysign(y)));
    let is_negative = x.like(1.0).copysign(x).is_below(0.0);
    let on_axis = Pair(of_real, y).unless(is_negative, Pair(x.like(0.0), of_real.copysign(y)));
    Pair(by_parts.0, by_parts.1.copysign(y)).unless(!z.is_finite(), by_angle).unless(y.equals(0.0), on_axis)
}

pub(super) fn sin(Pair(x, y): Pair<'_>) -> Pair<'_> {
    Pair(x.sin() * y.cosh(), x.cos() * y.sinh())
}

pub(super) fn cos(Pair(x, y): Pair<'_>) -> Pair<'_> {
    Pair(x.cos() * y.cosh(), -x.sin() * y.sinh())
}

/// tan z = -i tanh(iz).
pub(super) fn tan(Pair(x, y): Pair<'_>) -> Pair<'_> {
    let turned = tanh(Pair(-y, x));
    Pair(turned.1, -turned.0)
}

/// Far from the imaginary axis the real part rounds to ±1, and sinh² x would overflow.
pub(super) fn tanh(Pair(x, y): Pair<'_>) -> Pair<'_> {
    const SATURATED: f64 = 22.0;
    let (sinh, cos) = (x.sinh(), y.cos());
    let near = Pair(sinh * x.cosh(), y.sin() * cos).over(sinh * sinh + cos * cos);
    let far = Pair(x.like(1.0).copysign(x), (y * 2.0).sin() * 2.0 * (x.abs() * -2.0).exp());
    near.unless(x.abs().is_above(SATURATED), far)
}

pub(super) fn power<'a>(base: Pair<'a>, exponent: Pair<'a>) -> Pair<'a> {
    exp(exponent * log(base))
        .unless(exponent.is_zero(), base.like(1.0, 0.0))
        .unless(base.is_zero() & exponent.0.is_above(0.0), base.like(0.0, 0.0))
}

/// atan2(y, x) = -i log((x + iy) / sqrt(x² + y²)).
pub(super) fn atan2<'a>(y: Pair<'a>, x: Pair<'a>) -> Pair<'a> {
    x.like(-0.0, -1.0) * log((x + x.like(0.0, 1.0) * y) * root(x * x + y * y).inverse())
}
