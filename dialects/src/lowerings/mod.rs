//! The passes over the bundled dialects. Each is there if the features of the dialects that it needs are on.

use ods_core::pass::Passes;

// pub mod inline;

// pub mod linalg;

#[cfg(all(feature = "math", feature = "scf", feature = "tensor"))]
pub mod math;

// pub mod scf_to_cf;

#[cfg(all(feature = "sparse_tensor", feature = "linalg", feature = "scf", feature = "bufferization"))]
pub mod sparsification;

#[cfg(all(feature = "tosa", feature = "linalg", feature = "scf", feature = "tensor"))]
pub mod tosa;

/// The passes that suit every dialect, and each of this module's.
pub fn passes() -> Passes {
    #[allow(unused_mut)]
    let mut passes = Passes::new();

    // passes.add(inline::..);

    // passes.add(linalg::..);

    #[cfg(all(feature = "math", feature = "scf", feature = "tensor"))]
    passes.add(math::expand_ops());

    // passes.add(scf_to_cf::..);

    #[cfg(all(feature = "sparse_tensor", feature = "linalg", feature = "scf", feature = "bufferization"))]
    passes.add(sparsification::pass());

    #[cfg(all(feature = "tosa", feature = "linalg", feature = "scf", feature = "tensor"))]
    tosa::add_passes(&mut passes);

    passes
}
