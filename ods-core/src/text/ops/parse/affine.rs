//! Affine expressions whose dimensions and symbols are values, as in `[%i + symbol(%n)]`.

use rustc_hash::FxHashMap;

use super::{OpParser, Operand};
use crate::text::{Parsed, Parser};
use crate::{AffineExpr, AffineMap, Type, Values};

/// The values that the leaves of some expressions have named.
#[derive(Default)]
struct Leaves<'s> {
    dims: Vec<Operand>,
    symbols: Vec<Operand>,
    known: FxHashMap<(&'s str, u32), AffineExpr>,
}

impl<'s> Leaves<'s> {
    /// As in MLIR, a value keeps the role that its first mention gives it.
    fn read(&mut self, p: &mut Parser<'s>, source: &'s str) -> Parsed<AffineExpr> {
        let is_symbol = p.eat("symbol");
        if is_symbol {
            p.expect("(")?;
        }
        let operand = Operand::read(p)?;
        if is_symbol {
            p.expect(")")?;
        }
        let leaf = self.known.entry((operand.name(source), operand.index)).or_insert_with(|| {
            let list = if is_symbol { &mut self.symbols } else { &mut self.dims };
            let place = list.len();
            list.push(operand);
            if is_symbol { AffineExpr::symbol(place) } else { AffineExpr::dim(place) }
        });
        Ok(leaf.clone())
    }
}

impl OpParser<'_> {
    /// Reads a list such as `[%i + 1, symbol(%n)]`. Returns its map, and the map's operands: the
    /// dimensions and then the symbols, all of type `index`.
    pub fn affine_map_of_values(&mut self, open: &str, close: &str) -> Parsed<(AffineMap, Values)> {
        self.over_values(|p, leaf| p.delimited(open, close, |p| p.affine_expr(leaf)))
    }

    /// Reads one expression such as `%i + symbol(%n)`, as a map with one result and its operands.
    pub fn affine_expr_of_values(&mut self) -> Parsed<(AffineMap, Values)> {
        self.over_values(|p, leaf| Ok(vec![p.affine_expr(leaf)?]))
    }
}

type LeafReader<'a, 's> = &'a mut dyn FnMut(&mut Parser<'s>) -> Parsed<AffineExpr>;

impl<'s> OpParser<'s> {
    fn over_values(
        &mut self,
        read: impl FnOnce(&mut Parser<'s>, LeafReader<'_, 's>) -> Parsed<Vec<AffineExpr>>,
    ) -> Parsed<(AffineMap, Values)> {
        let (mut leaves, source) = (Leaves::default(), self.source);
        let results = read(&mut self.parser, &mut |p| leaves.read(p, source))?;
        let map = AffineMap::new(leaves.dims.len(), leaves.symbols.len(), results);
        Ok((map, self.resolve_each(&[leaves.dims, leaves.symbols].concat(), Type::INDEX)?))
    }
}
