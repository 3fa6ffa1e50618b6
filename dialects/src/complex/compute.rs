//! What each op computes. Sums and products round at each step, in the type of the parts. The rest is done in `f64`.

use num_complex::Complex64;
use num_traits::ToPrimitive;

use super::*;
use crate::compute::integer::{self, width_of};
use crate::compute::soft::Soft;
use crate::compute::{Kernel, Signature, computes};

computes! {
    CreateOp => |signature| Kernel::new(signature, |parts| Ok(Attr::array(parts.iter().cloned())));
    ReOp => exact(|[re, _], _| re.into());
    ImOp => exact(|[_, im], _| im.into());
    NegOp => exact(|[re, im], _| Attr::array([-re, -im]));
    ConjOp => exact(|[re, im], _| Attr::array([re, -im]));
    AddOp => exact(|[a, b], [c, d]| Attr::array([a + c, b + d]));
    SubOp => exact(|[a, b], [c, d]| Attr::array([a - c, b - d]));
    MulOp => exact(|[a, b], [c, d]| Attr::array([a * c - b * d, b * c + a * d]));
    DivOp => exact(|x, y| Attr::array(quotient(x, y)));
    EqualOp => exact(|x, y| (x == y).into());
    NotEqualOp => exact(|x, y| (x != y).into());
    BitcastOp => bitcast;

    AbsOp => function(|z, _| z.norm().into());
    AngleOp => function(|z, _| z.arg().into());
    SignOp => function(|z, _| if z.norm() == 0.0 { z } else { z / z.norm() });
    ExpOp => function(|z, _| z.exp());
    Expm1Op => function(|z, _| exp_minus_one(z));
    LogOp => function(|z, _| z.ln());
    Log1pOp => function(|z, _| log_of_one_plus(z));
    SqrtOp => function(|z, _| root(z));
    RsqrtOp => function(|z, _| root(z).finv());
    SinOp => function(|z, _| z.sin());
    CosOp => function(|z, _| z.cos());
    TanOp => function(|z, _| {
        let turned = tanh(Complex64::new(-z.im, z.re));
        Complex64::new(turned.im, -turned.re)
    });
    TanhOp => function(|z, _| tanh(z));
    PowOp => function(power);
    PowiOp => function(|z, n| if n.re.abs() < i32::MAX.into() { z.powi(n.re as i32) } else { power(z, n) });
    Atan2Op => function(|y, x| -Complex64::I * (x + Complex64::I * y).fdiv(root(x * x + y * y)).ln());
}

fn parts(number: &Attr) -> [Soft; 2] {
    let parts = number.as_array().unwrap_or_default();
    [0, 1].map(|at| Soft::of(parts.get(at).unwrap_or(&Attr::Unit)))
}

/// A function of one or two complex numbers, on their parts.
fn exact(function: fn([Soft; 2], [Soft; 2]) -> Attr) -> impl FnOnce(Signature) -> Kernel {
    move |signature| Kernel::new(signature, move |it| Ok(function(parts(&it[0]), parts(&it[it.len() - 1]))))
}

/// A function of one or two numbers that is computed in `f64`. A result of a float type is the real part.
fn function(function: fn(Complex64, Complex64) -> Complex64) -> impl FnOnce(Signature) -> Kernel {
    let read = |number: &Attr| match number {
        Attr::Integer(_) => integer::read(number, true).to_f64().unwrap_or(f64::NAN).into(),
        _ => Complex64::new(parts(number)[0].to_f64(), parts(number)[1].to_f64()),
    };
    move |signature| {
        let ty = signature.output;
        Kernel::new(signature, move |inputs| {
            let Complex64 { re, im } = function(read(&inputs[0]), read(&inputs[inputs.len() - 1]));
            Ok(match ty.complex_part() {
                Some(part) => Attr::array([Attr::float(part, re), Attr::float(part, im)]),
                None => Attr::float(ty, re),
            })
        })
    }
}

