//! Each lowering keeps the values that a program computes.

mod linalg;
mod math;
mod sparse;
mod steps;
mod tosa;
