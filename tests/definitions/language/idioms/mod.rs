//! Functions, calls, globals, mixed lists and control flow, with no Rust function.

pub mod derived;
mod passes;
pub mod toml;
