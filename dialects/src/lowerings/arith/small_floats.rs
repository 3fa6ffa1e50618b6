//! Ops on floats that a target has no arithmetic for: extend, compute, and round back.

use ods_core::prelude::*;
use ods_core::rewrite::Conversion;
use ods_core::{FloatKind, Mapping};

use super::float_bits::{Layout, SMALL_FORMATS};
use crate::arith::{self, ArithDialect, CmpFPredicate, RoundingMode};
use crate::lowerings::math::operands::{check_ranked, with_element};
use crate::lowerings::numbers::compute;
use crate::math::{self, MathDialect};
use crate::vector;

/// Adds the patterns for the casts from and to one format.
pub(super) fn add_casts(conversion: &mut Conversion, kind: FloatKind) {
    conversion.add(move |op: arith::ExtFOp, b: &mut Builder<'_>| cast(b, op.into(), kind, None)).named("extend");
    conversion.add(move |op: arith::TruncFOp, b: &mut Builder<'_>| cast(b, op.into(), kind, op.roundingmode(b)));
    conversion.named("truncate");
}

fn cast(b: &mut Builder<'_>, op: arith::CastOp, kind: FloatKind, mode: Option<RoundingMode>) -> Rewrite {
    let (source, to, small) = (op.in_(b), b.type_of(op.out(b)).element_or_self(), Type::float(kind));
    let from = b.type_of(source).element_or_self();
    ensure!(from == small || to == small, "it does not cast {small}");
    check_ranked(b.type_of(source))?;
    let result = compute(b, [source], |[x]| match from == small {
        true => Layout::of(small).decode(x).convert(to, mode).value,
        false => Layout::of(small).encode(x, mode.unwrap_or(RoundingMode::ToNearestEven)).value,
    });
    b.replace(op, [result]);
    Ok(())
}

fn is_small(ty: Type) -> bool {
    ty.element_or_self().as_float().is_some_and(|kind| SMALL_FORMATS.contains(&kind))
}

/// A number that is subnormal in its own format is normal in a wider one.
pub(super) fn is_normal(op: math::IsNormalOp, b: &mut Builder<'_>) -> Rewrite {
    let ty = b.type_of(op.operand(b));
    ensure!(is_small(ty), "it is not on small floats");
    check_ranked(ty)?;
    let (least, operand) = (Layout::of(ty.element_or_self()).least_normal(), op.operand(b));
    let result = compute(b, [operand], |[x]| {
        let magnitude = x.convert(Type::F64, None).abs();
        (magnitude.cmpf(CmpFPredicate::Oge, least) & magnitude.is_finite()).value
    });
    b.replace(op, [result]);
    Ok(())
}

/// Whether an op needs the numbers that its floats stand for, and is not a cast between floats.
fn is_arithmetic(ir: &Ir, op: Op) -> bool {
    let only_moves = ir.is::<arith::ConstantOp>(op) || ir.is::<arith::SelectOp>(op) || ir.is::<arith::BitcastOp>(op);
    let casts = ir.is::<arith::ExtFOp>(op) || ir.is::<arith::TruncFOp>(op);
    let scales = ir.is::<arith::ScalingExtFOp>(op) || ir.is::<arith::ScalingTruncFOp>(op);
    match ir.schema(op).dialect_name() {
        ArithDialect::NAME => !only_moves && !casts && !scales,
        MathDialect::NAME => !ir.is::<math::IsNormalOp>(op),
        _ => ir.is::<vector::FMAOp>(op) || ir.is::<vector::PrintOp>(op),
    }
}

/// Computes in `f64`. That has more than twice the precision, so rounding twice gives the same as rounding once.
pub(super) fn compute_wide(op: Op, b: &mut Builder<'_>) -> Rewrite {
    let is_on_small = |ir: &Ir| ir.operand_types(op).into_iter().chain(ir.result_types(op)).any(is_small);
    ensure!(is_arithmetic(b, op) && is_on_small(b), "it does not compute with small floats");
    let mut mapping = Mapping::new();
    for operand in b.operands(op) {
        let ty = b.type_of(operand);
        if is_small(ty) && mapping.value(operand) == operand {
            mapping.map(operand, arith::extf(b, with_element(ty, Type::F64), operand));
        }
    }
    let wide = b.clone_op(op, &mut mapping);
    let mut results = b.results(wide);
    for result in results.iter_mut() {
        let ty = b.type_of(*result);
        if is_small(ty) {
            b.set_type(*result, with_element(ty, Type::F64));
            *result = arith::truncf(b, ty, *result);
        }
    }
    b.replace(op, results);
    Ok(())
}
