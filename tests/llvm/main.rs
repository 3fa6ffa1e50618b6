//! The `llvm` dialect as a library, and LLVM IR as text.

mod builders;
mod layout;
mod limits;
mod lowering;
mod translation;

use ods_core::prelude::*;

/// The LLVM IR for `text`, or the first error with its place.
fn translated(text: &str) -> Result<String, String> {
    let mut ir = Ir::new();
    let module = ir.parse(&ods_tests::registry(), text).unwrap_or_else(|errors| panic!("{errors}"));
    ods_llvm::to_llvm_ir(&ir, module).map_err(|errors| errors[0].to_string())
}
