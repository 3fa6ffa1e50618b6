//! Chains in which each simplification enables the next take a few visits for each op, and not a sweep for each link.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ods_core::prelude::*;
use ods_core::rewrite::{Greedy, Patterns};

use super::{lines, printed_by, program};

const LINKS: usize = 150;

/// The simplified text of `main`. The program must print the same as before.
fn canonicalized(body: &str) -> String {
    let mut ir = Ir::new();
    let module = ir.parse(&ods_dialects::registry(), &program("", body)).unwrap();
    let before = printed_by(&ir, module);
    let ops = ir.descendants(module).count();

    let visits = Arc::new(AtomicUsize::new(0));
    let counter = visits.clone();
    let mut patterns = Patterns::new();
    patterns.add(move |op: Op, b: &mut Builder<'_>| -> Rewrite {
        // A visit to a branch costs its successors.
        counter.fetch_add(1 + b.successor_count(op), Ordering::Relaxed);
        bail!("it only counts")
    });
    Greedy::new(&patterns).canonicalize(true).run(&mut ir, module).unwrap();
    let visits = visits.load(Ordering::Relaxed);
    assert!(visits < 15 * ops, "{visits} visits to {ops} ops");

    ir.verify(module).unwrap();
    assert_eq!(printed_by(&ir, module), before);
    ir.display(module).to_string().split_once("@main").unwrap().1.to_owned()
}

/// `link` for each block `^h$0`, which takes `%x$0` and goes on to `^h$1`. The last of them runs `end`.
fn blocks(link: &str, end: &str) -> String {
    let links = lines(LINKS, &format!("^h$0(%x$0: index): {link}"));
    format!("cf.br ^h0(%n : index) {links} ^h{LINKS}(%x: index): {end}")
}

#[test]
fn each_decided_branch_decides_the_next() {
    for way_on in ["cf.br ^h$1(%z$0 : index)", "cf.cond_br %yes, ^h$1(%z$0 : index), ^l$0(%z$0 : index)"] {
        let link = format!(
            "%less$0 = arith.cmpi slt, %x$0, %n : index
            cf.cond_br %less$0, ^l$0(%x$0 : index), ^h$1(%x$0 : index)
            ^l$0(%y$0: index): %z$0 = arith.addi %y$0, %n : index {way_on}"
        );
        assert!(!canonicalized(&blocks(&link, "vector.print %x : index")).contains("cf."));
    }
}

#[test]
fn an_unused_value_is_dropped_all_the_way_back() {
    let link = "cf.cond_br %yes, ^l$0, ^h$1(%x$0 : index)
        ^l$0: vector.print %n : index %y$0 = arith.addi %x$0, %n : index cf.br ^h$1(%y$0 : index)";
    assert!(!canonicalized(&blocks(link, "vector.print %n : index")).contains("arith.addi"));
}

#[test]
fn a_switch_drops_the_arguments_of_all_its_blocks() {
    let cases = lines(LINKS, ", $0: ^b$0(%n, %c0 : index, index)");
    let blocks = lines(LINKS, "^b$0(%x$0: index, %y$0: index): vector.print %x$0 : index cf.br ^end");
    let text = canonicalized(&format!(
        "%flag = arith.index_cast %n : index to i32 cf.switch %flag : i32, [default: ^end {cases}] {blocks} ^end:"
    ));
    assert!(!text.contains(": index)"), "{text}");
}

#[test]
fn all_reshapes_of_a_fill_go_at_once() {
    let link = "%flat$0 = tensor.collapse_shape %full [[0, 1]] : tensor<2x2xindex> into tensor<4xindex>
        %x$0 = tensor.extract %flat$0[%n] : tensor<4xindex> vector.print %x$0 : index";
    let text = canonicalized(&format!(
        "%empty = tensor.empty() : tensor<2x2xindex>
        %full = linalg.fill ins(%n : index) outs(%empty : tensor<2x2xindex>) -> tensor<2x2xindex> {}",
        lines(LINKS, link)
    ));
    assert!(!text.contains("tensor"), "{text}");
}

#[test]
fn each_size_along_a_chain_is_that_of_its_start() {
    for step in [
        "tensor.insert %n into %t$0[%c0] : tensor<?xindex>",
        "linalg.fill ins(%n : index) outs(%t$0 : tensor<?xindex>) -> tensor<?xindex>",
    ] {
        let link = format!("%t$1 = {step} %d$0 = tensor.dim %t$1, %c0 : tensor<?xindex> vector.print %d$0 : index");
        let text = canonicalized(&format!("%t0 = tensor.empty(%n) : tensor<?xindex> {}", lines(LINKS, &link)));
        assert!(!text.contains("tensor"), "{text}");
    }
}

#[test]
fn the_far_start_of_a_chain_decides_what_is_a_dimension() {
    let link = "%v$1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%v$0) affine.store %n, %cell[%v$1] : memref<1xindex>";
    for (start, faults) in [("affine.apply affine_map<(d0) -> (d0)>(%i)", 0), ("arith.muli %i, %i : index", LINKS)] {
        let body = format!(
            "%cell = memref.alloc() : memref<1xindex> affine.for %i = 0 to %n {{ %v0 = {start} {} }}",
            lines(LINKS, link)
        );
        let mut ir = Ir::new();
        let outcome = ir.parse(&ods_dialects::registry(), &program("", &body)).and_then(|module| ir.verify(module));
        assert_eq!(outcome.err().map_or(0, |errors| errors.len()), faults);
    }
}
