//! The rules, the pass and the interfaces of `Tidy.td`, compiled and loaded.

use std::sync::{Arc, Mutex};

use ods_cli::load::Build;
use ods_core::pass::{Pass, Passes};
use ods_core::prelude::*;
use ods_core::rewrite::Patterns;
use ods_tests::ods;

use super::FOLDER;
use tidy::{TidyUpOptions, TidyUpOrder};

mod calc {
    ods_core::include_dialect!("calc");
}

mod tidy {
    use ods_core::prelude::*;

    ods_core::include_dialect!("tidy");

    fn is_even(_: &Ir, factor: i32) -> bool {
        factor % 2 == 0
    }

    fn product(_: &mut Builder, a: i64, b: i64) -> Result<i64, Diagnostic> {
        ensure!(a * b < 100, "the product is too large");
        Ok(a * b)
    }
}

fn registry() -> Registry {
    let mut registry = Registry::new().with::<calc::CalcDialect>();
    registry.allow_unregistered(true);
    registry
}

/// `body` has the values `%a`, `%b` and `%f`, and gives `%r`.
fn program(body: &str) -> String {
    format!("%a, %b, %f = \"t.source\"() : () -> (i32, i32, f32)\n{body}\n\"t.sink\"(%r) : (i32) -> ()")
}

/// The ops between the source and the sink, and what the sink takes.
fn essence(text: &str) -> String {
    let lines = text.lines().map(str::trim).skip(2).take_while(|line| *line != "}");
    lines.map(|line| line.split(" : ").next().unwrap_or(line)).collect::<Vec<_>>().join("; ")
}

fn compiled(body: &str) -> String {
    let (mut ir, mut patterns) = (Ir::new(), Patterns::new());
    let module = ir.parse(&registry(), &program(body)).unwrap();
    patterns.add_rules(tidy::RULES, &registry()).unwrap();
    patterns.run_alone(&mut ir, module).unwrap();
    ir.verify(module).unwrap();
    essence(&ir.display(module).to_string())
}

fn loaded(body: &str, flags: &[&str]) -> String {
    let file = format!("{FOLDER}/Tidy.td");
    let arguments = ["opt", "--allow-unregistered-dialect", "--apply-rules", "--dialect", &file];
    ods(&[&arguments, flags].concat(), &program(body)).unwrap()
}

