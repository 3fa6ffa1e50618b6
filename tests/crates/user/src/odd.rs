//! A dialect whose items have the names of Rust's prelude, and whose text is full of Rust and Markdown.

#![no_implicit_prelude]

::ods::include_dialect!("odd");
