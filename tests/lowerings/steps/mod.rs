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
    let loops = ods_tests::pipe(ods_tests::mlir_tool("mlir-opt").arg("--convert-vector-to-scf"), TRANSFERS).unwrap();
    assert_eq!(ods_tests::mlir_run(&loops), announced(TRANSFERS));
}

#[test]
fn variables_quantized_types_and_shapes_go_away() {
    const PASSES: &str = "tosa-strip-quant-types, tosa-to-memref, tosa-to-linalg, tosa-to-arith, convert-shape-to-std";
    assert_kept(PASSES, &["tosa.", "quant.", "shape."], include_str!("storage.mlir"));
}