#[test]
fn compiled_and_loaded_rules_do_the_same() {
    let cases = [
        ("%0 = calc.neg %a : i32\n%r = calc.neg %0 : i32", r#""t.sink"(%0#0)"#),
        ("%0 = calc.neg %b : i32\n%r = calc.add %a, %0 : i32", r#"%1 = calc.sub %0#0, %0#1; "t.sink"(%1)"#),
        ("%0 = calc.neg %b : i32\n%r = calc.add %0, %a : i32", r#"%1 = calc.sub %0#0, %0#1; "t.sink"(%1)"#),
        ("%r = calc.add %a, %a : i32", r#"%1 = calc.scale %0#0 {by = 2; "t.sink"(%1)"#),
        ("%r = calc.scale %a {by = 1 : i32} : i32", r#""t.sink"(%0#0)"#),
        ("%r = calc.sum %a, %b : i32", r#"%1 = calc.add %0#0, %0#1; "t.sink"(%1)"#),
        ("%0 = \"calc.cast\"(%a) : (i32) -> f32\n%r = \"calc.cast\"(%0) : (f32) -> i32", r#""t.sink"(%0#0)"#),
        (
            "%0 = calc.neg %a : i32\n\"calc.log\"(%0) : (i32) -> ()\n%r = calc.neg %b : i32",
            r#""calc.log"(%0#0); %1 = calc.neg %0#1; "t.sink"(%1)"#,
        ),
        (
            "%0, %r = \"calc.pair\"(%f) : (f32) -> (f32, i32)",
            r#""calc.log"(%0#2); %1 = calc.neg %0#2; %2 = "calc.cast"(%1); %3 = "calc.cast"(%2); "t.sink"(%3)"#,
        ),
    ];
    for (body, wanted) in cases {
        assert_eq!((compiled(body), essence(&loaded(body, &[]))), (wanted.to_owned(), wanted.to_owned()), "{body}");
    }
}

#[test]
fn a_rule_leaves_what_does_not_meet_it() {
    for body in [
        // Other values, another type, another constant, another count, and a second use.
        "%r = calc.add %a, %b : i32",
        "%0 = calc.add %f, %f : f32\n%r = \"calc.cast\"(%0) : (f32) -> i32",
        "%r = calc.scale %a {by = 3 : i32} : i32",
        "%r = calc.sum %a, %b, %b : i32",
        "%0 = calc.neg %b : i32\n\"t.use\"(%0) : (i32) -> ()\n%r = calc.add %a, %0 : i32",
        // The replacement would have another type.
        "%0 = \"calc.cast\"(%f) : (f32) -> f64\n%r = \"calc.cast\"(%0) : (f64) -> i32",
        // A supplied constraint fails, and a supplied call declines.
        "%0 = calc.scale %a {by = 3 : i32} : i32\n%r = calc.scale %0 {by = 2 : i32} : i32",
        "%0 = calc.scale %a {by = 50 : i32} : i32\n%r = calc.scale %0 {by = 2 : i32} : i32",
    ] {
        let mut ir = Ir::new();
        let module = ir.parse(&registry(), &program(body)).unwrap();
        assert_eq!(compiled(body), essence(&ir.display(module).to_string()));
    }
}

#[test]
fn a_rule_that_needs_rust_runs_only_where_it_has_it() {
    let body = "%0 = calc.scale %a {by = 4 : i32} : i32\n%r = calc.scale %0 {by = 3 : i32} : i32";
    assert_eq!(compiled(body), r#"%1 = calc.scale %0#0 {by = 12; "t.sink"(%1)"#);
    assert_eq!(loaded(body, &[]).matches("calc.scale").count(), 2);

    let emit = |what| ods(&["gen", &format!("{FOLDER}/Tidy.td"), "--emit", what], "").unwrap();
    assert_eq!(emit("rules").lines().count(), 8);
    for wanted in [
        "the constraint `IsEven`, so the rule is left out:\n    'rule ScaleScale'\n",
        "the call `Product`, so the rule is left out:\n    'rule ScaleScale'\n",
        "the inference of the result types of 'calc.cast', so the rule is left out:\n    'rule Tidy.td:",
    ] {
        assert!(emit("unchecked").contains(wanted), "{}", emit("unchecked"));
    }
}

#[test]
fn a_new_op_gets_the_locations_that_its_rule_says() {
    let print = |body| loaded(body, &["--mlir-print-debuginfo"]);
    assert!(print("%r = calc.sum %a, %b : i32").contains("loc(\"two\")"));
    assert!(print("%0 = calc.neg %b : i32\n%r = calc.add %a, %0 : i32").contains("loc(fused["));
}

#[test]
fn a_rule_rewrites_bundled_ops() {
    let ops = r#"
        include "MoreBase.td"
        def Arith : Dialect<"arith">;
        class Binary<string word> : Op<Arith, word> {
          let arguments = (ins AnyType:$lhs, AnyType:$rhs);
          let results = (outs AnyType:$result);
        }
        def AndOp : Binary<"andi">;
        def OrOp : Binary<"ori">;
        def NewOp : Binary<"brand_new">;"#;
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("bundled-rules");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("Arith.td"), ops).unwrap();
    let rules = "include \"Arith.td\"
        def Absorb : Pat<(AndOp $x, (OrOp $x, $y)), (replaceWithValue $x)>;
        def TooNew : Pat<(NewOp $x, $y), (OrOp $x, $y)>;";
    let file = folder.join("Logic.td").display().to_string();
    std::fs::write(&file, rules).unwrap();

    let text = program("%0 = arith.ori %a, %b : i32\n%r = arith.andi %a, %0 : i32");
    let printed =
        ods(&["opt", "--allow-unregistered-dialect", "--apply-rules", "--dialect", &file, "-I", FOLDER], &text);
    assert_eq!(essence(&printed.unwrap()), r#""t.sink"(%0#0)"#);
    let emit = |what| ods(&["gen", &file, "-I", FOLDER, "--emit", what], "").unwrap();
    assert_eq!(emit("rules"), "Absorb\n");
    assert_eq!(emit("unchecked"), "'arith.brand_new' is not registered, so the rule is left out:\n    'rule TooNew'\n");
}

#[test]
fn rules_need_their_ops_to_be_registered() {
    let fault = Patterns::new().add_rules(tidy::RULES, &Registry::new()).map(drop).unwrap_err();
    assert!(fault.message().ends_with("is not registered"), "{fault}");
}

#[test]
fn a_mistake_in_a_rule_is_shown_at_its_record() {
    let deep: String = (1..16).map(|n| format!("defvar d{n} = (AddOp d{0}, d{0}); ", n - 1)).collect();
    let cases = [
        ("def : Pat<(NegOp $value), (NegOp $valeu)>;", "does not bind `$valeu`; did you mean `value`?"),
        ("def : Pat<(NegOp $x, $y), (NegOp $x)>;", "'calc.neg' has 1 operands and attributes"),
        ("def : Pat<(HasOneUse $x), (NegOp $x)>;", "`HasOneUse` is neither an op"),
        ("def : Pat<(PairOp $x), (NegOp $x)>;", "has 2 results, but this rule gives 1"),
        ("def : Pat<(NegOp $x), (ScaleOp $x, $x)>;", "`by` of 'calc.scale' should be given an attribute"),
        ("def : Pat<(NegOp $x), (NegOp $x), [(NegOp $x)]>;", "`NegOp` is not a constraint"),
        (&format!("defvar d0 = (NegOp $x); {deep} def : Pat<(NegOp $x), d15>;"), "a rule may have"),
    ];
    for (text, wanted) in cases {
        let mut build = Build::new();
        let report =
            build.include(FOLDER).text("Test.td", format!("include \"Tidy.td\"\n{text}")).generate().unwrap_err();
        assert!(report.to_string().contains(wanted) && report.to_string().contains("Test.td:2:"), "{text}\n{report}");
    }
}

#[test]
fn a_pass_has_typed_options() {
    let made = Arc::new(Mutex::new(Vec::new()));
    let record = made.clone();
    let passes = Passes::new().with(TidyUpOptions::definition(move |options| {
        record.lock().unwrap().push(options);
        Patterns::new()
    }));
    let _ = passes
        .pipeline("builtin.module(tidy-up, tidy-up{max-rounds=3 quick sizes=1,2 order=top-down limit=-1})")
        .unwrap();
    let usual = TidyUpOptions {
        max_rounds: 10,
        is_quick: false,
        type_: "f32".into(),
        limit: None,
        sizes: Vec::new(),
        order: TidyUpOrder::BottomUp,
    };
    let (sizes, order) = (vec![1, 2], TidyUpOrder::TopDown);
    let given = TidyUpOptions { max_rounds: 3, is_quick: true, limit: Some(-1), sizes, order, ..usual.clone() };
    assert_eq!(TidyUpOptions::default(), usual);
    assert_eq!(*made.lock().unwrap(), [usual, given]);
    assert_eq!((TidyUpOptions::SUMMARY, TidyUpOptions::ANCHOR), ("Tidy up", Some("builtin.module")));
    assert!(passes.pipeline("builtin.module(tidy-up{order=sideways})").is_err());
}

#[test]
fn an_interface_says_who_has_it() {
    let mut ir = Ir::new();
    let module = ir.parse(&registry(), &program("%r = calc.scale %a {by = 3 : i32} : i32")).unwrap();
    let costly: Vec<_> = ir.descendants(module).filter(|&op| tidy::Costly::is_on(&ir, op)).collect();
    assert_eq!(costly.into_iter().map(|op| ir.op_name(op)).collect::<Vec<_>>(), ["calc.scale"]);
    assert!(tidy::Bulky::is_on("!calc.blob<3>".parse().unwrap()) && !tidy::Bulky::is_on(Type::I32));
}

#[test]
fn a_file_may_hold_only_a_pass_or_an_interface() {
    for (text, wanted) in
        [("def P : PassBase<\"p\">;", "pub struct POptions"), ("def I : OpInterface<\"Has\">;", "pub struct Has")]
    {
        let text = format!("include \"MoreBase.td\"\n{text}");
        let generated = Build::new().include(FOLDER).text("Only.td", text).generate().unwrap();
        assert!(generated[0].dialect == "only" && generated[0].rust.contains(wanted), "{}", generated[0].rust);
    }
}
