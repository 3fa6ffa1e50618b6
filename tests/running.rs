//! Two ways to run a program, each of which gives what it prints.

use std::process::Command;

use ods_tests::{mlir_prefix, mlir_tool, pipe};

const TO_LLVM: &str = "--pass-pipeline=builtin.module(\
    one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops},convert-linalg-to-loops,\
    expand-strided-metadata,lower-affine,arith-expand,convert-vector-to-scf,convert-scf-to-cf,convert-vector-to-llvm,\
    convert-math-to-llvm,convert-math-to-libm,convert-to-llvm,reconcile-unrealized-casts)";

/// The `ods` command.
pub fn ods(arguments: &[&str], text: &str) -> Result<String, String> {
    pipe(Command::new(env!("CARGO_BIN_EXE_ods-under-test")).args(arguments), text)
}

pub fn ods_run(program: &str) -> String {
    ods(&["run"], program).unwrap_or_else(|error| panic!("{error}"))
}

pub fn mlir_run(program: &str) -> String {
    let lowered = pipe(mlir_tool("mlir-opt").arg(TO_LLVM), program).unwrap_or_else(|error| panic!("{error}"));
    let library = format!("-shared-libs={}", mlir_prefix().join("lib/libmlir_c_runner_utils.so").display());
    pipe(mlir_tool("mlir-runner").args(["-entry-point-result=void", &library]), &lowered)
        .unwrap_or_else(|error| panic!("{error}"))
}
