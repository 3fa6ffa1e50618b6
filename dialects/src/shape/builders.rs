//! The short forms that take a list of numbers or a closure.

use ods_core::prelude::*;
use ods_core::{Bodies, BodyResult, Built, DictionaryAttr, SymbolRefAttr};

use super::*;

/// A constant tensor of these extents.
#[track_caller]
pub fn const_shape(b: &mut Builder<'_>, extents: impl AsRef<[i64]>) -> Value {
    ConstShapeOp::builder(extents_attr(extents.as_ref())).build(b).into()
}

/// Builds code that relies on `witness`, and gives what `body` returns.
#[track_caller]
pub fn assuming<R: BodyResult>(
    b: &mut Builder<'_>,
    witness: impl Into<Value>,
    body: impl FnOnce(&mut Builder<'_>) -> R,
) -> Built<R, Values> {
    let bodies = Bodies::new(b);
    let op = AssumingOp::builder(witness).do_region([], |b, _| bodies.fill(b, body, assuming_yield)).build(b);
    bodies.finish(b, op, |b| op.results(b))
}

/// Builds a loop over the extents of `shape`. `body` gets an index, its extent and the carried values, and returns the
/// next ones.
#[track_caller]
pub fn reduce<R: BodyResult>(
    b: &mut Builder<'_>,
    shape: impl Into<Value>,
    initial: impl Into<Values>,
    body: impl FnOnce(&mut Builder<'_>, Value, Value, &[Value]) -> R,
) -> Built<R, Values> {
    let (shape, initial, bodies) = (shape.into(), initial.into(), Bodies::new(b));
    let arguments = infer::reduce_arguments(b, shape, &initial);
    let op = ReduceOp::builder(shape, initial)
        .region(arguments, |b, args| bodies.fill(b, |b| body(b, args[0], args[1], &args[2..]), yield_))
        .build(b);
    bodies.finish(b, op, |b| op.result(b))
}

/// Builds a library. `mapping` has the full name of an op and that of its shape function, which `body` builds.
#[track_caller]
pub fn function_library<'a>(
    b: &mut Builder<'_>,
    name: impl Into<String>,
    mapping: impl IntoIterator<Item = (&'a str, &'a str)>,
    body: impl FnOnce(&mut Builder<'_>),
) -> FunctionLibraryOp {
    let entries = mapping.into_iter().map(|(op, function)| (op, Attr::from(SymbolRefAttr::flat(function))));
    FunctionLibraryOp::builder(name, entries.collect::<DictionaryAttr>()).body([], |b, _| body(b)).build(b)
}
