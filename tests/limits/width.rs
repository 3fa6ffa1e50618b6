//! Long rows and wide ops are simplified in a number of rewrites that does not grow with them.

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
