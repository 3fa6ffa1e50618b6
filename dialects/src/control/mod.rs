//! Helpers for the dialects whose ops have bodies or branches. Each is compiled with the features that use it.
//!
//! Nothing here imports a dialect but `ub`. What builds a branch is in `cf::splice`.

#[cfg(any(feature = "affine", feature = "cf"))]
mod blocks;
#[cfg(feature = "cf")]
pub(crate) use blocks::*;

#[cfg(any(feature = "affine", feature = "cf"))]
pub(crate) mod chains;

#[cfg(any(
    feature = "affine",
    feature = "func",
    feature = "memref",
    feature = "scf",
    feature = "sparse_tensor",
    feature = "tensor"
))]
mod checks;
#[cfg(any(feature = "func", feature = "memref", feature = "scf", feature = "sparse_tensor", feature = "tensor"))]
pub(crate) use checks::*;

#[cfg(any(
    feature = "affine",
    feature = "memref",
    feature = "scf",
    feature = "sparse_tensor",
    feature = "tensor",
    feature = "tosa"
))]
mod regions;
#[cfg(any(
    feature = "affine",
    feature = "memref",
    feature = "scf",
    feature = "sparse_tensor",
    feature = "tensor",
    feature = "tosa"
))]
pub(crate) use regions::*;

#[cfg(any(feature = "affine", feature = "scf"))]
pub(crate) mod rewriting;

#[cfg(any(feature = "affine", feature = "scf"))]
mod structured;
#[cfg(any(feature = "affine", feature = "scf"))]
pub(crate) use structured::*;

#[cfg(any(feature = "affine", feature = "linalg", feature = "scf", feature = "sparse_tensor"))]
mod syntax;
#[cfg(any(feature = "affine", feature = "linalg", feature = "scf", feature = "sparse_tensor"))]
pub(crate) use syntax::*;
