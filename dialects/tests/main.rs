//! The typed API of each dialect, as users call it, and the order of the crate's own imports.

#[cfg(all(feature = "affine", feature = "func"))]
mod affine;

#[cfg(feature = "bufferization")]
mod bufferization;

#[cfg(feature = "gpu")]
mod gpu;

mod imports;

#[cfg(all(feature = "func", feature = "linalg"))]
mod linalg;

#[cfg(feature = "memref")]
mod memref;

#[cfg(all(feature = "func", feature = "math"))]
mod parsers;

#[cfg(feature = "quant")]
mod quant;

#[cfg(all(feature = "scf", feature = "func"))]
mod scf;

#[cfg(feature = "shape")]
mod shape;

#[cfg(feature = "sparse_tensor")]
mod sparse_tensor;

#[cfg(feature = "tensor")]
mod tensor;

#[cfg(feature = "tosa")]
mod tosa;

#[cfg(all(feature = "vector", feature = "func"))]
mod vector;

/// The op that defines `value` verifies, and `value` has the type `ty`.
#[track_caller]
#[allow(dead_code, reason = "whether it is used depends on the features")]
fn assert_valid(ir: &ods_core::Ir, value: ods_core::Value, ty: &str) {
    ir.verify(ir.defining_op(value).unwrap()).unwrap();
    assert_eq!(ir.type_of(value).to_string(), ty);
}
