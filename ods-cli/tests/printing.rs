//! The flags of `ods opt` that say what is read and printed, and what is shown between passes.

use crate::{OP, PRINTED_OP, failure, opt, success};

const FUNCTION: &str = "func.func @f(%x: i8) -> i8 {
  %0 = arith.constant 0 : i8
  %1 = arith.addi %x, %0 : i8
  return %1 : i8
}
";

#[test]
fn a_boolean_flag_takes_a_value_and_the_last_counts() {
    let generic = opt(&["--mlir-print-op-generic"], OP);
    for flag in ["--mlir-print-op-generic=true", "-mlir-print-op-generic=1", "--mlir-print-op-generic=True"] {
        assert_eq!(opt(&[flag], OP), generic);
    }
    assert_eq!(
        opt(&["--mlir-print-op-generic", "--mlir-print-op-generic=false", "--mlir-timing=0"], OP),
        success(PRINTED_OP)
    );
    assert_eq!(opt(&["--allow-unregistered-dialect=false"], OP).code, 1);
    assert!(opt(&["--mlir-timing=maybe"], "").stderr.contains("expected `true` or `false`"));
}

#[test]
fn the_version_is_printed() {
    for flag in ["--version", "-version"] {
        let outcome = opt(&[flag], "");
        assert!(outcome.code == 0 && outcome.stdout.contains(env!("CARGO_PKG_VERSION")), "{outcome:?}");
    }
}

#[test]
fn a_local_scope_has_no_aliases() {
    let op = "\"u.a\"() {m = affine_map<(d0) -> (d0)>} : () -> ()";
    assert_eq!(opt(&["--mlir-print-local-scope"], op), success(&format!("module {{\n  {op}\n}}\n")));
    let stripped = opt(&["--strip-debuginfo", "--mlir-print-local-scope", "--mlir-print-debuginfo"], FUNCTION).stdout;
    assert_eq!((stripped.matches("loc(").count(), stripped.matches("loc(unknown)").count()), (6, 6), "{stripped}");
}

#[test]
fn large_constants_are_elided() {
    let module = |large: &str, sparse: &str| {
        let kept = "a = dense<[1, 2]> : tensor<2xi8>, b = dense<1> : tensor<9xi8>, c = array<i8: 1, 2, 3>";
        format!(
            "module {{\n  \"u.a\"() {{{kept}, d = {large} : tensor<3xi8>, e = {sparse} : tensor<9xi8>}} : () -> ()\n}}\n\n"
        )
    };
    let text = module("dense<[1, 2, 3]>", "sparse<[[0], [1], [2]], [1, 2, 3]>");
    let elided = "dense_resource<__elided__>";
    assert_eq!(opt(&["--mlir-elide-elementsattrs-if-larger=2"], &text), success(&module(elided, elided)));
    assert_eq!(opt(&["-mlir-elide-elementsattrs-if-larger", "3"], &text), success(&text));
}

#[test]
fn without_an_implicit_module_the_text_is_one_op() {
    let flag = "--no-implicit-module";
    assert_eq!(opt(&[flag], OP), success(&format!("{OP}\n")));
    assert_eq!(opt(&[flag], PRINTED_OP), success(PRINTED_OP));
    let own_user = "%0 = \"u.a\"(%0) : (i1) -> i1\n";
    assert_eq!(opt(&[flag], own_user), success(&format!("{own_user}\n")));
    let folded = "func.func @f(%arg0: i8) -> i8 {\n  return %arg0 : i8\n}\n\n";
    assert_eq!(opt(&[flag, "--canonicalize"], FUNCTION), success(folded));
    assert_eq!(opt(&[flag, "-p", "func.func(canonicalize)"], FUNCTION), success(folded));

    let message = "error: without an implicit module the text must be one op, but it has";
    assert_eq!(opt(&[flag], OP.repeat(2)), failure(&format!("<stdin>:2:1: {message} 2\n{OP}^\n")));
    assert!(opt(&[flag], "").stderr.contains(&format!("{message} 0")));
    assert_eq!(opt(&[flag], "func.func @f() { call @f() : () -> () return }").code, 0);
    assert!(opt(&[flag], "func.func @f() { call @g() : () -> () return }").stderr.contains("@g"));
    assert!(opt(&[flag, "--cse"], OP).stderr.contains("passes cannot run on 'u.a'"));
}

