//! `ods run --native` beside LLVM's code, beside MLIR's way to run a file, and beside ONNX Runtime.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::command::{LINALG_TO_LLVM, ONE_THREAD, QUICK, TOSA_TO_LINALG};
use crate::bench::{Bench, mlir_files, repository};
use crate::process::{Usage, best_of, finish, finish_into, lines, numbers, require_same};
use crate::table::{Comparison, Table, Target, Unit};

const SMALL: &str = "func.func @main() {
  %first = arith.constant 1 : index
  %end = arith.constant 1001 : index
  %zero = arith.constant 0 : index
  %sum = scf.for %i = %first to %end step %first iter_args(%sum = %zero) -> index {
    %square = arith.muli %i, %i : index
    %next = arith.addi %sum, %square : index
    scf.yield %next : index
  }
  vector.print %sum : index
  return
}
";

/// How often the transformer is called in one process.
const CALLS: usize = 10;

struct Native<'a> {
    bench: &'a Bench,
    ods: PathBuf,
    /// What ods and the peer last printed.
    outputs: [PathBuf; 2],
}

pub fn measure(bench: &Bench) -> Result<Vec<Table>> {
    let native = Native { bench, ods: bench.ods()?, outputs: ["ods.out", "peer.out"].map(|it| bench.work.join(it)) };
    let options = &bench.options;
    let programs = options.programs.as_deref().map(|folder| native.programs(folder)).transpose()?;
    let transformer = options.transformer.as_deref().zip(options.onnx.as_deref());
    let transformer = transformer.map(|(program, model)| native.transformer(program, model)).transpose()?;
    Ok([programs, Some(native.text_to_result()?), transformer].into_iter().flatten().collect())
}

fn at_most(unit: Unit, [ours, peer]: [f64; 2], most: Option<f64>) -> Comparison {
    Comparison { unit, ours, peer, target: most.map_or(Target::None, Target::AtMost), others: Vec::new() }
}

fn name_of(file: &Path) -> String {
    format!("`{}`", file.file_stem().unwrap_or_default().display())
}

