//! The passes on the way down to loops and numbers keep what a program prints, and leave none of their ops.

mod floats;
mod sparse;

use ods_core::pass::PassManager;
use ods_core::prelude::*;
use ods_interp::Interpreter;

fn try_after(passes: &str, text: &str) -> Result<(Ir, Op), Diagnostics> {
    let mut ir = Ir::new();
    let module = ir.parse(&ods_dialects::registry(), text)?;
    let pipeline = ods_dialects::passes().pipeline(&format!("builtin.module({passes})"))?;
    PassManager::new().run(&pipeline, &mut ir, module)?;
    Ok((ir, module))
}

#[track_caller]
fn after(passes: &str, text: &str) -> (Ir, Op) {
    try_after(passes, text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn try_printed((ir, module): &(Ir, Op)) -> Result<String, Diagnostics> {
    let mut printed = Vec::new();
    Interpreter::new(ir, *module)?.output(&mut printed).call("main", [])?;
    Ok(String::from_utf8(printed).unwrap())
}

/// What the program prints after the passes, which must leave no op or type that starts with one of `gone`.
#[track_caller]
fn printed_after(passes: &str, gone: &[&str], text: &str) -> String {
    let program = after(passes, text);
    let lowered = program.0.display(program.1).to_string();
    assert_eq!(gone.iter().find(|&name| lowered.contains(name)), None, "{lowered}");
    try_printed(&program).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[track_caller]
fn assert_kept(passes: &str, gone: &[&str], text: &str) {
    let (wanted, found) = (printed_after("", &[], text), printed_after(passes, gone, text));
    assert!(!wanted.is_empty());
    ods_tests::same(&wanted, &found).unwrap_or_else(|difference| panic!("{difference}\n{text}"));
}

fn announced(text: &str) -> String {
    text.lines().filter_map(|line| line.split_once("// PRINTS: ")).map(|(_, line)| format!("{line}\n")).collect()
}

#[track_caller]
fn assert_refused(passes: &str, text: &str, reason: &str) {
    let errors = try_after(passes, text).expect_err("the pass fails");
    assert!(errors[0].location().is_some() && errors.to_string().contains(reason), "{errors}");
}

const AFFINE: &str = include_str!("../../ir/affine/run.mlir");
const DMA: &str = include_str!("../../ir/affine/run_only_dma.mlir");
const TRANSFERS: &str = include_str!("transfers.mlir");

#[test]
fn affine_ops_keep_their_values() {
    for text in [AFFINE, DMA, include_str!("affine.mlir")] {
        assert_kept("lower-affine", &["affine", "_map ="], text);
    }
}

#[test]
fn affine_ops_without_a_meaning_are_refused() {
    let function = |body: &str| format!("func.func @f(%i: index) {{ {body} \n return }}");
    assert_refused("lower-affine", &function("%0 = affine.apply affine_map<(i) -> (i mod 0)>(%i)"), "divides by 0");
}

#[test]
fn dma_becomes_loops() {
    assert_kept("lower-affine, convert-dma-to-loops", &["dma_"], DMA);
}

#[test]
fn vectors_are_moved_and_printed_by_element() {
    for text in [AFFINE, DMA] {
        assert_kept("lower-affine, convert-vector-to-scf", &["vector.load", "vector.store"], text);
    }
    assert_eq!(printed_after("convert-vector-to-scf", &["transfer_"], TRANSFERS), announced(TRANSFERS));
    let (ir, module) = after("convert-vector-to-scf", TRANSFERS);
    let prints = ir.descendants(module).filter_map(|op| ir.cast::<ods_dialects::vector::PrintOp>(op));
    assert!(prints.filter_map(|print| print.source(&ir)).all(|source| !ir.type_of(source).is_vector()));
}

#[test]
#[ignore = "needs MLIR"]
fn mlir_agrees_on_the_transfers() {
    let flags = ["--convert-vector-to-scf", "--mlir-print-op-generic"];
    let loops = ods_tests::pipe(ods_tests::mlir_tool("mlir-opt").args(flags), TRANSFERS).unwrap();
    assert_eq!(ods_tests::mlir_run(&loops), announced(TRANSFERS));
}

/// Unlike the interpreter's, the memory of compiled code does not start as zeros.
#[test]
#[ignore = "needs MLIR"]
fn mlir_runs_what_the_passes_make() {
    for (pass, text) in
        [("convert-vector-to-scf", TRANSFERS), ("sparse-tensor-codegen", include_str!("insertion.mlir"))]
    {
        let (ir, module) = after(pass, text);
        assert_eq!(ods_tests::mlir_run(&ir.display(module).to_string()), printed_after(pass, &[], text));
    }
}

#[test]
fn variables_quantized_types_and_shapes_go_away() {
    const PASSES: &str = "tosa-strip-quant-types, tosa-to-memref, tosa-to-linalg, tosa-to-arith, convert-shape-to-std";
    assert_kept(PASSES, &["tosa.", "quant.", "shape."], include_str!("storage.mlir"));
}

#[test]
fn ml_program_becomes_functions_and_buffers() {
    const PASS: &str = "convert-ml-program-to-memref";
    // The interpreter cannot run a buffer that is only declared.
    let globals = include_str!("../../ir/ml_program/run_only.mlir").replace("(#ml_program.extern : i32)", "");
    assert_kept(PASS, &["ml_program"], &globals);

    let (ir, module) = after(PASS, include_str!("../../ir/ml_program/run_only_graph.mlir"));
    let results = Interpreter::new(&ir, module).unwrap().call("main", []).unwrap();
    assert_eq!(results.iter().map(|result| result.as_i64()).collect::<Vec<_>>(), [Some(5), Some(1)]);
    assert!(!ir.display(module).to_string().contains("ml_program"));

    let (ir, module) = after(PASS, "ml_program.global public @given(#ml_program.extern : i32) : i32");
    assert!(ir.display(module).to_string().contains("constant @given : memref<i32>\n"));
    assert_refused(PASS, "ml_program.global private mutable @any : tensor<?xf32>", "no global buffer can hold");
}

#[test]
fn inferred_ranks_let_tosa_be_lowered() {
    let text = "func.func @main() {
      %c1 = arith.constant 1 : index
      %known = arith.constant dense<[[1.0, -2.0], [3.0, 4.0]]> : tensor<2x2xf32>
      %0 = tensor.cast %known : tensor<2x2xf32> to tensor<*xf32>
      %1 = tosa.abs %0 : (tensor<*xf32>) -> tensor<*xf32>
      %2 = tosa.add %1, %1 : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
      %3 = tosa.cast %2 : (tensor<*xf32>) -> tensor<*xi32>
      %4 = tosa.reverse %3 {axis = 0 : i32} : (tensor<*xi32>) -> tensor<?x?xi32>
      %5 = tensor.extract %4[%c1, %c1] : tensor<?x?xi32>
      vector.print %5 : i32
      return
    }";
    assert_kept("tosa-infer-shapes, tosa-to-linalg", &["tosa.", "<*x"], text);
}
