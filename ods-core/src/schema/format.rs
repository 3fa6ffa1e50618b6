//! The Rust functions in an assembly format.

use crate::syntax::{OpParser, OpPrinter, Parsed, Parser, Printer};
use crate::text::format::{ReadOp, ReadParams, WriteOp, WriteParams};

/// The functions of a custom directive, wrapped to take and give the fields that it names.
#[derive(Debug)]
pub struct Directive {
    /// Calls its parser.
    pub parse: fn(&mut OpParser<'_>, &mut ReadOp) -> Parsed<()>,
    /// Calls its printer.
    pub print: fn(&mut OpPrinter<'_>, WriteOp<'_>),
}

/// The functions of a custom directive, wrapped to take and give the parameters that it names.
#[derive(Debug)]
pub struct DefDirective {
    /// Calls its parser.
    pub parse: fn(&mut Parser<'_>, &mut ReadParams) -> Parsed<()>,
    /// Calls its printer.
    pub print: fn(&mut Printer, WriteParams<'_>),
}
