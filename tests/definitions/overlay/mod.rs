//! Overlays. `kit.toml` is kept as it was first written, and so is the test of their format.

mod mistakes;

use ods_cli::load::{self, Build};
use ods_core::prelude::*;
use ods_core::schema::Traits;
use ods_tests::ods;

mod kit {
    ods_core::include_dialect!("kit");
}

const TD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/definitions/overlay/Kit.td");
const OVERLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/definitions/overlay/kit.toml");

const TEXT: &str = "\
module {
  kit.func @f(%arg0: !kit.box<i32>, %arg1: f32) attributes {kit.span = #kit.span<2x?>} {
    %0 = kit.open %arg0 : <i32>
    %1 = kit.neg %0 : i32
    %2 = kit.widen %1 : i32 to i64
    %3 = kit.copy %2 times 3 : i64
    kit.math.sin %arg1
    kit.math.cos of %arg1
    kit.tile [%1, 4]
    kit.call @f(%arg0, %arg1) : (!kit.box<i32>, f32) -> ()
    kit.return
  }
}
";

/// A build of `Kit.td` with these overlays, which are named `0.toml` and so on.
fn build(overlays: &[&str]) -> Build {
    let mut build = Build::new();
    build.file(TD);
    for (place, text) in overlays.iter().enumerate() {
        build.overlay_text(format!("{place}.toml"), *text);
    }
    build
}

fn loaded(overlays: &[&str]) -> Registry {
    let mut registry = Registry::new();
    load::dialects(&build(overlays), &mut registry).unwrap();
    registry
}

fn printed(registry: &Registry, text: &str) -> Result<String, String> {
    let mut ir = Ir::new();
    let module = ir.parse(registry, text).map_err(|errors| errors.to_string())?;
    Ok(ir.display(module).to_string())
}

#[test]
fn the_kept_overlay_means_the_same_in_a_build_script_and_in_the_command() {
    let mut compiled = Registry::new();
    compiled.add::<kit::KitDialect>();
    assert_eq!(printed(&compiled, TEXT).unwrap().trim_end(), TEXT.trim_end());
    assert_eq!(ods(&["opt", "--dialect", TD, "--overlay", OVERLAY], TEXT).unwrap().trim_end(), TEXT.trim_end());
    assert_eq!(ods(&["gen", TD, "--overlay", OVERLAY, "--emit", "unchecked"], "").unwrap(), "");
    assert!(kit::OpenOp::SCHEMA.has(Traits::SPECULATABLE));
}

#[test]
fn what_an_overlay_states_is_verified() {
    let registry = loaded(&[include_str!("kit.toml")]);
    let cases = [
        ("kit.neg %x : f32", "operand `input` should be"),
        ("kit.widen %n : i32 to i8", "result `output` should be"),
        ("\"kit.open\"(%box) : (!kit.box<i32>) -> i64", "result `content` should be i32"),
    ];
    for (op, wanted) in cases {
        let text = format!("kit.func @f(%box: !kit.box<i32>, %x: f32, %n: i32) {{\n%0 = {op}\nkit.return\n}}");
        let refusal = printed(&registry, &text).unwrap_err();
        assert!(refusal.contains(wanted), "{refusal}");
    }
}

#[test]
fn a_result_that_follows_from_a_type_kept_as_text_is_written_out() {
    let registry = loaded(&["[predicates]\n\"contentOf($_self)\" = \"parameter_of\""]);
    let text = "\
module {
  kit.func @f(%arg0: !kit.box<i32>) {
    %0 = \"kit.open\"(%arg0) : (!kit.box<i32>) -> i32
    kit.return
  }
}";
    assert_eq!(printed(&registry, text).unwrap().trim_end(), text);
}

#[test]
fn an_op_whose_name_needs_quotes_is_printed_in_the_generic_form() {
    let (mut build, mut registry) = (Build::new(), Registry::new());
    build.text("odd.toml", "[dialect]\nname = \"odd\"\n[ops.\"math.*\"]\nformat = \"attr-dict\"");
    load::dialects(&build, &mut registry).unwrap();
    let text = "module {\n  \"odd.math.*\"() : () -> ()\n}";
    assert_eq!(printed(&registry, text).unwrap().trim_end(), text);
}

#[test]
fn what_mlir_defines_needs_no_overlay() {
    let registry = loaded(&[]);
    let text = "\
module {
  kit.func @f(%arg0: i32) {
    kit.tile [%arg0, 4]
    kit.call @f(%arg0) : (i32) -> ()
    kit.return
  }
}";
    assert_eq!(printed(&registry, text).unwrap().trim_end(), text);
    let refusal = printed(&registry, &text.replace("@f(%arg0) : (i32)", "@f() : ()")).unwrap_err();
    assert!(refusal.contains("'kit.call' op"), "{refusal}");
}

#[test]
fn a_later_overlay_and_a_build_script_are_stronger() {
    let (first, second) =
        ("ops.'kit.math.sin'.format = '`a` $x attr-dict'", "ops.'kit.math.sin'.format = '`b` $x attr-dict'");
    let text = |word| format!("kit.func @f(%x: f32) {{\nkit.math.sin {word} %x\nkit.return\n}}");
    assert!(printed(&loaded(&[first, second]), &text("b")).is_ok());
    let mut registry = Registry::new();
    load::dialects(build(&[first]).format("kit.math.sin", "`c` $x attr-dict"), &mut registry).unwrap();
    assert!(printed(&registry, &text("c")).is_ok());
}

#[test]
fn the_skeleton_names_what_is_missing_and_changes_nothing() {
    let skeleton = ods(&["gen", TD, "--emit", "overlay"], "").unwrap();
    let entries = [
        "\"Repeat(times)\" = ",
        "\"isWord($_self)\" = ",
        "\"Harmless\" = ",
        "[ops.\"kit.neg\"]",
        "[types.\"kit.box\"]",
    ];
    assert!(entries.iter().all(|entry| skeleton.contains(&format!("# {entry}"))), "{skeleton}");
    let code = |overlays: &[&str]| build(overlays).generate().unwrap().remove(0).rust;
    assert_eq!(code(&[&skeleton]), code(&[]));

    let is_entry = |line: &&str| line.starts_with("# [ops.\"kit.neg\"]") || line.starts_with("# format");
    let entry = skeleton.lines().skip_while(|line| !line.contains("[ops.\"kit.neg\"]")).take_while(is_entry);
    let filled: String = entry.map(|line| format!("{}\n", &line[2..])).collect();
    assert!(!build(&[&filled]).overlay_skeleton().unwrap().contains("[ops.\"kit.neg\"]"), "{filled}");
}

#[test]
fn files_from_other_systems_give_the_same_code() {
    let (text, code) = (include_str!("kit.toml"), |text: &str| build(&[text]).generate().unwrap().remove(0).rust);
    assert_eq!(code(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), code(text));
}

/// Their own projects are not at hand, so this shows only that each is well formed and harms no other dialect.
#[test]
fn the_shipped_overlays_leave_other_dialects_alone() {
    let code = |build: &Build| build.generate().unwrap().remove(0).rust;
    for name in ["circt", "heir", "iree", "stablehlo", "torch-mlir", "upstream"] {
        let path = format!("{}/../overlays/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(code(build(&[]).overlay(path)), code(&build(&[])), "{name}");
    }
}
