//! Rules and passes for the dialect of `Tidy.td` become Rust, and the rules are applied.

#![no_main]

use ods_cli::load::{self, Build};
use ods_core::pass::Pass;
use ods_core::prelude::*;
use ods_core::rewrite::Patterns;

ods_fuzz::target!(check, WORDS);

const WORDS: &[&str] = &[
    "NegOp AddOp SubOp ScaleOp SumOp CastOp PairOp LogOp HasOneUse IsEven Product",
    "either variadic location returnType replaceWithValue addBenefit",
    "$x $y $a $b $neg $a__0 $a__1 $_ $0 $1 $_self ? I32 I32Attr AnyType",
    "bool unsigned int64_t float std::string",
];

const PROGRAM: &str = r#"
    %a, %f = "t.source"() : () -> (i32, f32)
    %0 = calc.neg %a : i32
    %1 = calc.add %0, %a : i32
    %2 = calc.scale %1 {by = 1 : i32} : i32
    %3 = calc.sum %2, %0 : i32
    %4 = calc.sub %3, %3 : i32
    %5 = "calc.cast"(%4) : (i32) -> f32
    %6, %7 = "calc.pair"(%5) : (f32) -> (f32, i32)
    "calc.log"(%7) : (i32) -> ()
"#;

fn check(text: &str) {
    // It reads no other file of this machine.
    if text.contains("include") {
        return;
    }
    let (mut build, mut registry, mut ir) = (Build::new(), ods_fuzz::REGISTRY.clone(), Ir::new());
    build.include(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/definitions/tablegen"));
    build.text("toy.td", format!("include \"Tidy.td\"\n{text}"));
    if let Err(error) = build.generate() {
        return assert!(error.to_string().contains(".td:"), "this error has no location: {error}");
    }
    let rules = load::dialects(&build, &mut registry).unwrap_or_default().into_iter().flat_map(|it| it.rules);
    let mut patterns = Patterns::new();
    patterns.add_rules(rules, &registry).expect("the loader has checked them");
    // Rules that undo each other end with an error.
    if let Ok(module) = ir.parse(&registry, PROGRAM)
        && patterns.run_alone(&mut ir, module).is_ok()
    {
        ir.verify(module).unwrap();
    }
}
