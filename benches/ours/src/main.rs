//! The work, done with ods. The programs under `peers/` do the same, step for step.

mod shapes;

use meter::{Job, Tally, time};
use ods_core::prelude::*;
use ods_core::{Mapping, ParseOptions, builtin};

fn main() {
    let job = &Job::from_arguments();
    let (registry, weights) = (ods_dialects::registry(), job.weights());
    let mut ir = Ir::new();
    ir.set_threads(1);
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
