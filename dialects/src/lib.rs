//! MLIR 22's common dialects, written with the public API of `ods-core` and `ods-gen`.
//!
//! Each is a cargo feature of its name. The default, `common`, is the fifteen that most compilers need, and `all` adds
//! the others.
//!
//! ```
//! use ods_core::pass::PassManager;
//! use ods_core::prelude::*;
//! use ods_dialects::{arith, func, scf};
//!
//! let mut ir = Ir::new();
//! let module = ods_core::builtin::module(&mut Builder::new(&mut ir), |b| {
//!     func::func(b, "times", [Type::F32, Type::INDEX], |b, args| {
//!         let zero = arith::constant(b, 0.0_f32);
//!         scf::for_loop(b, 0, args[1], 1, [zero], |b, _, sum| arith::addf(b, sum[0], args[0]))
//!     });
//! });
//! ir.verify(module)?;
//!
//! let pipeline = ods_dialects::passes().pipeline("builtin.module(convert-scf-to-cf, canonicalize)")?;
//! PassManager::new().run(&pipeline, &mut ir, module)?;
//! assert!(ir.display(module).to_string().contains("cf.cond_br"));
//! # Ok::<(), Diagnostics>(())
//! ```
//!
//! An op such as `arith.addf` has a short form, [`arith::addf`], and a handle with its builder and accessors,
//! [`arith::AddFOp`]. [`registry`] reads text, [`lowerings`] has the passes, and [`support`] the interfaces through
//! which your own ops take part in them.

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

mod control;

#[cfg(feature = "dlti")]
pub mod dlti;

#[cfg(feature = "func")]
pub mod func;

#[cfg(feature = "gpu")]
pub mod gpu;

#[cfg(feature = "index")]
pub mod index;

#[cfg(feature = "linalg")]
pub mod linalg;

pub mod lowerings;

#[cfg(feature = "math")]
pub mod math;

#[cfg(feature = "memref")]
pub mod memref;

#[cfg(feature = "ml_program")]
pub mod ml_program;

#[cfg(feature = "quant")]
pub mod quant;

#[cfg(feature = "scf")]
pub mod scf;

#[cfg(any(feature = "affine", feature = "memref", feature = "sparse_tensor", feature = "tensor"))]
mod shapes;

#[cfg(feature = "shape")]
pub mod shape;

#[cfg(feature = "sparse_tensor")]
pub mod sparse_tensor;

pub mod support;

#[cfg(feature = "arith")]
mod traps;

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
    macro_rules! add {
        ($($feature:literal: $dialect:ty,)*) => {$(
            #[cfg(feature = $feature)]
            registry.add::<$dialect>();
        )*};
    }
    add! {
        "affine": affine::AffineDialect,
        "arith": arith::ArithDialect,
        "bufferization": bufferization::BufferizationDialect,
        "cf": cf::CfDialect,
        "complex": complex::ComplexDialect,
        "dlti": dlti::DltiDialect,
        "func": func::FuncDialect,
        "gpu": gpu::GpuDialect,
        "index": index::IndexDialect,
        "linalg": linalg::LinalgDialect,
        "math": math::MathDialect,
        "memref": memref::MemrefDialect,
        "ml_program": ml_program::MlProgramDialect,
        "quant": quant::QuantDialect,
        "scf": scf::ScfDialect,
        "shape": shape::ShapeDialect,
        "sparse_tensor": sparse_tensor::SparseTensorDialect,
        "tensor": tensor::TensorDialect,
        "tosa": tosa::TosaDialect,
        "ub": ub::UbDialect,
        "vector": vector::VectorDialect,
    }
    registry
}
