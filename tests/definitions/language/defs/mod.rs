//! Types, attributes and enums.

pub mod derived;
pub mod toml;
