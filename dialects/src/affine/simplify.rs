//! Folders and canonicalizations. Nearly all put a map with its operands into a simpler form.

use std::collections::{HashMap, HashSet};

use ods_core::prelude::*;
use ods_core::schema::Folded;
use ods_core::{AffineConstraint, AffineKind, AffineOperator, IntegerSet};

use super::applied::Inputs;
use super::{Access, Applied, ApplyOp, EvaluationOp, ForOp, IfOp, MinOp, ParallelOp, Scope, apply};
use crate::control::rewriting::{erase_if_empty, replace_by_body};

/// An expression with more nodes is not put into its users, since a chain of them could double at each step.
const MAX_COMPOSED: usize = 64;

/// Nor is anything put into one with more than this, which would double as it went up the chain.
const MAX_COMPOSING: usize = 4 * MAX_COMPOSED;

pub(super) const IS_SIMPLE: &str = "its maps are as simple as they get";

struct Simplifier<'ir> {
    ir: &'ir Ir,
    op: Op,
    scope: Scope<'ir>,
    inputs: Inputs,
}

impl Simplifier<'_> {
    /// The results of `applied` over the new inputs. With `composes`, through one more `affine.apply`.
    fn results(&mut self, applied: &Applied, composes: bool) -> Vec<AffineExpr> {
        let is_linear = applied.map.results().iter().all(AffineExpr::is_pure_affine);
        let mut input = |value: Value, is_symbol: bool| match self.producer(value, is_symbol).filter(|_| composes) {
            Some(inner) => self.results(&inner, false).remove(0),
            None => self.leaf(value, is_symbol, is_linear),
        };
        let dims: Vec<_> = applied.dims().iter().map(|&value| input(value, false)).collect();
        let symbols: Vec<_> = applied.symbols().iter().map(|&value| input(value, true)).collect();
        applied.map.results().iter().map(|result| result.replace(&dims, &symbols)).collect()
    }

    fn producer(&self, value: Value, is_symbol: bool) -> Option<Applied> {
        let inner = self.ir.defined_by::<ApplyOp>(value).filter(|&it| Op::from(it) != self.op)?;
        let inner = Applied::new(inner.map(self.ir), inner.operands(self.ir));
        let is_small = inner.map.results()[0].walk().nth(MAX_COMPOSED).is_none();
        let keeps_role = !is_symbol || inner.operands.iter().all(|&it| self.scope.is_symbol(it));
        (is_small && keeps_role).then_some(inner)
    }

    /// Another rewrite may have put a dimension in the place of a symbol. A linear map can take it as what it is.
    fn leaf(&mut self, value: Value, was_symbol: bool, is_linear: bool) -> AffineExpr {
        if let Some(number) = Mixed::from(value).constant(self.ir) {
            return number.into();
        }
        let is_symbol = self.scope.is_symbol(value) || was_symbol && !(is_linear && self.scope.is_dim(value));
        self.inputs.leaf(value, is_symbol)
    }
}

/// `applied` with constants and `affine.apply` ops put in, like terms gathered, and each operand once, if it is needed.
pub(super) fn simplified(ir: &Ir, op: impl Into<Op>, applied: &Applied) -> Applied {
    let op = op.into();
    let mut simplifier = Simplifier { ir, op, scope: Scope::of(ir, op), inputs: Inputs::default() };
    let shorter = |result: AffineExpr| std::cmp::min_by_key(result.clone(), result.simplify(), |it| it.walk().count());
    let composes = applied.map.results().iter().all(|result| result.walk().nth(MAX_COMPOSING).is_none());
    let results = simplifier.results(applied, composes).into_iter().map(shorter).collect();
    without_unused_operands(&simplifier.inputs.finish(results))
}

fn without_unused_operands(applied: &Applied) -> Applied {
    let (mut inputs, results) = (Inputs::default(), applied.map.results());
    let used: HashSet<&AffineExpr> =
        results.iter().flat_map(AffineExpr::walk).filter(|&it| applied.value_of(it).is_some()).collect();
    let mut leaves = |values: &[Value], old: fn(usize) -> AffineExpr, is_symbol| -> Vec<AffineExpr> {
        let leaf = |(&value, place)| if used.contains(&old(place)) { inputs.leaf(value, is_symbol) } else { 0.into() };
        values.iter().zip(0..).map(leaf).collect()
    };
    let (dims, symbols) =
        (leaves(applied.dims(), AffineExpr::dim, false), leaves(applied.symbols(), AffineExpr::symbol, true));
    inputs.finish(results.iter().map(|result| result.replace(&dims, &symbols)).collect())
}

/// As [`simplified`], without the results that cannot be the least, or else the greatest.
fn simplified_extreme(ir: &Ir, op: impl Into<Op>, applied: &Applied, is_least: bool) -> Applied {
    let (applied, mut kept, mut rivals) = (simplified(ir, op, applied), Vec::new(), HashMap::new());
    for result in applied.map.results() {
        let (terms, offset) = split_offset(result.simplify());
        let (place, best) = rivals.entry(terms).or_insert((kept.len(), offset));
        if *place == kept.len() {
            kept.push(result.clone());
        } else if offset != *best && (offset < *best) == is_least {
            (kept[*place], *best) = (result.clone(), offset);
        }
    }
    applied.with_results(kept)
}

/// A simplified sum without its constant, and that constant.
fn split_offset(sum: AffineExpr) -> (AffineExpr, i64) {
    match sum.kind() {
        AffineKind::Constant(offset) => (0.into(), offset),
        AffineKind::Binary(AffineOperator::Add, terms, last) if let Some(offset) = last.as_constant() => {
            (terms.clone(), offset)
        }
        _ => (sum, 0),
    }
}

