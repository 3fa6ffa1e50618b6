//! Affine maps: the indexing of loops, layouts and structured ops.

use super::AffineExpr;
use crate::shared::Shared;
use crate::{Check, bail};

/// A function from dimensions and symbols to a list of integers: `(d0, d1)[s0] -> (d1, d0 + s0)`.
///
/// ```
/// use ods_core::AffineMap;
///
/// let rotate = AffineMap::permutation([1, 2, 0]);
/// assert_eq!(rotate.evaluate(&[10, 20, 30], &[]), Some(vec![20, 30, 10]));
/// assert!(rotate.inverse_permutation().unwrap().compose(&rotate).unwrap().is_identity());
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AffineMap(Shared<Data>);

#[derive(PartialEq, Eq, Hash)]
struct Data {
    dims: usize,
    symbols: usize,
    results: Box<[AffineExpr]>,
}

/// Says which dimension or symbol of `expr` is not among those declared.
pub(super) fn check_inputs(expr: &AffineExpr, dims: usize, symbols: usize) -> Check {
    if expr.dims_needed() > dims {
        bail!("`d{}` is used, but there are {dims} dimensions", expr.dims_needed() - 1);
    }
    if expr.symbols_needed() > symbols {
        let position = expr.symbols_needed() - 1;
        bail!("`s{position}` is used, but there are {symbols} symbols");
    }
    Ok(())
}

impl AffineMap {
    /// A map from this many dimensions and symbols.
    pub fn new(dims: usize, symbols: usize, results: impl IntoIterator<Item = AffineExpr>) -> AffineMap {
        AffineMap(Shared::new(Data { dims, symbols, results: results.into_iter().collect() }))
    }

    /// `(d0, d1) -> (d0, d1)`
    pub fn identity(rank: usize) -> AffineMap {
        Self::projection(rank, 0..rank)
    }

    /// The last `results` dimensions: `(d0, d1, d2) -> (d1, d2)`.
    pub fn minor_identity(dims: usize, results: usize) -> AffineMap {
        Self::projection(dims, dims.saturating_sub(results)..dims)
    }

    /// `() -> (value)`
    pub fn constant(value: i64) -> AffineMap {
        Self::new(0, 0, [AffineExpr::constant(value)])
    }

    /// The map whose results are the dimensions at `positions`, out of as many.
    pub fn permutation(positions: impl IntoIterator<Item = usize>) -> AffineMap {
        let positions = Vec::from_iter(positions);
        Self::projection(positions.len(), positions)
    }

    /// The map whose results are the dimensions at `positions`, out of `dims`.
    pub fn projection(dims: usize, positions: impl IntoIterator<Item = usize>) -> AffineMap {
        Self::new(dims, 0, positions.into_iter().map(AffineExpr::dim))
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

    /// The expression of each result.
    pub fn results(&self) -> &[AffineExpr] {
        &self.0.results
    }

    /// The number of results.
    pub fn result_count(&self) -> usize {
        self.results().len()
    }

    pub(crate) fn check(&self) -> Check {
        let check = |result| check_inputs(result, self.dim_count(), self.symbol_count());
        self.results().iter().try_for_each(check)
    }

    /// Whether the results are the dimensions in order. Unused symbols do not matter.
    pub fn is_identity(&self) -> bool {
        self.result_count() == self.dim_count() && self.ends_with_results()
    }

    /// Whether the results are the last dimensions in order, and there is no symbol.
    pub fn is_minor_identity(&self) -> bool {
        self.symbol_count() == 0 && self.ends_with_results()
    }

    fn ends_with_results(&self) -> bool {
        self.dim_count()
            .checked_sub(self.result_count())
            .is_some_and(|first| self.results().iter().zip(first..).all(|(result, at)| result.as_dim() == Some(at)))
    }

    /// The position of each result, if they are all plain dimensions.
    pub fn dim_positions(&self) -> Option<Vec<usize>> {
        self.results().iter().map(|result| result.as_dim()).collect()
    }

    /// The value of each result, if they are all constants.
    pub fn constant_results(&self) -> Option<Vec<i64>> {
        self.results().iter().map(AffineExpr::as_constant).collect()
    }

    /// Whether each dimension is a result once, and there is nothing else.
    pub fn is_permutation(&self) -> bool {
        self.result_count() == self.dim_count() && self.is_projected_permutation()
    }

    /// Whether the results are distinct dimensions, and there is no symbol.
    pub fn is_projected_permutation(&self) -> bool {
        let mut unused = vec![true; self.dim_count()];
        self.symbol_count() == 0
            && self.results().iter().all(|result| {
                let slot = result.as_dim().and_then(|position| unused.get_mut(position));
                slot.is_some_and(std::mem::take)
            })
    }

    /// The map that takes each dimension back from the first result that is just that dimension.
    /// There is none if a dimension has no such result, or if there are symbols.
    pub fn inverse_permutation(&self) -> Option<AffineMap> {
        let mut sources = vec![None; self.dim_count()];
        for (index, result) in self.results().iter().enumerate() {
            if let Some(position) = result.as_dim() {
                sources.get_mut(position)?.get_or_insert(index);
            }
        }
        let sources: Vec<usize> = sources.into_iter().collect::<Option<_>>()?;
        (self.symbol_count() == 0).then(|| Self::projection(self.result_count(), sources))
    }

    /// The map that applies `inner` and then this one, whose symbols come before those of `inner`.
    /// There is none unless `inner` has a result for each dimension of this map.
    pub fn compose(&self, inner: &AffineMap) -> Option<AffineMap> {
        if inner.result_count() != self.dim_count() {
            return None;
        }
        let symbols = self.symbol_count() + inner.symbol_count();
        let shifted: Vec<_> = (self.symbol_count()..symbols).map(AffineExpr::symbol).collect();
        let inner = inner.replace(&[], &shifted, inner.dim_count(), symbols);
        Some(self.replace(inner.results(), &[], inner.dim_count(), symbols))
    }

    /// Applies [`AffineExpr::replace`] to each result, for a map with new numbers of inputs.
    #[must_use]
    pub fn replace(
        &self,
        dims: &[AffineExpr],
        symbols: &[AffineExpr],
        dim_count: usize,
        symbol_count: usize,
    ) -> AffineMap {
        let results = self.results().iter().map(|result| result.replace(dims, symbols));
        Self::new(dim_count, symbol_count, results)
    }

    /// A map from the same inputs to other results.
    #[must_use]
    pub fn with_results(&self, results: impl IntoIterator<Item = AffineExpr>) -> AffineMap {
        Self::new(self.dim_count(), self.symbol_count(), results)
    }

    /// Applies [`AffineExpr::simplify`] to each result.
    #[must_use]
    pub fn simplify(&self) -> AffineMap {
        self.with_results(self.results().iter().map(AffineExpr::simplify))
    }

    /// The results for these inputs, if [`AffineExpr::evaluate`] has a value for each.
    pub fn evaluate(&self, dims: &[i64], symbols: &[i64]) -> Option<Vec<i64>> {
        self.results().iter().map(|result| result.evaluate(dims, symbols)).collect()
    }
}
