//! LLVM IR for each op. `expected/` has the text for the files of `ir/llvm/`, and `ODS_BLESS=1` writes it anew.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ods_tests::{mlir_tool, op_files, pipe, same, snapshot};

use crate::translated;

fn tests() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn samples() -> impl Iterator<Item = (PathBuf, String)> {
    let files = op_files("llvm").into_iter().chain([tests().join("ir/llvm/read_debug_info.mlir")]);
    files.map(|file| (file.clone(), std::fs::read_to_string(file).unwrap()))
}

#[test]
fn each_op_becomes_the_expected_text() {
    for (file, text) in samples() {
        let expected = tests().join("llvm/expected").join(file.with_extension("ll").file_name().unwrap());
        let found = translated(&text).unwrap_or_else(|error| panic!("{file:?}: {error}"));
        snapshot(&expected, &found).unwrap_or_else(|difference| panic!("{file:?}: {difference}"));
    }
}

/// Lines that have one of these mean the same as `mlir-translate`'s, or say more, but are spelled otherwise.
const OWN_SPELLINGS: &[&str] = &[
    // The order of edges, and the name of a block whose address is taken.
    " phi ",
    "blockaddress",
    "tag3:",
    "10:",
    // MLIR spells out a default, or folds an address.
    "Debug Info Version",
    "llvm.module.flags",
    "target datalayout",
    "matrix.column",
    "runtime.disable",
    "@table,",
    "@table to",
    "@start, ptr @pick",
    "CG Profile",
    // MLIR drops the data of a destructor, and some attributes of a declaration.
    "global_dtors",
    "@math()",
];

/// `text` with each number after a `!` or a `#` replaced.
fn renumbered(text: &str, replacement: impl Fn(&str) -> String) -> String {
    let mut pieces = text.split_inclusive(['!', '#']);
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|it: char| it.is_ascii_digit());
        if rest.len() < piece.len() {
            result += &replacement(&format!("{}{}", &result[result.len() - 1..], &piece[..piece.len() - rest.len()]));
        }
        result += rest;
    }
    result
}

/// The lines that LLVM prints once it has read and verified `text`, sorted, and with what each number stands for.
fn normalized(text: &str) -> String {
    let printed = pipe(mlir_tool("opt").args(["-S", "--disable-auto-upgrade-debug-info"]), text).unwrap();
    let lines =
        printed.lines().filter(|line| !line.starts_with(';')).map(|line| line.trim_start_matches("attributes "));
    let lines =
        lines.filter_map(|line| line.split("; preds").next()).filter(|line| !line.starts_with("source_filename"));
    let definitions: HashMap<&str, &str> = lines.clone().filter_map(|line| line.split_once(" = ")).collect();
    let meaning = |number: &str| renumbered(definitions[number], |_| String::new());
    let mut lines: Vec<String> =
        lines.filter(|line| !line.starts_with('#')).map(|it| renumbered(it, meaning)).collect();
    lines.retain(|line| !line.is_empty() && !OWN_SPELLINGS.iter().any(|word| line.contains(word)));
    lines.sort();
    lines.join("\n")
}

#[test]
#[ignore = "needs MLIR"]
fn llvm_reads_the_same_as_from_mlir_translate() {
    for (file, text) in samples() {
        let theirs = pipe(mlir_tool("mlir-translate").arg("--mlir-to-llvmir"), &text).unwrap();
        let ours = ods_tests::ods(&["translate", "--mlir-to-llvmir"], &text).unwrap();
        same(&normalized(&theirs), &normalized(&ours)).unwrap_or_else(|difference| panic!("{file:?}: {difference}"));
    }
}

