//! Dialects in a crate that renames `ods-core`, shadows the prelude and turns on the strictest lints.
//!
//! That it compiles is one test, and that it has no doctest to fail is another. `tests/definitions/other_crate` uses its items.

#![deny(warnings, missing_docs, missing_debug_implementations, unused_qualifications, rust_2018_idioms)]
#![forbid(unsafe_code)]

pub mod expanded;
pub mod odd;
pub mod shadowed;
pub mod units;
