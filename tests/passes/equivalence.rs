//! Random programs print the same before and after each pass. `ODS_PROGRAMS` sets how many are tried.

use ods_core::pass::PassManager;

use super::programs::{graphs, portable_program, program};
use super::{parse, run};

/// After one pass, another finds what it would not have.
const SEQUENCES: [&str; 9] = [
    "inline,cse,canonicalize,symbol-dce",
    "convert-scf-to-cf,canonicalize,cse",
    "convert-scf-to-cf,inline",
    "math-expand-ops,loop-invariant-code-motion,cse,canonicalize,convert-scf-to-cf",
    "sccp,remove-dead-values,canonicalize",
    "convert-scf-to-cf,sroa,mem2reg,sccp,remove-dead-values",
    "lower-affine,arith-expand,convert-vector-to-scf,canonicalize,convert-scf-to-cf",
    "convert-scf-to-cf,canonicalize{region-simplify=aggressive top-down=false}",
    "convert-scf-to-cf,canonicalize{region-simplify=disabled max-iterations=1}",
];

pub(super) fn seeds(default: u64) -> std::ops::Range<u64> {
    0..std::env::var("ODS_PROGRAMS").map_or(default, |count| count.parse().unwrap())
}

pub(super) fn transformed(text: &str, pipeline: &str) -> Result<(ods_core::Ir, ods_core::Op), String> {
    let (mut ir, module) = parse(text);
    let pipeline = ods_dialects::passes().pipeline(&format!("builtin.module({pipeline})")).unwrap();
    PassManager::new().run(&pipeline, &mut ir, module).map_err(|errors| errors.to_string())?;
    Ok((ir, module))
}

#[test]
fn passes_keep_what_programs_print() {
    let passes = ods_dialects::passes();
    for seed in seeds(12) {
        let text = program(seed);
        let (ir, module) = parse(&text);
        let wanted = run(&ir, module).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
        for pipeline in passes.iter().map(|pass| pass.name()).chain(SEQUENCES) {
            let found = transformed(&text, pipeline).and_then(|(ir, module)| run(&ir, module));
            assert_eq!(found.as_ref(), Ok(&wanted), "seed {seed}, after {pipeline}:\n{text}");
        }
    }
}

#[test]
fn native_code_prints_what_the_interpreter_prints() {
    for (seed, text) in seeds(12).flat_map(|seed| [(seed, program(seed)), (seed, graphs::program(seed))]) {
        let (ir, module) = parse(&text);
        assert_eq!(ods_tests::ods(&["run", "--native"], &text), run(&ir, module), "seed {seed}:\n{text}");
    }
}

#[test]
fn stack_slots_become_values_in_any_graph_of_blocks() {
    for seed in seeds(40) {
        let text = graphs::program(seed);
        let (ir, module) = parse(&text);
        let wanted = run(&ir, module).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
        for pipeline in
            ["mem2reg", "sroa,mem2reg", "sroa,mem2reg,remove-dead-values", "sroa,mem2reg,sccp", SEQUENCES[5]]
        {
            let (ir, module) =
                transformed(&text, pipeline).unwrap_or_else(|error| panic!("{pipeline}: {error}\n{text}"));
            assert_eq!(run(&ir, module).as_ref(), Ok(&wanted), "seed {seed}, after {pipeline}:\n{text}");
            let has_memory = ir.display(module).to_string().contains("memref");
            assert_eq!(has_memory, !pipeline.contains("sroa"), "seed {seed}, after {pipeline}:\n{text}");
        }
    }
}

#[test]
#[ignore = "needs MLIR"]
fn mlir_agrees_on_the_simplified_programs() {
    for seed in seeds(4) {
        let text = portable_program(seed);
        let ((ir, module), (simple, simple_module)) = (parse(&text), transformed(&text, SEQUENCES[0]).unwrap());
        let found = ods_tests::run_with_mlir(&simple.display(simple_module).to_string());
        assert_eq!(found, run(&ir, module), "seed {seed}:\n{text}");
    }
}

#[test]
#[ignore = "needs MLIR"]
fn llvm_ir_prints_what_the_interpreter_prints() {
    for seed in seeds(8) {
        let text = program(seed);
        let ((ir, module), (printed, _)) = (parse(&text), ods_tests::lli(&ods_tests::llvm_ir(&text).unwrap()));
        assert_eq!(Ok(printed), run(&ir, module), "seed {seed}:\n{text}");
    }
}

#[test]
#[ignore = "needs MLIR"]
fn mlir_accepts_what_passes_make() {
    for seed in seeds(8) {
        let text = program(seed);
        let printed = |(ir, module): (ods_core::Ir, ods_core::Op)| ir.display(module).to_string();
        let outputs = ["canonicalize", SEQUENCES[0], SEQUENCES[1]].map(|it| printed(transformed(&text, it).unwrap()));
        let all = format!("{text}\n// -----\n{}", outputs.join("\n// -----\n"));
        let outcome = ods_tests::pipe(ods_tests::mlir_tool("mlir-opt").arg("--split-input-file"), &all);
        outcome.unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
    }
}
