//! Values that outlast a call, kept in global buffers. A tensor has a buffer of its shape, and any other value a cell.

use ods_core::prelude::*;

use crate::bufferization::{self, ToTensorOp};
use crate::{memref, tensor};

/// The type of the global that holds a value of type `ty`.
pub(super) fn buffer_type(ty: Type) -> Result<Type, Diagnostic> {
    let fits = !ty.is_tensor() || ty.has_static_shape() && ty.encoding().is_none();
    ensure!(fits && !ty.is_memref(), "no global buffer can hold a {ty}");
    let buffer = match ty.shape().filter(|_| ty.is_tensor()) {
        Some(shape) => Type::memref(shape, ty.element_or_self()),
        None => Type::memref([], ty),
    };
    buffer.check().map(|()| buffer)
}

fn cast(b: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    if b.type_of(value) == ty { value } else { tensor::cast(b, ty, value) }
}

/// The value in `buffer`, as a `ty`. A tensor gets a copy if a later write could change it.
pub(super) fn read(b: &mut Builder<'_>, buffer: Value, ty: Type, may_change: bool) -> Value {
    if !ty.is_tensor() {
        return memref::load(b, buffer, []);
    }
    let mut own = buffer;
    if may_change {
        own = memref::AllocOp::builder(b.type_of(buffer), [], []).build(b).into();
        memref::copy(b, buffer, own);
    }
    let value = ToTensorOp::builder(own).restrict(true).writable(may_change).build(b).into();
    cast(b, value, ty)
}

pub(super) fn write(b: &mut Builder<'_>, buffer: Value, value: Value) {
    let ty = b.type_of(buffer);
    if b.type_of(value).is_tensor() {
        let value = cast(b, value, Type::tensor(ty.shape().unwrap_or_default(), ty.element_or_self()));
        bufferization::materialize_in_destination(b, value, buffer);
    } else {
        memref::store(b, value, buffer, []);
    }
}
