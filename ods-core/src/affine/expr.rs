//! Affine expressions as values. Leaves are inline, and an operation remembers the facts that
//! simplification asks of it, so that building a long sum takes linear time.

use std::ops;

use super::fold;
use crate::shared::Shared;

/// An integer expression of dimensions and symbols, such as `d0 * 4 + s0`.
///
/// The operators `+`, `-`, `*` and `%` simplify as MLIR's do, and take an `i64` on the right.
///
/// ```
/// use ods_core::AffineExpr;
///
/// let i = AffineExpr::dim(0);
/// assert_eq!((&i * 8 + 4).floor_div(4), &i * 2 + 1);
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AffineExpr(Repr);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Dim(usize),
    Symbol(usize),
    Constant(i64),
    Binary(Shared<Binary>),
}

#[derive(PartialEq, Eq, Hash)]
struct Binary {
    op: AffineOperator,
    lhs: AffineExpr,
    rhs: AffineExpr,
    divisor: u64,
    dims_needed: usize,
    symbols_needed: usize,
    is_pure: bool,
}

/// What an [`AffineExpr`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AffineKind<'a> {
    /// `d0`
    Dim(usize),
    /// `s0`
    Symbol(usize),
    /// `42`
    Constant(i64),
    /// An operation and its two operands. A difference is a sum with a product by -1.
    Binary(AffineOperator, &'a AffineExpr, &'a AffineExpr),
}

/// An operation in an affine expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOperator {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`, which is never negative.
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

impl AffineOperator {
    /// The result, unless it overflows, divides by zero or has a modulus below 1.
    pub(super) fn apply(self, lhs: i64, rhs: i64) -> Option<i64> {
        let inexact = || lhs % rhs != 0;
        let negative = (lhs < 0) != (rhs < 0);
        match self {
            AffineOperator::Add => lhs.checked_add(rhs),
            AffineOperator::Mul => lhs.checked_mul(rhs),
            AffineOperator::Mod => (rhs > 0).then(|| lhs.rem_euclid(rhs)),
            AffineOperator::FloorDiv => Some(lhs.checked_div(rhs)? - i64::from(negative && inexact())),
            AffineOperator::CeilDiv => Some(lhs.checked_div(rhs)? + i64::from(!negative && inexact())),
        }
    }
}

