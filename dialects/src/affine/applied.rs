//! An affine map together with its operands.

use std::collections::HashMap;

use ods_core::AffineKind;
use ods_core::prelude::*;

/// An affine map with a value for each of its dimensions and symbols: a bound, or the subscripts of an access.
///
/// A number, a value, a list of those, or a pair of a map and its operands converts into it. A value that stands
/// without a map becomes a dimension.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Applied {
    /// The map.
    pub map: AffineMap,
    /// Its dimensions, and then its symbols.
    pub operands: Values,
}

impl Applied {
    /// A map with its operands.
    pub fn new(map: AffineMap, operands: impl Into<Values>) -> Self {
        Self { map, operands: operands.into() }
    }

    /// `()[s0] -> (s0)`, of this value.
    pub fn symbol(value: Value) -> Self {
        Self::new(AffineMap::new(0, 1, [AffineExpr::symbol(0)]), value)
    }

    /// The results of all `parts` in one map, in which each value is one dimension or one symbol.
    pub fn concatenate<'a>(parts: impl IntoIterator<Item = &'a Applied>) -> Self {
        let mut inputs = Inputs::default();
        let results: Vec<AffineExpr> = parts.into_iter().flat_map(|part| inputs.adopt(part)).collect();
        inputs.finish(results)
    }

    /// The values of the dimensions.
    pub fn dims(&self) -> &[Value] {
        &self.operands[..self.map.dim_count().min(self.operands.len())]
    }

    /// The values of the symbols.
    pub fn symbols(&self) -> &[Value] {
        &self.operands[self.dims().len()..]
    }

    /// The number or the value that it is, if it has one result and that needs no arithmetic.
    pub fn as_mixed(&self) -> Option<Mixed> {
        let [result] = self.map.results() else { return None };
        result.as_constant().map(Mixed::Static).or_else(|| self.value_of(result).map(Mixed::Dynamic))
    }

    /// The value that `expr` stands for, if it is just a dimension or a symbol.
    pub(super) fn value_of(&self, expr: &AffineExpr) -> Option<Value> {
        match expr.kind() {
            AffineKind::Dim(position) => self.dims().get(position).copied(),
            AffineKind::Symbol(position) => self.symbols().get(position).copied(),
            _ => None,
        }
    }

    /// The same operands, with other results.
    pub(super) fn with_results(&self, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        Self::new(self.map.with_results(results), &self.operands)
    }
}

impl From<MixedList> for Applied {
    fn from(list: MixedList) -> Self {
        let mut inputs = Inputs::default();
        let result = |entry| match entry {
            Mixed::Static(number) => AffineExpr::constant(number),
            Mixed::Dynamic(value) => inputs.leaf(value, false),
        };
        let results: Vec<AffineExpr> = list.into_iter().map(result).collect();
        inputs.finish(results)
    }
}

macro_rules! from_lists {
    ($([$($generics:tt)*] $list:ty),*) => {$(
        impl<$($generics)*> From<$list> for Applied
        where
            MixedList: From<$list>,
        {
            fn from(list: $list) -> Self {
                MixedList::from(list).into()
            }
        }
    )*};
}
from_lists!([T, const N: usize] [T; N], [T] Vec<T>, [T] List<T>, ['a] &'a MixedList);
from_lists!(['a, T] &'a [T], ['a, T] &'a Vec<T>, ['a, T] &'a List<T>);

impl<V: Into<Values>> From<(AffineMap, V)> for Applied {
    fn from((map, operands): (AffineMap, V)) -> Self {
        Self::new(map, operands)
    }
}

macro_rules! from_entries {
    ($($entry:ty),*) => {$(
        impl From<$entry> for Applied {
            fn from(entry: $entry) -> Self {
                MixedList::repeat(entry, 1).into()
            }
        }
    )*};
}
from_entries!(Mixed, Value, i64, i32, usize);

/// The operands of a map that is being put together.
#[derive(Default)]
pub(super) struct Inputs {
    dims: Values,
    symbols: Values,
    leaves: HashMap<(Value, bool), AffineExpr>,
}

impl Inputs {
    /// The dimension or the symbol that stands for `value`.
    pub fn leaf(&mut self, value: Value, is_symbol: bool) -> AffineExpr {
        let leaf = self.leaves.entry((value, is_symbol)).or_insert_with(|| {
            let list = if is_symbol { &mut self.symbols } else { &mut self.dims };
            let position = list.len();
            list.push(value);
            if is_symbol { AffineExpr::symbol(position) } else { AffineExpr::dim(position) }
        });
        leaf.clone()
    }

    /// The results of `applied`, over these inputs.
    pub fn adopt(&mut self, applied: &Applied) -> Vec<AffineExpr> {
        let dims: Vec<_> = applied.dims().iter().map(|&value| self.leaf(value, false)).collect();
        let symbols: Vec<_> = applied.symbols().iter().map(|&value| self.leaf(value, true)).collect();
        applied.map.results().iter().map(|result| result.replace(&dims, &symbols)).collect()
    }

    pub fn finish(self, results: Vec<AffineExpr>) -> Applied {
        let map = AffineMap::new(self.dims.len(), self.symbols.len(), results);
        Applied::new(map, [&self.dims[..], &self.symbols[..]].concat())
    }
}

/// The map has an operand for each of its inputs.
pub(super) fn operand_count(applied: &Applied) -> Check {
    let (wanted, found) = (applied.map.input_count(), applied.operands.len());
    ensure!(found == wanted, "should have an operand for each of its {wanted} dimensions and symbols, but has {found}");
    Ok(())
}
