//! Bytecode: what is written reads back, here and in MLIR, and damage is an error.

mod damage;
mod encodings;
mod files;
mod shapes;

use ods_bytecode::Bytecode;
use ods_core::prelude::*;

fn codec() -> Bytecode {
    Bytecode::new().with(&ods_dialects::quant::QuantEncoding).with(&ods_llvm::llvm::LlvmEncoding)
}

fn registry() -> Registry {
    let mut registry = ods_tests::registry();
    registry.allow_unregistered(true);
    registry
}

/// The generic form, with locations.
fn shown(ir: &Ir, module: Op) -> String {
    ir.display(module).generic(true).locations(true).to_string()
}

/// The bytecode of a text, and how the text prints.
fn written(codec: &Bytecode, registry: &Registry, text: &str) -> (Vec<u8>, String) {
    let (mut ir, mut bytes) = (Ir::new(), Vec::new());
    let module = ir.parse(registry, text).unwrap_or_else(|errors| panic!("{errors}"));
    codec.write(&ir, module, &mut bytes).unwrap();
    (bytes, shown(&ir, module))
}

fn read(codec: &Bytecode, registry: &Registry, bytes: &[u8]) -> Result<String, String> {
    let mut ir = Ir::new();
    let module = codec.read(&mut ir, registry, "test.mlirbc", bytes).map_err(|errors| errors.to_string())?;
    Ok(shown(&ir, module))
}

fn assert_reads_back(registry: &Registry, text: &str) {
    let (bytes, wanted) = written(&codec(), registry, text);
    ods_tests::same(&wanted, &read(&codec(), registry, &bytes).unwrap()).unwrap_or_else(|it| panic!("{it}"));
}
