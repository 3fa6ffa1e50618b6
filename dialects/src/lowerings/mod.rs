//! The passes over the bundled dialects. Each is there if the features of the dialects that it needs are on.
//!
//! [`passes`] has them by name. In the modules, each is a value that implements [`Pass`](ods_core::pass::Pass).

use ods_core::pass::{PassDef, Passes};

#[cfg(feature = "common")]
pub mod affine;

#[cfg(feature = "common")]
pub mod arith;

#[cfg(feature = "common")]
pub mod buffers;

#[cfg(feature = "common")]
pub mod complex;

#[cfg(feature = "common")]
pub mod dma;

#[cfg(feature = "common")]
mod globals;

pub mod hoist;

#[cfg(feature = "common")]
mod indices;

#[cfg(feature = "cf")]
pub mod inline;

#[cfg(feature = "linalg")]
pub mod linalg;

#[cfg(all(feature = "math", feature = "scf", feature = "tensor"))]
pub mod math;

#[cfg(all(feature = "common", feature = "ml_program"))]
pub mod ml_program;

#[cfg(feature = "common")]
mod numbers;

#[cfg(feature = "scf")]
pub mod scf;

#[cfg(all(feature = "shape", feature = "tensor"))]
pub mod shape;

#[cfg(feature = "common")]
pub mod sparse_codegen;

#[cfg(feature = "memref")]
pub mod strided;

pub mod structural;

#[cfg(all(feature = "sparse_tensor", feature = "linalg", feature = "scf", feature = "bufferization"))]
pub mod sparsification;

#[cfg(all(feature = "tosa", feature = "linalg", feature = "scf", feature = "tensor"))]
pub mod tosa;

#[cfg(feature = "common")]
pub mod vector;

/// The passes that suit every dialect, and each of this module's.
pub fn passes() -> Passes {
    let mut passes = Passes::new();

    passes.add(PassDef::new(
        "loop-invariant-code-motion",
        "Move ops without effects out of the loops that they do not depend on",
        hoist::LoopInvariantCodeMotion,
    ));

    #[cfg(feature = "common")]
    buffers::register(&mut passes);

    #[cfg(feature = "cf")]
    passes.add(inline::definition());

    #[cfg(feature = "linalg")]
    linalg::register(&mut passes);

    #[cfg(all(feature = "math", feature = "scf", feature = "tensor"))]
    passes.add(math::definition());

    #[cfg(feature = "memref")]
    passes.add(PassDef::new("expand-strided-metadata", "Turn views into arithmetic on strides", strided::expand()));

    #[cfg(feature = "scf")]
    passes.add(PassDef::new("convert-scf-to-cf", "Turn structured control flow into branches", scf::to_cf()));

    #[cfg(all(feature = "sparse_tensor", feature = "linalg", feature = "scf", feature = "bufferization"))]
    passes.add(PassDef::new(
        "sparsification",
        "Turn linalg kernels on sparse tensors into loops over stored entries",
        sparsification::Sparsification,
    ));

    #[cfg(all(feature = "tosa", feature = "linalg", feature = "scf", feature = "tensor"))]
    tosa::add_passes(&mut passes);

    #[cfg(all(feature = "shape", feature = "tensor"))]
    passes.add(PassDef::new("convert-shape-to-std", "Turn constant shapes into arith constants", shape::to_standard()));

    #[cfg(all(feature = "common", feature = "ml_program"))]
    passes.add(PassDef::new(
        "convert-ml-program-to-memref",
        "Lower ml_program to func and memref",
        ml_program::ToMemref,
    ));

    #[cfg(feature = "common")]
    add_steps_down(&mut passes);

    passes
}

/// The passes that leave only what every back end has: loops, buffers and arithmetic on numbers.
#[cfg(feature = "common")]
fn add_steps_down(passes: &mut Passes) {
    let complex = complex::to_standard();
    let codegen = sparse_codegen::SparseTensorCodegen;
    passes
        .add(arith::definition())
        .add(PassDef::new("convert-complex-to-standard", "Compute with the parts of complex numbers", complex))
        .add(PassDef::new("convert-dma-to-loops", "Turn memref's DMA ops into loops that copy", dma::to_loops()))
        .add(PassDef::new("convert-vector-to-scf", "Move and print vectors element by element", vector::to_scf()))
        .add(PassDef::new("lower-affine", "Turn affine ops into arith, scf and memref", affine::to_standard()))
        .add(PassDef::new("sparse-tensor-codegen", "Turn sparse tensors into the buffers that store them", codegen))
        .add(PassDef::new("tosa-strip-quant-types", "Replace quantized types by integers", tosa::strip_quant_types()))
        .add(PassDef::new("tosa-to-memref", "Lower TOSA's variables to global buffers", tosa::to_memref()));
}
