//! MLIR's text format: reading, printing, and the API that custom syntax is written with.

mod convert;
pub(crate) mod format;
pub(crate) mod lexer;
pub(crate) mod mentions;
pub(crate) mod ops;
pub(crate) mod parse;
pub(crate) mod print;
#[cfg(test)]
mod tests;

pub mod syntax {
    //! What a custom syntax for an op, a type or an attribute is written with.

    pub use super::lexer::{Token, TokenKind};
    pub use super::ops::{
        Argument, OPERAND_SEGMENT_SIZES, OpParser, OpPrinter, Operand, Operands, RESULT_SEGMENT_SIZES, RegionStyle,
        Signature,
    };
    pub use super::parse::{Parsed, Parser, Position};
    pub use super::print::Printer;
}

pub use ops::{OpDisplay, ParseOptions, PrintOptions};
pub(crate) use syntax::*;
