//! Random sparse kernels against a dense reference, in their values and in which entries they store.

mod case;
mod expression;
mod tensor;

use ods_core::pass::PassManager;
use ods_core::prelude::*;
use ods_interp::Interpreter;

use case::Case;

/// `ODS_SPARSE_CASES` asks for more.
fn cases(default: u64, least_size: usize) -> impl Iterator<Item = Case> {
    let count = std::env::var("ODS_SPARSE_CASES").map_or(default, |count| count.parse().unwrap());
    (0..count).map(move |seed| Case::random(&mut fastrand::Rng::with_seed(seed), least_size))
}

fn after(passes: &str, text: &str) -> (Ir, Op) {
    let mut ir = Ir::new();
    let module = ir.parse(&ods_dialects::registry(), text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let pipeline = ods_dialects::lowerings::passes().pipeline(&format!("builtin.module({passes})")).unwrap();
    PassManager::new().run(&pipeline, &mut ir, module).unwrap_or_else(|error| panic!("{error}\n{text}"));
    (ir, module)
}

fn printed_after(passes: &str, text: &str) -> String {
    let ((ir, module), mut printed) = (after(passes, text), Vec::new());
    let outcome = Interpreter::new(&ir, module).unwrap().max_blocks(1_000_000).output(&mut printed).call("main", []);
    outcome.unwrap_or_else(|error| panic!("{error}\n{text}"));
    String::from_utf8(printed).unwrap()
}

fn printed_by_mlir(text: &str) -> String {
    let (ir, module) = after("sparsification", text);
    ods_tests::run_with_mlir(&ir.display(module).to_string()).unwrap()
}

const KERNELS: &str = include_str!("kernels.mlir");

fn announced(text: &str) -> String {
    text.lines().filter_map(|line| line.split_once("// PRINTS: ")).map(|(_, line)| format!("{line}\n")).collect()
}

fn agrees_after(passes: &str, count: u64) {
    assert_eq!(printed_after(passes, KERNELS), announced(KERNELS));
    for case in cases(count, 0) {
        let text = case.function("main");
        assert_eq!(printed_after(passes, &text), case.printed(), "{text}");
    }
}

#[test]
fn one_kernel_that_is_refused_keeps_all_as_they_were() {
    let text = KERNELS.replace("%1 = math.exp %y : f64", "%1 = math.exp %y : f64 vector.print %1 : f64");
    let (mut ir, module) = after("", &text);
    let before = ir.display(module).to_string();
    let pipeline = ods_dialects::lowerings::passes().pipeline("builtin.module(sparsification)").unwrap();
    let errors = PassManager::new().run(&pipeline, &mut ir, module).unwrap_err();
    assert_eq!(errors[0].message(), "cannot sparsify 'linalg.map': 'vector.print' may have side effects");
    assert_eq!(ir.display(module).to_string(), before);
}

#[test]
fn kernels_as_written_agree_with_the_reference() {
    agrees_after("", 300);
}

#[test]
fn loops_agree_with_the_reference() {
    agrees_after("sparsification", 300);
}

#[test]
fn optimized_loops_agree_with_the_reference() {
    agrees_after("canonicalize, cse, sparsification, canonicalize, cse", 60);
}

#[test]
fn loops_on_buffers_agree_with_the_reference() {
    agrees_after("sparsification, sparse-tensor-codegen", 60);
}

#[test]
#[ignore = "needs MLIR"]
fn loops_agree_with_the_reference_under_mlir() {
    assert_eq!(printed_by_mlir(KERNELS), announced(KERNELS));
    // MLIR's run-time library has no tensors of size zero.
    for batch in cases(40, 1).collect::<Vec<_>>().chunks(40) {
        let functions: String = batch.iter().enumerate().map(|(n, case)| case.function(&format!("case{n}"))).collect();
        let calls: String = (0..batch.len()).map(|n| format!("call @case{n}() : () -> ()\n")).collect();
        let printed = printed_by_mlir(&format!("{functions} func.func @main() {{ {calls} return }}"));
        let mut rest = &printed[..];
        for case in batch {
            let (wanted, text) = (case.printed(), case.function("main"));
            rest = rest.strip_prefix(&wanted).unwrap_or_else(|| panic!("wanted\n{wanted}found\n{rest:.200}\n{text}"));
        }
    }
}
