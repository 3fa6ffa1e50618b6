//! The tests that cross crates, but for those that are files of IR.

mod coverage;
mod interpreter;
