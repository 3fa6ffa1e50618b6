//! MLIR's text format: reading, printing, and the API that custom syntax is written with.

mod convert;
pub(crate) mod format;
pub(crate) mod lexer;
pub(crate) mod ops;
pub(crate) mod parse;
pub(crate) mod print;
#[cfg(test)]
mod tests;

pub use lexer::{Token, TokenKind};
pub use parse::{Parsed, Parser, Position};
pub use print::Printer;