#[test]
fn a_round_trip_is_verified() {
    assert_eq!(opt(&["--verify-roundtrip"], FUNCTION), opt(&[], FUNCTION));
}

/// The headings of the dumps, after `--canonicalize --cse`.
fn dumps(flags: &[&str]) -> Vec<String> {
    let stderr = opt(&[&["--canonicalize", "--cse"], flags].concat(), FUNCTION).stderr;
    let heading = |line: &str| Some(line.strip_prefix("// -----// IR Dump ")?.strip_suffix(" //----- //")?.to_owned());
    stderr.lines().filter_map(heading).collect()
}

#[test]
fn flags_choose_the_passes_to_dump() {
    assert_eq!(dumps(&["--mlir-print-ir-before-all"]), ["Before canonicalize", "Before cse"]);
    assert_eq!(dumps(&["--mlir-print-ir-after=cse"]), ["After cse"]);
    let both = ["--mlir-print-ir-after=cse,canonicalize", "--mlir-print-ir-before=cse"];
    assert_eq!(dumps(&both), ["After canonicalize", "Before cse", "After cse"]);
    assert_eq!(dumps(&["--mlir-print-ir-after-all", "--mlir-print-ir-after-change"]), ["After canonicalize"]);
    assert!(opt(&["--mlir-print-ir-after=csee"], "").stderr.contains("`csee`: there is no such pass"));

    let stderr = opt(&["--canonicalize", "--mlir-print-ir-before-all", "--mlir-print-op-generic"], FUNCTION).stderr;
    assert!(stderr.contains("\"arith.addi\""), "{stderr}");
}

#[test]
fn a_pass_that_fails_is_dumped() {
    let flags = ["--cse", "--canonicalize=max-iterations=1 test-convergence", "--mlir-print-ir-after-failure"];
    let outcome = opt(&flags, FUNCTION);
    assert!(
        outcome.stderr.starts_with("// -----// IR Dump After canonicalize Failed //----- //\nmodule {"),
        "{outcome:?}"
    );
    assert_eq!((outcome.code, outcome.stderr.matches("IR Dump").count()), (1, 1));
    assert_eq!(dumps(&["--mlir-print-ir-after-failure", "--mlir-print-ir-after-all"]), [""; 0]);
}

#[test]
fn a_graph_has_an_edge_for_each_use() {
    let outcome = opt(&["--view-op-graph=print-control-flow-edges"], FUNCTION);
    assert_eq!(outcome.stdout, opt(&[], FUNCTION).stdout);
    let edges: Vec<&str> = outcome.stderr.lines().filter(|line| line.contains(" -> ")).map(str::trim).collect();
    let wanted = [
        "v10 -> v11[style = dashed];",
        "v11 -> v12[style = dashed];",
        "v9:res_arg0:s -> v11:arg_arg0:n[style = solid];",
        "v10:res_c0_i8:s -> v11:arg_c0_i8:n[style = solid];",
        "v11:res_0:s -> v12:arg_0:n[style = solid];",
    ];
    assert_eq!(edges, wanted);
}

#[test]
fn a_graph_escapes_what_users_wrote() {
    let text = r#""u.\22]; {a|<b>}\\&\0A日"() {"k\22\FF" = "ééééé"} : () -> ()"#;
    let graph = opt(&["--view-op-graph=max-label-len=2"], text).stderr;
    let label = r#"label = "{u.\"]; \{a\|\<b\>\}\\&amp;\\0A日\l\lk\"\\FF: \"\\...\l}", shape"#;
    assert!(graph.contains(label), "{graph}");
}
