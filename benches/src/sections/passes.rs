//! Passes on a module of many functions, as whole commands, beside `mlir-opt` and mlirpass.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::command::ONE_THREAD;
use crate::bench::Bench;
use crate::process::{Usage, best_of, finish, finish_into, lines, require_same};
use crate::random;
use crate::table::{Comparison, Table, count};

const MLIRPASS_VERSION: &str = "0.4.1";
/// The pipelines of mlirpass's own benchmark.
const PIPELINES: [(&str, &str); 5] = [
    ("`canonicalize`", "func.func(canonicalize)"),
    ("`cse`", "func.func(cse)"),
    ("`sccp`", "sccp"),
    ("`mem2reg`", "func.func(mem2reg)"),
    ("Lowering to `llvm`", "convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts"),
];

struct Sides<'a> {
    bench: &'a Bench,
    input: PathBuf,
    /// ods, `mlir-opt` and perhaps mlirpass.
    programs: Vec<PathBuf>,
}

pub fn measure(bench: &Bench) -> Result<Vec<Table>> {
    let functions = bench.ops() / 500;
    let (custom, input) = (bench.input("random.mlir", |out| random::functions(out, functions))?, "generic.mlir");
    let programs = vec![bench.ods()?, bench.options.mlir.join("bin/mlir-opt")];
    let mut sides = Sides { bench, input: bench.work.join(input), programs };
    finish_into(bench.mlir_tool("mlir-opt").arg("--mlir-print-op-generic").arg(custom), &sides.input)?;

    let mut table = Table::comparing(format!("Passes on {} functions", count(functions)), "`mlir-opt`", &[]);
    let [ours, peer] = sides.run(&[ONE_THREAD, "--canonicalize", "--cse"])?;
    table.compare("`--canonicalize --cse`", Comparison::seconds(ours.seconds, peer.seconds, 6.0));
    table.compare("Its peak memory", Comparison::bytes(ours.bytes, peer.bytes, 2.0));
    let alone = bench.work.join("one-thread.out");
    std::fs::rename(sides.output(0), &alone)?;
    let [ours, peer] = sides.run(&["--canonicalize", "--cse"])?;
    require_same(&alone, &sides.output(0))?;
    table.compare("On two threads each, by the wall clock", Comparison::seconds(ours.wall, peer.wall, 6.0));
    if bench.options.no_rust_peers {
        return Ok(vec![table]);
    }

    sides.programs.push(install_mlirpass(bench)?);
    let mut beside_mlirpass = Table::comparing("The same functions, beside mlirpass", "mlirpass", &["`mlir-opt`"]);
    for (work, passes) in PIPELINES {
        let [ours, mlir, peer] = sides.run(&[ONE_THREAD, &format!("--pass-pipeline=builtin.module({passes})")])?;
        let comparison = Comparison::seconds(ours.seconds, peer.seconds, 2.0);
        beside_mlirpass.compare(work, Comparison { others: vec![Some(mlir.seconds)], ..comparison });
    }
    Ok(vec![table, beside_mlirpass])
}

impl Sides<'_> {
    fn output(&self, side: usize) -> PathBuf {
        self.bench.work.join(format!("passes-{side}.out"))
    }

    /// Each side has two cores. All must leave about as many ops as `mlir-opt`, or they have done other work.
    fn run<const N: usize>(&self, flags: &[&str]) -> Result<[Usage; N]> {
        eprintln!("{}", flags.join(" "));
        let usages = best_of(self.bench.options.rounds, |side| {
            let mut command = Command::new("taskset");
            command.args(["--cpu-list", "0,1"]).arg(&self.programs[side]).args((side == 0).then_some("opt"));
            finish_into(command.args(flags).arg(&self.input), &self.output(side))
        })?;
        let length = |path: &Path| lines(path).map(|lines| lines.count() as f64);
        for (side, program) in self.programs.iter().enumerate().take(N) {
            let ratio = length(&self.output(side))? / length(&self.output(1))?;
            ensure!((0.9..1.1).contains(&ratio), "{} leaves {ratio:.2} times MLIR's lines", program.display());
        }
        Ok(usages)
    }
}

/// It gets thin LTO, as ods does.
fn install_mlirpass(bench: &Bench) -> Result<PathBuf> {
    let root = bench.target.join("mlirpass");
    let mut cargo = Command::new("cargo");
    cargo.args(["install", "--quiet", "--locked", "mlirpass", "--version", MLIRPASS_VERSION]);
    cargo.args(["--no-default-features", "--features", "cli,llvm", "--root"]).arg(&root);
    finish(cargo.env("CARGO_PROFILE_RELEASE_LTO", "thin"))?;
    Ok(root.join("bin/mlirpass"))
}