impl Native<'_> {
    fn run(&self, file: &Path, entry: &str) -> Result<Usage> {
        finish_into(Command::new(&self.ods).args(["run", "--native", "--entry", entry]).arg(file), &self.outputs[0])
    }

    fn programs(&self, folder: &Path) -> Result<Table> {
        let (bench, mut files) = (self.bench, mlir_files(folder)?);
        files.retain(|file| file.to_string_lossy().ends_with("-O1.mlir"));
        ensure!(!files.is_empty(), "{} holds no file whose name ends in -O1.mlir", folder.display());
        let [llvm_ir, object, program] = ["program.ll", "program.o", "program"].map(|it| bench.work.join(it));
        let (mut table, mut means) = (Table::comparing("Running C programs", "`llc -O2`", &[]), [1.0; 2]);
        for file in &files {
            finish_into(bench.mlir_tool("mlir-translate").arg("--mlir-to-llvmir").arg(file), &llvm_ir)?;
            let flags = ["-O2", "--relocation-model=pic", "--filetype=obj", "-o", "-"];
            finish_into(bench.mlir_tool("llc").args(flags).arg(&llvm_ir), &object)?;
            finish(Command::new("cc").arg(&object).args(["-lm", "-o"]).arg(&program))?;
            let seconds = best_of(bench.options.rounds, |side| match side {
                0 => self.run(file, "main"),
                _ => finish_into(&mut Command::new(&program), &self.outputs[1]),
            })?
            .map(|usage| usage.seconds);
            require_same(&self.outputs[0], &self.outputs[1])?;
            table.compare(name_of(file), at_most(Unit::Seconds, seconds, None));
            means = [0, 1].map(|side| means[side] * seconds[side].powf(1.0 / files.len() as f64));
        }
        table.compare("The geometric mean", at_most(Unit::Seconds, means, Some(1.3 * means[1])));
        Ok(table)
    }

    fn text_to_result(&self) -> Result<Table> {
        let mut table = Table::comparing("From text to the result", "`mlir-opt` and `mlir-runner`", &[]);
        let small = self.bench.input("sum.mlir", |out| out.write_all(SMALL.as_bytes()))?;
        table.compare("A small program", self.beside_runner(&small, LINALG_TO_LLVM, QUICK)?);
        let (_, after_tosa) = LINALG_TO_LLVM.split_once('(').context("a pipeline names its op")?;
        let pipeline = format!("{},{after_tosa}", &TOSA_TO_LINALG[..TOSA_TO_LINALG.len() - 1]);
        for model in self.bench.model_files()? {
            table.compare(name_of(&model), self.beside_runner(&model, &pipeline, 1)?);
        }
        Ok(table)
    }

    fn beside_runner(&self, file: &Path, pipeline: &str, repeats: u32) -> Result<Comparison> {
        let (bench, lowered) = (self.bench, self.bench.work.join("llvm.mlir"));
        let [ours, lowering, running] = best_of(bench.options.rounds * repeats, |step| match step {
            0 => self.run(file, "main"),
            1 => finish_into(bench.mlir_tool("mlir-opt").args([ONE_THREAD, pipeline]).arg(file), &lowered),
            _ => finish_into(bench.mlir_runner().arg(&lowered), &self.outputs[1]),
        })?;
        let (got, wanted) = (numbers(&self.outputs[0])?, numbers(&self.outputs[1])?);
        ensure!(got.len() == wanted.len(), "ods and mlir-runner print more or fewer numbers for {}", file.display());
        require_close(&got, &wanted)?;
        Ok(Comparison::seconds(ours.seconds, lowering.seconds + running.seconds, 10.0))
    }

    /// The time of a call is that of a run with several, less that of a run with none.
    fn transformer(&self, program: &Path, model: &Path) -> Result<Table> {
        let bench = self.bench;
        let entries = bench.input("transformer.mlir", |out| with_entries(program, out))?;
        let mut python = Command::new(&bench.options.python);
        python.arg(repository("benches/peers/onnx_runtime.py")).args([model, program]);
        let mut peer_call = f64::INFINITY;
        let [idle, repeated, whole, peer] = best_of(bench.options.rounds, |step| match step {
            0 => self.run(&entries, "idle"),
            1 => self.run(&entries, "repeat"),
            2 => self.run(program, "main"),
            _ => {
                let usage = finish_into(&mut python, &self.outputs[1])?;
                peer_call = peer_call.min(lines(&self.outputs[1])?.next().unwrap_or_default().parse()?);
                Ok(usage)
            }
        })?;
        require_close(&numbers(&self.outputs[0])?, &numbers(&self.outputs[1])?[1..])?;
        let mut table = Table::comparing("A transformer", "ONNX Runtime", &[]);
        let call = (repeated.seconds - idle.seconds) / CALLS as f64;
        table.compare("One call", at_most(Unit::Seconds, [call, peer_call], Some(10.0 * peer_call)));
        table.compare("Peak memory, from the file on", at_most(Unit::Bytes, [whole.bytes, peer.bytes], Some(400e6)));
        eprintln!("From text to the transformer's result: {}", Unit::Seconds.show(whole.seconds));
        Ok(table)
    }
}

/// Copies a program, with two more functions: `idle` does nothing, and `repeat` calls `main` again and again.
fn with_entries(program: &Path, out: &mut dyn io::Write) -> io::Result<()> {
    let (mut text, mut line) = (BufReader::new(File::open(program)?), String::new());
    while text.read_line(&mut line)? > 0 && !line.contains("func.func @main") {
        out.write_all(std::mem::take(&mut line).as_bytes())?;
    }
    let body = format!("affine.for %i = 0 to {CALLS} {{ func.call @main() {{no_inline}} : () -> () }}");
    write!(out, "func.func @idle() {{ return }}\nfunc.func @repeat() {{ {body} return }}\n{line}")?;
    io::copy(&mut text, out).map(drop)
}

/// `got` may leave out the end of `wanted`.
fn require_close(got: &[f64], wanted: &[f64]) -> Result<()> {
    let is_close = got.iter().zip(wanted).all(|(got, wanted)| (got - wanted).abs() <= 1e-4 * wanted.abs().max(1.0));
    ensure!(is_close && (1..=wanted.len()).contains(&got.len()), "ods and its peer print different numbers");
    Ok(())
}
