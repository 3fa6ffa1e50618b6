//! MLIR 22's [`llvm`] dialect, and LLVM IR as text. Neither links LLVM.

pub mod llvm;
#[cfg(feature = "lowerings")]
pub mod lower;
mod translate;

pub use translate::to_llvm_ir;
