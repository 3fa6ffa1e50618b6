//! Affine expressions, and the maps and sets made of them.

mod expr;
mod flatten;
mod fold;
mod map;
mod set;
#[cfg(test)]
mod tests;

pub use expr::{AffineExpr, AffineKind, AffineOperator};
pub use map::AffineMap;
pub use set::{AffineConstraint, IntegerSet};
