//! The shapes that an op can have, and the builders and accessors that each gets.

pub mod derived;
mod layouts;
pub mod toml;
