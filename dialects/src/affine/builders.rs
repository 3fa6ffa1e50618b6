//! Builders that take bounds and subscripts whole, and bodies as closures.

use ods_core::prelude::*;
use ods_core::{Bodies, BodyError, BodyResult, Built, IntegerSet};

use super::{
    Applied, DelinearizeIndexOp, ForOp, ForOpBuilder, IfOp, LoadOp, ParallelOp, PrefetchOp, Scope, StoreOp,
    VectorLoadOp, VectorStoreOp, yield_,
};
use crate::arith::AtomicRMWKind;

/// Reads the element of `memref` at `subscripts`.
#[track_caller]
pub fn load(b: &mut Builder<'_>, memref: impl Into<Value>, subscripts: impl Into<Applied>) -> Value {
    let Applied { map, operands } = subscripts.into();
    LoadOp::builder(memref, operands, map).build(b).into()
}

/// Writes the element of `memref` at `subscripts`.
#[track_caller]
pub fn store(
    b: &mut Builder<'_>,
    value: impl Into<Value>,
    memref: impl Into<Value>,
    subscripts: impl Into<Applied>,
) -> StoreOp {
    let Applied { map, operands } = subscripts.into();
    StoreOp::builder(value, memref, operands, map).build(b)
}

/// Reads a vector of type `ty` from `memref`, starting at `subscripts`.
#[track_caller]
pub fn vector_load(b: &mut Builder<'_>, ty: Type, memref: impl Into<Value>, subscripts: impl Into<Applied>) -> Value {
    let Applied { map, operands } = subscripts.into();
    VectorLoadOp::builder(ty, memref, operands, map).build(b).into()
}

/// Writes a vector to `memref`, starting at `subscripts`.
#[track_caller]
pub fn vector_store(
    b: &mut Builder<'_>,
    vector: impl Into<Value>,
    memref: impl Into<Value>,
    subscripts: impl Into<Applied>,
) -> VectorStoreOp {
    let Applied { map, operands } = subscripts.into();
    VectorStoreOp::builder(vector, memref, operands, map).build(b)
}

/// Asks for the element of `memref` at `subscripts` to be brought into the data cache, for reading. The op's setters
/// change that.
#[track_caller]
pub fn prefetch(
    b: &mut Builder<'_>,
    memref: impl Into<Value>,
    subscripts: impl Into<Applied>,
    locality: i32,
) -> PrefetchOp {
    let Applied { map, operands } = subscripts.into();
    PrefetchOp::builder(memref, operands, map, false, locality, true).build(b)
}

/// The digits of `index`, one for each size of `basis`.
#[track_caller]
pub fn delinearize_index(b: &mut Builder<'_>, index: impl Into<Value>, basis: impl Into<MixedList>) -> Values {
    let basis = basis.into();
    DelinearizeIndexOp::builder(vec![Type::INDEX; basis.len()], index, basis).build(b).multi_index(b)
}

