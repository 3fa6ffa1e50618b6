//! MLIR 22's common dialects, written with the public API of `ods-core` and `ods-gen`.
//!
//! Each is a cargo feature of its name. All are on by default.

// Definitions name each other's items through this crate's name, as users' do.
extern crate self as ods_dialects;

use ods_core::Registry;

pub use lowerings::passes;

#[cfg(feature = "affine")]
pub mod affine;

#[cfg(feature = "arith")]
pub mod arith;

#[cfg(feature = "bufferization")]
pub mod bufferization;

#[cfg(feature = "cf")]
pub mod cf;

#[cfg(feature = "complex")]
pub mod complex;

#[cfg(feature = "arith")]
pub mod compute;

#[cfg(feature = "func")]
pub mod func;

#[cfg(feature = "linalg")]
pub mod linalg;

pub mod lowerings;

#[cfg(feature = "math")]
pub mod math;

#[cfg(feature = "memref")]
pub mod memref;

#[cfg(feature = "scf")]
pub mod scf;

#[cfg(feature = "sparse_tensor")]
pub mod sparse_tensor;

pub mod support;

#[cfg(feature = "tensor")]
pub mod tensor;

#[cfg(feature = "tosa")]
pub mod tosa;

#[cfg(feature = "ub")]
pub mod ub;

#[cfg(feature = "vector")]
pub mod vector;

/// A registry of `builtin` and each dialect whose feature is on.
pub fn registry() -> Registry {
    #[allow(unused_mut)]
    let mut registry = Registry::new();

    #[cfg(feature = "affine")]
    registry.add::<affine::AffineDialect>();

    #[cfg(feature = "arith")]
    registry.add::<arith::ArithDialect>();

    #[cfg(feature = "bufferization")]
    registry.add::<bufferization::BufferizationDialect>();

    #[cfg(feature = "cf")]
    registry.add::<cf::CfDialect>();

    #[cfg(feature = "complex")]
    registry.add::<complex::ComplexDialect>();

    #[cfg(feature = "func")]
    registry.add::<func::FuncDialect>();

    #[cfg(feature = "linalg")]
    registry.add::<linalg::LinalgDialect>();

    #[cfg(feature = "math")]
    registry.add::<math::MathDialect>();

    #[cfg(feature = "memref")]
    registry.add::<memref::MemrefDialect>();

    #[cfg(feature = "scf")]
    registry.add::<scf::ScfDialect>();

    #[cfg(feature = "sparse_tensor")]
    registry.add::<sparse_tensor::SparseTensorDialect>();

    #[cfg(feature = "tensor")]
    registry.add::<tensor::TensorDialect>();

    #[cfg(feature = "tosa")]
    registry.add::<tosa::TosaDialect>();

    #[cfg(feature = "ub")]
    registry.add::<ub::UbDialect>();

    #[cfg(feature = "vector")]
    registry.add::<vector::VectorDialect>();

    registry
}
