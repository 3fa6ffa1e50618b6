//! The directives that MLIR lacks.

pub mod derived;
pub mod toml;
