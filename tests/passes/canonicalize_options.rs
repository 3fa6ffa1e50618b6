//! The options of `canonicalize`.

use std::sync::{Arc, Mutex};

use ods_core::pass::PassManager;
use ods_core::prelude::*;
use ods_core::rewrite::{Greedy, Patterns};

use super::{assert_reads_as, parse};

fn canonicalized(options: &str, text: &str) -> Result<(Ir, Op), Diagnostics> {
    let (mut ir, module) = parse(text);
    let pipeline = ods_dialects::passes().pipeline(&format!("builtin.module(canonicalize{{{options}}})"))?;
    PassManager::new().run(&pipeline, &mut ir, module)?;
    Ok((ir, module))
}

#[track_caller]
fn check(options: &str, before: &str, after: &str) {
    let (ir, module) = canonicalized(options, before).unwrap();
    assert_reads_as(&ir, module, after);
}

#[test]
fn iterations_are_limited_and_convergence_is_tested() {
    let before = "func.func @f(%x: i8) -> i8 { %0 = arith.constant 0 : i8 %1 = arith.addi %x, %0 : i8 return %1 : i8 }";
    let after = "func.func @f(%x: i8) -> i8 { return %x : i8 }";
    check("max-iterations=0 test-convergence", before, before);
    for options in ["max-iterations=1", "max-iterations=-1", "max-iterations=2 test-convergence", "top-down=false"] {
        check(options, before, after);
    }
    let error = |options| canonicalized(options, before).err().unwrap().to_string();
    assert!(error("max-iterations=1 test-convergence=true").contains("did not converge"));
    assert!(error("region-simplify=false").contains("`disabled`, `normal` or `aggressive`"));
}

#[test]
fn a_sweep_starts_at_either_end() {
    for (top_down, wanted) in [(true, ["t.a", "t.b"]), (false, ["t.b", "t.a"])] {
        let (mut ir, module) = parse(r#""t.a"() : () -> () "t.b"() : () -> ()"#);
        let seen = Arc::new(Mutex::new(Vec::new()));
        let log = seen.clone();
        let note = move |op: Op, b: &mut Builder<'_>| -> Rewrite {
            log.lock().unwrap().push(b.op_name(op));
            Ok(())
        };
        Greedy::new(Patterns::new().add(note)).top_down(top_down).run(&mut ir, module).unwrap();
        assert_eq!(*seen.lock().unwrap(), wanted);
    }
}

fn function(blocks: &str) -> String {
    format!("func.func @f(%c: i1, %x: i8, %y: i8) {{ {blocks} }}")
        .replace("use(", "\"t.use\"(")
        .replace(");", ") : (i8) -> ()")
}

#[test]
fn disabled_region_simplification_keeps_arguments() {
    let ends = "use(%x); return ^b: return";
    let before = function(&format!("cf.cond_br %c, ^a(%y : i8), ^b ^a(%dead: i8): {ends}"));
    check("region-simplify=disabled", &before, &before);
    check("region-simplify=normal", &before, &function(&format!("cf.cond_br %c, ^a, ^b ^a: {ends}")));
}

#[test]
fn aggressive_region_simplification_merges_twins() {
    let twins = "^a: use(%x); use(%x); use(%y); return ^b: use(%y); use(%y); use(%y); return";
    let before = function(&format!("cf.cond_br %c, ^a, ^b {twins}"));
    check("", &before, &before);
    let after = function("%0 = arith.select %c, %x, %y : i8 use(%0); use(%0); use(%y); return");
    check("region-simplify=aggressive", &before, &after);

    // An unknown branch cannot pass a value, but can go to another block.
    let unknown = |blocks| function(&format!("\"t.br\"()[^a, ^b] : () -> () {blocks}"));
    check("region-simplify=aggressive", &unknown(twins), &unknown(twins));
    let merged = function("\"t.br\"()[^a, ^a] : () -> () ^a: use(%x); return");
    check("region-simplify=aggressive", &unknown("^a: use(%x); return ^b: use(%x); return"), &merged);
}

#[test]
fn blocks_that_only_look_alike_stay_apart() {
    for blocks in [
        "^a: %0 = arith.addi %x, %y : i8 use(%0); return ^b: %1 = arith.addi %x, %y overflow<nsw> : i8 use(%1); return",
        "^a: %0 = arith.addi %x, %y : i8 use(%0); use(%0); return ^b: %1 = arith.addi %x, %y : i8 use(%1); use(%x); return",
        "^a: use(%x); cf.br ^a ^b: use(%x); cf.br ^b",
    ] {
        let text = function(&format!("cf.cond_br %c, ^a, ^b {blocks}"));
        check("region-simplify=aggressive", &text, &text);
    }
}
