//! Builders that take static and dynamic sizes in one list.

use ods_core::prelude::*;
use ods_core::{Bodies, BodyResult, Built, OneResult};

use super::*;
use crate::shapes::shape_of;
use crate::support::slice::Slice;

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
pub fn generate<R: BodyResult<Value>>(
    b: &mut Builder<'_>,
    sizes: impl Into<MixedList>,
    element: Type,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) -> Built<R, Value, Value> {
    let (values, shape) = sizes.into().split();
    let op = GenerateOp::builder(Type::tensor(&shape, element), values).build(b);
    with_body(b, op, op.body(b), body)
}

/// Fills the region of `op`, which computes an element from its indices.
#[track_caller]
fn with_body<R: BodyResult<Value>>(
    b: &mut Builder<'_>,
    op: impl OneResult,
    region: Region,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) -> Built<R, Value, Value> {
    let (bodies, types) = (Bodies::new(b), vec![Type::INDEX; shape_of(b, op).len()]);
    b.build_block(region, types, |b, indices| bodies.fill(b, |b| body(b, indices), yield_));
    bodies.finish(b, op, |_| op.into())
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
    pad_with(b, source, low, high, |_, _| -> Value { value.into() })
}

/// Like [`pad`], but `body` gets the indices of a new element, and gives its value.
#[track_caller]
pub fn pad_with<R: BodyResult<Value>>(
    b: &mut Builder<'_>,
    source: impl Into<Value>,
    low: impl Into<MixedList>,
    high: impl Into<MixedList>,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) -> Built<R, Value, Value> {
    let op = PadOp::builder(source, low, high).build(b);
    with_body(b, op, op.region(b), body)
}

impl ExtractSliceOp {
    /// Starts to build one. To leave out dimensions of size 1, set the `result_type`.
    pub fn of_slice(source: impl Into<Value>, slice: Slice) -> ExtractSliceOpBuilder {
        Self::builder(source, slice.offsets, slice.sizes, slice.strides)
    }

    /// Its offsets, sizes and strides.
    pub fn slice(self, ir: &Ir) -> Slice {
        Slice::new(self.offsets(ir), self.sizes(ir), self.strides(ir))
    }
}

impl InsertSliceOp {
    /// Starts to build one.
    pub fn of_slice(source: impl Into<Value>, dest: impl Into<Value>, slice: Slice) -> InsertSliceOpBuilder {
        Self::builder(source, dest, slice.offsets, slice.sizes, slice.strides)
    }

    /// Its offsets, sizes and strides.
    pub fn slice(self, ir: &Ir) -> Slice {
        Slice::new(self.offsets(ir), self.sizes(ir), self.strides(ir))
    }
}

impl AnyInsertSliceOp {
    /// Its offsets, sizes and strides.
    pub fn slice(self, ir: &Ir) -> Slice {
        Slice::new(self.offsets(ir), self.sizes(ir), self.strides(ir))
    }
}

impl ParallelInsertSliceOp {
    /// Starts to build one.
    pub fn of_slice(source: impl Into<Value>, dest: impl Into<Value>, slice: Slice) -> ParallelInsertSliceOpBuilder {
        Self::builder(source, dest, slice.offsets, slice.sizes, slice.strides)
    }

    /// Its offsets, sizes and strides.
    pub fn slice(self, ir: &Ir) -> Slice {
        Slice::new(self.offsets(ir), self.sizes(ir), self.strides(ir))
    }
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
