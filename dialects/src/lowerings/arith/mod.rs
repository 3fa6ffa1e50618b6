//! `--arith-expand`: spells the `arith` ops that a target may lack with those that all have.

mod float_bits;
mod small_floats;

use ods_core::FloatKind;
use ods_core::pass::PassDef;
use ods_core::prelude::*;
use ods_core::rewrite::Conversion;

use super::math::operands::check_ranked;
use super::numbers::{Number, compute};
use crate::arith::{self, CmpFPredicate, CmpIPredicate, RoundingMode};
use float_bits::SMALL_FORMATS;

const KEEP_COMMON: &str = "keep-common";
const SMALL_FLOATS: &str = "include-small-floats";

/// MLIR's options, each for the casts of one format.
const SINGLE_FORMATS: [(&str, FloatKind); 3] = [
    ("include-bf16", FloatKind::BF16),
    ("include-f4e2m1", FloatKind::F4E2M1FN),
    ("include-f8e8m0", FloatKind::F8E8M0FNU),
];

pub(super) fn definition() -> PassDef {
    let pass = PassDef::made_by("arith-expand", "Spell arith ops with simpler ones", |options| {
        let mut conversion = Conversion::new();
        add_scaling(&mut conversion);
        if !options.flag(KEEP_COMMON, false)? {
            add_common(&mut conversion);
        }
        if options.flag(SMALL_FLOATS, false)? {
            add_small_floats(&mut conversion);
        }
        for (option, kind) in SINGLE_FORMATS {
            if options.flag(option, false)? {
                small_floats::add_casts(&mut conversion, kind);
            }
        }
        Ok(conversion)
    });
    let pass = pass
        .option(KEEP_COMMON, "Keep the rounding divisions, the minima and the maxima")
        .option(SMALL_FLOATS, "Expand all ops on tf32 and on floats of at most 8 bits");
    SINGLE_FORMATS.iter().fold(pass, |pass, (option, _)| pass.option(option, "Expand the casts of this format"))
}

/// Adds the patterns for `ceildivsi`, `ceildivui`, `floordivsi`, and the minima and maxima.
pub fn add_common(conversion: &mut Conversion) -> &mut Conversion {
    binary::<arith::CeilDivSIOp>(conversion, |x, y| {
        let quotient = x / y;
        quotient.unless(is_inexact(x, y, quotient) & x.is_below(0).equals(y.is_below(0)), quotient + 1)
    });
    binary::<arith::FloorDivSIOp>(conversion, |x, y| {
        let quotient = x / y;
        quotient.unless(is_inexact(x, y, quotient) & !x.is_below(0).equals(y.is_below(0)), quotient - 1)
    });
    binary::<arith::CeilDivUIOp>(conversion, |x, y| {
        let quotient = x.zip(y, |b, x, y| arith::divui(b, x, y));
        quotient.unless(is_inexact(x, y, quotient), quotient + 1)
    });
    binary::<arith::MaxSIOp>(conversion, |x, y| y.unless(x.is_above(y), x));
    binary::<arith::MinSIOp>(conversion, |x, y| y.unless(x.is_below(y), x));
    binary::<arith::MaxUIOp>(conversion, |x, y| y.unless(x.cmpi(CmpIPredicate::Ugt, y), x));
    binary::<arith::MinUIOp>(conversion, |x, y| y.unless(x.cmpi(CmpIPredicate::Ult, y), x));
    binary::<arith::MaximumFOp>(conversion, |x, y| y.unless(exceeds(x, y) | x.is_nan(), x));
    binary::<arith::MinimumFOp>(conversion, |x, y| y.unless(exceeds(y, x) | x.is_nan(), x));
    binary::<arith::MaxNumFOp>(conversion, |x, y| y.unless(exceeds(x, y) | y.is_nan(), x));
    binary::<arith::MinNumFOp>(conversion, |x, y| y.unless(exceeds(y, x) | y.is_nan(), x));
    conversion
}

/// Adds the patterns for `scaling_extf` and `scaling_truncf`.
pub fn add_scaling(conversion: &mut Conversion) -> &mut Conversion {
    conversion.add(scale_up).add(scale_down)
}

/// Adds the patterns after which `tf32` and the floats of at most 8 bits are only moved, selected and cast to bits.
pub fn add_small_floats(conversion: &mut Conversion) -> &mut Conversion {
    for kind in SMALL_FORMATS {
        small_floats::add_casts(conversion, kind);
    }
    conversion.add(small_floats::is_normal).add(small_floats::compute_wide)
}

fn binary<H: OpHandle>(conversion: &mut Conversion, formula: for<'a> fn(Number<'a>, Number<'a>) -> Number<'a>) {
    conversion.add(move |op: H, b: &mut Builder<'_>| replace(b, op.into(), formula)).named("expand");
}

/// Replaces an op of two operands and one result.
fn replace(b: &mut Builder<'_>, op: Op, formula: impl for<'a> FnOnce(Number<'a>, Number<'a>) -> Number<'a>) -> Rewrite {
    let [x, y] = b.operands(op)[..] else { bail!("it does not have two operands") };
    check_ranked(b.type_of(x))?;
    let result = compute(b, [x, y], |[x, y]| formula(x, y).value);
    b.replace(op, [result]);
    Ok(())
}

fn is_inexact<'a>(x: Number<'a>, y: Number<'a>, quotient: Number<'a>) -> Number<'a> {
    (quotient * y).cmpi(CmpIPredicate::Ne, x)
}

/// Whether x > y, where +0 is greater than -0. Of two equal numbers, y has its sign bit set just if it is -0 or both do.
fn exceeds<'a>(x: Number<'a>, y: Number<'a>) -> Number<'a> {
    let bits = y.bitcast(Type::integer(y.element().width().unwrap_or_default()));
    x.is_above(y) | (x.cmpf(CmpFPredicate::Oeq, y) & bits.is_below(0))
}

/// Only the exponent of a scale counts.
fn power_of_two(scale: Number<'_>, ty: Type) -> Number<'_> {
    scale.convert(Type::float(FloatKind::F8E8M0FNU), Some(RoundingMode::TowardZero)).convert(ty, None)
}

fn scale_up(op: arith::ScalingExtFOp, b: &mut Builder<'_>) -> Rewrite {
    let ty = b.type_of(op).element_or_self();
    replace(b, op.into(), |x, scale| x.convert(ty, None) * power_of_two(scale, ty))
}

fn scale_down(op: arith::ScalingTruncFOp, b: &mut Builder<'_>) -> Rewrite {
    let (ty, mode) = (b.type_of(op).element_or_self(), op.roundingmode(b));
    replace(b, op.into(), |x, scale| (x / power_of_two(scale, x.element())).convert(ty, mode))
}
