//! The table in `docs/dialects.md`. `ODS_BLESS=1` writes it anew.

use std::path::Path;

use ods_core::schema::{Element, OpSchema, OpSyntax};

use super::{read, sources};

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

/// The lines that are neither blank nor comments, in TOML files and in items with one of our derives.
fn definition_lines(dialect: &str) -> usize {
    let mut count = 0;
    for text in sources(dialect, "toml").iter().map(|file| read(file)) {
        count += text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).count();
    }
    for text in sources(dialect, "rs").iter().map(|file| read(file)) {
        let mut is_inside = false;
        for line in text.lines().filter(|line| !line.is_empty() && !line.trim().starts_with("//")) {
            is_inside |=
                ["Dialect", "Op", "Type", "Attr", "Enum"].iter().any(|it| line.starts_with(&format!("#[derive({it}")));
            count += usize::from(is_inside);
            is_inside &= line != "}" && !line.ends_with(';');
        }
    }
    count
}

#[test]
fn the_docs_count_the_declarative_ops() {
    let mut rows = Vec::new();
    for dialect in ods_dialects::registry().dialects() {
        let count = |test: fn(&OpSchema) -> bool| dialect.ops.iter().filter(|op| test(op)).count();
        let figures =
            [dialect.ops.len(), count(has_declared_syntax), count(is_declarative), definition_lines(dialect.name)];
        rows.push((format!("`{}`", dialect.name), figures));
    }
    rows.sort();
    rows.push(("All".to_owned(), [0, 1, 2, 3].map(|column| rows.iter().map(|(_, figures)| figures[column]).sum())));

    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/dialects.md");
    let mut docs = read(&file);
    for (name, [ops, with_syntax, declarative, lines]) in rows {
        let counts = format!("| {name} | {ops} | {with_syntax} | {declarative} |");
        let old = docs.lines().find(|row| row.starts_with(&format!("| {name} |"))).expect("each dialect has a row");
        // A line more or less in a definition is no reason to fail.
        if !old.starts_with(&counts) || std::env::var_os("ODS_BLESS").is_some() {
            docs = docs.replace(old, &format!("{counts} {lines} | {:.1} |", lines as f64 / ops as f64));
        }
    }
    if let Err(difference) = ods_tests::snapshot(&file, &docs) {
        panic!("{difference}");
    }
}
