//! Constraints, traits, hooks and interfaces.

mod constraints;
pub mod derived;
pub mod toml;
