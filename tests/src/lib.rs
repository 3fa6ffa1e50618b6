//! What the tests share: running commands, comparing text, and finding MLIR.

pub mod markdown;
#[cfg(doctest)]
mod pages;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The folder where MLIR 22 is installed.
pub fn mlir_prefix() -> PathBuf {
    std::env::var_os("MLIR_PREFIX").map_or_else(|| "/usr/lib/llvm-22".into(), PathBuf::from)
}

/// The dialects that the `ods` command knows.
pub fn registry() -> ods_core::Registry {
    ods_dialects::registry().with::<ods_llvm::llvm::LlvmDialect>()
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

/// The `ods` command that Cargo built for the tests of this package.
pub fn ods_path() -> PathBuf {
    std::env::var_os("CARGO_BIN_EXE_ods-under-test").expect("Cargo runs the test").into()
}

/// Runs the `ods` command on `text`.
pub fn ods(arguments: &[&str], text: &str) -> Result<String, String> {
    pipe(Command::new(ods_path()).args(arguments), text)
}

/// What a program prints under `ods run`. It must not stop.
pub fn ods_run(program: &str) -> String {
    ods(&["run"], program).unwrap_or_else(|error| panic!("{error}"))
}

/// What a program prints under [`run_with_mlir`]. It must not stop.
pub fn mlir_run(program: &str) -> String {
    run_with_mlir(program).unwrap_or_else(|error| panic!("{error}"))
}

/// Lowers a program with `mlir-opt`, and returns what its `main` prints under `mlir-runner`. Its sparse kernels must be
/// loops already.
pub fn run_with_mlir(text: &str) -> Result<String, String> {
    const TO_LLVM: &str = "--pass-pipeline=builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{\
        bufferize-function-boundaries allow-return-allocs-from-loops},convert-bufferization-to-memref,\
        convert-linalg-to-loops,expand-realloc,expand-strided-metadata,lower-affine,convert-complex-to-standard,\
        arith-expand,scf-forall-to-for,convert-vector-to-scf,convert-scf-to-cf,convert-vector-to-llvm,\
        convert-math-to-llvm,convert-math-to-libm,convert-to-llvm,reconcile-unrealized-casts)";
    const SPARSE_TO_CALLS: &str = "--pass-pipeline=builtin.module(pre-sparsification-rewrite,func.func(stage-sparse-ops),\
        lower-sparse-ops-to-foreach,sparse-reinterpret-map{scope=except-generic},\
        func.func(lower-sparse-foreach-to-scf),sparse-tensor-conversion,canonicalize)";
    let after = |passes, text: &str| pipe(mlir_tool("mlir-opt").args(["--mlir-disable-threading", passes]), text);
    let dense = if text.contains("sparse_tensor.") { after(SPARSE_TO_CALLS, text)? } else { text.into() };
    let lowered = after(TO_LLVM, &dense)?;
    let runtime = format!("--shared-libs={}", mlir_prefix().join("lib/libmlir_c_runner_utils.so").display());
    pipe(mlir_tool("mlir-runner").args(["--entry-point-result=void", &runtime]), &lowered)
}

/// The LLVM IR that `--lower-to-llvm` and `ods translate` make of a program.
pub fn llvm_ir(program: &str) -> Result<String, String> {
    ods(&["translate", "--mlir-to-llvmir"], &ods(&["opt", "--lower-to-llvm"], program)?)
}

/// What LLVM IR prints under `lli`, and its exit status. A `main` that returns nothing leaves any.
pub fn lli(llvm_ir: &str) -> (String, i32) {
    let runtime = mlir_prefix().join("lib/libmlir_c_runner_utils.so");
    let mut shell = Command::new("sh");
    shell.args(["-c", r#""$0" -O0 --dlopen="$1"; echo "status $?""#]).arg(mlir_tool("lli").get_program()).arg(runtime);
    let printed = pipe(&mut shell, llvm_ir).unwrap();
    let (printed, status) = printed.rsplit_once("status ").unwrap();
    (printed.into(), status.trim().parse().unwrap())
}

/// Compares two texts, but for white space at their ends. An error shows how they differ.
pub fn same(wanted: &str, found: &str) -> Result<(), String> {
    let (wanted, found) = (wanted.trim_end(), found.trim_end());
    if wanted == found {
        return Ok(());
    }
    let difference = similar::TextDiff::from_lines(wanted, found);
    Err(difference.unified_diff().context_radius(1).header("wanted", "found").to_string())
}

/// Compares `found` with a file, which is written first if `ODS_BLESS` is set.
pub fn snapshot(file: &Path, found: &str) -> Result<(), String> {
    let about_file = |problem: std::io::Error| format!("{}: {problem}", file.display());
    if std::env::var_os("ODS_BLESS").is_some() {
        std::fs::write(file, format!("{}\n", found.trim_end())).map_err(about_file)?;
    }
    same(&std::fs::read_to_string(file).map_err(about_file)?, found)
}

/// The files of a folder under `tests/`, in order.
pub fn files(folder: &str) -> Vec<PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().expect("the folder is there");
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.expect("it can be read").path()).collect();
    files.sort();
    files
}

/// The files that together show each op of a bundled dialect.
pub fn op_files(dialect: &str) -> Vec<PathBuf> {
    let is_of_ops = |file: &PathBuf| file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("ops"));
    files(&format!("ir/{dialect}")).into_iter().filter(is_of_ops).collect()
}
