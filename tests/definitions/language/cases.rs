//! Runs the `cases.mlir` files.
//!
//! Each paragraph is one case, and may use the results of [`Values`]. It must print back as it is,
//! also through the generic form, unless it ends with `// prints: TEXT` or `// error: MESSAGE` lines.

use ods_core::prelude::*;
use ods_core::schema::DialectSchema;

use super::{TOPICS, Topic, registry};

#[derive(Dialect)]
#[dialect(ops(Values))]
pub struct Case;

#[derive(Op)]
#[op(dialect = Case, traits(named_results), format = "attr-dict")]
pub struct Values {
    #[result(i32)]
    int: Value,
    #[result(i1)]
    flag: Value,
    #[result(index)]
    index: Value,
    #[result(f32)]
    float: Value,
    #[result(fixed("tensor<2x3xf32>"))]
    matrix: Value,
    #[result(fixed("tensor<?x3xf32>"))]
    dynamic: Value,
    #[result(fixed("tensor<3xf32>"))]
    row: Value,
    #[result(fixed("tensor<2x3xi32>"))]
    ints: Value,
    #[result(fixed("memref<3xf32>"))]
    buffer: Value,
}

const VALUES: &str = "%int, %flag, %index, %float, %matrix, %dynamic, %row, %ints, %buffer = case.values";

pub fn after_values(text: &str) -> String {
    format!("{VALUES}\n{text}")
}

/// The lines of a case that start with `prefix`, without it.
fn marked(case: &str, prefix: &str) -> String {
    case.lines().filter_map(|line| line.strip_prefix(prefix)).map(|line| format!("{line}\n")).collect()
}

/// The cases of a file, with no comments but those that say what they give.
pub fn cases(file: &str) -> impl Iterator<Item = &str> {
    file.split("\n\n").filter(|case| case.lines().any(|line| !line.starts_with("//")))
}

/// What `text` prints as, or its errors.
pub fn outcome(registry: &Registry, text: &str, generic: bool) -> Result<String, String> {
    let mut ir = Ir::new();
    match ir.parse(registry, text) {
        Ok(module) => Ok(ir.display(module).generic(generic).to_string()),
        Err(errors) => Err(errors.iter().map(|error| format!("{error}\n")).collect()),
    }
}

/// A printed module, without what [`after_values`] and the parser put around a case.
fn unwrapped(module: &str) -> String {
    let lines = module.lines().filter(|line| !matches!(*line, "module {" | "}") && line.trim() != VALUES);
    lines.map(|line| format!("{}\n", line.strip_prefix("  ").unwrap_or(line))).collect()
}

fn check(registry: &Registry, case: &str) -> Result<(), String> {
    let (input, errors, other_spelling) = (after_values(case), marked(case, "// error: "), marked(case, "// prints: "));
    let as_written = || case.lines().filter(|line| !line.starts_with("//")).map(|line| format!("{line}\n")).collect();
    let printed = match outcome(registry, &input, false) {
        Ok(printed) => printed,
        Err(found) => {
            let messages: String =
                found.lines().filter_map(|it| Some(it.split_once("error: ")?.1.to_owned() + "\n")).collect();
            return if messages == errors { Ok(()) } else { Err(found) };
        }
    };
    if !errors.is_empty()
        || unwrapped(&printed) != if other_spelling.is_empty() { as_written() } else { other_spelling }
    {
        return Err(unwrapped(&printed));
    }
    let again = outcome(registry, &outcome(registry, &input, true)?, false)?;
    if again == printed { Ok(()) } else { Err(format!("through the generic form:\n{again}")) }
}

/// Panics with each case that does not give what it says.
fn run(dialect: fn(&Topic) -> Option<&'static DialectSchema>) {
    let mut failures = String::new();
    for topic in &TOPICS {
        let Some(registry) = dialect(topic).map(registry) else { continue };
        let failure = |case| Some(format!("{case}\n-- gives --\n{}\n", check(&registry, case).err()?));
        failures.extend(cases(topic.cases).filter_map(failure));
    }
    assert!(failures.is_empty(), "\n{failures}");
}

#[test]
fn derived_dialects_meet_their_cases() {
    run(|topic| topic.derived);
}

#[test]
fn toml_dialects_meet_their_cases() {
    run(|topic| Some(topic.compiled));
}
