//! What each op computes.

use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};
use ods_core::prelude::*;
use ods_core::{BigInt, IntegerAttr};

use super::*;
use crate::compute::float::{Word, extremum, float, single};
use crate::compute::integer::{self, Whole, signed, unsigned, width_of};
use crate::compute::soft::Soft;
use crate::compute::{Kernel, Signature, Undefined, computes};

computes! {
    AbsFOp => float!(|x| x.abs());
    CeilOp => float!(|x| x.ceil());
    FloorOp => float!(|x| x.floor());
    RoundOp => float!(|x| x.round());
    RoundEvenOp => float!(|x| x.round_ties_even());
    TruncOp => float!(|x| x.trunc());
    SqrtOp => float!(|x| x.sqrt());
    CopySignOp => float!(|x, y| x.copysign(y));
    FmaOp => float!(|x, y, z| x.mul_add(y, z));
    ClampFOp => float!(|x, low, high| {
        let capped = extremum!(lesser, x, high, x, high);
        extremum!(greater, capped, low, capped, low)
    });
    IsFiniteOp => float!(|x| x.is_finite());
    IsInfOp => float!(|x| x.is_infinite());
    IsNaNOp => float!(|x| x.is_nan());
    IsNormalOp => float!(|x| x.is_normal());

    AcosOp => function(|x, _| libm::acos(x));
    AcoshOp => function(|x, _| if x < 1.0 { f64::NAN } else { libm::acosh(x) });
    AsinOp => function(|x, _| libm::asin(x));
    AsinhOp => function(|x, _| libm::asinh(x));
    AtanOp => function(|x, _| libm::atan(x));
    AtanhOp => function(|x, _| libm::atanh(x));
    CbrtOp => function(|x, _| libm::cbrt(x));
    CosOp => function(|x, _| libm::cos(x));
    CoshOp => function(|x, _| libm::cosh(x));
    ErfOp => function(|x, _| libm::erf(x));
    ErfcOp => function(|x, _| libm::erfc(x));
    ExpOp => function(|x, _| libm::exp(x));
    Exp2Op => function(|x, _| libm::exp2(x));
    ExpM1Op => function(|x, _| libm::expm1(x));
    LogOp => function(|x, _| libm::log(x));
    Log10Op => function(|x, _| libm::log10(x));
    Log1pOp => function(|x, _| libm::log1p(x));
    Log2Op => function(|x, _| libm::log2(x));
    RsqrtOp => function(|x, _| x.sqrt().recip());
    SinOp => function(|x, _| libm::sin(x));
    SinhOp => function(|x, _| libm::sinh(x));
    TanOp => function(|x, _| libm::tan(x));
    TanhOp => function(|x, _| libm::tanh(x));
    SincosOp => function(|x, _| libm::sin(x)), function(|x, _| libm::cos(x));
    Atan2Op => function(libm::atan2);
    PowFOp => function(libm::pow);
    FPowIOp => float_power;

    AbsIOp => signed!(|x| x.abs());
    CountLeadingZerosOp => unsigned!(|x; width| leading_zeros(x, width));
    CountTrailingZerosOp => unsigned!(|x; width| trailing_zeros(x, width));
    CtPopOp => unsigned!(|x| population(x));
    IPowIOp => integer_power;
}

/// A function of one or two floats that is computed in `f64`.
fn function(function: fn(f64, f64) -> f64) -> impl FnOnce(Signature) -> Kernel {
    move |signature| match signature.output {
        ty if ty == Type::F32 => Kernel::of_words(signature, move |[x, y, _]| {
            Ok((function(single(x).into(), single(y).into()) as f32).word())
        }),
        ty if ty == Type::F64 => {
            Kernel::of_words(signature, move |[x, y, _]| Ok(function(f64::from_bits(x), f64::from_bits(y)).word()))
        }
        ty => Kernel::new(signature, move |inputs| {
            let input = |at: usize| inputs.get(at).and_then(Attr::as_f64).unwrap_or_default();
            Ok(Attr::float(ty, function(input(0), input(1))))
        }),
    }
}

fn leading_zeros<N: Whole>(x: N, width: u32) -> N {
    (width - x.length()).into()
}

fn trailing_zeros<N: Whole>(x: N, width: u32) -> N {
    let lowest_one = x.clone() & -x;
    lowest_one.length().checked_sub(1).unwrap_or(width).into()
}

fn population<N: Whole>(x: N) -> N {
    x.ones().into()
}

/// The sign is settled apart, as a large exponent loses its lowest bit in an `f64`.
fn float_power(signature: Signature) -> Kernel {
    let ty = signature.output;
    Kernel::new(signature, move |inputs| {
        let (base, exponent) = (Soft::of(&inputs[0]).to_f64(), integer::read(&inputs[1], true));
        let magnitude = libm::pow(base.abs(), exponent.to_f64().unwrap_or(f64::NAN));
        Ok(Attr::float(ty, if exponent.is_odd() { magnitude.copysign(base) } else { magnitude }))
    })
}

/// A negative power is the integer quotient of 1 and the positive one.
fn integer_power(signature: Signature) -> Kernel {
    let ty = signature.output;
    Kernel::new(signature, move |inputs| {
        let (base, exponent) = (integer::read(&inputs[0], true), integer::read(&inputs[1], true));
        let power = match exponent.is_negative() {
            true if base.is_zero() => return Err(Undefined::DivisionByZero),
            true if !base.abs().is_one() => BigInt::ZERO,
            _ => base.modpow(&exponent.abs(), &(BigInt::one() << width_of(ty))),
        };
        Ok(IntegerAttr::from_big(ty, power).into())
    })
}
