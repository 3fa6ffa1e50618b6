//! Reading and printing ops.

mod custom;
mod dialect;
mod errors;
mod generic;
mod longer;

use crate::{Diagnostics, Ir, ParseOptions, Registry};

fn registry() -> Registry {
    let mut registry = Registry::new();
    registry.add_schema(&dialect::DIALECT).allow_unregistered(true);
    registry
}

/// The ops of a printed module, without the module and its indentation.
fn unwrapped(module: &str) -> String {
    let lines: Vec<&str> = module.lines().collect();
    let inner = lines[1..lines.len() - 1].iter().map(|line| line.strip_prefix("  ").unwrap_or(line));
    inner.collect::<Vec<_>>().join("\n")
}

/// Checks how `source` prints, and that both forms read back as the same IR.
#[track_caller]
fn assert_prints(source: &str, expected: &str) {
    let (registry, mut ir) = (registry(), Ir::new());
    let module = ir.parse(&registry, source).unwrap();
    let printed = ir.display(module).to_string();
    assert_eq!(unwrapped(&printed), expected.trim());
    let generic = ir.display(module).generic(true).to_string();
    for text in [&printed, &generic] {
        let again = ir.parse(&registry, text).unwrap();
        assert_eq!(ir.display(again).generic(true).to_string(), generic);
    }
}

#[track_caller]
fn assert_round_trips(source: &str) {
    assert_prints(source, source);
}

/// The ops of `source` in the generic form, and the warnings about it.
#[track_caller]
fn generic_form(source: &str) -> (String, String) {
    let (mut ir, mut warnings) = (Ir::new(), Diagnostics::default());
    let options = ParseOptions::new().file("f").warnings(&mut warnings);
    let module = ir.parse_with(&registry(), source, options).unwrap();
    (unwrapped(&ir.display(module).generic(true).to_string()), warnings.to_string())
}
