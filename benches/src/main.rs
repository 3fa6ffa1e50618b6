//! Measures ods beside its peers, and prints the tables of `docs/performance.md`.

mod bench;
mod chart;
mod definitions;
mod page;
mod process;
mod programs;
mod random;
mod sections;
mod table;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum, value_parser};

use crate::bench::Bench;

/// Measure ods beside MLIR, Melior, pliron, mlirformat and mlirpass.
#[derive(Parser)]
struct Options {
    /// The sections to run; by default all
    sections: Vec<Section>,

    /// Put the tables into docs/performance.md, and redraw its chart
    #[arg(long)]
    write: bool,

    /// Only redraw the chart, from the tables in docs/performance.md
    #[arg(long, exclusive = true)]
    chart: bool,

    /// The `ods` command to measure; by default a release build is made
    #[arg(long, value_name = "PATH")]
    ods: Option<PathBuf>,

    /// A folder of TOSA models, each a .mlir file whose `main` prints numbers; by default a model is generated
    #[arg(long, value_name = "DIR")]
    models: Option<PathBuf>,

    /// A folder of C programs in the `llvm` dialect, for `native`. Those named NAME-O1.mlir are run
    #[arg(long, value_name = "DIR")]
    programs: Option<PathBuf>,

    /// A transformer as linalg on tensors, for `command` and `native`. Its `main` prints the first values of the result
    #[arg(long, value_name = "FILE", requires = "onnx")]
    transformer: Option<PathBuf>,

    /// The same transformer for ONNX Runtime
    #[arg(long, value_name = "FILE", requires = "transformer")]
    onnx: Option<PathBuf>,

    /// A Python that has the package `onnxruntime`
    #[arg(long, value_name = "PATH", default_value = "python3")]
    python: PathBuf,

    /// The number of ops in the large inputs
    #[arg(long, default_value_t = 1_000_000, value_parser = value_parser!(u32).range(10_000..))]
    ops: u32,

    /// The number of ops in the dialect that is compiled
    #[arg(long, default_value_t = 500, value_parser = value_parser!(u32).range(10..))]
    declared: u32,

    /// How often to take each figure. The best counts
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,

    /// Leave out Melior, pliron, mlirformat and mlirpass, which are slow to build and to run
    #[arg(long)]
    no_rust_peers: bool,

    /// Where MLIR 22 is installed
    #[arg(long, value_name = "DIR", env = "MLIR_PREFIX", default_value = "/usr/lib/llvm-22")]
    mlir: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// Creating, walking, verifying, printing, parsing, cloning and erasing IR
    Ir,
    /// `ods opt` and `ods run`
    Command,
    /// Passes on many functions
    Passes,
    /// `ods run --native`
    Native,
    /// Compiling a dialect
    Compile,
    /// Reading TableGen
    Tablegen,
    /// Ten times the input
    Scaling,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if options.chart {
        return page::redraw_chart();
    }
    let bench = Bench::new(options)?;
    let Options { sections: chosen, write, .. } = &bench.options;
    for section in Section::value_variants().iter().filter(|section| chosen.is_empty() || chosen.contains(section)) {
        let tables = match section {
            Section::Ir => sections::ir::measure(&bench),
            Section::Command => sections::command::measure(&bench),
            Section::Passes => sections::passes::measure(&bench),
            Section::Native => sections::native::measure(&bench),
            Section::Compile => sections::compile::measure(&bench),
            Section::Tablegen => sections::tablegen::measure(&bench),
            Section::Scaling => sections::scaling::measure(&bench),
        }?;
        let text = tables.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n");
        println!("{text}");
        if *write {
            page::replace(section.to_possible_value().expect("no section is hidden").get_name(), &text)?;
            page::redraw_chart()?;
        }
    }
    Ok(())
}
