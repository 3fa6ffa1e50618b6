//! `--math-expand-ops`: spells `math` ops with `arith` and with the few functions that every target has.
//!
//! The formulas are chosen to stay right near zero, for large inputs, and for −0, infinities and NaN. They depend on
//! each step being rounded as written, so an op's `fastmath` flags are not handed on.

mod exponentials;
mod fma;
mod leading_zeros;
mod logarithms;
pub(super) mod operands;
mod powers;
mod rounding;

use ods_core::pass::PassDef;
use ods_core::prelude::*;
use ods_core::rewrite::Patterns;

use crate::{arith, math};
use operands::{check_ranked, in_working_precision};

/// The formula of a function from one float to another.
type Formula = fn(&mut Builder<'_>, Value) -> Value;

/// Each op that can be expanded, by its name in the option `ops`, and what adds its pattern.
type Expansion = (&'static str, fn(&mut Patterns) -> &mut Patterns);

const EXPANSIONS: [Expansion; 17] = [
    ("acosh", |set| set.add_named("acosh", unary::<math::AcoshOp>(logarithms::acosh))),
    ("asinh", |set| set.add_named("asinh", unary::<math::AsinhOp>(logarithms::asinh))),
    ("atanh", |set| set.add_named("atanh", unary::<math::AtanhOp>(logarithms::atanh))),
    ("ceil", |set| set.add_named("ceil", unary::<math::CeilOp>(rounding::ceil))),
    ("clampf", |set| set.add(expand_clampf)),
    ("cosh", |set| set.add_named("cosh", unary::<math::CoshOp>(exponentials::cosh))),
    ("ctlz", |set| set.add(leading_zeros::expand_ctlz)),
    ("exp2", |set| set.add_named("exp2", unary::<math::Exp2Op>(exponentials::exp2))),
    ("fma", |set| set.add(fma::expand_fma)),
    ("fpowi", |set| set.add(powers::expand_fpowi)),
    ("powf", |set| set.add(powers::expand_powf)),
    ("round", |set| set.add_named("round", unary::<math::RoundOp>(rounding::round))),
    ("roundeven", |set| set.add_named("roundeven", unary::<math::RoundEvenOp>(rounding::round_even))),
    ("rsqrt", |set| set.add_named("rsqrt", unary::<math::RsqrtOp>(rsqrt))),
    ("sinh", |set| set.add_named("sinh", unary::<math::SinhOp>(exponentials::sinh))),
    ("tan", |set| set.add_named("tan", unary::<math::TanOp>(tan))),
    ("tanh", |set| set.add_named("tanh", unary::<math::TanhOp>(exponentials::tanh))),
];

pub(super) fn definition() -> PassDef {
    let pass = PassDef::made_by("math-expand-ops", "Spell math ops with simpler ones", |options| {
        let ops: Vec<String> = options.list("ops")?;
        if ops.is_empty() { Ok(expansions()) } else { expansions_of(&ops) }
    });
    pass.option("ops", "Only these ops, as in `ops=tanh,ctlz`")
}

/// The patterns of all the ops that can be expanded.
pub fn expansions() -> Patterns {
    let mut patterns = Patterns::new();
    for (_, add) in EXPANSIONS {
        add(&mut patterns);
    }
    patterns
}

/// The patterns of some ops, named as in `tanh` or `math.tanh`.
///
/// # Errors
/// If one of them has no expansion.
pub fn expansions_of(ops: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Patterns, Diagnostic> {
    let mut patterns = Patterns::new();
    for op in ops {
        let op = op.as_ref();
        let Some((_, add)) = EXPANSIONS.iter().find(|(name, _)| *name == op.strip_prefix("math.").unwrap_or(op)) else {
            bail!("`{op}` has no expansion; these have one: {}", EXPANSIONS.map(|(name, _)| name).join(", "));
        };
        add(&mut patterns);
    }
    Ok(patterns)
}

fn unary<H: Into<math::FloatUnaryOp>>(formula: Formula) -> impl Fn(H, &mut Builder<'_>) -> Rewrite {
    move |op, b| {
        let op = op.into();
        let x = op.operand(b);
        check_ranked(b.type_of(x))?;
        let result = in_working_precision(b, x, formula);
        b.replace(op, [result]);
        Ok(())
    }
}

/// tan(x) = sin(x) / cos(x).
fn tan(b: &mut Builder<'_>, x: Value) -> Value {
    build!(b, arith::divf(math::sin(x), math::cos(x)))
}

/// rsqrt(x) = 1 / sqrt(x).
fn rsqrt(b: &mut Builder<'_>, x: Value) -> Value {
    build!(b, arith::divf(1.0, math::sqrt(x)))
}

/// clampf(x, min, max) = maximum(minimum(x, max), min), which keeps a NaN.
fn expand_clampf(op: math::ClampFOp, b: &mut Builder<'_>) -> Rewrite {
    let clamped = build!(b, arith::maximumf(arith::minimumf(op.value(b), op.max(b)), op.min(b)));
    b.replace(op, [clamped]);
    Ok(())
}
