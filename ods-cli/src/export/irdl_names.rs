//! The names that IRDL takes.

use ods_core::schema::{DefKind, DefSchema, DialectSchema};

pub(super) fn is_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    name.chars().all(is_allowed) && !name.is_empty() && !name.starts_with('_') && !name.contains("__")
}

pub(super) fn symbol(name: &str) -> String {
    ods_core::Attr::from(ods_core::SymbolRefAttr::flat(name)).to_string()
}

/// Whether IRDL takes the name of a type or an attribute. All items of a dialect share their names.
pub(super) fn is_declarable(dialect: &DialectSchema, def: &DefSchema) -> bool {
    let is_an_op = dialect.ops.iter().any(|op| op.name.split_once('.').is_some_and(|(_, name)| name == def.name));
    let is_a_type = def.kind == DefKind::Attr && dialect.types.iter().any(|ty| ty.name == def.name);
    is_name(def.name) && !is_an_op && !is_a_type
}
