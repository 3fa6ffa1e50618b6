//! The tests that cross crates, but for those that are files of IR.

mod coverage;
mod interpreter;
mod math_expansions;
mod running;
mod sparse;
mod tosa_agreement;
mod tosa_direct;
