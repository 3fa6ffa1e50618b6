//! The tests that cross crates, but for those that are files of IR.

mod bundled;
mod coverage;
mod crates;
mod docs;
mod export;
mod folding;
mod interpreter;
mod json_schema;
mod language;
mod limits;
mod linalg_agreement;
mod math_expansions;
mod mistakes;
mod passes;
mod running;
mod sparse;
mod tablegen;
mod tosa_agreement;
mod tosa_direct;
