//! Alternatives, rows and inferred fields.

ods_core::include_dialect!("row");
