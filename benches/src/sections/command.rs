//! Whole commands, from a file to a file, beside MLIR's tools.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::bench::Bench;
use crate::process::{Usage, best_of, finish, finish_into, numbers, require_same};
use crate::programs;
use crate::table::{Comparison, Table, Target, Unit, count};

pub const TOSA_TO_LINALG: &str = "--pass-pipeline=builtin.module(func.func(tosa-to-scf,tosa-to-linalg-named,\
    tosa-to-linalg,tosa-to-arith{include-apply-rescale=true},tosa-to-tensor,cse))";
pub const LINALG_TO_LLVM: &str = "--pass-pipeline=builtin.module(one-shot-bufferize{bufferize-function-boundaries \
    allow-return-allocs-from-loops},convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,\
    convert-vector-to-scf,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,convert-math-to-libm,\
    convert-to-llvm,reconcile-unrealized-casts)";
pub const ONE_THREAD: &str = "--mlir-disable-threading";
/// Commands that take milliseconds get this many times the rounds.
pub const QUICK: u32 = 10;

struct Commands<'a> {
    bench: &'a Bench,
    ods: PathBuf,
    /// What ods and MLIR last printed.
    outputs: [PathBuf; 2],
}

pub fn measure(bench: &Bench) -> Result<Vec<Table>> {
    let commands =
        Commands { bench, ods: bench.ods()?, outputs: ["ods.out", "mlir.out"].map(|it| bench.work.join(it)) };
    let mut table = Table::comparing("Commands", "MLIR's tools", &[]);
    commands.large_files(&mut table)?;
    let small = bench.input("small.mlir", |out| programs::functions(out, 16))?;
    let [ours, peer] = commands.opt(&small, &[], QUICK)?;
    require_same(&commands.outputs[0], &commands.outputs[1])?;
    table.compare("`opt` on a small file", Comparison::seconds(ours.seconds, peer.seconds, 10.0));
    commands.large_constants(&mut table)?;
    commands.models(&mut table)?;
    commands.to_llvm_ir(&mut table)?;
    commands.bytecode(&mut table)?;
    Ok(vec![table])
}

