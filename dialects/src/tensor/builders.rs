//! Builders that take static and dynamic sizes in one list.

use ods_core::prelude::*;

use super::*;
use crate::support::mixed::Mixed;
use crate::support::shape_of;
use crate::support::slice::{Slice, slice_builder};

/// A tensor of these sizes, whose elements are unspecified.
#[track_caller]
pub fn empty(b: &mut Builder<'_>, sizes: impl Into<MixedList>, element: Type) -> Value {
    let (values, shape) = sizes.into().split();
    EmptyOp::builder(Type::tensor(shape, element), values).build(b).into()
}

/// A tensor of these sizes, whose elements are all `input`.
#[track_caller]
pub fn splat(b: &mut Builder<'_>, input: impl Into<Value>, sizes: impl Into<MixedList>) -> Value {
    let (input, (values, shape)) = (input.into(), sizes.into().split());
    SplatOp::builder(Type::tensor(shape, b.type_of(input)), input, values).build(b).into()
}

/// A tensor of these sizes. `body` gets the indices of an element, and gives its value.
#[track_caller]
pub fn generate(
    b: &mut Builder<'_>,
    sizes: impl Into<MixedList>,
    element: Type,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Value,
) -> Value {
    let (values, shape) = sizes.into().split();
    let op = GenerateOp::builder(Type::tensor(&shape, element), values).build(b);
    fill_body(b, op.body(b), shape.len(), body);
    op.into()
}

#[track_caller]
fn fill_body(b: &mut Builder<'_>, region: Region, rank: usize, body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Value) {
    let location = b.next_location();
    b.build_block(region, vec![Type::INDEX; rank], |b, indices| {
        let value = body(b, indices);
        b.with_location(location, |b| yield_(b, value));
    });
}

/// `source` with `low` times `value` before each dimension, and `high` times after it.
#[track_caller]
pub fn pad(
    b: &mut Builder<'_>,
    source: impl Into<Value>,
    low: impl Into<MixedList>,
    high: impl Into<MixedList>,
    value: impl Into<Value>,
) -> Value {
    pad_with(b, source, low, high, |_, _| value.into())
}

/// Like [`pad`], but `body` gets the indices of a new element, and gives its value.
#[track_caller]
pub fn pad_with(
    b: &mut Builder<'_>,
    source: impl Into<Value>,
    low: impl Into<MixedList>,
    high: impl Into<MixedList>,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Value,
) -> Value {
    let (low, high) = (low.into(), high.into());
    let op = PadOp::builder(source, low.values(), high.values(), low.statics(), high.statics()).build(b);
    fill_body(b, op.region(b), low.len(), body);
    op.into()
}

/// The size of one dimension of `source`, as a value. `index` is a number or a value.
#[track_caller]
pub fn dim(b: &mut Builder<'_>, source: impl Into<Value>, index: impl Into<Mixed>) -> Value {
    let index = index.into().to_value(b);
    DimOp::builder(source, index).build(b).into()
}

/// The size of one dimension of `source`: a number if its type has one, and else a new `tensor.dim`.
#[track_caller]
pub fn size(b: &mut Builder<'_>, source: impl Into<Value>, index: usize) -> Mixed {
    let source = source.into();
    match shape_of(b, source).get(index) {
        Some(&size) if size != DYNAMIC => size.into(),
        _ => dim(b, source, index).into(),
    }
}

/// The [`size`] of each dimension of a ranked tensor.
#[track_caller]
pub fn sizes(b: &mut Builder<'_>, source: impl Into<Value>) -> MixedList {
    let (source, mut sizes) = (source.into(), MixedList::default());
    for index in 0..shape_of(b, source).len() {
        sizes.push(size(b, source, index));
    }
    sizes
}

/// The elements of `src`, with each dimension split into a group of `reassociation`. The result has these sizes.
#[track_caller]
pub fn expand_shape(
    b: &mut Builder<'_>,
    src: impl Into<Value>,
    reassociation: impl Into<Vec<Vec<i64>>>,
    sizes: impl Into<MixedList>,
) -> Value {
    let (values, shape) = sizes.into().split();
    ExpandShapeOp::builder(src, reassociation.into(), values, shape).build(b).into()
}

impl ExtractSliceOp {
    /// Starts to build one. To leave out dimensions of size 1, set the `result_type`.
    pub fn of_slice(source: impl Into<Value>, slice: Slice) -> ExtractSliceOpBuilder {
        slice_builder!(Self, source; slice)
    }
}

impl InsertSliceOp {
    /// Starts to build one.
    pub fn of_slice(source: impl Into<Value>, dest: impl Into<Value>, slice: Slice) -> InsertSliceOpBuilder {
        slice_builder!(Self, source, dest; slice)
    }
}

impl ParallelInsertSliceOp {
    /// Starts to build one.
    pub fn of_slice(source: impl Into<Value>, dest: impl Into<Value>, slice: Slice) -> ParallelInsertSliceOpBuilder {
        slice_builder!(Self, source, dest; slice)
    }
}

/// A slice of `source`, of the same rank.
#[track_caller]
pub fn extract_slice(
    b: &mut Builder<'_>,
    source: impl Into<Value>,
    offsets: impl Into<MixedList>,
    sizes: impl Into<MixedList>,
    strides: impl Into<MixedList>,
) -> Value {
    ExtractSliceOp::of_slice(source, Slice::new(offsets, sizes, strides)).build(b).into()
}

/// `dest` with a slice replaced by `source`.
#[track_caller]
pub fn insert_slice(
    b: &mut Builder<'_>,
    source: impl Into<Value>,
    dest: impl Into<Value>,
    offsets: impl Into<MixedList>,
    sizes: impl Into<MixedList>,
    strides: impl Into<MixedList>,
) -> Value {
    InsertSliceOp::of_slice(source, dest, Slice::new(offsets, sizes, strides)).build(b).into()
}

/// Puts `source` into a slice of `dest`, which the threads of an `scf.forall` share.
#[track_caller]
pub fn parallel_insert_slice(
    b: &mut Builder<'_>,
    source: impl Into<Value>,
    dest: impl Into<Value>,
    offsets: impl Into<MixedList>,
    sizes: impl Into<MixedList>,
    strides: impl Into<MixedList>,
) -> ParallelInsertSliceOp {
    ParallelInsertSliceOp::of_slice(source, dest, Slice::new(offsets, sizes, strides)).build(b)
}

/// `dest` with the slices at `indices`, which must be distinct, replaced by those of `source`.
#[track_caller]
pub fn scatter(
    b: &mut Builder<'_>,
    source: impl Into<Value>,
    dest: impl Into<Value>,
    indices: impl Into<Value>,
    scatter_dims: impl Into<Vec<i64>>,
) -> Value {
    ScatterOp::builder(source, dest, indices, scatter_dims.into()).unique(true).build(b).into()
}
