//! IR that verifies is run and translated, and goes through every bundled pass, after each of which it must verify.

#![no_main]

use ods_core::pass::PassManager;
use ods_core::prelude::*;
use ods_dialects::arith;
use ods_dialects::func::FuncOp;
use ods_fuzz::{IR_WORDS, PASSES, REGISTRY, samples};
use ods_interp::Interpreter;

ods_fuzz::target!(check, IR_WORDS);

fn check(text: &str) {
    let mut ir = Ir::new();
    let Ok(module) = ir.parse(&REGISTRY, text) else { return };
    // The text chooses, so that a finding can be repeated.
    let mut random = fastrand::Rng::with_seed(text.bytes().map(u64::from).sum());
    run(&ir, module, &mut random);
    _ = ods_llvm::to_llvm_ir(&ir, module);
    let manager = PassManager::new().threads(1).verify_each(false);
    if random.u8(..3) == 0 {
        make_arguments_constant(&mut ir, module, &mut random);
        // Some ops refuse certain constants, such as a step of 0. Folding can reveal one, so patterns do meet them.
        if ir.verify(module).is_err() {
            return drop(manager.run(&PASSES.pipeline("any(canonicalize)").unwrap(), &mut ir, module));
        }
    }
    let mut passes: Vec<_> = PASSES.iter().collect();
    random.shuffle(&mut passes);
    for pass in passes.into_iter().chain(PASSES.get("canonicalize")) {
        let name = pass.name();
        if let Err(errors) = manager.run(&pass.pipeline("").unwrap(), &mut ir, module) {
            return assert!(name != "canonicalize", "{name} fails: {}", errors[0].message());
        }
        if let Err(errors) = ir.verify(module) {
            panic!("{}\nafter {name}:\n{}", errors[0].message(), ir.display(module));
        }
    }
    _ = ir.display(module).assume_verified().text();
}

fn functions(ir: &Ir, module: Op) -> Vec<FuncOp> {
    ir.descendants(module).filter_map(|op| ir.cast(op)).collect()
}

fn number(random: &mut fastrand::Rng) -> i64 {
    [0, 0, 0, 1, 1, 1, 2, 2, 3, -1, 64, i64::MAX, i64::MIN][random.usize(..13)]
}

fn run(ir: &Ir, module: Op, random: &mut fastrand::Rng) {
    let interpreter = Interpreter::new(ir, module).expect("it verifies");
    let mut interpreter = interpreter.output(std::io::sink()).max_memory(1 << 16).max_blocks(2000);
    for function in functions(ir, module) {
        let size = random.i64(0..4);
        let sample = |&ty: &Type| samples::argument(ty, number(random), size + i64::from(random.u8(..8) == 0));
        if let Some(arguments) = function.argument_types(ir).iter().map(sample).collect::<Option<Vec<_>>>() {
            _ = interpreter.call(&function.sym_name(ir), arguments);
        }
    }
}

/// Gives the folders something to fold.
fn make_arguments_constant(ir: &mut Ir, module: Op, random: &mut fastrand::Rng) {
    for function in functions(ir, module) {
        let Some(entry) = ir.entry_block(function.body(ir)) else { continue };
        for argument in ir.arguments(entry) {
            let Some(value) = samples::constant(ir.type_of(argument), number(random)) else { continue };
            let constant = arith::ConstantOp::builder(value).build(&mut Builder::at(ir, InsertionPoint::Start(entry)));
            if ir.verify(constant).is_ok() {
                ir.replace_all_uses(argument, constant.result(ir));
            } else {
                ir.erase(constant);
            }
        }
    }
}
