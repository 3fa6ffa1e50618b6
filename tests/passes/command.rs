//! What `ods opt` says about passes on standard error.

use std::io::Write;
use std::process::{Command, Stdio};

const TEXT: &str = "func.func @f(%c: i1) {
  %0 = arith.constant 1 : i32
  scf.if %c {
    \"t.work\"() : () -> ()
  }
  return
}";

/// Whether it succeeds, and its standard error.
fn said(flags: &[&str]) -> (bool, String) {
    let mut command = Command::new(ods_tests::ods_path());
    command.args(["opt", "--allow-unregistered-dialect"]).args(flags);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    // Bad flags end it before it reads.
    let _ = child.stdin.take().unwrap().write_all(TEXT.as_bytes());
    let output = child.wait_with_output().unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn each_pass_is_followed_by_a_dump_of_its_op() {
    let (_, dumps) =
        said(&["--pass-pipeline=builtin.module(func.func(cse),convert-scf-to-cf)", "--mlir-print-ir-after-all"]);
    let (first, second) = dumps.split_once("// -----// IR Dump After convert-scf-to-cf //----- //\nmodule {").unwrap();
    assert!(
        first.starts_with("// -----// IR Dump After cse //----- //\nfunc.func @f(%arg0: i1) {\n  scf.if"),
        "{first}"
    );
    assert!(second.contains("cf.cond_br"), "{second}");
}

#[test]
fn timing_has_one_row_for_each_stage() {
    let (_, table) = said(&["--cse", "--canonicalize", "--cse", "--mlir-timing"]);
    let names: Vec<&str> = table.lines().filter_map(|row| row.split_whitespace().last()).collect();
    assert_eq!(names, ["Name", "Parser", "cse", "canonicalize", "Output", "Total"]);
}

#[test]
fn declines_are_explained_only_when_asked() {
    let remark = "<stdin>:3:3: remark: `take_known_branch` declined 'scf.if': its condition is not a constant";
    let (succeeds, remarks) = said(&["--canonicalize", "--explain-patterns"]);
    assert!(succeeds && remarks.matches(remark).count() == 1, "{remarks}");
    assert_eq!(said(&["--canonicalize"]), (true, String::new()));
}

#[test]
fn pipelines_that_cannot_run_are_refused() {
    for (flags, message) in [
        (&["--pass-pipeline=func.func(cse)"][..], "the pipeline is for 'func.func', not 'builtin.module'"),
        (&["--pass-pipeline=any(func.func(scf.if(cse)))"], "'scf.if', which is not isolated from above"),
        (&["--pass-pipeline=any(func.func(inline))"], "'func.func' op has no symbol table"),
        (&["--pass-pipeline=any(cse)", "--cse"], "cannot be used with the flags of single passes"),
        (&["--inline=max-iterations=-1"], "`max-iterations` cannot be `-1`"),
    ] {
        let (succeeds, error) = said(flags);
        assert!(!succeeds && error.contains(message), "{flags:?}: {error}");
    }
}