/// Smith's division, which does not overflow on the way, with C's rules for zero and infinity.
fn quotient([a, b]: [Soft; 2], [c, d]: [Soft; 2]) -> [Soft; 2] {
    let number = |value| Soft::new(a.ty, value);
    let unit = |part: Soft| number(if part.is_infinite() { 1.0 } else { 0.0 }).copysign(part);
    let scaled = |scale, [a, b, c, d]: [Soft; 4]| [number(scale) * (a * c + b * d), number(scale) * (b * c - a * d)];
    if c == number(0.0) && d == number(0.0) && !(a.is_nan() && b.is_nan()) {
        [a, b].map(|part| number(f64::INFINITY).copysign(c) * part)
    } else if (a.is_infinite() || b.is_infinite()) && c.is_finite() && d.is_finite() {
        scaled(f64::INFINITY, [unit(a), unit(b), c, d])
    } else if (c.is_infinite() || d.is_infinite()) && a.is_finite() && b.is_finite() {
        scaled(0.0, [a, b, unit(c), unit(d)])
    } else if c.abs() < d.abs() {
        let ratio = c / d;
        [a * ratio + b, b * ratio - a].map(|part| part / (d + ratio * c))
    } else {
        let ratio = d / c;
        [a + b * ratio, b - a * ratio].map(|part| part / (c + ratio * d))
    }
}

fn exp_minus_one(z: Complex64) -> Complex64 {
    let cos_minus_one = -2.0 * (z.im / 2.0).sin().powi(2);
    let im = if z.im == 0.0 { z.im } else { z.re.exp() * z.im.sin() };
    Complex64::new(z.re.exp_m1() * z.im.cos() + cos_minus_one, im)
}

fn log_of_one_plus(z: Complex64) -> Complex64 {
    let far = Complex64::new(z.re + 1.0, z.im).ln();
    if z.norm() < 0.5 { Complex64::new((z.re * (2.0 + z.re) + z.im * z.im).ln_1p() / 2.0, far.im) } else { far }
}

/// From the parts, as the angle would lose a small part beside a large one.
fn root(z: Complex64) -> Complex64 {
    if !z.is_finite() || z.im == 0.0 {
        return z.sqrt();
    }
    let large = (z.re.abs() / 2.0 + (z / 2.0).norm()).sqrt();
    let small = z.im.abs() / (2.0 * large);
    let (re, im) = if z.re < 0.0 { (small, large) } else { (large, small) };
    Complex64::new(re, im.copysign(z.im))
}

fn tanh(z: Complex64) -> Complex64 {
    const SATURATED: f64 = 22.0;
    if z.re.abs() > SATURATED {
        return Complex64::new(z.re.signum(), 2.0 * (2.0 * z.im).sin() * (-2.0 * z.re.abs()).exp());
    }
    let divisor = z.re.sinh().powi(2) + z.im.cos().powi(2);
    Complex64::new(z.re.sinh() * z.re.cosh(), z.im.sin() * z.im.cos()) / divisor
}

fn power(base: Complex64, exponent: Complex64) -> Complex64 {
    if base.norm() == 0.0 && exponent.re > 0.0 { Complex64::ZERO } else { base.powc(exponent) }
}

/// The real part is in the lower half.
fn bitcast(signature: Signature) -> Kernel {
    let (from, to) = (signature.inputs[0], signature.output);
    Kernel::new(signature, move |inputs| {
        Ok(match (inputs[0].as_array(), from.complex_part(), to.complex_part()) {
            (Some([re, im]), Some(part), None) => {
                integer::from_bits(to, integer::bits(im) << width_of(part) | integer::bits(re))
            }
            (_, None, Some(part)) => {
                Attr::array([0, width_of(part)].map(|at| integer::from_bits(part, integer::bits(&inputs[0]) >> at)))
            }
            _ => inputs[0].clone(),
        })
    })
}
