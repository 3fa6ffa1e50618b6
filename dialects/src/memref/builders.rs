//! Builders that take static and dynamic sizes in one list, or a closure for a body.

use ods_core::prelude::*;
use ods_core::{Bodies, BodyResult, Built, DenseElementsAttr};

use super::*;
use crate::arith::ToValue;
use crate::support::slice::Slice;

/// A new buffer of these sizes on the heap.
#[track_caller]
pub fn alloc(b: &mut Builder<'_>, sizes: impl Into<MixedList>, element: Type) -> Value {
    let (values, shape) = sizes.into().split();
    AllocOp::builder(Type::memref(shape, element), values, []).build(b).into()
}

/// A new buffer of these sizes on the stack.
#[track_caller]
pub fn alloca(b: &mut Builder<'_>, sizes: impl Into<MixedList>, element: Type) -> Value {
    let (values, shape) = sizes.into().split();
    AllocaOp::builder(Type::memref(shape, element), values, []).build(b).into()
}

/// A buffer of `size` elements that starts with those of `source`, which is freed.
#[track_caller]
pub fn realloc(b: &mut Builder<'_>, source: impl Into<Value>, size: impl Into<Mixed>) -> Value {
    let (source, size) = (source.into(), size.into());
    let ty = b.type_of(source).with_shape([size.as_static().unwrap_or(DYNAMIC)]);
    ReallocOp::builder(ty, source).dynamic_result_size(size.as_dynamic()).build(b).into()
}

/// Runs `body`, frees what that allocates on the stack, and gives the values that it returns.
#[track_caller]
pub fn alloca_scope<R: BodyResult>(b: &mut Builder<'_>, body: impl FnOnce(&mut Builder<'_>) -> R) -> Built<R, Values> {
    let bodies = Bodies::new(b);
    let op = AllocaScopeOp::builder().body_region([], |b, _| bodies.fill(b, body, alloca_scope_return)).build(b);
    bodies.finish(b, op, |b| op.results(b))
}

/// Replaces an element in one step with what `body` makes of its present value.
#[track_caller]
pub fn generic_atomic_rmw<R: BodyResult<Value>>(
    b: &mut Builder<'_>,
    memref: impl Into<Value>,
    indices: impl Into<Values>,
    body: impl FnOnce(&mut Builder<'_>, Value) -> R,
) -> Built<R, Value, Value> {
    let (op, bodies) = (GenericAtomicRMWOp::builder(memref, indices).build(b), Bodies::new(b));
    b.build_block(op.atomic_body(b), [b.type_of(op)], |b, present| {
        bodies.fill(b, |b| body(b, present[0]), atomic_yield)
    });
    bodies.finish(b, op, |_| op.into())
}

/// A private global that starts with these elements, and has their shape.
#[track_caller]
pub fn global(b: &mut Builder<'_>, name: impl Into<String>, elements: DenseElementsAttr) -> GlobalOp {
    let ty = Type::memref(elements.ty().shape().unwrap_or_default(), elements.element_type());
    GlobalOp::builder(name, ty).sym_visibility("private").initial_value(Attr::from(elements)).build(b)
}

impl GlobalOp {
    /// Builds a `memref.get_global` of this global.
    #[track_caller]
    pub fn get(self, b: &mut Builder<'_>) -> Value {
        get_global(b, self.type_(b), self.sym_name(b))
    }
}

impl SubViewOp {
    /// Starts to build one, which keeps every dimension.
    pub fn of_slice(source: impl Into<Value>, slice: Slice) -> SubViewOpBuilder {
        Self::builder(source, slice.offsets, slice.sizes, slice.strides)
    }

    /// Its offsets, sizes and strides.
    pub fn slice(self, ir: &Ir) -> Slice {
        Slice::new(self.offsets(ir), self.sizes(ir), self.strides(ir))
    }
}

impl ReinterpretCastOp {
    /// Starts to build one. The slice has one offset.
    pub fn of_slice(source: impl Into<Value>, slice: Slice) -> ReinterpretCastOpBuilder {
        Self::builder(source, slice.offsets, slice.sizes, slice.strides)
    }

    /// Its offsets, sizes and strides.
    pub fn slice(self, ir: &Ir) -> Slice {
        Slice::new(self.offsets(ir), self.sizes(ir), self.strides(ir))
    }
}

/// A view of a slice of `source` that leaves out the dimensions in `dropped`, whose sizes must be 1.
#[track_caller]
pub fn reduced_subview(b: &mut Builder<'_>, source: impl Into<Value>, slice: Slice, dropped: &[usize]) -> Value {
    let view = SubViewOp::of_slice(source, slice).build(b).into();
    let full = b.type_of(view);
    if let Some(reduced) = infer::select_dims(full, (0..full.rank().unwrap_or(0)).filter(|dim| !dropped.contains(dim)))
    {
        b.set_type(view, reduced);
    }
    view
}

/// A view of the allocation of `source`, with this offset and these sizes and strides.
#[track_caller]
pub fn reinterpret_cast(
    b: &mut Builder<'_>,
    source: impl Into<Value>,
    offset: impl Into<Mixed>,
    sizes: impl Into<MixedList>,
    strides: impl Into<MixedList>,
) -> Value {
    ReinterpretCastOp::builder(source, [offset.into()], sizes, strides).build(b).into()
}

/// A view of the bytes of `source` from `byte_shift` on, as a buffer of these sizes and elements.
#[track_caller]
pub fn view(
    b: &mut Builder<'_>,
    source: impl Into<Value>,
    byte_shift: impl Into<Mixed>,
    sizes: impl Into<MixedList>,
    element: Type,
) -> Value {
    let (source, byte_shift, (values, shape)) = (source.into(), byte_shift.into().to_value(b), sizes.into().split());
    let ty = Type::memref(shape, element).with_memory_space(b.type_of(source).memory_space().cloned());
    ViewOp::builder(ty, source, byte_shift, values).build(b).into()
}
