//! The passes over the bundled dialects. Each is there if the features of the dialects that it needs are on.
//!
//! [`passes`] has them by name. In the modules, each is a value that implements [`Pass`](ods_core::pass::Pass).

use ods_core::pass::{PassDef, Passes};

pub mod hoist;

#[cfg(feature = "cf")]
pub mod inline;

#[cfg(feature = "linalg")]
pub mod linalg;

#[cfg(all(feature = "math", feature = "scf", feature = "tensor"))]
pub mod math;

#[cfg(feature = "scf")]
pub mod scf;

pub mod structural;

#[cfg(all(feature = "sparse_tensor", feature = "linalg", feature = "scf", feature = "bufferization"))]
pub mod sparsification;

#[cfg(all(feature = "tosa", feature = "linalg", feature = "scf", feature = "tensor"))]
pub mod tosa;

/// The passes that suit every dialect, and each of this module's.
pub fn passes() -> Passes {
    let mut passes = Passes::new();

    passes.add(PassDef::new(
        "loop-invariant-code-motion",
        "Move ops without effects out of the loops that they do not depend on",
        hoist::LoopInvariantCodeMotion,
    ));

    #[cfg(feature = "cf")]
    passes.add(inline::definition());

    #[cfg(feature = "linalg")]
    linalg::register(&mut passes);

    #[cfg(all(feature = "math", feature = "scf", feature = "tensor"))]
    passes.add(math::definition());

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

    passes
}
