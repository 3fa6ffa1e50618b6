//! Builders that take bounds and subscripts whole, and bodies as closures.

use ods_core::prelude::*;
use ods_core::{Bodies, BodyResult, Built, IntegerSet};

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
    // A bound that is a symbol prints without its map.
    let [lower, upper] = [op.lower_bound(b), op.upper_bound(b)].map(|bound| match bound.as_mixed() {
        Some(Mixed::Dynamic(value)) if Scope::of(b, op).is_symbol(value) => Applied::symbol(value),
        _ => bound,
    });
    op.set_bounds(b, lower, upper);
    bodies.finish(b, op, |b| op.results(b))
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
    let lower: Vec<Applied> = lower.into_iter().map(Into::into).collect();
    let upper: Vec<Applied> = upper.into_iter().map(Into::into).collect();
    let bodies = Bodies::new(b);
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
