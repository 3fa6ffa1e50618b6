//! The simplifications made as an expression is built.
//!
//! They show in printed text, so they are those of MLIR, in its order, and no others. Constants
//! that are gathered around a variable wrap, as index arithmetic does; an operation on two
//! constants that would overflow or divide by zero stays as it is written.

use super::AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::{AffineExpr, AffineKind, AffineOperator};

pub(super) fn binary(op: AffineOperator, lhs: &AffineExpr, rhs: &AffineExpr) -> AffineExpr {
    fold(op, lhs, rhs).unwrap_or_else(|| match op {
        Add | Mul if is_out_of_order(lhs, rhs) => AffineExpr::unsimplified(op, rhs, lhs),
        _ => AffineExpr::unsimplified(op, lhs, rhs),
    })
}

/// `d1 + d0`, `s1 + s0` and `s0 + d0` are written the other way round.
fn is_out_of_order(lhs: &AffineExpr, rhs: &AffineExpr) -> bool {
    match (lhs.kind(), rhs.kind()) {
        (AffineKind::Dim(a), AffineKind::Dim(b)) => a > b,
        (AffineKind::Symbol(a), AffineKind::Symbol(b)) => a > b,
        (AffineKind::Symbol(_), AffineKind::Dim(_)) => true,
        _ => false,
    }
}

fn fold(op: AffineOperator, lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    if let (Some(lhs), Some(rhs)) = (lhs.as_constant(), rhs.as_constant()) {
        return op.apply(lhs, rhs).map(AffineExpr::constant);
    }
    crate::grow(|| match op {
        Add | Mul if belongs_on_the_right(lhs, rhs) => Some(binary(op, rhs, lhs)),
        Add => sum(lhs, rhs),
        Mul => product(lhs, rhs),
        FloorDiv | CeilDiv => quotient(op, lhs, rhs.as_constant().filter(|&by| by != 0)?),
        Mod => remainder(lhs, rhs.as_constant().filter(|&by| by > 0)?),
    })
}

/// Constants come last, and symbols after dimensions.
fn belongs_on_the_right(lhs: &AffineExpr, rhs: &AffineExpr) -> bool {
    lhs.as_constant().is_some() || lhs.is_symbolic_or_constant() && !rhs.is_symbolic_or_constant()
}

/// `e` and `c`, if the expression is `e op c` for a constant `c`.
fn with_constant(expr: &AffineExpr, op: AffineOperator) -> Option<(&AffineExpr, i64)> {
    let (lhs, rhs) = expr.operands_of(op)?;
    Some((lhs, rhs.as_constant()?))
}

fn is_multiple(expr: &AffineExpr, of: i64) -> bool {
    expr.largest_known_divisor().is_multiple_of(of.unsigned_abs())
}

fn sum(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let offset = with_constant(lhs, Add);
    match (offset, rhs.as_constant()) {
        (_, Some(0)) => return Some(lhs.clone()),
        // (e + 2) + 3 = e + 5
        (Some((base, a)), Some(b)) => return Some(base + a.wrapping_add(b)),
        _ => {}
    }
    // e * 2 + e * 3 = e * 5
    let (left, a) = with_constant(lhs, Mul).unwrap_or((lhs, 1));
    let (right, b) = with_constant(rhs, Mul).unwrap_or((rhs, 1));
    if left == right {
        return Some(left * a.wrapping_add(b));
    }
    // (e + 2) + f = (e + f) + 2
    if let Some((base, constant)) = offset {
        return Some(base + rhs + constant);
    }
    spelled_out_remainder(lhs, rhs)
}

/// `e - (e floordiv q) * q = e mod q`
fn spelled_out_remainder(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let AffineKind::Binary(op, multiplied, factor) = rhs.kind() else {
        return None;
    };
    if let (Some((quotient, times)), Some(-1)) = (multiplied.operands_of(Mul), factor.as_constant()) {
        let (dividend, divisor) = quotient.operands_of(FloorDiv)?;
        return (dividend == lhs && divisor == times).then(|| lhs % divisor);
    }
    let (dividend, divisor) = multiplied.operands_of(FloorDiv).filter(|_| op == Mul)?;
    if let Some(by @ 1..) = divisor.as_constant()
        && dividend == lhs
        && factor.as_constant() == Some(-by)
    {
        return Some(lhs % by);
    }
    // The dividend may be the last term of a longer sum.
    let (rest, last) = lhs.operands_of(Add)?;
    Some(rest + fold(Add, last, rhs)?)
}

fn product(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    if !rhs.is_symbolic_or_constant() {
        return None;
    }
    match (with_constant(lhs, Mul), rhs.as_constant()) {
        (_, Some(1)) => Some(lhs.clone()),
        (_, Some(0)) => Some(rhs.clone()),
        // (e * 2) * 3 = e * 6
        (Some((base, a)), Some(b)) => Some(base * a.wrapping_mul(b)),
        // (e * 2) * s = (e * s) * 2
        (Some((base, a)), None) => Some(base * rhs * a),
        (None, _) => None,
    }
}

fn quotient(op: AffineOperator, lhs: &AffineExpr, by: i64) -> Option<AffineExpr> {
    if by == 1 {
        return Some(lhs.clone());
    }
    // (e * 6) floordiv 3 = e * 2
    if let Some((base, factor)) = with_constant(lhs, Mul) {
        return (factor.checked_rem(by)? == 0).then(|| base * (factor / by));
    }
    // (e * 3 + f) floordiv 3 = e + f floordiv 3
    let (a, b) = lhs.operands_of(Add).filter(|_| op == FloorDiv)?;
    (is_multiple(a, by) || is_multiple(b, by)).then(|| a.floor_div(by) + b.floor_div(by))
}

fn remainder(lhs: &AffineExpr, by: i64) -> Option<AffineExpr> {
    if is_multiple(lhs, by) {
        return Some(AffineExpr::constant(0));
    }
    match lhs.kind() {
        // (e * 3 + f) mod 3 = f mod 3
        AffineKind::Binary(Add, a, b) if is_multiple(a, by) => Some(b % by),
        AffineKind::Binary(Add, a, b) if is_multiple(b, by) => Some(a % by),
        // (e mod 6) mod 3 = e mod 3
        AffineKind::Binary(Mod, base, modulus) => {
            modulus.as_constant().filter(|&m| m > 0 && m % by == 0).map(|_| base % by)
        }
        _ => None,
    }
}
