//! What the fuzz targets share.

mod definitions;
mod findings;
mod mutate;
pub mod samples;
pub mod seeds;

use std::sync::LazyLock;

pub use definitions::{DEFINITION_WORDS, check_build, check_definition};
pub use findings::on_text;
pub use mutate::{IR_WORDS, mutate};
use ods_core::pass::Passes;
use ods_core::prelude::*;

/// The bundled dialects. Others are read as unregistered.
pub static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = ods_dialects::registry().with::<ods_llvm::llvm::LlvmDialect>();
    registry.allow_unregistered(true);
    registry
});

/// The bundled encodings.
pub static BYTECODE: LazyLock<ods_bytecode::Bytecode> = LazyLock::new(|| {
    ods_bytecode::Bytecode::new().with(&ods_dialects::quant::QuantEncoding).with(&ods_llvm::llvm::LlvmEncoding)
});

/// The bundled passes.
pub static PASSES: LazyLock<Passes> = LazyLock::new(|| ods_llvm::lower::with_passes(ods_dialects::passes()));

/// Defines a target that checks text. Its mutations draw on `$words`.
#[macro_export]
macro_rules! target {
    ($check:expr, $words:expr) => {
        libfuzzer_sys::fuzz_target!(
            init: $crate::seeds::plant(env!("CARGO_BIN_NAME")),
            |data: &[u8]| $crate::on_text(env!("CARGO_BIN_NAME"), data, $check)
        );
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, limit: usize, seed: u32| {
            $crate::mutate(data, size, limit, seed, $words)
        });
    };
}

/// If `text` is accepted, each form that it prints in must be accepted too.
pub fn round_trip(registry: &Registry, text: &str) {
    let mut ir = Ir::new();
    let module = match ir.parse(registry, text) {
        Ok(module) => module,
        Err(errors) => return assert!(errors[0].location().is_some(), "this error has no location: {errors}"),
    };
    let reread = |generic| {
        let printed = ir.display(module).generic(generic).locations(generic).assume_verified().text().ok()?;
        let mut ir = Ir::new();
        let module = ir.parse(registry, &printed);
        let module = module.unwrap_or_else(|errors| panic!("a print is refused: {}\n{printed}", errors[0].message()));
        ir.display(module).assume_verified().text().ok()
    };
    // As in MLIR, the custom form leaves out the body of a named linalg op, and merges an affine op's equal operands.
    if text.contains("\"linalg.") || text.contains("\"affine.") {
        drop((ir.display(module).assume_verified().text(), reread(true)));
    } else if let (Some(custom), Some(generic)) = (reread(false), reread(true)) {
        assert!(custom == generic, "the two forms differ:\n{custom}\n{generic}");
    }
}
