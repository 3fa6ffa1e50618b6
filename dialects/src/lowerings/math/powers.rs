//! `fpowi` and `powf`.

use ods_core::prelude::*;

use super::operands::{check_ranked, float_like, in_working_precision, uniform_constant, with_any_shape, with_element};
use crate::arith::CmpFPredicate::Oeq;
use crate::{arith, math, tensor};

/// The error of repeated squaring grows with the exponent, so larger ones go to `powf`.
const MAX_MULTIPLIED_EXPONENT: u64 = 16;

/// The integers of this width are exact as `f32`.
const EXACT_WIDTH: u32 = 24;

/// The multiples of this are even, and exact as floats until a power with them is 0, 1 or infinite.
const EXPONENT_UNIT: i64 = 1 << 11;

/// x^n is a product of squares if n is a small constant, and otherwise comes from `powf`.
pub(super) fn expand_fpowi(op: math::FPowIOp, b: &mut Builder<'_>) -> Rewrite {
    let (x, n) = (op.lhs(b), op.rhs(b));
    check_ranked(b.type_of(x))?;
    // The exponents may know more of their sizes than the bases do, or fewer.
    let (given, alike) = (b.type_of(n), with_element(b.type_of(x), b.type_of(n).element_or_self()));
    let is_castable = given.is_tensor() && alike.is_tensor() && given.encoding() == alike.encoding();
    ensure!(given == alike || is_castable, "its exponents of {given} cannot be cast to {alike}");
    let constant = uniform_constant(b, n).and_then(|n| n.as_i64());
    let power = in_working_precision(b, x, |b, x| match constant {
        Some(0) => float_like(b, x, 1.0),
        Some(n) if n.unsigned_abs() <= MAX_MULTIPLIED_EXPONENT => small_power(b, x, n),
        _ if given == alike => any_power(b, x, n),
        _ => build!(b, any_power(x, tensor::cast(alike, n))),
    });
    b.replace(op, [power]);
    Ok(())
}

/// x^−n = 1 / x^n. Where x^n overflows, the result may still be subnormal, and is (1 / x)^n.
fn small_power(b: &mut Builder<'_>, x: Value, n: i64) -> Value {
    let power = product_of_squares(b, x, n.unsigned_abs());
    if n > 0 {
        return power;
    }
    let reciprocal_of_power = arith::divf(b, 1.0, power);
    if n == -1 {
        return reciprocal_of_power;
    }
    let power_of_reciprocal = build!(b, product_of_squares(arith::divf(1.0, x), n.unsigned_abs()));
    let overflows = arith::cmpf(b, Oeq, reciprocal_of_power, 0.0);
    arith::select(b, overflows, power_of_reciprocal, reciprocal_of_power)
}

/// x^n = (x^(n/2))² · x^(n mod 2), for n of at least 1.
fn product_of_squares(b: &mut Builder<'_>, x: Value, n: u64) -> Value {
    if n == 1 {
        return x;
    }
    let root = product_of_squares(b, x, n / 2);
    let square = arith::mulf(b, root, root);
    if n.is_multiple_of(2) { square } else { arith::mulf(b, square, x) }
}

/// x^n = x^high · x^low with high + low = n. As one float, a wide n would lose its low bits, and the sign with them.
fn any_power(b: &mut Builder<'_>, x: Value, n: Value) -> Value {
    let power = |b: &mut Builder<'_>, n: Value| build!(b, math::powf(x, arith::sitofp(b.type_of(x), n)));
    let ty = b.type_of(n);
    let n = match ty.element_or_self().width() {
        Some(..=EXACT_WIDTH) => return power(b, n),
        Some(_) => n,
        None => arith::index_cast(b, with_element(ty, Type::I64), n),
    };
    let low = arith::remsi(b, n, EXPONENT_UNIT);
    let high = arith::subi(b, n, low);
    build!(b, arith::mulf(power(high), power(low)))
}

/// The constant exponents for which one rounded op gives the power: 0, 1, −1, 2 and 0.5.
pub(super) fn expand_powf(op: math::PowFOp, b: &mut Builder<'_>) -> Rewrite {
    let x = op.lhs(b);
    check_ranked(b.type_of(x))?;
    let Some(Attr::Float(exponent)) = uniform_constant(b, op.rhs(b)) else {
        bail!("its exponent is not one constant");
    };
    let is_exact = Attr::float(exponent.ty(), exponent.to_f64()) == exponent.clone().into();
    let power = match is_exact.then_some(exponent.to_f64()) {
        Some(0.0) => float_like(b, x, 1.0),
        Some(1.0) => x,
        Some(-1.0) => with_any_shape(b, |b| small_power(b, x, -1)),
        Some(2.0) => small_power(b, x, 2),
        Some(0.5) => in_working_precision(b, x, half_power),
        _ => bail!("no formula is exact for the exponent {}", Attr::from(exponent)),
    };
    b.replace(op, [power]);
    Ok(())
}

/// x^0.5 = sqrt(x), but it is +0 for −0, and +inf for −inf.
fn half_power(b: &mut Builder<'_>, x: Value) -> Value {
    let root = math::sqrt(b, x);
    build!(b, math::absf(arith::select(arith::cmpf(Oeq, x, f64::NEG_INFINITY), x, root)))
}
