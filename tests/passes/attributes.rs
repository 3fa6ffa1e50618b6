//! An op that a pass rebuilds keeps its discardable attributes.

use std::collections::HashSet;

use ods_core::pass::PassManager;
use ods_core::prelude::*;
use ods_core::rewrite::{Conversion, Greedy, Patterns, TypeConverter};
use ods_core::schema::Traits;
use ods_core::{Location, rewrite};
use ods_dialects::arith;

use super::{assert_reads_as, parse};

const MARK: &str = "test.mark";

/// Gives each op a location of its own, which the ops that replace it get too, and the same as an attribute.
fn mark_all(ir: &mut Ir, module: Op) -> Vec<(Location, String)> {
    let ops: Vec<Op> = ir.descendants(module).filter(|&op| !ir.schema(op).has(Traits::CONSTANT_LIKE)).collect();
    let mark = |(number, op): (u32, Op)| {
        let (location, name) = (Location::file("marked", number, 1), ir.op_name(op).to_string());
        ir.set_attr(op, MARK, Attr::of(i64::from(number)));
        ir.set_location(op, location.clone());
        (location, name)
    };
    (0..).zip(ops).map(mark).collect()
}

/// What a pattern builds around or in place of an op that it only simplifies away.
fn is_glue(ir: &Ir, op: Op) -> bool {
    ir.schema(op).has(Traits::CONSTANT_LIKE) || ir.is::<arith::SelectOp>(op) || ir.is::<arith::AndIOp>(op)
}

/// The marked ops whose mark is gone, though something was built in their place. With `only_alike`, that must be an
/// op of the same kind.
fn losses(ir: &Ir, module: Op, marked: &[(Location, String)], only_alike: bool) -> Vec<String> {
    let kept: HashSet<i64> = ir.descendants(module).filter_map(|op| ir.attr(op, MARK)?.as_i64()).collect();
    let loss = |op: Op| {
        let number = marked.iter().position(|(location, _)| *location == ir.location(op))?;
        let (old, new) = (&marked[number].1, ir.op_name(op).to_string());
        let stands_for_it = *old == new || !only_alike && !is_glue(ir, op);
        (stands_for_it && !kept.contains(&(number as i64))).then(|| format!("{old} (op {number}) became {new}"))
    };
    ir.descendants(module).filter_map(loss).collect()
}

#[test]
fn passes_keep_the_attributes_of_the_ops_in_our_files() {
    let (passes, mut lost, mut cases) = (ods_dialects::passes(), Vec::new(), 0);
    let folders = ods_tests::files("ir").into_iter().filter(|folder| folder.is_dir());
    for file in folders.flat_map(|folder| ods_tests::files(&format!("ir/{}", folder.file_name().unwrap().display()))) {
        let text = std::fs::read_to_string(&file).unwrap();
        let Some(flags) = text.lines().next().and_then(|line| line.strip_prefix("// RUN:")) else { continue };
        let is_rewriting =
            |name: &&str| !["inline", "cse"].contains(name) && passes.iter().any(|it| it.name() == *name);
        let names: Vec<&str> = flags.split(" --").map(str::trim).filter(is_rewriting).collect();
        if names.is_empty() || flags.contains("--verify-diagnostics") {
            continue;
        }
        let pipeline = passes.pipeline(&format!("builtin.module({})", names.join(","))).unwrap();
        for case in text.split("// -----") {
            let (mut ir, module) = parse(case);
            let marked = mark_all(&mut ir, module);
            PassManager::new().run(&pipeline, &mut ir, module).unwrap_or_else(|errors| panic!("{file:?}: {errors}"));
            let losses = losses(&ir, module, &marked, names.contains(&"canonicalize"));
            lost.extend(losses.iter().map(|loss| format!("{}: {loss}", file.display())));
            cases += 1;
        }
    }
    lost.dedup();
    assert!(lost.is_empty(), "{}", lost.join("\n"));
    assert!(cases >= 15, "only {cases} cases were found");
}

fn function(ty: &str, body: &str) -> String {
    format!("func.func @f(%x: {ty}) -> {ty} {{\n{body}\nreturn %y : {ty}\n}}")
}

fn rewrites(patterns: &Patterns, before: &str, after: &str) {
    let (mut ir, module) = parse(&function("i32", before));
    Greedy::new(patterns).max_rewrites(10).run(&mut ir, module).unwrap();
    assert_reads_as(&ir, module, &function("i32", after));
}

rewrite! {
    square_to_sum: arith::muli(x, x) => arith::addi(arith::xori(x, arith::remui(x, x)), x);
}

#[test]
fn a_rule_hands_them_to_the_op_that_gives_the_result() {
    let after = "%a = arith.remui %x, %x : i32\n%b = arith.xori %x, %a : i32\n%y = arith.addi %b, %x {keep} : i32";
    rewrites(&Patterns::new().with(square_to_sum), "%y = arith.muli %x, %x {keep} : i32", after);
}

#[test]
fn a_name_that_the_heir_declares_is_not_handed_on() {
    let patterns = Patterns::new().with(|op: arith::RemUIOp, b: &mut Builder<'_>| {
        let sum = arith::addi(b, op.lhs(b), op.rhs(b));
        b.replace(op, sum);
        Ok(())
    });
    rewrites(
        &patterns,
        "%y = arith.remui %x, %x {keep, overflowFlags = 1} : i32",
        "%y = arith.addi %x, %x {keep} : i32",
    );
}

#[test]
fn a_pattern_that_waits_for_a_marker_ends() {
    let patterns = Patterns::new().with(|op: arith::AddIOp, b: &mut Builder<'_>| {
        ensure!(b.attr(op, "again").is_some(), "it is not marked");
        let sum = arith::addi(b, op.lhs(b), op.rhs(b));
        b.replace(op, sum);
        Ok(())
    });
    rewrites(&patterns, "%y = arith.addi %x, %x {again} : i32", "%y = arith.addi %x, %x : i32");
}

#[test]
fn a_conversion_hands_them_past_its_casts() {
    let types = TypeConverter::new().with(|ty, _| (ty == Type::F16).then_some(Type::F32));
    let mut widen = Conversion::with_types(types.clone());
    widen.legal_if(move |op: arith::AddFOp, ir| types.keeps_types_of(ir, op));
    widen.add_typed(|op: arith::AddFOp, b, types| {
        let (x, y) = (types.value(b, op.lhs(b)), types.value(b, op.rhs(b)));
        let sum = arith::addf(b, x, y);
        types.replace(b, op, sum);
        Ok(())
    });
    let body = "%a = arith.addf %x, %x {keep = 1} : f16
                %y = scf.execute_region -> f16 { scf.yield {keep = 2} %a : f16 } {keep = 3}";
    let (mut ir, module) = parse(&function("f16", body));
    ods_dialects::lowerings::structural::convert_types(&mut widen).run(&mut ir, module).unwrap();
    assert_reads_as(&ir, module, &function("f32", &body.replace("f16", "f32")));
}
