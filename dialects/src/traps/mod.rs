//! What the operands of an op show about whether it can trap: the tests that the dialects' `Speculation` shares.
//!
//! Each test looks at types, constants and the bounds of loops only, so its answer holds wherever the op moves.
//! Nothing here imports a dialect.

#[cfg(any(feature = "affine", feature = "memref", feature = "tensor", feature = "vector"))]
mod bounds;
#[cfg(any(feature = "affine", feature = "memref", feature = "tensor", feature = "vector"))]
pub(crate) use bounds::*;

#[cfg(any(feature = "memref", feature = "tensor", feature = "vector"))]
mod shaped;
#[cfg(any(feature = "memref", feature = "tensor", feature = "vector"))]
pub(crate) use shaped::*;

/// The most elements to make, or trips to take, for a result that may not be needed.
#[cfg(any(feature = "affine", feature = "scf", feature = "tensor"))]
const MAX_WASTED_WORK: i64 = 1 << 20;

/// Implements `Speculation` for some handles, each by a test of the op.
macro_rules! speculatable_if {
    ($($($handle:ty),+ => $test:expr;)*) => {$(
        $crate::traps::speculatable_if!(@each $test; $($handle),+);
    )*};
    (@each $test:expr; $($handle:ty),+) => {$(
        impl ods_core::Speculation for $handle {
            fn is_speculatable(&self, ir: &ods_core::Ir) -> bool {
                let test: fn(Self, &ods_core::Ir) -> bool = $test;
                test(*self, ir)
            }
        }
    )+};
}
pub(crate) use speculatable_if;

/// Whether a loop is known to end soon. With any other bounds it could run for hours, or for ever.
#[cfg(any(feature = "affine", feature = "scf"))]
pub(crate) fn is_short(ir: &ods_core::Ir, loop_: &impl crate::support::loops::LoopLike) -> bool {
    loop_.trip_count(ir).is_some_and(|count| count <= MAX_WASTED_WORK.cast_unsigned())
}
