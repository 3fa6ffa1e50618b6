//! The passes over the bundled dialects. Each is there if the features of the dialects that it needs are on.

use ods_core::pass::Passes;

pub mod hoist;

#[cfg(feature = "cf")]
pub mod inline;

#[cfg(feature = "linalg")]
pub mod linalg;

#[cfg(all(feature = "math", feature = "scf", feature = "tensor"))]
pub mod math;

#[cfg(feature = "scf")]
pub mod scf_to_cf;

pub mod structural;

#[cfg(all(feature = "sparse_tensor", feature = "linalg", feature = "scf", feature = "bufferization"))]
pub mod sparsification;

#[cfg(all(feature = "tosa", feature = "linalg", feature = "scf", feature = "tensor"))]
pub mod tosa;

/// The passes that suit every dialect, and each of this module's.
pub fn passes() -> Passes {
    let mut passes = Passes::new();

    passes.add(hoist::loop_invariant_code_motion());

    #[cfg(feature = "cf")]
    passes.add(inline::inline());

    #[cfg(feature = "linalg")]
    linalg::register(&mut passes);

    #[cfg(all(feature = "math", feature = "scf", feature = "tensor"))]
    passes.add(math::expand_ops());

    #[cfg(feature = "scf")]
    passes.add(scf_to_cf::convert_scf_to_cf());

    #[cfg(all(feature = "sparse_tensor", feature = "linalg", feature = "scf", feature = "bufferization"))]
    passes.add(sparsification::pass());

    #[cfg(all(feature = "tosa", feature = "linalg", feature = "scf", feature = "tensor"))]
    tosa::add_passes(&mut passes);

    passes
}
