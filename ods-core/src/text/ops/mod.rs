//! The text of ops: files, regions, the generic form, and the API of custom syntax.

mod mixed;
mod parse;
mod print;
#[cfg(test)]
mod tests;

pub use parse::{Argument, OpParser, Operand, Operands, ParseOptions, Signature};
pub(crate) use print::Entries;
pub use print::{OpDisplay, OpPrinter, PrintOptions, RegionStyle};

/// The name that the sizes of an op's operand fields have in text.
pub const OPERAND_SEGMENT_SIZES: &str = "operandSegmentSizes";

/// The name that the sizes of an op's result fields have in text.
pub const RESULT_SEGMENT_SIZES: &str = "resultSegmentSizes";

/// The dialect whose name is left out of the ops at the top of a file.
const TOP_DIALECT: &str = "builtin";
