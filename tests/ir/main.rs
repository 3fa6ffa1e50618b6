//! Runs the files under `tests/ir/`. What is asked of a file depends on how it starts or is named:
//!
//! - `// RUN: FLAGS` on the first line: `ods opt FLAGS` prints the `.out` file beside it. `ODS_BLESS=1` writes that.
//! - `ops*.mlir` prints as it is, also after a trip through the generic form.
//! - `read*.mlir` is accepted, and so is what that prints.
//! - `invalid*.mlir` gives the errors that its comments announce.
//! - `run*.mlir`: `ods run` prints, line by line, what the comments that start with `// PRINTS:` say. The tests in
//!   `native/` ask the same of `ods run --native`, unless a `// NOT NATIVE:` comment has the error that it gives.
//! - `stop*.mlir`: `ods run` stops, in each case, at the line and with the message of its `// STOPS:` comment.
//!
//! The ignored tests ask the same of `mlir-opt`, and of `mlir-runner` unless a file is `run_only*.mlir`.

use std::path::{Path, PathBuf};
use std::process::Command;

use libtest_mimic::{Arguments, Failed, Trial};
use ods_tests::{mlir_tool, pipe, run_with_mlir};

const GENERIC: &str = "--mlir-print-op-generic";
const SPLIT: &str = "--split-input-file";

type Outcome = Result<(), Failed>;
type TextCheck = fn(&str) -> Outcome;

fn ods(flags: &[&str], text: &str) -> Result<String, String> {
    ods_tests::ods(&[&["opt", "--allow-unregistered-dialect"], flags].concat(), text)
}

fn mlir_opt(flags: &[&str], text: &str) -> Result<String, String> {
    pipe(mlir_tool("mlir-opt").args(["--allow-unregistered-dialect", "--mlir-disable-threading"]).args(flags), text)
}

fn same(wanted: &str, found: &str) -> Outcome {
    Ok(ods_tests::same(wanted, found)?)
}

fn prints_as_it_is(text: &str) -> Outcome {
    same(text, &ods(&[], text)?)?;
    same(text, &ods(&[], &ods(&[GENERIC], text)?)?)
}

fn reads(text: &str) -> Outcome {
    let printed = ods(&[SPLIT], text)?;
    same(&printed, &ods(&[SPLIT], &printed)?)
}

fn prints_as_mlir_does(text: &str) -> Outcome {
    [&[SPLIT][..], &[SPLIT, GENERIC]].iter().try_for_each(|flags| same(&mlir_opt(flags, text)?, &ods(flags, text)?))
}

fn is_refused(text: &str) -> Outcome {
    if let Some(case) = text.split("// -----").find(|case| !case.contains("expected-error")) {
        return Err(format!("this case expects no error:{case}").into());
    }
    Ok(ods(&[SPLIT, "--verify-diagnostics"], text).map(drop)?)
}

/// In one run, `mlir-opt` prints only the cases that it accepts.
fn mlir_refuses(text: &str) -> Outcome {
    let mut command = Command::new("sh");
    command.args(["-c", r#""$0" --allow-unregistered-dialect --split-input-file; [ $? = 1 ]"#]);
    let printed = pipe(command.arg(mlir_tool("mlir-opt").get_program()), text)?;
    same("", printed.replace("// -----", "").trim())
}

fn transforms(path: &Path, flags: &str, text: &str) -> Outcome {
    let printed = ods(&flags.split_whitespace().collect::<Vec<_>>(), text)?;
    Ok(ods_tests::snapshot(&path.with_extension("out"), &printed)?)
}

fn run(text: &str) -> Result<String, String> {
    ods_tests::ods(&["run", "--allow-unregistered-dialect"], text)
}

fn announced_output(text: &str) -> String {
    text.lines().filter_map(|line| line.split_once("// PRINTS: ")).flat_map(|(_, output)| [output, "\n"]).collect()
}

fn prints_as_announced(text: &str) -> Outcome {
    same(&announced_output(text), &run(text)?)
}

fn stops(text: &str) -> Outcome {
    for case in text.split("// -----") {
        let mut comments =
            (1..).zip(case.lines()).filter_map(|(at, line)| Some((at, line.split_once("// STOPS: ")?.1)));
        let (line, message) = comments.next().ok_or("a case announces nothing")?;
        let error = run(case).err().ok_or_else(|| format!("this case runs:{case}"))?;
        let first = error.lines().next().unwrap_or_default();
        if !first.starts_with(&format!("<stdin>:{line}:")) || !first.contains(message) {
            return Err(format!("expected `{message}` in line {line}, found {error}").into());
        }
    }
    Ok(())
}

fn mlir_reads(text: &str) -> Outcome {
    // `mlir-opt` misreads a marker in the very first line.
    Ok(mlir_opt(&[SPLIT], &format!("\n{text}")).map(drop)?)
}

fn trials(root: &Path, path: PathBuf) -> [Trial; 2] {
    let name = path.strip_prefix(root).unwrap().display().to_string();
    let text: &'static str = std::fs::read_to_string(&path).unwrap().leak();
    let against_mlir = format!("{name} against MLIR");
    let file_name = path.file_name().unwrap().to_string_lossy().into_owned();
    let [ours, theirs] = if let Some(flags) = text.lines().next().and_then(|line| line.strip_prefix("// RUN:")) {
        let expected = path.with_extension("out");
        let accepts = move || mlir_reads(&std::fs::read_to_string(expected)?);
        [Trial::test(name, move || transforms(&path, flags, text)), Trial::test(against_mlir, accepts)]
    } else {
        let (ours, theirs): (TextCheck, TextCheck) = match &file_name {
            name if name.starts_with("ops") => (prints_as_it_is, prints_as_mlir_does),
            name if name.starts_with("read") => (reads, prints_as_mlir_does),
            name if name.starts_with("invalid") => (is_refused, mlir_refuses),
            name if name.starts_with("run_only") => (prints_as_announced, mlir_reads),
            name if name.starts_with("run") => {
                (prints_as_announced, |it| same(&announced_output(it), &run_with_mlir(it)?))
            }
            name if name.starts_with("stop") => (stops, mlir_reads),
            _ => panic!("nothing is asked of {name}"),
        };
        [Trial::test(name, move || ours(text)), Trial::test(against_mlir, move || theirs(text))]
    };
    [ours, theirs.with_ignored_flag(true)]
}

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("ir");
    let entries = |folder: &Path| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> = entries(&root).filter(|it| it.is_dir()).flat_map(|folder| entries(&folder)).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "mlir"));
    files.sort();
    let trials = files.into_iter().flat_map(|path| trials(&root, path)).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}
