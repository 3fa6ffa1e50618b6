//! The language of definitions.
//!
//! Each topic declares one dialect twice, in `derived.rs` and in TOML. Both use the topic's
//! `hooks.rs`, and both run its `tests.rs` and the cases in its `cases.mlir`. `rows` is only about formats, which
//! are the same string in both, and so has only the TOML.

#![allow(clippy::duplicate_mod)]

mod cases;
mod defs;
mod fitting;
mod formats;
mod idioms;
mod loaded;
mod pieces;
mod random;
mod round_trip;
mod rows;
mod rules;
mod shapes;

use ods_core::schema::DialectSchema;
use ods_core::{Builder, Dialect, Ir, Op, Registry, Type, Value, Values, builtin};

/// One dialect, in each of its forms.
struct Topic {
    derived: Option<&'static DialectSchema>,
    compiled: &'static DialectSchema,
    toml: &'static str,
    cases: &'static str,
}

const TOPICS: [Topic; 7] = [
    Topic {
        derived: Some(formats::derived::FmtDialect::SCHEMA),
        compiled: formats::toml::FmtDialect::SCHEMA,
        toml: include_str!("formats/fmt.toml"),
        cases: include_str!("formats/cases.mlir"),
    },
    Topic {
        derived: Some(defs::derived::DefDialect::SCHEMA),
        compiled: defs::toml::DefDialect::SCHEMA,
        toml: include_str!("defs/def.toml"),
        cases: include_str!("defs/cases.mlir"),
    },
    Topic {
        derived: Some(rules::derived::RuleDialect::SCHEMA),
        compiled: rules::toml::RuleDialect::SCHEMA,
        toml: include_str!("rules/rule.toml"),
        cases: include_str!("rules/cases.mlir"),
    },
    Topic {
        derived: Some(shapes::derived::ShapeDialect::SCHEMA),
        compiled: shapes::toml::ShapeDialect::SCHEMA,
        toml: include_str!("shapes/shape.toml"),
        cases: include_str!("shapes/cases.mlir"),
    },
    Topic {
        derived: Some(idioms::derived::LangDialect::SCHEMA),
        compiled: idioms::toml::LangDialect::SCHEMA,
        toml: include_str!("idioms/lang.toml"),
        cases: include_str!("idioms/cases.mlir"),
    },
    Topic {
        derived: Some(pieces::derived::PieceDialect::SCHEMA),
        compiled: pieces::toml::PieceDialect::SCHEMA,
        toml: include_str!("pieces/piece.toml"),
        cases: include_str!("pieces/cases.mlir"),
    },
    Topic {
        derived: None,
        compiled: rows::RowDialect::SCHEMA,
        toml: include_str!("rows/row.toml"),
        cases: include_str!("rows/cases.mlir"),
    },
];

/// A registry of `dialect` and the values of [`cases`], which reads unknown dialects too.
fn registry(dialect: &'static DialectSchema) -> Registry {
    let mut registry = Registry::new();
    registry.add::<cases::Case>().add_schema(dialect).allow_unregistered(true);
    registry
}

/// Reads `text` after the usual values, and gives its last op.
fn last_op<D: Dialect>(text: &str) -> (Ir, Op) {
    let mut ir = Ir::new();
    let module = ir.parse(&registry(D::SCHEMA), &cases::after_values(text)).unwrap();
    let op = ir.last_op(ir.entry_block(ir.region(module, 0)).unwrap()).unwrap();
    (ir, op)
}

/// Runs `build` in a module that starts with values of the types `i1` to `i8`, and verifies it.
fn with_values(build: impl FnOnce(&mut Builder, &[Value])) {
    let mut ir = Ir::new();
    let module = builtin::module(&mut Builder::new(&mut ir), |b| {
        let values: Values = builtin::unrealized_conversion_cast(b, (1..=8).map(Type::integer).collect::<Vec<_>>(), []);
        build(b, &values);
    });
    ir.verify(module).unwrap();
}

fn generic(ir: &Ir, op: impl Into<Op>) -> String {
    ir.display(op).generic(true).to_string()
}
