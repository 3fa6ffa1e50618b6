//! Long rows and wide ops are simplified in a number of rewrites that does not grow with them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ods_core::prelude::*;
use ods_core::rewrite::{Greedy, Patterns};

use super::{lines, printed_by, program};

/// The simplified text. The program must print the same as before.
fn canonicalized(body: &str) -> String {
    let mut ir = Ir::new();
    let module = ir.parse(&ods_dialects::registry(), &program("", body)).unwrap();
    let before = printed_by(&ir, module);
    Greedy::new(&Patterns::new()).canonicalize(true).max_rewrites(20).run(&mut ir, module).unwrap();
    ir.verify(module).unwrap();
    assert_eq!(printed_by(&ir, module), before);
    ir.display(module).to_string()
}

#[test]
fn a_row_of_conditionals_becomes_one() {
    let step = "scf.if %c { vector.print %v$0 : index }
        %v$1 = scf.if %c -> index { %sum = arith.addi %v$0, %n : index scf.yield %sum : index }
               else { %sum = arith.addi %v$0, %v$0 : index scf.yield %sum : index }";
    for predicate in ["eq", "ne"] {
        let start = format!("%c = arith.cmpi {predicate}, %n, %c1 : index %v0 = arith.muli %n, %n : index");
        let text = canonicalized(&format!("{start} {} vector.print %v50 : index", lines(50, step)));
        assert_eq!(text.matches("scf.if").count(), 1);
    }
}

#[test]
fn a_switch_skips_all_blocks_that_only_branch() {
    let (cases, blocks) = (lines(1000, ", $0: ^b$0"), lines(1000, "^b$0: cf.br ^show(%n : index)"));
    let text = canonicalized(&format!(
        "%flag = arith.index_cast %n : index to i32
        cf.switch %flag : i32, [default: ^show(%c0 : index) {cases}]
        {blocks}
        ^show(%shown: index): vector.print %shown : index"
    ));
    assert_eq!((text.matches("cf.br").count(), text.matches(": ^bb1(").count()), (0, 1001));
}

#[test]
fn a_minimum_keeps_the_least_of_each_sum() {
    let results = lines(1000, "d0 * $1 + 7, d0 * $1 - 2, d0 * $1, $0 + 3,");
    let text = canonicalized(&format!("%m = affine.min affine_map<(d0) -> ({results} 9)>(%n) vector.print %m : index"));
    let map = text.lines().next().unwrap();
    assert!(map.contains("-> (s0 - 2, 3, s0 * 2 - 2, s0 * 3 - 2, "), "{map:.200}");
    assert_eq!(map.split(", ").count(), 1001);
}

const WIDTH: usize = 200;

/// `item` for each carried value, with commas between.
fn list(item: &str) -> String {
    lines(WIDTH, item).lines().collect::<Vec<_>>().join(", ")
}

/// Each kind of loop, of three trips. It carries `%x$0`, which starts as `%s$0` and goes on as `%y$0`, and gives `%r$0`.
fn wide_loops(body: &str) -> [String; 4] {
    let [types, starts, nexts, results] = ["index", "%s$0", "%y$0", "%r$0"].map(list);
    let (bound, three) = (list("%x$0 = %s$0"), "%three = arith.constant 3 : index");
    let go_on = "%j = arith.addi %i, %n : index %more = arith.cmpi slt, %j, %three : index";
    let (taken, before) = (list("%x$0: index"), list("%b$0"));
    [
        format!("{three} {results} = scf.for %i = %c0 to %three step %n iter_args({bound}) -> ({types}) {{
            {body} scf.yield {nexts} : {types} }}"),
        format!("{results} = affine.for %i = 0 to 3 iter_args({bound}) -> ({types}) {{
            {body} affine.yield {nexts} : {types} }}"),
        format!("{three} %end, {results} = scf.while (%i = %c0, {}) : (index, {types}) -> (index, {types}) {{
            {go_on} scf.condition(%more) %j, {before} : index, {types}
            }} do {{ ^body(%k: index, {taken}): {body} scf.yield %k, {nexts} : index, {types} }}", list("%b$0 = %s$0")),
        format!("{three} cf.br ^body(%c0, {starts} : index, {types})
            ^body(%i: index, {taken}): {body} {go_on} cf.cond_br %more, ^body(%j, {nexts} : index, {types}), ^end ^end:"),
    ]
}

/// `%y$0` is `link` of the value after it, or with `is_forward` of the one before it. The odd one out is `first`.
fn chain(link: &str, first: &str, is_forward: bool) -> String {
    let line = |at: usize| match if is_forward { at.checked_sub(1) } else { Some(at + 1).filter(|&it| it < WIDTH) } {
        Some(from) => format!("%y{at} = {}\n", link.replace("%x", &format!("%x{from}"))),
        None => format!("%y{at} = {}\n", first.replace("%x", &format!("%x{at}"))),
    };
    (0..WIDTH).map(line).collect()
}

/// The simplified text of `main`, after the driver has come to ops as wide as the loop only a few times.
fn after_few_visits(body: &str) -> String {
    let mut ir = Ir::new();
    let module = ir.parse(&ods_dialects::registry(), &program("", body)).unwrap();
    let (before, visits) = (printed_by(&ir, module), Arc::new(AtomicUsize::new(0)));
    let counter = visits.clone();
    let patterns = Patterns::new().with(move |op: Op, b: &mut Builder<'_>| -> Rewrite {
        counter.fetch_add(b.operand_count(op), Ordering::Relaxed);
        bail!("it only counts")
    });
    Greedy::new(&patterns).canonicalize(true).run(&mut ir, module).unwrap();
    let operands = visits.load(Ordering::Relaxed);
    assert!(operands < 30 * WIDTH, "{operands} operands were read in {body}");
    ir.verify(module).unwrap();
    assert_eq!(printed_by(&ir, module), before);
    ir.display(module).to_string().split_once("@main").unwrap().1.to_owned()
}

#[test]
fn carried_values_that_only_feed_unused_ones_go_at_once() {
    let branching =
        "scf.if %yes -> index { %m = arith.muli %x, %n : index scf.yield %m : index } else { scf.yield %n : index }";
    for (link, is_forward) in [("arith.muli %x, %n : index", true), (branching, false)] {
        let body = chain(link, "arith.xori %n, %c1 : index", is_forward) + "vector.print %n : index";
        for loop_ in wide_loops(&body) {
            let text = after_few_visits(&format!("{} {loop_}", lines(WIDTH, "%s$0 = arith.constant $0 : index")));
            assert!(!text.contains("arith.muli") && !text.contains("arith.xori"), "{text}");
        }
    }
}

#[test]
fn carried_values_that_fold_to_their_start_go_at_once() {
    for (link, is_forward) in [("arith.addi %x, %c1 : index", true), ("arith.subi %x, %c1 : index", false)] {
        let body = chain(link, "arith.addi %x, %c0 : index", is_forward) + &lines(WIDTH, "vector.print %x$0 : index");
        for loop_ in wide_loops(&body) {
            let text = after_few_visits(&format!("{} {loop_}", lines(WIDTH, "%s$0 = arith.constant $0 : index")));
            assert!(text.matches("arith.addi").count() <= 1 && !text.contains("arith.subi"), "{text}");
        }
    }
}