impl Commands<'_> {
    fn opt(&self, input: &Path, flags: &[&str], repeats: u32) -> Result<[Usage; 2]> {
        best_of(self.bench.options.rounds * repeats, |side| {
            let mut command = if side == 0 { self.ods("opt") } else { self.bench.mlir_tool("mlir-opt") };
            finish_into(command.arg(ONE_THREAD).args(flags).arg(input), &self.outputs[side])
        })
    }

    fn ods(&self, verb: &str) -> Command {
        let mut command = Command::new(&self.ods);
        command.arg(verb);
        command
    }

    fn large_files(&self, table: &mut Table) -> Result<()> {
        let ops = self.bench.ops();
        for (shape, write) in [("a chain", programs::chain as programs::Program), ("functions", programs::functions)] {
            let input = self.bench.input("large.mlir", |out| write(out, ops))?;
            let work = format!("`opt`, {} ops in {shape}", count(ops));
            eprintln!("{work}");
            let [ours, peer] = self.opt(&input, &[], 1)?;
            require_same(&self.outputs[0], &self.outputs[1])?;
            table.compare(&work, Comparison::seconds(ours.seconds, peer.seconds, 5.0));
            table.compare("Its peak memory", Comparison::bytes(ours.bytes, peer.bytes, 2.0));
        }
        Ok(())
    }

    fn large_constants(&self, table: &mut Table) -> Result<()> {
        let Some(model) = &self.bench.options.transformer else { return Ok(()) };
        let [ours, peer] = self.opt(model, &[], 1)?;
        // The harness would swell by a line of the file, and with it the peak of every later child.
        finish(Command::new("cmp").arg("--silent").args(&self.outputs))?;
        table.compare(
            "`opt` on the transformer",
            Comparison { target: Target::None, ..Comparison::seconds(ours.seconds, peer.seconds, 1.0) },
        );
        table.compare("Its peak memory", Comparison::bytes(ours.bytes, peer.bytes, 2.0));
        Ok(())
    }

    fn models(&self, table: &mut Table) -> Result<()> {
        let (mut lowerings, mut runs) = (Vec::new(), Vec::new());
        for model in self.bench.model_files()? {
            let lowering = self.opt(&model, &[TOSA_TO_LINALG], QUICK)?.map(|usage| usage.seconds);
            let lowered = self.bench.work.join("lowered.mlir");
            fs::rename(&self.outputs[0], &lowered)?;
            let run = self.run(&lowered)?;
            let [a, b, c, d] = [lowering[0], lowering[1], run[0], run[1]].map(|it| Unit::Seconds.show(it));
            eprintln!("{}: lowered in {a} (MLIR {b}), run in {c} (MLIR {d})", model.display());
            lowerings.push(lowering);
            runs.push(run);
        }
        for (work, pairs, times) in [("TOSA to linalg", lowerings, 5.0), ("`run` after that", runs, 1.0)] {
            let [ours, peer] = [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).sum());
            let models = if pairs.len() == 1 { "one model".into() } else { format!("{} models", pairs.len()) };
            table.compare(format!("{work}, {models}"), Comparison::seconds(ours, peer, times));
            let worst = pairs.iter().min_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
            if let Some(&[ours, peer]) = worst.filter(|_| pairs.len() > 1) {
                table.compare("The model with the least ratio", Comparison::seconds(ours, peer, times));
            }
        }
        Ok(())
    }

    /// From TOSA to LLVM IR. Each side is two commands, with text between them.
    fn to_llvm_ir(&self, table: &mut Table) -> Result<()> {
        let (bench, lowered, mut seconds) = (self.bench, self.bench.work.join("llvm.mlir"), [0.0; 2]);
        let [first, second] =
            [TOSA_TO_LINALG, LINALG_TO_LLVM].map(|it| &it[it.find('(').unwrap_or(0) + 1..it.len() - 1]);
        let (_, after_buffers) = second.split_once("},").context("the pipeline starts with bufferization")?;
        let second = second.replace(
            after_buffers,
            &format!("buffer-deallocation-pipeline,convert-bufferization-to-memref,{after_buffers}"),
        );
        let pipeline = format!("--pass-pipeline=builtin.module({first},{second})");
        for model in self.bench.model_files()? {
            let steps: [Usage; 4] = best_of(bench.options.rounds * QUICK, |step| match step {
                0 => finish_into(self.ods("opt").args([ONE_THREAD, "--lower-to-llvm"]).arg(&model), &lowered),
                1 => finish_into(self.ods("translate").arg("--mlir-to-llvmir").arg(&lowered), &self.outputs[0]),
                2 => finish_into(bench.mlir_tool("mlir-opt").args([ONE_THREAD, &pipeline]).arg(&model), &lowered),
                _ => finish_into(
                    bench.mlir_tool("mlir-translate").arg("--mlir-to-llvmir").arg(&lowered),
                    &self.outputs[1],
                ),
            })?;
            seconds = [0, 1].map(|side| seconds[side] + steps[2 * side].seconds + steps[2 * side + 1].seconds);
        }
        table.compare(
            "`--lower-to-llvm` and `translate` on the models",
            Comparison::seconds(seconds[0], seconds[1], 3.0),
        );
        Ok(())
    }

    /// Both read what MLIR wrote, and must write what prints as that does.
    fn bytecode(&self, table: &mut Table) -> Result<()> {
        let (bench, input) = (self.bench, self.bench.work.join("large.mlirbc"));
        let text = bench.input("large.mlir", |out| programs::functions(out, bench.ops()))?;
        finish_into(bench.mlir_tool("mlir-opt").arg("--emit-bytecode").arg(text), &input)?;
        let [ours, peer] = self.opt(&input, &["--emit-bytecode"], 1)?;
        let printed = ["ods.mlir", "mlir.mlir"].map(|it| bench.work.join(it));
        for (written, printed) in self.outputs.iter().zip(&printed) {
            finish_into(bench.mlir_tool("mlir-opt").arg(written), printed)?;
        }
        require_same(&printed[0], &printed[1])?;
        let work = format!("Reading and writing bytecode, {} ops in functions", count(bench.ops()));
        table.compare(work, Comparison::seconds(ours.seconds, peer.seconds, 3.0));
        table.compare("Its peak memory", Comparison::bytes(ours.bytes, peer.bytes, 2.0));
        Ok(())
    }

    /// The seconds that `ods run` takes, and those of lowering to LLVM and `mlir-runner`.
    fn run(&self, lowered: &Path) -> Result<[f64; 2]> {
        let (bench, llvm) = (self.bench, self.bench.work.join("llvm.mlir"));
        let [ours, lowering, running] = best_of(bench.options.rounds, |step| match step {
            0 => finish_into(self.ods("run").arg(lowered), &self.outputs[0]),
            1 => finish_into(bench.mlir_tool("mlir-opt").args([ONE_THREAD, LINALG_TO_LLVM]).arg(lowered), &llvm),
            _ => finish_into(bench.mlir_runner().arg(&llvm), &self.outputs[1]),
        })?;
        let (got, wanted) = (numbers(&self.outputs[0])?, numbers(&self.outputs[1])?);
        let is_close =
            got.iter().zip(&wanted).all(|(got, wanted)| (got - wanted).abs() <= 1e-4 * wanted.abs().max(1.0));
        ensure!(is_close && got.len() == wanted.len(), "`ods run` and mlir-runner print different numbers");
        Ok([ours.seconds, lowering.seconds + running.seconds])
    }
}
