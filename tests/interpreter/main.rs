//! The interpreter, where a file under `tests/ir/` cannot say what is wanted.

mod library;
mod tosa;
