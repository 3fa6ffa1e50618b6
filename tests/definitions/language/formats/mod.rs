//! The syntax of ops.

pub mod derived;
pub mod toml;
