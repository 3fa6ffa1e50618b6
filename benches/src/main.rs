//! Runs the same work with ods and with MLIR's C++ API, and prints the figures side by side.
//!
//! Each side is a process that prints `row value` lines, so each round starts from a fresh heap. To add a row, list
//! it in `ROWS`, and measure it in `ours.rs` and in `peers/mlir.cpp`.

mod dialect;
mod meter;
mod ours;

use std::collections::HashMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The key, the title and the unit of each row.
const ROWS: &[(&str, &str, &str)] = &[
    ("create-add", "Create `arith.addi`", "ns"),
    ("create-xor", "Create `arith.xori`", "ns"),
    ("walk", "Walk and read an operand", "ns"),
    ("verify", "Verify", "ns"),
    ("parse", "Parse", "ns"),
    ("print", "Print", "ns"),
    ("clone", "Clone", "ns"),
    ("erase", "Erase, one by one", "ns"),
    ("memory", "Memory for `arith.addi`", "bytes"),
];
const DEFAULT_COUNT: usize = 1_000_000;
const ROUNDS: usize = 5;
const USAGE: &str = "usage: ods-benches [--ours] [NUMBER_OF_OPS]";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let mut arguments = std::env::args().skip(1).peekable();
    let only_ours = arguments.next_if_eq("--ours").is_some();
    let count = arguments.next().map_or(Ok(DEFAULT_COUNT), |it| it.parse()).map_err(|_| USAGE)?;
    if count == 0 || arguments.next().is_some() {
        return Err(USAGE.into());
    }
    if only_ours {
        ours::measure(&meter::Meter { count });
        return Ok(());
    }
    compare(count)
}

fn compare(count: usize) -> Result<()> {
    let own = std::env::current_exe()?;
    let peer = build_peer(&own.with_file_name("mlir-peer"))?;
    let (mut ours, mut theirs) = (HashMap::new(), HashMap::new());
    for _ in 0..ROUNDS {
        keep_best(&mut ours, Command::new(&own).arg("--ours").arg(count.to_string()))?;
        keep_best(&mut theirs, Command::new(&peer).arg(count.to_string()))?;
    }
    println!("For each op of a chain of {count}, the best of {ROUNDS} rounds:\n");
    println!("| Work | ods | MLIR C++ | MLIR ÷ ods |\n|---|--:|--:|--:|");
    for &(key, title, unit) in ROWS {
        let (ours, theirs) = ours.get(key).zip(theirs.get(key)).ok_or(format!("a side did not measure `{key}`"))?;
        println!("| {title} | {ours:.0} {unit} | {theirs:.0} {unit} | {:.1} |", theirs / ours);
    }
    Ok(())
}

fn keep_best(best: &mut HashMap<String, f64>, command: &mut Command) -> Result<()> {
    for line in output_of(command)?.lines() {
        let (row, value) = line.split_once(' ').ok_or(format!("not a figure: {line}"))?;
        let value: f64 = value.parse()?;
        best.entry(row.into()).and_modify(|best| *best = best.min(value)).or_insert(value);
    }
    Ok(())
}

/// Compiles the C++ side, unless that was done since its source changed.
fn build_peer(program: &Path) -> Result<PathBuf> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers/mlir.cpp");
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    if modified(program) < modified(&source) {
        let prefix = std::env::var("MLIR_PREFIX").unwrap_or("/usr/lib/llvm-22".into());
        eprintln!("Compiling {} against {prefix}", source.display());
        let mut compile = Command::new("c++");
        compile.args(["-std=c++17", "-O2", "-DNDEBUG", "-isystem", &format!("{prefix}/include"), "-o"]);
        compile.args([program, &source]);
        compile.args([&format!("-L{prefix}/lib"), &format!("-Wl,-rpath,{prefix}/lib"), "-lMLIR", "-lLLVM"]);
        output_of(&mut compile)?;
    }
    Ok(program.into())
}

fn output_of(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output().map_err(|error| format!("{command:?}: {error}"))?;
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout)?),
        false => Err(format!("{command:?}: {}", output.status).into()),
    }
}