#[test]
fn what_llvm_cannot_express_is_a_located_error() {
    let in_function = [
        ("%0 = arith.addi %a, %a : i32", "'arith.addi' op cannot be written as LLVM IR here"),
        ("%0 = llvm.trunc %a : i32 to i64", "cannot cast i32 to i64"),
        ("%0 = llvm.bitcast %a : i32 to f64", "cannot cast i32 to f64"),
        ("%0 = llvm.load %p {alignment = 3} : !llvm.ptr -> i8", "has the alignment 3"),
        ("%0 = llvm.alloca %a x index : (i32) -> !llvm.ptr", "uses the type index"),
        (
            r#"%0 = llvm.alloca %a x !llvm.struct<"s", (struct<"s">)> : (i32) -> !llvm.ptr"#,
            "a struct that holds itself",
        ),
        ("%0 = llvm.shufflevector %v, %v [4] : vector<2xi8>", "picks lane 4 of 4"),
        ("llvm.switch %a : i32, ^end [1: ^end, 1: ^end] ^end:", "has the case 1 twice"),
        ("llvm.call %p(%a) : !llvm.ptr, (i32 {llvm.by_magic}) -> ()", "has `llvm.by_magic = unit` on a parameter"),
    ];
    let header = "llvm.func @f(%a: i32, %p: !llvm.ptr, %v: vector<2xi8>) {";
    let in_module = [
        ("func.func private @f()", "lower it to the llvm dialect first"),
        ("llvm.mlir.global @g(1.0 : f32) : !llvm.ptr", "is no constant of type !llvm.ptr"),
        ("llvm.mlir.global @g(dense<[1, 2]> : tensor<2xi8>) : !llvm.array<3 x i8>", "has 2 elements"),
        ("llvm.mlir.global @g(dense_resource<lost> : tensor<2xi8>) : !llvm.array<2 x i8>", "whose data is missing"),
        (r#"llvm.func @"a\00b"()"#, "has a zero byte"),
        (r#"llvm.func @f() attributes {passthrough = [["cold", "very"]]}"#, "is no attribute of LLVM"),
        ("llvm.func @f() attributes {nvvm.kernel}", "has `nvvm.kernel`"),
        (
            "llvm.mlir.global @g() : i64 { %0 = llvm.mlir.addressof @g : !llvm.ptr %1 = llvm.ptrtoint %0 : !llvm.ptr to i64 \
             %2 = llvm.mul %1, %1 : i64 llvm.return %2 : i64 }",
            "'llvm.mul' op has no value before the program runs",
        ),
    ];
    let in_function = in_function.map(|(op, message)| (format!("{header}\n{op}\nllvm.return }}"), message));
    for (text, message) in in_function.into_iter().chain(in_module.map(|(op, message)| (format!("\n{op}"), message))) {
        let error =
            ods_tests::ods(&["translate", "--mlir-to-llvmir", "--allow-unregistered-dialect"], &text).unwrap_err();
        let first = error.lines().next().unwrap();
        assert!(first.starts_with("<stdin>:2:") && first.contains(message), "{text}\n{error}");
    }
}

#[test]
fn a_resource_gives_its_bytes() {
    let text = r#"llvm.mlir.global @g(dense_resource<two> : tensor<2xi16>) : !llvm.array<2 x i16>
        {-# dialect_resources: { builtin: { two: "0x020000000100FEFF" } } #-}"#;
    assert_eq!(translated(text).unwrap(), "@g = global [2 x i16] [i16 1, i16 -2]\n");
}

#[test]
fn a_place_in_another_function_is_left_out() {
    let text = r#"#file = #llvm.di_file<"a.c" in "">
        #unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
        #f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "f", subprogramFlags = Definition>
        #g = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, name = "g", subprogramFlags = Definition>
        llvm.func @f() {
          llvm.fence seq_cst loc(fused<#g>["a.c":7:1])
          llvm.return loc("a.c":2:70000)
        } loc(fused<#f>["a.c":1:1])"#;
    let found = translated(text).unwrap();
    assert!(found.contains("fence seq_cst\n  ret void, !dbg") && found.contains("(line: 2, column: 0,"), "{found}");
}
