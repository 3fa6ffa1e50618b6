//! `Build::typed_ops`. The build script asks for `pick.source` and `pick.math.*`.

use ods_core::prelude::*;
use ods_gen::Build;

ods_core::include_dialect!("pick");

fn verify_even(op: EvenOp, ir: &Ir) -> Check {
    ensure!(op.value(ir) % 2 == 0, "needs an even value");
    Ok(())
}

fn parse(ir: &mut Ir, text: &str) -> Result<Op, Diagnostics> {
    ir.parse(&Registry::new().with::<PickDialect>(), text)
}

/// The handles in the code of each dialect of `build`.
fn handles(build: &Build) -> Vec<Vec<String>> {
    let handle = |line: &str| Some(line.strip_prefix("pub struct ")?.strip_suffix("(::ods_core::Op);")?.to_owned());
    build.generate().unwrap().iter().map(|dialect| dialect.rust.lines().filter_map(handle).collect()).collect()
}

fn pick_build() -> Build {
    Build::new().text("pick.toml", include_str!("pick.toml")).clone()
}

#[test]
fn the_other_ops_keep_their_syntax_and_their_family() {
    let text = "module {\n  pick.scope {\n    %0 = pick.source : f32\n    %1 = pick.math.add %0, %0 : f32\n    \
                %2 = pick.sub %1, %0 : f32\n  }\n}\n";
    let mut ir = Ir::new();
    let module = parse(&mut ir, text).unwrap();
    assert_eq!(ir.display(module).to_string(), text);
    let family: Vec<BinaryOp> = ir.descendants(module).filter_map(|op| ir.cast(op)).collect();
    let [add, sub] = family[..] else { panic!("{family:?}") };
    assert_eq!(ir.defined_by::<MathAddOp>(sub.lhs(&ir)).map(BinaryOp::from), Some(add));
    assert!(ir.defined_by::<SourceOp>(sub.rhs(&ir)).is_some());
}

#[test]
fn the_other_ops_keep_their_verifier() {
    for (text, problem) in [
        ("%0 = pick.source : i32\n%1 = pick.sub %0, %0 : i32", "'pick.sub' op operand"),
        ("pick.end", "'pick.scope'"),
        ("pick.even 3", "needs an even value"),
    ] {
        let error = parse(&mut Ir::new(), text).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
}

#[test]
fn only_chosen_ops_and_those_with_rust_functions_have_handles() {
    assert_eq!(handles(&pick_build())[0].len(), 7);
    assert_eq!(handles(pick_build().typed_ops([""; 0])), [["EvenOp", "BinaryOp"]]);
    let chosen = handles(pick_build().typed_ops(["pick.s*e"]).typed_ops(["*.add"]));
    assert_eq!(chosen, [["MathAddOp", "SourceOp", "ScopeOp", "EvenOp", "BinaryOp"]]);
}

#[test]
fn the_terminator_of_another_dialect_keeps_its_struct() {
    let other = "[dialect]\nname = 'far'\n[ops.loop]\nregions = { body = 'any' }\nimplicit_terminator = 'pick.end'";
    let mut build = pick_build();
    build.text("far.toml", other).extern_dialect("pick", "super::pick").typed_ops(["far.*"]);
    assert_eq!(handles(&build), [&["EndOp", "EvenOp", "BinaryOp"][..], &["LoopOp"]]);
}

#[test]
fn each_name_that_matches_no_op_is_reported() {
    let error = pick_build().typed_ops(["pick.sub", "pick.sourse", "scope", "pick.maht.*", ""]).generate().unwrap_err();
    let expected = "\
error: `typed_ops` names `pick.sourse`, which matches no op; did you mean `pick.source`?
error: `typed_ops` names `scope`, which matches no op; did you mean `pick.scope`?
error: `typed_ops` names `pick.maht.*`, which matches no op; did you mean `pick.math.*`?
error: `typed_ops` names ``, which matches no op";
    assert_eq!(error.to_string(), expected);
}
