//! Affine expressions as `arith` ops. A divisor is positive, and `arith` divides toward zero.

use ods_core::prelude::*;
use ods_core::{AffineKind, AffineOperator};

use crate::affine::Applied;
use crate::arith;
use crate::lowerings::numbers::compute;

/// Builds the `arith` ops that compute each result of a map.
///
/// # Errors
/// If the map divides by a constant that is not positive.
pub fn evaluate(b: &mut Builder<'_>, applied: &Applied) -> Result<Values, Diagnostic> {
    applied.map.results().iter().map(|result| expression(b, result, applied)).collect()
}

pub(super) fn least(b: &mut Builder<'_>, applied: &Applied) -> Result<Value, Diagnostic> {
    let results = evaluate(b, applied)?.into_iter();
    Ok(results.reduce(|x, y| arith::minsi(b, x, y)).unwrap_or_else(|| arith::constant_index(b, i64::MAX)))
}

pub(super) fn greatest(b: &mut Builder<'_>, applied: &Applied) -> Result<Value, Diagnostic> {
    let results = evaluate(b, applied)?.into_iter();
    Ok(results.reduce(|x, y| arith::maxsi(b, x, y)).unwrap_or_else(|| arith::constant_index(b, i64::MIN)))
}

/// An expression may be deep, so it is walked with a list of steps.
fn expression(b: &mut Builder<'_>, whole: &AffineExpr, applied: &Applied) -> Result<Value, Diagnostic> {
    enum Step<'a> {
        Enter(&'a AffineExpr),
        Combine(AffineOperator),
    }
    let (mut steps, mut values) = (vec![Step::Enter(whole)], Vec::new());
    while let Some(step) = steps.pop() {
        match step {
            Step::Enter(part) => match part.kind() {
                AffineKind::Constant(number) => values.push(arith::constant_index(b, number)),
                AffineKind::Dim(position) => values.push(applied.dims()[position]),
                AffineKind::Symbol(position) => values.push(applied.symbols()[position]),
                AffineKind::Binary(operator, left, right) => {
                    let divides = !matches!(operator, AffineOperator::Add | AffineOperator::Mul);
                    if let Some(divisor) = right.as_constant().filter(|&number| divides && number <= 0) {
                        bail!("its map divides by {divisor}, which is not positive");
                    }
                    steps.extend([Step::Combine(operator), Step::Enter(right), Step::Enter(left)]);
                }
            },
            Step::Combine(operator) => {
                let sides = values.split_off(values.len() - 2);
                values.push(combine(b, operator, sides[0], sides[1]));
            }
        }
    }
    Ok(values[0])
}

fn combine(b: &mut Builder<'_>, operator: AffineOperator, x: Value, y: Value) -> Value {
    match operator {
        AffineOperator::Add => arith::addi(b, x, y),
        AffineOperator::Mul => arith::muli(b, x, y),
        AffineOperator::FloorDiv => floor_quotient(b, x, y),
        AffineOperator::CeilDiv => ceiling_quotient(b, x, y),
        AffineOperator::Mod => modulo(b, x, y),
    }
}

/// x floordiv y = x < 0 ? !(!x / y) : x / y, where !x = -1 - x cannot overflow.
pub(super) fn floor_quotient(b: &mut Builder<'_>, x: Value, y: Value) -> Value {
    compute(b, [x, y], |[x, y]| {
        let is_negative = x.is_below(0);
        let quotient = x.unless(is_negative, !x) / y;
        quotient.unless(is_negative, !quotient).value
    })
}

/// x ceildiv y = x > 0 ? (x - 1) / y + 1 : x / y.
fn ceiling_quotient(b: &mut Builder<'_>, x: Value, y: Value) -> Value {
    compute(b, [x, y], |[x, y]| {
        let step = x.like(0).unless(x.is_above(0), 1);
        ((x - step) / y + step).value
    })
}

/// x mod y is the remainder, plus y if that is negative.
pub(super) fn modulo(b: &mut Builder<'_>, x: Value, y: Value) -> Value {
    let remainder = arith::remsi(b, x, y);
    compute(b, [remainder, y], |[remainder, y]| remainder.unless(remainder.is_below(0), remainder + y).value)
}