pub(super) fn fold_evaluation(op: EvaluationOp, ir: &Ir) -> Option<Folded> {
    let applied = op.applied(ir);
    if let Some(Mixed::Dynamic(value)) = applied.as_mixed() {
        return Some(value.into());
    }
    let numbers: Vec<i64> = applied.operands.iter().map(|&it| Mixed::from(it).constant(ir)).collect::<Option<_>>()?;
    let (dims, symbols) = numbers.split_at(applied.dims().len());
    let results = applied.map.evaluate(dims, symbols)?.into_iter();
    Some(Attr::int(Type::INDEX, if ir.is::<MinOp>(op) { results.min() } else { results.max() }?).into())
}

pub(super) fn simplify_evaluation(op: EvaluationOp, b: &mut Builder<'_>) -> Rewrite {
    let (old, scope) = (op.applied(b), Scope::of(b, op));
    let new = simplified_extreme(b, op, &old, b.is::<MinOp>(op));
    let suits_apply = new.symbols().iter().all(|&it| scope.is_symbol(it) || !scope.is_dim(it));
    if new.map.result_count() == 1 && !b.is::<ApplyOp>(op) && suits_apply {
        let value = apply(b, new.map, new.operands);
        b.replace(op, value);
        return Ok(());
    }
    ensure!(new != old, "{IS_SIMPLE}");
    op.set_map(b, new.map);
    op.set_operands(b, new.operands);
    Ok(())
}

/// min(x, min(y, z)) = min(x, y, z)
pub(super) fn merge_extremes(op: EvaluationOp, b: &mut Builder<'_>) -> Rewrite {
    let (applied, mut inputs) = (op.applied(b), Inputs::default());
    let inner = |result: &AffineExpr| {
        let inner = b.defined_by::<EvaluationOp>(applied.value_of(result)?)?;
        (b.schema(inner) == b.schema(op) && inner.map(b).result_count() <= MAX_COMPOSED).then(|| inner.applied(b))
    };
    let inners: Vec<Option<Applied>> = applied.map.results().iter().map(inner).collect();
    ensure!(inners.iter().any(Option::is_some), "none of its results is that of such an op");
    let parts = inputs.adopt(&applied).into_iter().zip(inners);
    let results = parts.flat_map(|(own, inner)| inner.map_or_else(|| vec![own], |it| inputs.adopt(&it))).collect();
    let merged = without_unused_operands(&inputs.finish(results));
    op.set_map(b, merged.map);
    op.set_operands(b, merged.operands);
    Ok(())
}

pub(super) fn simplify_subscripts<H: Access + OpHandle>(op: H, b: &mut Builder<'_>) -> Rewrite {
    let old = (op.accessed(b), op.subscripts(b));
    let new = (without_cast(b, old.0), simplified(b, op, &old.1));
    ensure!(new != old, "{IS_SIMPLE}");
    op.redirect(b, new.0, new.1);
    Ok(())
}

/// A cast that tells more stays: a vector access needs to know that the last stride is 1.
#[allow(unused_variables, reason = "without the feature there is no cast")]
pub(super) fn without_cast(ir: &Ir, memref: Value) -> Value {
    #[cfg(feature = "memref")]
    let memref = crate::memref::uncast(ir, memref);
    memref
}

pub(super) fn simplify_bounds(op: ForOp, b: &mut Builder<'_>) -> Rewrite {
    let old = (op.lower_bound(b), op.upper_bound(b));
    let new = (simplified_extreme(b, op, &old.0, false), simplified_extreme(b, op, &old.1, true));
    ensure!(new != old, "{IS_SIMPLE}");
    op.set_bounds(b, new.0, new.1);
    Ok(())
}

pub(super) fn simplify_parallel_bounds(op: ParallelOp, b: &mut Builder<'_>) -> Rewrite {
    let old = op.flat_bounds(b);
    let new = old.each_ref().map(|bounds| simplified(b, op, bounds));
    ensure!(new != old, "{IS_SIMPLE}");
    let [lower, upper] = new;
    op.set_map_operands(b, [&lower.operands[..], &upper.operands[..]].concat());
    op.set_lower_bounds_map(b, lower.map);
    op.set_upper_bounds_map(b, upper.map);
    Ok(())
}

pub(super) fn simplify_condition(op: IfOp, b: &mut Builder<'_>) -> Rewrite {
    let (old, sides, mut open) = (op.condition(b), simplified(b, op, &op.constrained(b)), Vec::new());
    for (side, constraint) in sides.map.results().iter().zip(old.constraints()) {
        match side.as_constant() {
            Some(number) if number == 0 || number > 0 && !constraint.is_equality => {}
            Some(_) => return replace_by_body(b, op, op.else_region(b), []),
            None => open.push(AffineConstraint { expr: side.clone(), is_equality: constraint.is_equality }),
        }
    }
    if open.is_empty() {
        return replace_by_body(b, op, op.then_region(b), []);
    }
    let new = IntegerSet::new(sides.map.dim_count(), sides.map.symbol_count(), open);
    ensure!(new != old || sides.operands != op.operands(b), "{IS_SIMPLE}");
    op.set_condition(b, new);
    op.set_operands(b, sides.operands);
    Ok(())
}

pub(super) fn drop_empty_else(op: IfOp, b: &mut Builder<'_>) -> Rewrite {
    erase_if_empty(b, op.else_region(b))
}
