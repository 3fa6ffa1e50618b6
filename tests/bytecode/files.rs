//! The IR files of the tests, and the file that every release must open.

use std::path::{Path, PathBuf};
use std::process::Command;

use ods_tests::{files, mlir_tool, ods_path, pipe, same};

use crate::{assert_reads_back, codec, read, registry, written};

pub(crate) const KEPT_TEXT: &str = include_str!("kept.mlir");
pub(crate) const KEPT: &[u8] = include_bytes!("kept.mlirbc");

/// Together they have every bundled op.
fn samples() -> impl Iterator<Item = (PathBuf, String)> {
    let folders = files("ir").into_iter().filter(|it| it.is_dir());
    let all = folders.flat_map(|folder| files(&format!("ir/{}", folder.file_name().unwrap().display())));
    let is_sample = |file: &PathBuf| {
        ["ops", "read_debug"].iter().any(|it| file.file_name().unwrap().to_string_lossy().starts_with(it))
    };
    all.filter(is_sample).map(|file| (file.clone(), std::fs::read_to_string(file).unwrap()))
}

#[test]
fn every_op_reads_back() {
    samples().for_each(|(_, text)| assert_reads_back(&registry(), &text));
    assert_reads_back(&registry(), KEPT_TEXT);
}

#[test]
fn the_kept_file_opens() {
    same(&written(&codec(), &registry(), KEPT_TEXT).1, &read(&codec(), &registry(), KEPT).unwrap()).unwrap();
}

#[test]
fn large_constants_read_back() {
    let hex: String = (0..100_000_u32).map(|number| format!("{:02X}", number * 7 % 251)).collect();
    let text = format!(
        r#""t.large"() {{a = dense<"0x{hex}"> : tensor<25000xi32>, b = dense_resource<b> : tensor<25000xi32>, c = "{hex}"}} : () -> ()
        {{-# dialect_resources: {{ builtin: {{ b: "0x40000000{hex}" }} }} #-}}"#
    );
    assert_reads_back(&registry(), &text);
}

#[test]
fn the_library_reads_text_too() {
    assert!(read(&codec(), &registry(), b"\xEF\xBB\xBFmodule @text {}\r\n").unwrap().contains("\"text\""));
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

#[test]
fn each_command_takes_either_form() {
    let (file, text) = (
        scratch("seven.mlirbc"),
        "llvm.func @f() func.func @main() -> i8 { %0 = arith.constant 7 : i8 return %0 : i8 }",
    );
    let ods = |arguments: &[&str], text| pipe(Command::new(ods_path()).args(arguments).arg(&file), text).unwrap();
    ods(&["opt", "--emit-bytecode", "-o"], text);
    assert!(std::fs::read(&file).unwrap().starts_with(&ods_bytecode::MAGIC));
    assert_eq!(ods(&["run"], ""), "7\n");
    assert_eq!(ods(&["opt"], ""), ods_tests::ods(&["opt"], text).unwrap());
    ods(&["opt", "--lower-to-llvm", "--emit-bytecode", "-o"], text);
    assert!(ods(&["translate", "--mlir-to-llvmir"], "").contains("ret i8 7"));
}

#[test]
#[ignore = "needs MLIR"]
fn each_reads_what_the_other_writes() {
    let (file, flags) = (scratch("exchanged.mlirbc"), ["--allow-unregistered-dialect", "--mlir-disable-threading"]);
    let shown = |input: &Path, text: &str| {
        pipe(
            mlir_tool("mlir-opt").args(flags).args(["--mlir-print-op-generic", "--mlir-print-debuginfo"]).arg(input),
            text,
        )
    };
    for (place, (name, text)) in samples().enumerate() {
        let (stdin, fail) = (Path::new("-"), |problem: String| panic!("{name:?}: {problem}"));
        let source = shown(stdin, &text).unwrap();
        // What MLIR's own bytecode loses is no fault of ours, so its reading is the measure.
        let theirs = |version: usize| {
            let flag = format!("--emit-bytecode-version={version}");
            pipe(mlir_tool("mlir-opt").args(flags).args(["--emit-bytecode", &flag, "-o"]).arg(&file), &source).unwrap();
            (std::fs::read(&file).unwrap(), shown(&file, "").unwrap())
        };
        for version in [place % 6, 6] {
            let (bytes, wanted) = theirs(version);
            let ours = read(&codec(), &registry(), &bytes).and_then(|text| shown(stdin, &text));
            ours.and_then(|ours| same(&shown(stdin, &wanted)?, &ours)).unwrap_or_else(fail);
        }
        let wanted = theirs(6).1;
        std::fs::write(&file, written(&codec(), &registry(), &source).0).unwrap();
        let is_kept_by_mlir = wanted == shown(stdin, &source).unwrap();
        shown(&file, "")
            .and_then(|found| if is_kept_by_mlir { same(&wanted, &found) } else { Ok(()) })
            .unwrap_or_else(fail);
    }
}

#[test]
#[ignore = "needs MLIR"]
fn an_op_that_is_not_loaded_says_what_would_work() {
    let file = scratch("unloaded.mlirbc");
    pipe(mlir_tool("mlir-opt").args(["--emit-bytecode", "-o"]).arg(&file), r#"emitc.include "a.h""#).unwrap();
    let error = read(&codec(), &registry(), &std::fs::read(&file).unwrap()).unwrap_err();
    assert!(error.contains("'emitc.include'") && error.contains("load the dialect `emitc`"), "{error}");

    let include = ods_tests::mlir_prefix().join("include");
    let mut loading = Command::new(ods_path());
    loading.args(["opt", "-I"]).arg(&include).arg("--dialect").arg(include.join("mlir/Dialect/EmitC/IR/EmitC.td"));
    assert!(pipe(loading.arg(&file), "").unwrap().contains("a.h"));
}
