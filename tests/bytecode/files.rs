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

/// A module whose attribute `t.a` has these bytes, in a file whose only type has those.
fn file_with(attr: &[u8], ty: &[u8]) -> Vec<u8> {
    let number = |number: usize| (number << 1 | 1) as u8;
    let entries: [&[u8]; 5] = [&[0x1F], &[0x03, 0x03, 0x05, 0x07], &[0x05, 0x05], attr, ty];
    let [location, dictionary, name, attr, ty] = entries.map(|entry| number(entry.len() << 1 | 1));
    let sections: [(u8, &[u8]); 6] = [
        (0, b"\x07\x09\x0F\x11builtin\0module\0t.a\0"),
        (1, &[0x03, 0x01, 0x03, 0x01, 0x03, 0x07]),
        (3, &[0x09, 0x03, 0x01, 0x0B, location, dictionary, name, attr, ty]),
        (2, &entries.concat()),
        (4, &[0x05, 0x01, 0x11, 0x01, 0x03, 0x05, 0x03, 0x01, 0x01]),
        (8, &[0x01]),
    ];
    let sections = sections.map(|(kind, bytes)| [&[kind, number(bytes.len())], bytes].concat());
    [&b"ML\xEFR\x0D\0"[..], &sections.concat()].concat()
}

#[test]
fn what_later_releases_of_mlir_encode_is_read() {
    let cases: [(&[u8], &str); 7] = [
        (&[0x2F, 0x11], "(d0, d1) -> (d0, d1)"),
        (&[0x2F, 0x13, 0x03, 0x01], "(d0, d1) -> (d1, d0)"),
        (&[0x2F, 0x1D, 0x05, 0x05, 0x01], "(d0, d1, d2) -> (d2, d0)"),
        (&[0x2F, 0x0F, 0x03, 0x05, 0x0D, 0x01, 0x01, 0x03, 0x01, 0x05, 0x23], "(d0)[s0] -> (d0 floordiv s0, -9)"),
        (&[0x31, 0x03, 0x03, 0x05, 0x03, 0x01, 0x01, 0x01, 0x00, 0x01], "(d0)[s0] : (s0 >= 0, d0 == 0)"),
        (&[0x33, 0x09, 0x05, 0x0D, 0x05], "strided<[3, 1], offset: 2>"),
        (&[0x0D, 0x01], "f8E4M3FN"),
    ];
    for (attr, text) in cases {
        let found = read(&codec(), &registry(), &file_with(attr, &[0x31])).unwrap();
        assert!(found.contains(text), "{found}");
    }
}
