//! The work, done with ods. The programs under `peers/` do the same, step for step.

mod shapes;

use meter::{Job, Tally, time};
use ods_core::pass::PassManager;
use ods_core::prelude::*;
use ods_core::{Mapping, ParseOptions, builtin};

fn main() {
    let job = Job::from_arguments();
    match job.shape.as_str() {
        "threads" => run_passes(&job),
        _ => measure(&job),
    }
}

fn measure(job: &Job) {
    let (registry, weights) = (ods_dialects::registry(), job.weights());
    let mut ir = Ir::new();
    let module = meter::creation(|| {
        builtin::module(&mut Builder::new(&mut ir), |b| match job.shape.as_str() {
            "chain" => shapes::chain(b, job.size),
            "functions" => (0..job.size).for_each(|index| shapes::function(b, index)),
            "model" => shapes::model(b, &weights),
            other => panic!("there is no shape `{other}`"),
        })
    });
    Tally::time(|tally| {
        ir.walk(module, |op| tally.see((ir.operand_count(op) > 0).then(|| ir.operand(op, 0))));
    });
    time("verify", || ir.verify(module).expect("the IR is valid"));
    for (form, is_generic) in [("generic", true), ("custom", false)] {
        let text = time(&format!("print-{form}"), || ir.display(module).generic(is_generic).assume_verified().text());
        let text = text.expect("the IR can be printed");
        job.write(&format!("ods-{form}.mlir"), &text);
        let mut read = Ir::new();
        let options = ParseOptions::new().verify(false);
        time(&format!("parse-{form}"), || read.parse_with(&registry, &text, options).expect("the text reads back"));
        // Freed memory would spare the next step its page faults.
        std::mem::forget((read, text));
    }
    let copy = time("clone", || ir.clone_op(module, InsertionPoint::TopLevel, &mut Mapping::new()));
    let ops: Vec<Op> = ir.descendants(Op::from(module)).collect();
    time("erase-each", || ops.iter().rev().for_each(|&op| ir.erase(op)));
    time("erase-whole", || ir.erase(copy));
}

/// Here the size is the number of threads.
fn run_passes(job: &Job) {
    let mut ir = Ir::new();
    let module = ir.parse(&ods_dialects::registry(), &job.read("threads.mlir")).expect("the input is valid");
    let pipeline = ods_dialects::passes().pipeline("builtin.module(func.func(canonicalize,cse))");
    let (pipeline, manager) = (pipeline.expect("the passes exist"), PassManager::new().threads(job.size));
    meter::wall_time("passes", || manager.run(&pipeline, &mut ir, module).expect("the passes succeed"));
    job.write(&format!("threads-{}.mlir", job.size), &ir.display(module).to_string());
}
