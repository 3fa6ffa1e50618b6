//! Simplifies an expression by writing it as a sum of multiples of variables, so that like terms
//! meet. A quotient, or whatever is not linear, becomes a variable of its own.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::expr::gcd;
use super::{AffineExpr, AffineKind, AffineOperator};

/// How many times as long simplifying may make an expression. A remainder is written with its dividend twice, so nested
/// ones double it at each level.
const MAX_GROWTH: usize = 32;

/// What a coefficient multiplies, in the order in which terms are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Dim(usize),
    Symbol(usize),
    /// An index into `Flattener::locals`.
    Local(usize),
    One,
}

/// Coefficients, none of them zero.
#[derive(Clone, Default)]
struct Sum(BTreeMap<Term, i64>);

impl Sum {
    fn of(term: Term, coefficient: i64) -> Sum {
        let mut terms = BTreeMap::new();
        terms.extend((coefficient != 0).then_some((term, coefficient)));
        Sum(terms)
    }

    fn as_constant(&self) -> Option<i64> {
        match self.0.first_key_value() {
            None => Some(0),
            Some((&term, &value)) => (term == Term::One).then_some(value),
        }
    }

    /// `self + other * factor`, unless that overflows.
    fn plus(mut self, other: &Sum, factor: i64) -> Option<Sum> {
        for (&term, coefficient) in &other.0 {
            let present = self.0.remove(&term).unwrap_or(0);
            let total = present.checked_add(coefficient.checked_mul(factor)?)?;
            self.0.extend((total != 0).then_some((term, total)));
        }
        Some(self)
    }

    /// Cancels what the sum has in common with a positive `divisor`.
    fn over(&self, divisor: i64) -> (Sum, i64) {
        let common = self.0.values().fold(divisor as u64, |g, c| gcd(g, c.unsigned_abs())) as i64;
        let mut terms = self.0.clone();
        terms.values_mut().for_each(|coefficient| *coefficient /= common);
        (Sum(terms), divisor / common)
    }
}

#[derive(Default)]
struct Flattener {
    locals: Vec<AffineExpr>,
    positions: FxHashMap<AffineExpr, usize>,
}

impl Flattener {
    fn flatten(&mut self, expr: &AffineExpr) -> Option<Sum> {
        match expr.kind() {
            AffineKind::Dim(position) => Some(Sum::of(Term::Dim(position), 1)),
            AffineKind::Symbol(position) => Some(Sum::of(Term::Symbol(position), 1)),
            AffineKind::Constant(value) => Some(Sum::of(Term::One, value)),
            AffineKind::Binary(op, lhs, rhs) => crate::grow(|| {
                let (lhs, rhs) = (self.flatten(lhs)?, self.flatten(rhs)?);
                self.combine(op, lhs, rhs)
            }),
        }
    }

    fn combine(&mut self, op: AffineOperator, lhs: Sum, rhs: Sum) -> Option<Sum> {
        match (op, rhs.as_constant()) {
            (AffineOperator::Add, _) => lhs.plus(&rhs, 1),
            (AffineOperator::Mul, Some(factor)) => Sum::default().plus(&lhs, factor),
            (AffineOperator::Mod, Some(by @ 1..)) => {
                let quotient = self.quotient(AffineOperator::FloorDiv, &lhs, by);
                lhs.plus(&quotient, -by)
            }
            (_, Some(by @ 1..)) => Some(self.quotient(op, &lhs, by)),
            (_, Some(_)) => None,
            (_, None) => Some(self.local(AffineExpr::binary(op, &self.rebuild(&lhs), &self.rebuild(&rhs)))),
        }
    }

    fn quotient(&mut self, op: AffineOperator, dividend: &Sum, divisor: i64) -> Sum {
        match dividend.over(divisor) {
            (exact, 1) => exact,
            (rest, by) => self.local(AffineExpr::binary(op, &self.rebuild(&rest), &by.into())),
        }
    }

    fn local(&mut self, expr: AffineExpr) -> Sum {
        if let Some(value) = expr.as_constant() {
            return Sum::of(Term::One, value);
        }
        let position = *self.positions.entry(expr).or_insert_with_key(|expr| {
            self.locals.push(expr.clone());
            self.locals.len() - 1
        });
        Sum::of(Term::Local(position), 1)
    }

    fn rebuild(&self, sum: &Sum) -> AffineExpr {
        sum.0.iter().fold(AffineExpr::constant(0), |total, (&term, &coefficient)| {
            let variable = match term {
                Term::Dim(position) => AffineExpr::dim(position),
                Term::Symbol(position) => AffineExpr::symbol(position),
                Term::Local(position) => self.locals[position].clone(),
                Term::One => AffineExpr::constant(1),
            };
            total + variable * coefficient
        })
    }
}

impl AffineExpr {
    /// An equal expression with like terms gathered: dimensions first, then symbols, quotients and
    /// the constant. One that overflows, divides by a constant below 1 or would get far longer stays as it is.
    #[must_use]
    pub fn simplify(&self) -> AffineExpr {
        let mut flattener = Flattener::default();
        let is_short = |new: &AffineExpr| new.walk().nth(MAX_GROWTH * self.walk().count()).is_none();
        flattener.flatten(self).map(|sum| flattener.rebuild(&sum)).filter(is_short).unwrap_or_else(|| self.clone())
    }
}
