//! Native code: whole programs, single ops on edge values, the Rust API, and object files.

#![allow(unsafe_code, reason = "these tests run the machine code that they compile")]

mod kernels;
mod library;
mod numbers;
mod programs;

use ods_core::prelude::*;
use ods_llvm::llvm::LlvmDialect;
use ods_native::{Code, Compiler};

fn load_with(compiler: Compiler, text: &str) -> Result<Code, Diagnostics> {
    let mut ir = Ir::new();
    let module = ir.parse(&ods_dialects::registry().with::<LlvmDialect>(), text)?;
    compiler.load(&mut ir, module)
}

fn load(text: &str) -> Code {
    load_with(Compiler::new(), text).unwrap_or_else(|errors| panic!("{errors}"))
}
