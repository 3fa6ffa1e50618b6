//! Mistakes in `.td` files, and in what `build.rs` supplies.

use ods_cli::load::Build;

use super::{FOLDER, build};

#[test]
fn a_mistake_is_shown_in_its_line() {
    let op = |body: &str| format!("def AOp : Op<Q, \"a\"> {{ {body} }}");
    let cases = [
        (op("let regions = (region AnyRegion:$body); let assemblyFormat = \"attr-dict $body\";"), "ambiguous"),
        (op("let arguments = (ins Variadic<I32>:$xs, Optional<I32>:$y);"), "add `AttrSizedOperandSegments`"),
        (op("let arguments = (ins 3:$x);"), "`x` of the `arguments` of `q.a` should be a type constraint"),
        (op("let arguments = (ins I32:$x, I32:$x);"), "`x`"),
        (op("let arguments = (ins AnyType:$x); let assemblyFormat = \"$x attr-dict\";"), "cannot be inferred"),
        (op("let assemblyFormat = \"$y attr-dict\";"), "`y`"),
        (op("let argumnets = (ins);"), "argumnets"),
        (op("") + " def BOp : Op<Q, \"a\">;", "`a`"),
        ("def AOp : Op<Q, \"\">;".to_owned(), "a name of its own"),
    ];
    for (text, wanted) in cases {
        let report = build(&text).generate().expect_err(&text).to_string();
        assert!(report.contains(wanted) && report.contains("Test.td:3:"), "{text}\n{report}");
    }
}

#[test]
fn a_missing_include_lists_the_folders() {
    let report = build("include \"mlir/IR/Absent.td\"").include("elsewhere").generate().unwrap_err().to_string();
    assert!(["Test.td:3:", "Absent.td", FOLDER, "elsewhere"].iter().all(|part| report.contains(part)), "{report}");
}

#[test]
fn a_file_with_nothing_to_import_is_refused() {
    let report = Build::new().text("Empty.td", "def Nothing;").generate().unwrap_err().to_string();
    assert!(report.contains("defines no dialect") && report.contains("Empty.td:1:1"), "{report}");
}

#[test]
fn what_is_supplied_must_be_wanted() {
    let mut build = Build::new();
    build.file(format!("{FOLDER}/Shapes.td")).hook("geo.scael", "verify", "f").hook("geo.scale", "verfy", "f");
    let report =
        build.function("isSqare($_self)", "f").directive("Corner", "1", "f").generate().unwrap_err().to_string();
    let wanted = ["mean `geo.scale`?", "mean `verify`?", "mean `isSquare($_self)`?", "`1` is not the path"];
    assert!(wanted.iter().all(|part| report.contains(part)), "{report}");
}

#[test]
fn a_predicate_that_is_too_deep_or_too_large_is_left_unchecked() {
    let doubled: String = (1..40).map(|n| format!("def P{n} : Both<P{0}, P{0}>;\n", n - 1)).collect();
    let nested = format!("def P39 : CPred<\"{}x{}\">;", "!(".repeat(20_000), ")".repeat(20_000));
    for predicates in [format!("def P0 : CPred<\"f($_self)\">;\n{doubled}"), nested] {
        let op = "def AOp : Op<Q, \"a\"> { let arguments = (ins TypeConstraint<P39>:$x); }";
        assert_eq!(build(&(predicates + op)).generate().unwrap()[0].unchecked.len(), 1);
    }
}

#[test]
fn a_file_in_another_language_is_named_as_such() {
    for (name, text, wanted) in [("a.pdll", "Pattern => erase op<>;", "PDLL"), ("a.mlir", "irdl.dialect @a {}", "IRDL")]
    {
        let report = Build::new().text(name, text).generate().unwrap_err().to_string();
        assert!(report.contains(&format!("this is {wanted}")) && report.contains(&format!("{name}:1:1")), "{report}");
    }
}

#[test]
fn the_lack_of_mlirs_files_comes_with_their_packages() {
    let report = Build::new().text("Ops.td", "include \"mlir/IR/OpBase.td\"").generate().unwrap_err().to_string();
    assert!(report.contains("Ops.td:1:") && report.contains("libmlir-22-dev"), "{report}");
}
