//! `ods gen --emit markdown` and `--emit irdl`. `ODS_BLESS=1` writes the expected files anew.

use std::path::Path;

use ods_cli::export;
use ods_tests::{mlir_tool, pipe, snapshot};

use ods_tests::ods;

const LAB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/definitions/export/lab.toml");

#[test]
fn a_file_gives_its_reference_and_its_irdl() {
    for (what, extension) in [("markdown", "md"), ("irdl", "irdl")] {
        let text = ods(&["gen", LAB, "--emit", what], "").unwrap();
        snapshot(&Path::new(LAB).with_extension(extension), &text).unwrap_or_else(|difference| panic!("{difference}"));
    }
}

#[test]
fn derived_dialects_are_exported_from_their_schemas() {
    for dialect in ods_dialects::registry().dialects() {
        let (reference, irdl) = (export::markdown(dialect), export::irdl(dialect));
        for op in dialect.ops {
            assert!(reference.contains(&format!("\n### `{}`\n", op.name)), "{}", op.name);
            let declaration = format!("irdl.operation @{}", op.name.split_once('.').unwrap().1);
            assert!(irdl.text.contains(&declaration) || irdl.unchecked.iter().any(|it| it.item == op.name));
        }
    }
    let scf = ods_dialects::registry().dialect("scf").unwrap();
    assert_eq!(ods(&["gen", "--bundled", "scf", "--emit", "markdown"], "").unwrap(), export::markdown(scf));
    assert!(ods(&["gen", "--bundled", "scf"], "").unwrap_err().contains("`--emit` takes"));
}

const PROGRAM: &str = r#"
func.func @f(%x: f32, %n: i32, %t: !lab.token, %counts: tensor<2xindex>) {
  %sum = lab.add %x, %x fast : f32
  %box = "lab.pack"(%n, %n, %t) <{name = "a", operandSegmentSizes = array<i32: 2, 1>}> : (i32, i32, !lab.token) -> !lab.box<f32>
  "lab.repeat"(%counts) ({ "u.end"() : () -> () }) : (tensor<2xindex>) -> ()
  return
}"#;

fn lab_opt(flags: &[&str], text: &str) -> Result<String, String> {
    ods(&[&["opt", "--allow-unregistered-dialect", "--dialect", LAB], flags].concat(), text)
}

#[test]
fn the_text_for_irdl_has_no_properties_and_reads_back() {
    let text = lab_opt(&["--print-for-irdl"], PROGRAM).unwrap();
    assert!(!text.contains("<{") && text.contains("{name = \"a\", operandSegmentSizes = array<i32: 2, 1>}"), "{text}");
    assert_eq!(lab_opt(&[], &text), lab_opt(&[], PROGRAM));
}

fn verify_with_irdl(irdl: &str, name: &str, text: &str) -> Result<String, String> {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&file, irdl).unwrap();
    pipe(mlir_tool("mlir-opt").arg("--allow-unregistered-dialect").arg("--irdl-file").arg(file), text)
}

#[test]
#[ignore = "needs MLIR"]
fn mlir_verifies_with_the_irdl() {
    let irdl = ods(&["gen", LAB, "--emit", "irdl"], "").unwrap();
    let text = lab_opt(&["--print-for-irdl"], PROGRAM).unwrap();
    verify_with_irdl(&irdl, "lab.irdl", &text).unwrap();
    let slips =
        [("(f32, f32) -> f32", "(f32, f32) -> f64"), ("3 : i32", "2 : i32"), ("\"a\"", "1"), ("box<f32>", "box<f64>")];
    for (right, wrong) in slips {
        let text = text.replace(right, wrong);
        assert!(lab_opt(&[], &text).is_err() && verify_with_irdl(&irdl, "lab.irdl", &text).is_err(), "{wrong}");
    }
}

/// Each is renamed, as MLIR has dialects of these names.
#[test]
#[ignore = "needs MLIR"]
fn mlir_loads_the_irdl_of_every_bundled_dialect() {
    let registry = ods_dialects::registry();
    let renamed = |dialect: &&ods_core::schema::DialectSchema| {
        let (name, text) = (dialect.name, export::irdl(dialect).text);
        text.replace(&format!("dialect @{name} "), &format!("dialect @our_{name} "))
            .replace(&format!("@{name}::"), &format!("@our_{name}::"))
    };
    let irdl: String = registry.dialects().iter().map(renamed).collect();
    let add = |ty| format!("%0 = \"u.a\"() : () -> {ty}\n%1 = \"our_arith.andi\"(%0, %0) : ({ty}, {ty}) -> {ty}");
    verify_with_irdl(&irdl, "bundled.irdl", &add("i32")).unwrap();
    verify_with_irdl(&irdl, "bundled.irdl", &add("f32")).unwrap_err();
}
