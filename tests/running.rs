//! Two ways to run a program, each of which gives what it prints.

use std::process::Command;

use ods_tests::{pipe, run_with_mlir};

/// The `ods` command.
pub fn ods(arguments: &[&str], text: &str) -> Result<String, String> {
    pipe(Command::new(env!("CARGO_BIN_EXE_ods-under-test")).args(arguments), text)
}

pub fn ods_run(program: &str) -> String {
    ods(&["run"], program).unwrap_or_else(|error| panic!("{error}"))
}

pub fn mlir_run(program: &str) -> String {
    run_with_mlir(program).unwrap_or_else(|error| panic!("{error}"))
}
