//! MLIR 22's [`llvm`] dialect, and LLVM IR as text. Neither links LLVM.

pub mod llvm;
#[cfg(feature = "lowerings")]
pub mod lower;
mod translate;

pub use translate::to_llvm_ir;

/// Runs `work`, on a new piece of stack if little is left. Every recursion on the input calls it.
fn grow<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(128 * 1024, 2 * 1024 * 1024, work)
}
