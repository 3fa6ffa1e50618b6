//! Random ops of each dialect, given to `mlir-opt` and to us.
//!
//! We accept what MLIR accepts, and refuse what it refuses where we claim to check all rules. Each
//! reads the other's custom syntax as the same op. `ODS_SAMPLES` sets the number of tries for an op.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::process::Stdio;

use ods_core::Ir;
use ods_core::schema::{OpSchema, OpSyntax};

use crate::samples::Sampler;
use crate::{DIALECTS, Imported, OVERLAID, assert_none};

/// `AllShapesMatch` lets a scalable dimension equal a fixed one, and `same_shape` does not.
const KNOWN_DIFFERENCES: &[&str] = &["ptr.scatter"];

const MARKER: &str = "// -----\n";

#[derive(Clone, PartialEq)]
enum Answer {
    Printed(String),
    Refused,
    /// Some of MLIR's verifiers take for granted what others are yet to check.
    Crashed,
}

/// What `mlir-opt` makes of each text.
fn mlir(texts: &[&str], is_generic: bool) -> Vec<Answer> {
    let mut command = ods_tests::mlir_tool("mlir-opt");
    command.args(["--split-input-file", "--allow-unregistered-dialect", "--mlir-disable-threading"]);
    command.args(["--mlir-print-local-scope"]).args(is_generic.then_some("--mlir-print-op-generic"));
    command.env("LLVM_DISABLE_SYMBOLIZATION", "1").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(texts.join(MARKER).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    match (output.status.code(), texts) {
        (_, []) => Vec::new(),
        (Some(0 | 1), _) => {
            let answer =
                |text: &str| if text.trim().is_empty() { Answer::Refused } else { Answer::Printed(text.into()) };
            printed.split(MARKER).map(answer).collect()
        }
        (_, [_]) => vec![Answer::Crashed],
        _ => texts.chunks(texts.len().div_ceil(4)).flat_map(|part| mlir(part, is_generic)).collect(),
    }
}

fn ours(dialect: &Imported, text: &str, is_generic: bool) -> Result<String, String> {
    let mut ir = Ir::new();
    let module = ir.parse(&dialect.registry, text).map_err(|errors| errors.to_string())?;
    Ok(ir.display(module).generic(is_generic).to_string() + "\n")
}

/// An op that both accept.
struct Case {
    op: &'static OpSchema,
    /// As MLIR prints it.
    generic: String,
    our_custom: String,
}

/// The first failure of each op.
type Failures = BTreeMap<&'static str, String>;

fn compare_verdicts(dialect: &Imported, failures: &mut Failures) -> Vec<Case> {
    let tries = std::env::var("ODS_SAMPLES").map_or(6, |tries| tries.parse().unwrap());
    let mut sampler = Sampler::new(dialect).with_enums(dialect.loaded.schema.attrs);
    let ops = dialect.loaded.schema.ops.iter().flat_map(|&op| std::iter::repeat_n(op, tries));
    let samples: Vec<(&OpSchema, String)> = ops.filter_map(|op| Some((op, sampler.op(op)?))).collect();
    let answers = mlir(&samples.iter().map(|(_, text)| &**text).collect::<Vec<_>>(), true);
    assert_eq!(answers.len(), samples.len());
    let mut cases = Vec::new();
    for ((op, text), answer) in samples.into_iter().zip(answers) {
        let failure = match answer {
            Answer::Printed(generic) => match ours(dialect, &generic, false) {
                Ok(our_custom) => {
                    cases.push(Case { op, generic, our_custom });
                    continue;
                }
                Err(error) => format!("only we refuse\n{generic}{error}"),
            },
            Answer::Refused if dialect.is_fully_checked(op.name) && ours(dialect, &text, true).is_ok() => {
                format!("only MLIR refuses\n{text}")
            }
            _ => continue,
        };
        failures.entry(op.name).or_insert(failure);
    }
    cases
}

fn compare_syntax(dialect: &Imported, cases: &[Case], failures: &mut Failures) {
    let texts = |text: fn(&Case) -> &str| cases.iter().map(text).collect::<Vec<_>>();
    let read_back = mlir(&texts(|case| &case.our_custom), true);
    let their_custom = mlir(&texts(|case| &case.generic), false);
    let printed = |answer| if let Answer::Printed(text) = answer { text } else { String::new() };
    let their_custom: Vec<String> = their_custom.into_iter().map(printed).collect();
    let their_own = mlir(&their_custom.iter().map(|text| &**text).collect::<Vec<_>>(), true);
    for (((case, read_back), custom), their_own) in cases.iter().zip(read_back).zip(their_custom).zip(their_own) {
        let Case { op, generic, our_custom } = case;
        let wanted = Answer::Printed(generic.clone());
        // MLIR's own syntax loses some fields, and is then no measure.
        let can_be_read = matches!(op.syntax, OpSyntax::Format(_)) && their_own == wanted;
        let is_as_theirs = our_custom.trim() == custom.trim();
        let lacks_a_default = dialect.notes(op.name).any(|note| note.starts_with("the C++ default"));
        let failure = if read_back != wanted && !is_as_theirs {
            format!("MLIR misreads\n{our_custom}for\n{generic}which it prints as\n{custom}")
        } else if can_be_read && !lacks_a_default && ours(dialect, &custom, true) != ours(dialect, generic, true) {
            format!("we misread\n{custom}as {:?}", ours(dialect, &custom, true))
        } else {
            continue;
        };
        failures.entry(op.name).or_insert(failure);
    }
}

#[test]
#[ignore = "needs MLIR"]
fn random_ops_mean_the_same_to_mlir() {
    compare(&DIALECTS);
}

#[test]
#[ignore = "needs MLIR"]
fn the_overlay_says_what_mlir_does() {
    compare(&OVERLAID);
}

fn compare(dialects: &[Imported]) {
    let (mut failures, mut accepted) = (Failures::new(), BTreeSet::new());
    let known = ods_tests::pipe(ods_tests::mlir_tool("mlir-opt").arg("--show-dialects"), "").unwrap();
    for dialect in dialects.iter().filter(|dialect| known.split([' ', ',', '\n']).any(|name| name == dialect.name)) {
        let cases = compare_verdicts(dialect, &mut failures);
        compare_syntax(dialect, &cases, &mut failures);
        accepted.extend(cases.iter().map(|case| case.op.name));
    }
    failures.retain(|op, _| !KNOWN_DIFFERENCES.contains(op));
    println!("{} ops had a sample that both accept", accepted.len());
    assert!(!accepted.is_empty());
    assert_none(&failures.iter().map(|(op, failure)| format!("== {op}: {failure}")).collect::<Vec<_>>());
}