/// Builds a loop from the greatest of `lower` to below the least of `upper`, and gives its results. `body` gets the
/// induction variable and the carried values, and returns the next carried values.
#[track_caller]
pub fn for_loop<R: BodyResult>(
    b: &mut Builder<'_>,
    lower: impl Into<Applied>,
    upper: impl Into<Applied>,
    step: i64,
    inits: impl Into<Values>,
    body: impl FnOnce(&mut Builder<'_>, Value, &[Value]) -> R,
) -> Built<R, Values> {
    let (inits, bodies) = (inits.into(), Bodies::new(b));
    let arguments: Types = std::iter::once(Type::INDEX).chain(b.types_of(&inits)).collect();
    let op = with_bounds(lower.into(), upper.into(), step, inits)
        .body(arguments, |b, arguments| bodies.fill(b, |b| body(b, arguments[0], &arguments[1..]), yield_))
        .build(b);
    mark_symbols(b, op);
    bodies.finish(b, op, |b| op.results(b))
}

/// Builds a loop for each pair of bounds, one inside the other, as [`for_loop`] does. `body` gets all induction
/// variables. With no bounds at all, it is built once, where `b` points.
///
/// # Panics
/// If the three lists have different lengths.
#[track_caller]
pub fn loop_nest<R: BodyResult>(
    b: &mut Builder<'_>,
    lower: impl IntoIterator<Item = impl Into<Applied>>,
    upper: impl IntoIterator<Item = impl Into<Applied>>,
    steps: impl Into<Vec<i64>>,
    inits: impl Into<Values>,
    body: impl FnOnce(&mut Builder<'_>, &[Value], &[Value]) -> R,
) -> Built<R, Values> {
    let (lower, upper, steps) = (all_applied(lower), all_applied(upper), steps.into());
    assert!(lower.len() == upper.len() && upper.len() == steps.len(), "each loop needs two bounds and a step");
    let (bodies, start) = (Bodies::new(b), b.point());
    let (mut outermost, mut variables, mut carried) = (None, Values::new(), inits.into());
    for ((lower, upper), step) in lower.into_iter().zip(upper).zip(steps) {
        let types: Types = std::iter::once(Type::INDEX).chain(b.types_of(&carried)).collect();
        let op = with_bounds(lower, upper, step, carried).build(b);
        mark_symbols(b, op);
        if outermost.is_some() {
            let results = op.results(b);
            yield_(b, results);
        }
        outermost.get_or_insert(op);
        let (inside, arguments) = b.build_block(op.body(b), types, |b, arguments| (b.point(), Values::from(arguments)));
        b.set_point(inside);
        variables.push(arguments[0]);
        carried = arguments[1..].into();
    }
    let Some(outermost) = outermost else { return R::Error::wrap(body(b, &[], &carried).into_result()) };
    bodies.fill(b, |b| body(b, &variables, &carried), yield_);
    b.set_point(start);
    bodies.finish(b, outermost, |b| outermost.results(b))
}

fn all_applied(bounds: impl IntoIterator<Item = impl Into<Applied>>) -> Vec<Applied> {
    bounds.into_iter().map(Into::into).collect()
}

/// A bound that is a symbol prints without its map.
fn mark_symbols(b: &mut Builder<'_>, op: ForOp) {
    let [lower, upper] = [op.lower_bound(b), op.upper_bound(b)].map(|bound| match bound.as_mixed() {
        Some(Mixed::Dynamic(value)) if Scope::of(b, op).is_symbol(value) => Applied::symbol(value),
        _ => bound,
    });
    op.set_bounds(b, lower, upper);
}

pub(super) fn with_bounds<'a>(lower: Applied, upper: Applied, step: i64, inits: Values) -> ForOpBuilder<'a> {
    ForOp::builder(lower.operands, upper.operands, inits, lower.map, upper.map, step)
}

/// Builds a parallel loop, and gives its results. `body` gets the induction variables, and returns a value for each of
/// `reductions`.
#[track_caller]
pub fn parallel<R: BodyResult>(
    b: &mut Builder<'_>,
    lower: impl IntoIterator<Item = impl Into<Applied>>,
    upper: impl IntoIterator<Item = impl Into<Applied>>,
    steps: impl Into<Vec<i64>>,
    reductions: impl Into<Vec<AtomicRMWKind>>,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) -> Built<R, Values> {
    let (lower, upper, bodies) = (all_applied(lower), all_applied(upper), Bodies::new(b));
    let op = ParallelOp::with_bounds(&lower, &upper, steps.into(), reductions.into())
        .body(vec![Type::INDEX; lower.len()], |b, variables| bodies.fill(b, |b| body(b, variables), yield_))
        .build(b);
    bodies.finish(b, op, |b| op.results(b))
}

/// Builds a conditional on whether `operands` are a point of `set`, and gives what the chosen closure returns.
#[track_caller]
pub fn if_else<Then: BodyResult, Else: BodyResult<Error = Then::Error>>(
    b: &mut Builder<'_>,
    set: IntegerSet,
    operands: impl Into<Values>,
    then: impl FnOnce(&mut Builder<'_>) -> Then,
    otherwise: impl FnOnce(&mut Builder<'_>) -> Else,
) -> Built<Then, Values> {
    let bodies = Bodies::new(b);
    let op = IfOp::builder(set, operands).then_region([], |b, _| bodies.fill(b, then, yield_));
    let op = op.else_region([], |b, _| bodies.fill(b, otherwise, yield_)).build(b);
    bodies.finish(b, op, |b| op.results(b))
}

/// Builds a conditional with no results and no `else`.
#[track_caller]
pub fn if_then<R: BodyResult<()>>(
    b: &mut Builder<'_>,
    set: IntegerSet,
    operands: impl Into<Values>,
    then: impl FnOnce(&mut Builder<'_>) -> R,
) -> Built<R, IfOp, ()> {
    let bodies = Bodies::new(b);
    let op = IfOp::builder(set, operands).then_region([], |b, _| bodies.fill(b, then, |_, ()| {})).build(b);
    bodies.finish(b, op, |_| op)
}
