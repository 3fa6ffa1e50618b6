//! The table in `docs/dialects.md`. `ODS_BLESS=1` writes it anew.

use std::path::Path;

use ods_core::schema::{Element, OpSchema, OpSyntax};

use super::read;

const HEADER: &str = "| Dialect | Ops | Declared syntax | Purely declarative |";

fn calls_rust(elements: &[Element]) -> bool {
    elements.iter().any(|element| match element {
        Element::Optional(group) => calls_rust(group.then) || calls_rust(group.otherwise),
        Element::Clauses(clauses) => clauses.iter().any(|clause| calls_rust(clause.then)),
        other => matches!(other, Element::Custom(_)),
    })
}

fn has_declared_syntax(op: &OpSchema) -> bool {
    match op.syntax {
        OpSyntax::Format(format) => !calls_rust(format.elements),
        OpSyntax::Generic => true,
        _ => false,
    }
}

/// Whether the op is built, read, printed and verified with no Rust function.
fn is_declarative(op: &OpSchema) -> bool {
    let hooks = op.hooks;
    has_declared_syntax(op)
        && hooks.verify.is_empty()
        && hooks.verify_regions.is_empty()
        && (hooks.verify_symbols.is_none() && hooks.infer.is_none() && hooks.names.is_none())
        && (hooks.complete.is_none() && hooks.implied_attrs.is_none())
        && !format!("{:?}", (op.operands, op.results, op.attrs)).contains("Predicate")
}

/// A row for each dialect, and their sums.
fn table() -> String {
    let mut rows = Vec::new();
    for dialect in ods_dialects::registry().dialects() {
        let count = |test: fn(&OpSchema) -> bool| dialect.ops.iter().filter(|op| test(op)).count();
        let figures = [dialect.ops.len(), count(has_declared_syntax), count(is_declarative)];
        rows.push((format!("`{}`", dialect.name), figures));
    }
    rows.sort();
    rows.push(("All".to_owned(), [0, 1, 2].map(|column| rows.iter().map(|(_, figures)| figures[column]).sum())));

    let mut table = format!("{HEADER}\n|---|--:|--:|--:|");
    for (name, [ops, with_syntax, declarative]) in rows {
        table += &format!("\n| {name} | {ops} | {with_syntax} | {declarative} |");
    }
    table
}

#[test]
fn the_docs_count_the_declarative_ops() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/dialects.md");
    let docs = read(&file);
    let (before, rest) = docs.split_once(HEADER).expect("the page has the table");
    let (_, after) = rest.split_once("\n\n").expect("a blank line ends the table");
    if let Err(difference) = ods_tests::snapshot(&file, &format!("{before}{}\n\n{after}", table())) {
        panic!("{difference}");
    }
}
