//! The library's cost for each op. Every side is a process of its own, so each round starts from a fresh heap.

use anyhow::{Result, ensure};

use crate::bench::Bench;
use crate::process::{Figures, require_same};
use crate::table::{Comparison, Table, Target, Unit, count};

/// The key, the title and the target of each timed row.
const ROWS: [(&str, &str, f64); 10] = [
    ("create", "Create with typed builders", 3.0),
    ("walk", "Walk and read an operand", 2.0),
    ("verify", "Verify", 4.0),
    ("parse-custom", "Parse the custom form", 5.0),
    ("parse-generic", "Parse the generic form", 5.0),
    ("print-custom", "Print the custom form", 4.0),
    ("print-generic", "Print the generic form", 4.0),
    ("clone", "Clone", 4.0),
    ("erase-each", "Erase, one by one", 0.5),
    ("erase-whole", "Erase whole functions", 3.0),
];
/// mlirformat reads what MLIR printed, so it comes later.
const SIDES: [&str; 5] = ["ods", "mlir", "Melior", "pliron", "mlirformat"];

pub fn measure(bench: &Bench) -> Result<Vec<Table>> {
    let (ops, functions, layers) = (bench.ops(), bench.ops() / 16, bench.ops() / 1000);
    let shapes = [
        ("chain", ops, format!("A chain of {} `arith` ops", count(ops))),
        ("functions", functions, format!("{} functions with nested regions", count(functions))),
        ("model", layers, format!("A model with {} constants of 64 KiB", count(layers))),
    ];
    let sides = &SIDES[..if bench.options.no_rust_peers { 2 } else { SIDES.len() }];
    let programs = sides.iter().map(|side| bench.side(&side.to_lowercase())).collect::<Result<Vec<_>>>()?;
    let mut tables = Vec::new();
    for (shape, size, title) in shapes {
        eprintln!("{title}");
        let mut figures: Vec<_> = sides.iter().map(|_| Figures::default()).collect();
        for _ in 0..bench.options.rounds {
            for ((&side, program), figures) in sides.iter().zip(&programs).zip(&mut figures) {
                if (side, shape) != ("pliron", "model") {
                    figures.take(program, shape, size, &bench.work)?;
                }
            }
        }
        require_same_work(bench, sides, &figures)?;
        tables.push(tabulate(Table::comparing(title + ", per op", "MLIR C++", &sides[2..]), shape, &figures)?);
    }
    Ok(tables)
}

/// All that walk saw the same ops, and all that build MLIR's ops printed the same text.
fn require_same_work(bench: &Bench, sides: &[&str], figures: &[Figures]) -> Result<()> {
    for (side, theirs) in sides.iter().zip(figures) {
        for key in ["ops", "changes"] {
            ensure!(
                theirs.get(key).is_none_or(|it| Some(it) == figures[0].get(key)),
                "{side} walked other IR than ods"
            );
        }
    }
    for side in sides.iter().skip(1).take(2) {
        for form in ["generic", "custom"] {
            let text = |side: &str| bench.work.join(format!("{}-{form}.mlir", side.to_lowercase()));
            require_same(&text("ods"), &text(side))?;
        }
    }
    Ok(())
}

fn tabulate(mut table: Table, shape: &str, figures: &[Figures]) -> Result<Table> {
    let ops = figures[0].require("ops")?;
    let timed = ROWS.map(|(key, work, times)| (key, work, Unit::Seconds, Target::Times(times)));
    let target = match shape {
        "chain" => Target::AtMost(128.0),
        "functions" => Target::Times(1.3),
        _ => Target::None,
    };
    let memory = ("memory", "Memory", Unit::Bytes, target);
    for (key, work, unit, target) in timed.into_iter().chain([memory]) {
        let (ours, peer) = (figures[0].require(key)? / ops, figures[1].require(key)? / ops);
        let others = figures[2..].iter().map(|side| side.get(key).map(|total| total / ops)).collect();
        table.compare(work, Comparison { unit, ours, peer, target, others });
    }
    Ok(table)
}
