//! Patterns, their drivers and the pass manager, on the bundled dialects.

mod attributes;
mod buffers;
mod builder;
mod canonicalize_options;
mod command;
mod constants;
mod conversion;
mod dataflow;
mod declared;
mod effects;
mod equivalence;
mod folding;
mod formulas;
mod greedy;
mod inliner;
mod interfaces;
mod manager;
mod one_to_many;
mod programs;
mod threads;
mod traps;

use ods_core::prelude::*;

fn parse(text: &str) -> (Ir, Op) {
    let mut ir = Ir::new();
    let module = ir.parse(ods_tests::registry().allow_unregistered(true), text);
    (ir, module.unwrap_or_else(|errors| panic!("{errors}\n{text}")))
}

/// Checks that `module` verifies, and prints as `wanted` does once that is read.
#[track_caller]
fn assert_reads_as(ir: &Ir, module: Op, wanted: &str) {
    ir.verify(module).unwrap();
    let (other, wanted) = parse(wanted);
    assert_eq!(ir.display(module).to_string(), other.display(wanted).to_string());
}

/// What `main` prints.
fn run(ir: &Ir, module: Op) -> Result<String, String> {
    let mut printed = Vec::new();
    let interpreter = ods_interp::Interpreter::new(ir, module).map_err(|errors| errors.to_string())?;
    interpreter.output(&mut printed).max_blocks(1_000_000).call("main", []).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(printed).unwrap())
}
