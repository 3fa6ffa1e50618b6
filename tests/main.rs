//! The tests that cross crates, but for those that are files of IR.

mod bundled;
mod coverage;
mod crates;
mod folding;
mod interpreter;
mod language;
mod linalg_agreement;
mod math_expansions;
mod mistakes;
mod passes;
mod running;
mod sparse;
mod tosa_agreement;
mod tosa_direct;
