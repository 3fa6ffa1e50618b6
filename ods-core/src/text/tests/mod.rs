//! Tables of text and what it prints as. The ignored tests ask MLIR about the same tables.
//!
//! A line of `values.txt` is `input  =>  print`, `input  =>  error COLUMN: message`, or an input
//! that prints as itself.

mod dialects;
mod limits;

use std::io::Write;
use std::process::{Command, Stdio};

use super::Parser;
use crate::test_support::assert_mlir_prints;
use crate::{AffineMap, Attr, Diagnostic, IntegerSet, Ir, Registry, Type};

fn values() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("values.txt").lines();
    let cases = lines.filter(|line| !line.is_empty() && !line.starts_with("//"));
    cases.map(|line| line.split_once("  =>  ").unwrap_or((line, line)))
}

/// The name, the input and the print of each case of `files.txt`.
fn files() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    include_str!("files.txt").split("// ----- ").skip(1).map(|case| {
        let (name, rest) = case.split_once('\n').unwrap();
        let (input, print) = rest.split_once("// prints as\n").unwrap();
        (name, input, print)
    })
}

fn open_registry() -> Registry {
    let mut registry = Registry::new();
    registry.allow_unregistered(true);
    registry
}

fn line_and_column(error: &Diagnostic) -> (u32, u32) {
    let (_, line, column) = error.location().unwrap().position().unwrap();
    (line, column)
}

fn outcome(parsed: Result<Attr, Diagnostic>) -> String {
    match parsed {
        Ok(attr) => attr.to_string(),
        Err(error) => format!("error {}: {}", line_and_column(&error).1, error.message()),
    }
}

/// Reads a file and prints it in generic form, or gives the first error.
fn reprint(registry: &Registry, text: &str, locations: bool) -> Result<String, String> {
    let mut ir = Ir::new();
    let module = ir.parse(registry, text).map_err(|errors| errors.to_string())?;
    let printed = ir.display(module).generic(true).locations(locations).text();
    printed.map(|text| format!("{}\n", text.trim_end())).map_err(|error| error.to_string())
}

/// What `mlir-opt` prints, or `None` if it refuses the input.
fn mlir_opt(input: &str, flags: &[&str]) -> Option<String> {
    let prefix = std::env::var("MLIR_PREFIX").unwrap_or("/usr/lib/llvm-22".into());
    let mut child = Command::new(format!("{prefix}/bin/mlir-opt"))
        .args(["--allow-unregistered-dialect", "--mlir-print-op-generic"])
        .args(flags)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .expect("mlir-opt starts");
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    output.status.success().then(|| format!("{}\n", text.trim_end()))
}

#[test]
fn values_print_or_fail_as_the_table_says() {
    let wrong: String = values()
        .map(|(input, expected)| (input, expected, outcome(input.parse())))
        .filter(|(_, expected, found)| expected != found)
        .map(|(input, _, found)| format!("{input}  =>  {found}\n"))
        .collect();
    assert!(wrong.is_empty(), "these differ from the table:\n{wrong}");
}

#[test]
fn printed_values_read_back_unchanged() {
    for (_, printed) in values().filter(|(_, expected)| !expected.starts_with("error")) {
        assert_eq!(outcome(printed.parse()), printed);
    }
}

