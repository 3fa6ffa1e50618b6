#[path = "tests.rs"]
mod tests;

ods_core::include_dialect!("lang");
