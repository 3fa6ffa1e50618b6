//! The importer, on files that need nothing of MLIR. `tests/crates/upstream` has those that do.

mod compiled;
mod extras;
mod mistakes;
mod properties;
mod reading;

use ods_cli::load::{self, Build};
use ods_core::Ir;
use ods_core::schema::DialectAttr;
use ods_gen::{BUNDLED_CLASSES, Bundled};

use ods_tests::ods;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/definitions/tablegen");

/// A build of `Test.td`, which has `text` from its third line on.
fn build(text: &str) -> Build {
    let mut build = Build::new();
    build.include(FOLDER).text("Test.td", format!("include \"Base.td\"\ndef Q : Dialect<\"q\">;\n{text}"));
    build
}

#[test]
fn the_command_lists_ops_and_what_is_left_to_cpp() {
    let file = format!("{FOLDER}/Shapes.td");
    let emit = |what| ods(&["gen", &file, "--emit", what], "").unwrap();
    assert_eq!(emit("ops"), "geo.scale\ngeo.halve\ngeo.clear\ngeo.zip\ngeo.3d.match\n");
    let unchecked = "\
its C++ verifier:\n    'geo.scale'
what `isSquare($_self)` accepts:\n    'geo.halve'
what `halved($_self)` gives:\n    'geo.halve'
the trait `HasNoLabel`:\n    'geo.halve'
its syntax, which needs `custom<Corner>`:\n    'geo.halve'
its syntax, which is written in C++:\n    'geo.clear'
";
    assert_eq!(emit("unchecked"), unchecked);
}

#[test]
fn a_loaded_dialect_checks_what_is_known_and_guesses_nothing() {
    let opt = |text: &str| ods(&["opt", "--dialect", &format!("{FOLDER}/Shapes.td")], text);
    let text = "\
module {
  func.func @f(%arg0: !geo.polygon<3 x f32>, %arg1: f32) {
    %0 = geo.scale[%arg1] %arg0 by 0 math <nnan> : <3 x f32>
    %1 = \"geo.halve\"(%0) <{corner = 1 : i32}> : (!geo.polygon<3 x f32>) -> !geo.polygon<9 x f32>
    return
  }
}

";
    assert_eq!(opt(text).unwrap(), text);
    let refusal = opt(&text.replace("-> !geo.polygon<9 x f32>", "-> f32")).unwrap_err();
    assert!(refusal.contains("<stdin>:4:10: error: 'geo.halve' op result `half` should be"), "{refusal}");
}

#[test]
fn a_file_may_hold_only_types_or_only_enums() {
    let types = build("def Token : TypeDef<Q, \"token\", \"TokenType\">;").generate().unwrap();
    assert!(types[0].ops.is_empty() && types[0].rust.contains("pub struct TokenType"));

    let text = "include \"Base.td\"\ndef : EnumInfo<\"\", \"Mode\", [Case<\"Fast\", 1>]>;";
    let enums = Build::new().include(FOLDER).text("MyEnums.td", text).generate().unwrap();
    assert!(enums[0].dialect == "my_enums" && enums[0].rust.contains("pub enum Mode"));
}

#[test]
fn groups_that_start_alike_are_told_apart() {
    let definition = "def POp : Op<Q, \"p\"> { let arguments = (ins Maybe<I32Attr>:$lo, Maybe<I32Attr>:$hi);
        let assemblyFormat = \"(`,` `lo` $lo^)? (`,` `hi` $hi^)? attr-dict\"; }";
    let (mut registry, mut ir) = (ods_core::Registry::new(), Ir::new());
    load::dialects(&build(definition), &mut registry).unwrap();
    let module = ir.parse(&registry, "q.p, hi 2").unwrap();
    assert!(ir.display(module).generic(true).to_string().contains("\"q.p\"() <{hi = 2 : i32}>"));
}

#[test]
fn a_result_keeps_its_name_beside_a_field_that_is_named_as_its_type() {
    let definition = "def POp : Op<Q, \"p\"> {
        let arguments = (ins I32:$valueType); let results = (outs AnyType:$value); }";
    let code = build(definition).generate().unwrap().remove(0).rust;
    for wanted in ["pub fn value(", "pub fn value_type(", "POp::builder(value_type_2, value_type)"] {
        assert!(code.contains(wanted), "no `{wanted}` in\n{code}");
    }
}

#[test]
fn files_from_other_systems_give_the_same_code() {
    let text = include_str!("Shapes.td");
    let code = |text: &str| Build::new().include(FOLDER).text("Shapes.td", text).generate().unwrap().remove(1).rust;
    assert_eq!(code(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), code(text));
}

#[test]
fn the_table_of_bundled_classes_is_right() {
    let registry = ods_dialects::registry();
    for &(class, rust_name, kind) in BUNDLED_CLASSES {
        let dialect = registry.dialect(class.split("::").next().unwrap()).unwrap();
        let of_type = |params: usize| if params == 0 { Bundled::PlainType } else { Bundled::Type };
        let types = dialect.types.iter().map(|def| (def.rust_name, of_type(def.params.len())));
        let attrs = dialect.attrs.iter().map(|attr| match attr {
            DialectAttr::Def(def) => (def.rust_name, Bundled::Attr),
            DialectAttr::Enum(def) => {
                (def.rust_name, if def.separator.is_some() { Bundled::Flags } else { Bundled::Enum })
            }
        });
        let items: Vec<_> = types.chain(attrs).collect();
        assert!(items.contains(&(rust_name, kind)), "{class} is none of {items:?}");
    }
}