#[test]
fn a_value_cut_short_or_missing_a_character_gives_a_located_error_or_a_value() {
    for (input, _) in values() {
        for (cut, character) in input.char_indices() {
            let (before, after) = (&input[..cut], &input[cut + character.len_utf8()..]);
            for text in [before.to_owned(), format!("{before}{after}")] {
                match text.parse::<Attr>() {
                    Ok(attr) => {
                        let printed = attr.to_string();
                        assert!(printed.parse::<Attr>().is_ok(), "{text} printed as {printed}");
                    }
                    Err(error) => assert!(line_and_column(&error).1 as usize <= text.len() + 1),
                }
            }
        }
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn mlir_agrees_with_the_table_of_values() {
    let (refused, accepted): (Vec<_>, Vec<_>) = values().partition(|(_, expected)| expected.starts_with("error"));
    let accepted: Vec<_> = accepted.into_iter().map(|(a, b)| (a.into(), b.into())).collect();
    assert_mlir_prints(&accepted);
    for (input, _) in refused {
        assert_eq!(mlir_opt(&format!("\"t.op\"() {{a = {input}}} : () -> ()"), &[]), None);
    }
}

#[test]
fn files_print_as_the_table_says() {
    for (name, input, expected) in files() {
        let locations = name.starts_with("with locations");
        let as_saved_on_windows = format!("\u{feff}{}", input.replace('\n', "\r\n"));
        for text in [input, expected, &as_saved_on_windows] {
            assert_eq!(reprint(&open_registry(), text, locations).unwrap(), expected, "{name}");
        }
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn mlir_agrees_with_the_table_of_files() {
    for (name, input, expected) in files() {
        let flag = name.starts_with("with locations").then_some("--mlir-print-debuginfo");
        assert_eq!(mlir_opt(input, flag.as_slice()).unwrap(), expected, "{name}");
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn mlir_reads_its_own_dialects_after_they_passed_through_unregistered() {
    let text = r#"
        #file = #llvm.di_file<"a.c" in "/src">
        #unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file,
                                      isOptimized = false, emissionKind = Full>
        #routine = #llvm.di_subprogram<compileUnit = #unit, scope = #file, file = #file>
        "t.op"() {a = #routine, b = #unit, c = distinct[1]<>} : () -> ()"#;
    let printed = reprint(&open_registry(), text, false).unwrap();
    assert_eq!(mlir_opt(&printed, &[]).unwrap(), mlir_opt(text, &[]).unwrap());
}

#[test]
fn mistakes_at_the_top_of_a_file_are_located() {
    let resources = |entries| format!("{{-# dialect_resources: {{ builtin: {{\n{entries} }} }} #-}}");
    for (text, expected) in [
        ("#a = 1\n#a = 2", "2:1: error: redefinition of the alias '#a'"),
        ("!a.b = i32", "1:1: error: names with a '.' are reserved"),
        ("#a = #a", "1:6: error: undefined alias '#a'"),
        ("!a = 1", "1:6: error: expected a type, found '1'"),
        ("\"t.op\"() : () -> () loc(#a)", "1:25: error: undefined alias '#a'"),
        ("\"t.op\"() : () -> () loc(#a)\n#a = 1", "1:25: error: expected a location"),
        ("{-# other: {} #-}", "1:5: error: expected 'dialect_resources' or"),
        (&resources("a: \"0x0300000000\""), "2:4: error: the first four bytes"),
        (&resources("a: \"0x01\""), "2:4: error: the first four bytes"),
        (&resources("a: \"0x01000000\",\na: \"0x01000000\""), "3:1: error: redefinition"),
    ] {
        let error = reprint(&open_registry(), text, false).unwrap_err();
        assert!(error.contains(expected), "{text}\n{error}");
    }
}

#[test]
fn columns_count_characters_after_any_line_ending() {
    for (text, expected) in [
        ("\u{feff}[?]", (1, 2)),
        ("[1,\r\n\t2, ?]", (2, 5)),
        ("// é\n[\"日本\", ?]", (2, 8)),
        ("[1 // no bracket\n\n", (1, 3)),
    ] {
        assert_eq!(line_and_column(&text.parse::<Attr>().unwrap_err()), expected, "{text}");
    }
}

#[test]
fn positions_can_be_located_in_any_order() {
    let registry = Registry::new();
    let mut p = Parser::new("a \"é\" b\n\n\n\n c d", &registry).in_file("f".into(), 10);
    let positions = [(); 5].map(|()| (p.position(), p.advance()).0);
    let expected = [(10, 1), (10, 3), (10, 7), (14, 2), (14, 4)];
    for index in [4, 3, 0, 2, 1, 4, 2] {
        let (line, column) = expected[index];
        assert_eq!(p.location_of(positions[index]).position(), Some(("f", line, column)));
    }
}

#[test]
fn shapes_are_read_with_and_without_a_last_x() {
    let registry = Registry::new();
    let mut p = Parser::new("2x?x0, 0x3xi8", &registry);
    assert_eq!(p.shape().unwrap(), [2, crate::DYNAMIC, 0]);
    p.expect(",").unwrap();
    assert_eq!((p.dimensions().unwrap(), p.ty().unwrap()), (vec![0, 3], Type::I8));
}

#[test]
fn from_str_takes_the_whole_text() {
    assert_eq!("tensor<2xf32>".parse::<Type>().unwrap(), Type::tensor([2], Type::F32));
    assert!("i32 i32".parse::<Type>().is_err());
    for text in ["(i, j) -> (i, j)", "affine_map<(i, j) -> (i, j)>"] {
        assert_eq!(text.parse::<AffineMap>().unwrap(), AffineMap::identity(2));
    }
    assert_eq!("(i) : (i >= 1)".parse::<IntegerSet>().unwrap().to_string(), "(d0) : (d0 - 1 >= 0)");
}
