//! The work of `ours/`, done with Melior. It always verifies what it parses, and what it prints in the custom form,
//! and its safe API cannot erase one op of a block.

mod shapes;

use melior::Context;
use melior::dialect::DialectRegistry;
use melior::ir::operation::{OperationLike, OperationPrintingFlags, WalkOrder, WalkResult};
use melior::ir::{Location, Module, Operation, ValueLike};
use meter::{Job, Tally, time};

fn main() {
    let (job, context) = (Job::from_arguments(), new_context());
    let floats = |bytes: Vec<u8>| bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    let weights: Vec<Vec<f32>> = job.weights().into_iter().map(floats).collect();
    let module = meter::creation(|| {
        let module = Module::new(Location::unknown(&context));
        let (shapes, body) = (shapes::Shapes::new(&context), module.body());
        match job.shape.as_str() {
            "chain" => shapes.chain(&body, job.size),
            "functions" => (0..job.size).for_each(|index| shapes.small_function(&body, index)),
            _ => shapes.model(&body, &weights),
        }
        module
    });
    let top = module.as_operation();
    Tally::time(|tally| {
        top.walk(WalkOrder::PreOrder, |op| {
            tally.see(op.operands().next().map(|value| value.to_raw().ptr));
            WalkResult::Advance
        })
    });
    time("verify", || assert!(top.verify()));
    let flags = OperationPrintingFlags::new;
    for (form, flags) in [("generic", flags().print_generic_operation_form()), ("custom", flags())] {
        let text = time(&format!("print-{form}"), || top.to_string_with_flags(flags).expect("the IR can be printed"));
        job.write(&format!("melior-{form}.mlir"), &text);
        let fresh = new_context();
        std::mem::forget(time(&format!("parse-{form}"), || Module::parse(&fresh, &text).expect("the text reads back")));
        std::mem::forget((fresh, text));
    }
    let copy = time("clone", || Operation::clone(&top));
    time("erase-whole", || drop(copy));
    std::process::exit(0);
}

fn new_context() -> Context {
    let registry = DialectRegistry::new();
    melior::utility::register_all_dialects(&registry);
    let context = Context::new_with_registry(&registry, false);
    for name in ["arith", "func", "scf", "tosa"] {
        context.get_or_load_dialect(name);
    }
    context
}
