//! Helpers for the dialects whose ops have tensors or memrefs. Each is compiled with the features that use it.
//!
//! Nothing here imports a dialect. The types that users see too, such as `Slice`, are in [`crate::support`].

#[cfg(any(feature = "memref", feature = "tensor"))]
pub(crate) mod dims;
#[cfg(any(feature = "memref", feature = "tensor"))]
pub(crate) mod reassociation;
#[cfg(any(feature = "memref", feature = "tensor"))]
pub(crate) mod slice;
#[cfg(any(feature = "affine", feature = "memref"))]
pub(crate) mod transfer;

#[cfg(any(feature = "memref", feature = "tensor"))]
mod shaped;
#[cfg(any(feature = "memref", feature = "tensor"))]
pub(crate) use shaped::*;

use ods_core::prelude::*;

/// The sizes of a value of a ranked type. Any other has none.
pub(crate) fn shape_of(ir: &Ir, value: impl Into<Value>) -> &'static [i64] {
    ir.type_of(value).shape().unwrap_or_default()
}