pub(super) fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl AffineExpr {
    /// The dimension at a position: `d0`.
    pub const fn dim(position: usize) -> AffineExpr {
        AffineExpr(Repr::Dim(position))
    }

    /// The symbol at a position: `s0`.
    pub const fn symbol(position: usize) -> AffineExpr {
        AffineExpr(Repr::Symbol(position))
    }

    /// A constant.
    pub const fn constant(value: i64) -> AffineExpr {
        AffineExpr(Repr::Constant(value))
    }

    /// An operation on two expressions, simplified.
    pub fn binary(op: AffineOperator, lhs: &AffineExpr, rhs: &AffineExpr) -> AffineExpr {
        fold::binary(op, lhs, rhs)
    }

    /// An operation on two expressions, as it is.
    pub(super) fn unsimplified(op: AffineOperator, lhs: &AffineExpr, rhs: &AffineExpr) -> AffineExpr {
        let (left, right) = (lhs.largest_known_divisor(), rhs.largest_known_divisor());
        let divisor = match op {
            AffineOperator::Add | AffineOperator::Mod => gcd(left, right),
            AffineOperator::Mul => left.checked_mul(right).unwrap_or(1),
            AffineOperator::FloorDiv | AffineOperator::CeilDiv => match rhs.as_constant() {
                Some(by) if by != 0 && left.is_multiple_of(right) => left / right,
                _ => 1,
            },
        };
        let is_linear = match op {
            AffineOperator::Add => true,
            AffineOperator::Mul => lhs.as_constant().or(rhs.as_constant()).is_some(),
            _ => rhs.as_constant().is_some(),
        };
        AffineExpr(Repr::Binary(Shared::new(Binary {
            op,
            lhs: lhs.clone(),
            rhs: rhs.clone(),
            divisor,
            dims_needed: lhs.dims_needed().max(rhs.dims_needed()),
            symbols_needed: lhs.symbols_needed().max(rhs.symbols_needed()),
            is_pure: is_linear && lhs.is_pure_affine() && rhs.is_pure_affine(),
        })))
    }

    /// The quotient, rounded down.
    #[must_use]
    pub fn floor_div(&self, rhs: impl Into<AffineExpr>) -> AffineExpr {
        Self::binary(AffineOperator::FloorDiv, self, &rhs.into())
    }

    /// The quotient, rounded up.
    #[must_use]
    pub fn ceil_div(&self, rhs: impl Into<AffineExpr>) -> AffineExpr {
        Self::binary(AffineOperator::CeilDiv, self, &rhs.into())
    }

    /// What the expression is made of.
    #[inline]
    pub fn kind(&self) -> AffineKind<'_> {
        match &self.0 {
            Repr::Dim(position) => AffineKind::Dim(*position),
            Repr::Symbol(position) => AffineKind::Symbol(*position),
            Repr::Constant(value) => AffineKind::Constant(*value),
            Repr::Binary(binary) => AffineKind::Binary(binary.op, &binary.lhs, &binary.rhs),
        }
    }

    /// The value, if this is a constant.
    pub fn as_constant(&self) -> Option<i64> {
        match self.0 {
            Repr::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The position, if this is a dimension.
    pub fn as_dim(&self) -> Option<usize> {
        match self.0 {
            Repr::Dim(position) => Some(position),
            _ => None,
        }
    }

    /// The position, if this is a symbol.
    pub fn as_symbol(&self) -> Option<usize> {
        match self.0 {
            Repr::Symbol(position) => Some(position),
            _ => None,
        }
    }

    /// The operands, if this is the operation `op`.
    pub(super) fn operands_of(&self, op: AffineOperator) -> Option<(&AffineExpr, &AffineExpr)> {
        match &self.0 {
            Repr::Binary(binary) if binary.op == op => Some((&binary.lhs, &binary.rhs)),
            _ => None,
        }
    }

    /// One more than the highest position of a dimension in the expression.
    pub(crate) fn dims_needed(&self) -> usize {
        match &self.0 {
            Repr::Dim(position) => position.saturating_add(1),
            Repr::Binary(binary) => binary.dims_needed,
            _ => 0,
        }
    }

    /// One more than the highest position of a symbol in the expression.
    pub(crate) fn symbols_needed(&self) -> usize {
        match &self.0 {
            Repr::Symbol(position) => position.saturating_add(1),
            Repr::Binary(binary) => binary.symbols_needed,
            _ => 0,
        }
    }

    /// Whether the expression has no dimension in it.
    pub fn is_symbolic_or_constant(&self) -> bool {
        self.dims_needed() == 0
    }

    /// Whether it multiplies, divides and takes remainders only by constants.
    pub fn is_pure_affine(&self) -> bool {
        match &self.0 {
            Repr::Binary(binary) => binary.is_pure,
            _ => true,
        }
    }

    /// A number that divides every value of the expression. It is 0 for the constant 0.
    pub fn largest_known_divisor(&self) -> u64 {
        match &self.0 {
            Repr::Constant(value) => value.unsigned_abs(),
            Repr::Binary(binary) => binary.divisor,
            _ => 1,
        }
    }

    /// This expression and all inside it, parents first and left to right.
    pub fn walk(&self) -> impl Iterator<Item = &AffineExpr> {
        let (mut next, mut pending) = (Some(self), Vec::new());
        std::iter::from_fn(move || {
            let expr = next.take().or_else(|| pending.pop())?;
            if let AffineKind::Binary(_, lhs, rhs) = expr.kind() {
                next = Some(lhs);
                pending.push(rhs);
            }
            Some(expr)
        })
    }

    /// Whether the dimension at `position` is in the expression.
    pub fn uses_dim(&self, position: usize) -> bool {
        self.walk().any(|expr| expr.as_dim() == Some(position))
    }

    /// Whether the symbol at `position` is in the expression.
    pub fn uses_symbol(&self, position: usize) -> bool {
        self.walk().any(|expr| expr.as_symbol() == Some(position))
    }

    /// The value for these dimensions and symbols. There is none if one of them is missing, or on
    /// an overflow, a division by zero or a modulus below 1.
    pub fn evaluate(&self, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        match self.kind() {
            AffineKind::Dim(position) => dims.get(position).copied(),
            AffineKind::Symbol(position) => symbols.get(position).copied(),
            AffineKind::Constant(value) => Some(value),
            AffineKind::Binary(op, lhs, rhs) => {
                crate::grow(|| op.apply(lhs.evaluate(dims, symbols)?, rhs.evaluate(dims, symbols)?))
            }
        }
    }

    /// Puts expressions in the place of dimensions and symbols, by position. Those beyond the end
    /// of their list stay.
    #[must_use]
    pub fn replace(&self, dims: &[AffineExpr], symbols: &[AffineExpr]) -> AffineExpr {
        match self.kind() {
            AffineKind::Dim(position) => dims.get(position).unwrap_or(self).clone(),
            AffineKind::Symbol(position) => symbols.get(position).unwrap_or(self).clone(),
            AffineKind::Constant(_) => self.clone(),
            AffineKind::Binary(op, lhs, rhs) => crate::grow(|| {
                let replaced = (lhs.replace(dims, symbols), rhs.replace(dims, symbols));
                if (&replaced.0, &replaced.1) == (lhs, rhs) {
                    return self.clone();
                }
                Self::binary(op, &replaced.0, &replaced.1)
            }),
        }
    }
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> AffineExpr {
        AffineExpr::constant(value)
    }
}

impl From<&AffineExpr> for AffineExpr {
    fn from(expr: &AffineExpr) -> AffineExpr {
        expr.clone()
    }
}

macro_rules! operators {
    ($($receiver:ty),*) => {$(
        impl<R: Into<AffineExpr>> ops::Add<R> for $receiver {
            type Output = AffineExpr;

            fn add(self, rhs: R) -> AffineExpr {
                fold::binary(AffineOperator::Add, &self, &rhs.into())
            }
        }

        impl<R: Into<AffineExpr>> ops::Sub<R> for $receiver {
            type Output = AffineExpr;

            fn sub(self, rhs: R) -> AffineExpr {
                fold::binary(AffineOperator::Add, &self, &ops::Neg::neg(rhs.into()))
            }
        }

        impl<R: Into<AffineExpr>> ops::Mul<R> for $receiver {
            type Output = AffineExpr;

            fn mul(self, rhs: R) -> AffineExpr {
                fold::binary(AffineOperator::Mul, &self, &rhs.into())
            }
        }

        impl<R: Into<AffineExpr>> ops::Rem<R> for $receiver {
            type Output = AffineExpr;

            fn rem(self, rhs: R) -> AffineExpr {
                fold::binary(AffineOperator::Mod, &self, &rhs.into())
            }
        }

        impl ops::Neg for $receiver {
            type Output = AffineExpr;

            fn neg(self) -> AffineExpr {
                fold::binary(AffineOperator::Mul, &self, &AffineExpr::constant(-1))
            }
        }
    )*};
}

operators!(AffineExpr, &AffineExpr);
