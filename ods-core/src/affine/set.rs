//! Integer sets: the conditions of affine control flow.

use super::AffineExpr;
use super::map::check_inputs;
use crate::Check;
use crate::shared::Shared;

/// The points that meet some affine constraints: `(d0)[s0] : (d0 >= 0, s0 - d0 == 0)`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct IntegerSet(Shared<Data>);

#[derive(PartialEq, Eq, Hash)]
struct Data {
    dims: usize,
    symbols: usize,
    constraints: Box<[AffineConstraint]>,
}

/// `expr == 0` or `expr >= 0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineConstraint {
    /// What is compared with zero.
    pub expr: AffineExpr,
    /// Whether it must be zero, and not just at least zero.
    pub is_equality: bool,
}

impl AffineConstraint {
    /// `expr == 0`
    pub fn zero(expr: AffineExpr) -> AffineConstraint {
        AffineConstraint { expr, is_equality: true }
    }

    /// `expr >= 0`
    pub fn non_negative(expr: AffineExpr) -> AffineConstraint {
        AffineConstraint { expr, is_equality: false }
    }
}

impl IntegerSet {
    /// A set over this many dimensions and symbols. As in MLIR, no constraint at all is `0 == 0`.
    pub fn new(dims: usize, symbols: usize, constraints: impl IntoIterator<Item = AffineConstraint>) -> IntegerSet {
        let mut constraints = Vec::from_iter(constraints);
        if constraints.is_empty() {
            constraints.push(AffineConstraint::zero(AffineExpr::constant(0)));
        }
        IntegerSet(Shared::new(Data { dims, symbols, constraints: constraints.into() }))
    }

    /// The number of dimensions.
    pub fn dim_count(&self) -> usize {
        self.0.dims
    }

    /// The number of symbols.
    pub fn symbol_count(&self) -> usize {
        self.0.symbols
    }

    /// The number of dimensions and symbols together.
    pub fn input_count(&self) -> usize {
        self.dim_count() + self.symbol_count()
    }

    /// The constraints, all of which a point must meet.
    pub fn constraints(&self) -> &[AffineConstraint] {
        &self.0.constraints
    }

    pub(crate) fn check(&self) -> Check {
        let mut exprs = self.constraints().iter().map(|constraint| &constraint.expr);
        exprs.try_for_each(|expr| check_inputs(expr, self.dim_count(), self.symbol_count()))
    }

    /// Whether a point is in the set, if [`AffineExpr::evaluate`] has a value for each constraint.
    pub fn contains(&self, dims: &[i64], symbols: &[i64]) -> Option<bool> {
        self.constraints().iter().try_fold(true, |all, constraint| {
            let value = constraint.expr.evaluate(dims, symbols)?;
            Some(all && if constraint.is_equality { value == 0 } else { value >= 0 })
        })
    }
}
