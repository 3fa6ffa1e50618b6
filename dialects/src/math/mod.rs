//! Mathematical functions.

ods_core::include_dialect!("math");
