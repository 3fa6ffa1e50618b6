//! What the tests share: running commands, and finding MLIR.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// The folder where MLIR 22 is installed.
pub fn mlir_prefix() -> PathBuf {
    std::env::var_os("MLIR_PREFIX").map_or_else(|| "/usr/lib/llvm-22".into(), PathBuf::from)
}

/// One of MLIR's or LLVM's programs.
pub fn mlir_tool(name: &str) -> Command {
    Command::new(mlir_prefix().join("bin").join(name))
}

/// Runs `command` on `input`. Returns its standard output, or its standard error if it fails.
pub fn pipe(command: &mut Command, input: &str) -> Result<String, String> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let mut stdin = child.stdin.take().expect("it is piped");
    let output = std::thread::scope(|scope| {
        // A command may fail before it has read everything, and its message then says why.
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().expect("the command runs")
    });
    if output.status.success() {
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    } else {
        Err(format!("{} ({})", String::from_utf8_lossy(&output.stderr), output.status))
    }
}

/// Lowers a program with `mlir-opt`, and returns what its `main` prints under `mlir-runner`. Its sparse kernels must be
/// loops already.
pub fn run_with_mlir(text: &str) -> Result<String, String> {
    const TO_LLVM: &str = "--pass-pipeline=builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{\
        bufferize-function-boundaries allow-return-allocs-from-loops},convert-bufferization-to-memref,\
        convert-linalg-to-loops,expand-realloc,expand-strided-metadata,lower-affine,convert-complex-to-standard,\
        arith-expand,scf-forall-to-for,convert-vector-to-scf,convert-scf-to-cf,convert-vector-to-llvm,\
        convert-math-to-llvm,convert-math-to-libm,convert-to-llvm,reconcile-unrealized-casts)";
    const SPARSE_TO_CALLS: &str = "--pass-pipeline=builtin.module(func.func(stage-sparse-ops),\
        lower-sparse-ops-to-foreach,sparse-reinterpret-map{scope=except-generic},\
        func.func(lower-sparse-foreach-to-scf),sparse-tensor-conversion,canonicalize)";
    let after = |passes, text: &str| pipe(mlir_tool("mlir-opt").args(["--mlir-disable-threading", passes]), text);
    let dense = if text.contains("sparse_tensor.") { after(SPARSE_TO_CALLS, text)? } else { text.into() };
    let lowered = after(TO_LLVM, &dense)?;
    let runtime = format!("--shared-libs={}", mlir_prefix().join("lib/libmlir_c_runner_utils.so").display());
    pipe(mlir_tool("mlir-runner").args(["--entry-point-result=void", &runtime]), &lowered)
}
