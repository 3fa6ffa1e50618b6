//! Ten times the input may cost twelve times as much. Each case aims at one thing that could be quadratic.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::bench::Bench;
use crate::definitions;
use crate::process::{Usage, finish_within};
use crate::programs::{self, Program};
use crate::table::{Table, Unit, count, verdict};

pub const COLUMNS: [&str; 6] = ["Input", "Time", "Growth", "Memory", "Growth", "Met"];
const MOST_GROWTH: f64 = 12.0;
/// The large input is given up at about this many times the cost of the small one.
const PATIENCE: f64 = 40.0;
const SIMPLIFY: &[&str] = &["--canonicalize", "--cse"];

/// What grows, its text, the passes, and how many ops each unit stands for.
const CASES: [(&str, Program, &[&str], usize); 9] = [
    ("ops in a block", programs::chain, SIMPLIFY, 1),
    ("ops in small functions", programs::functions, SIMPLIFY, 1),
    ("ops that fold in turn", programs::folding, SIMPLIFY, 1),
    ("ops hoisted into one gap", programs::invariants, &["--loop-invariant-code-motion"], 1),
    ("blocks", programs::blocks, SIMPLIFY, 4),
    ("uses of one value", programs::uses, SIMPLIFY, 1),
    ("values with one name", programs::namesakes, &[], 1),
    ("symbols", programs::symbols, &["--symbol-dce"], 4),
    ("calls inlined", programs::calls, &["--inline"], 4),
];

pub fn measure(bench: &Bench) -> Result<Vec<Table>> {
    let ods = bench.ods()?;
    let mut table = Table::new("Ten times the input", &COLUMNS);
    for (what, write, flags, weight) in CASES {
        let arguments = [&["opt", "--mlir-disable-threading"], flags].concat();
        let case = Case { ods: &ods, arguments: &arguments, extension: "mlir", write };
        table.push(case.measure(bench, what, bench.ops() / weight)?);
    }
    let case = Case { ods: &ods, arguments: &["gen"], extension: "toml", write: definitions::toml };
    table.push(case.measure(bench, "declared ops, in `ods gen`", bench.ops() / 200)?);
    Ok(vec![table])
}

struct Case<'a> {
    ods: &'a Path,
    arguments: &'a [&'a str],
    extension: &'a str,
    write: Program,
}

impl Case<'_> {
    fn measure(&self, bench: &Bench, what: &str, size: usize) -> Result<Vec<String>> {
        let title = format!("{} {what}", count(size));
        eprintln!("{title}");
        let input = |size| bench.input(&format!("scaled-{size}.{}", self.extension), |out| (self.write)(out, size));
        let inputs = [input(1)?, input(size / 10)?, input(size)?];
        let mut best = [Usage::ENDLESS; 3];
        for _ in 0..bench.options.rounds {
            for (index, input) in inputs.iter().enumerate() {
                let limit = (index == 2).then(|| (best[1].seconds * PATIENCE) as u64 + 1);
                let mut command = Command::new(self.ods);
                command.args(self.arguments).arg(input).stdout(File::create(bench.work.join("ods.out"))?);
                best[index] = best[index].min(finish_within(&mut command, limit)?);
            }
        }
        Ok(growth(title, best))
    }
}

/// The row for the costs of a least, a small and a large input. The first is taken off the others, as start-up would
/// flatter their ratio.
pub fn growth(title: String, [least, small, large]: [Usage; 3]) -> Vec<String> {
    if large.seconds.is_infinite() {
        return vec![
            title,
            "stopped".into(),
            format!("over {PATIENCE}×"),
            String::new(),
            String::new(),
            verdict(false),
        ];
    }
    let time = (large.seconds - least.seconds) / (small.seconds - least.seconds);
    let memory = (large.bytes - least.bytes) / (small.bytes - least.bytes);
    let met = verdict([time, memory].iter().all(|it| (0.0..=MOST_GROWTH).contains(it)));
    vec![
        title,
        Unit::Seconds.show(large.seconds),
        format!("{time:.1}×"),
        Unit::Bytes.show(large.bytes),
        format!("{memory:.1}×"),
        met,
    ]
}
