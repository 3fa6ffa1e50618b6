//! Text that is deep, or that stands for much more than its length.

use super::{open_registry, reprint};
use crate::{Attr, MAX_NESTING};

/// What comes before, inside and after each level of a nested value, and what is around it all.
const NESTS: [[&str; 5]; 7] = [
    ["", "[", "1", "]", ""],
    ["", "{a = ", "1 : i8", "}", ""],
    ["", "tuple<", "i1", ">", ""],
    ["", "(", "i1", ") -> i1", ""],
    ["", "tensor<i1, ", "unit", ">", ""],
    ["loc(", "\"n\"(", "\"f\":1:1", ")", ")"],
    ["affine_map<(d0)[s0] -> (", "(", "d0 * s0", ") * s0", ")>"],
];

fn nest([start, open, core, close, end]: [&str; 5], depth: usize) -> String {
    format!("{start}{}{core}{}{end}", open.repeat(depth), close.repeat(depth))
}

/// `#a0 = first`, then `count` aliases made by replacing `PREVIOUS` in `step`, and an op.
fn alias_chain(first: &str, step: &str, count: usize, attr: &str) -> String {
    let link = |n: usize| format!("#a{n} = {}\n", step.replace("PREVIOUS", &format!("#a{}", n - 1)));
    let links: String = (1..=count).map(link).collect();
    format!("#a0 = {first}\n{links}\"t.op\"() {attr} : () -> ()")
}

#[test]
fn a_thousand_levels_work_on_a_small_stack() {
    let work = || {
        for text in NESTS.map(|parts| nest(parts, 1000)) {
            assert!(text.parse::<Attr>().unwrap().to_string() == text, "{}", &text[..30]);
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn nesting_past_the_limit_is_an_error() {
    let dense = ["dense<", "[", "1", "]", "> : tensor<i1>"];
    for parts in NESTS.into_iter().chain([dense]) {
        let error = nest(parts, MAX_NESTING + 1).parse::<Attr>().unwrap_err();
        assert!(error.message().starts_with("nesting is deeper"), "{error}");
    }
    let through_aliases = alias_chain("1", "[PREVIOUS]", MAX_NESTING + 1, "");
    let error = reprint(&open_registry(), &through_aliases, false).unwrap_err();
    assert!(error.contains("nesting is deeper"), "{error}");
}

#[test]
fn doubling_aliases_are_read_and_refused_only_when_written_out() {
    let leaf = format!("#t.leaf<{}>", "x".repeat(1 << 20));
    let print = |attr| reprint(&open_registry(), &alias_chain(&leaf, "[PREVIOUS, PREVIOUS]", 100, attr), false);
    assert!(print("").is_ok());
    assert!(print("{a = #a100}").unwrap_err().contains("repeat their parts"));
    assert!(print("{a = #llvm.opaque<#a100>}").unwrap_err().contains("the aliases in this text"));
}

#[test]
fn doubling_locations_stay_small() {
    let step = "loc(callsite(PREVIOUS at PREVIOUS))";
    let text = alias_chain("loc(\"f\":1:1)", step, 100, "{a = #a100}");
    assert!(reprint(&open_registry(), &text, false).unwrap().len() < 5000);
}

#[test]
fn short_literals_of_very_wide_integers_are_refused() {
    let text = format!("array<i16777208: {}0>", "0, ".repeat(1000));
    assert!(text.parse::<Attr>().unwrap_err().message().contains("wide integers"));
}
