//! Reads ops straight into the IR.
//!
//! An op is begun as soon as its name is read, so that its regions are filled in place, and is
//! completed when its text ends. No syntax tree stands in between.

mod affine;
mod arguments;
mod attrs;
mod endings;
mod file;
mod generic;
mod op;
mod operands;
mod regions;
mod scopes;
mod shedding;

use std::fmt::Display;
use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;

pub use arguments::{Argument, Signature};
pub use file::ParseOptions;
pub use operands::{Operand, Operands};

use crate::schema::OpSchema;
use crate::text::parse::ForwardLocation;
use crate::text::{Parsed, Parser, Position};
use crate::{Diagnostic, DictionaryAttr, Ir, Op, Region, Severity, Value};

/// What an op's custom syntax is read with. It is also a [`Parser`], for tokens, types and
/// attributes.
///
/// An op's `parse` function starts after the op's name and returns the op's builder. The regions
/// and the attribute dictionary that it reads go into the op by themselves.
pub struct OpParser<'s> {
    parser: Parser<'s>,
    source: &'s str,
    ir: &'s mut Ir,
    current: Current,
    values: scopes::ValueScopes<'s>,
    /// The labels of the innermost region.
    labels: regions::Labels<'s>,
    /// Schemas by the spelling of their quoted names.
    quoted_names: FxHashMap<&'s str, &'static OpSchema>,
    endings: endings::Endings<'s>,
    /// A buffer for the full name of an op that is written without its dialect.
    full_name: String,
    forward_locations: Vec<(Located, ForwardLocation)>,
    /// Whether ops keep their places in the text, whatever `loc(..)` says.
    ignores_locations: bool,
    warnings: Vec<Diagnostic>,
}

/// The op that is being read.
struct Current {
    op: Op,
    schema: &'static OpSchema,
    name: Position,
    /// The region that the op is in.
    parent: Region,
    result_count: usize,
    first_result: Option<Operand>,
    next_region: usize,
    /// The regions that have no text, and so share the op's location.
    built_regions: Vec<Region>,
    default_dialect: &'static str,
    attrs: Vec<attrs::Entry>,
    /// The properties that its definition does not have.
    unknown_properties: DictionaryAttr,
}

/// What has a location.
#[derive(Clone, Copy)]
enum Located {
    Op(Op),
    Argument(Value),
}

impl<'s> Deref for OpParser<'s> {
    type Target = Parser<'s>;

    #[inline]
    fn deref(&self) -> &Parser<'s> {
        &self.parser
    }
}

impl<'s> DerefMut for OpParser<'s> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Parser<'s> {
        &mut self.parser
    }
}

impl OpParser<'_> {
    /// The schema of the op, for a parser that serves a family of ops.
    #[inline]
    pub fn schema(&self) -> &'static OpSchema {
        self.current.schema
    }

    /// The IR that is being read into.
    #[inline]
    pub fn ir(&self) -> &Ir {
        self.ir
    }

    /// The op that is being read, which has only its regions so far.
    pub(crate) fn current_op(&self) -> Op {
        self.current.op
    }

    /// How many results are named before the `=`. It is zero if there is no `=`.
    pub fn result_count(&self) -> usize {
        self.current.result_count
    }

    /// The name that the text gives the op's first result, without its `%`.
    pub fn result_name(&self) -> Option<&str> {
        self.current.first_result.map(|result| &result.name(self.source)[1..])
    }

    /// An error at the op's name.
    #[cold]
    pub fn op_error(&self, message: impl Display) -> Diagnostic {
        self.error_at(self.current.name, format_args!("'{}' op {message}", self.current.schema.name))
    }

    /// Reports a warning at a place in the text. Reading goes on.
    #[cold]
    pub fn warn(&mut self, position: Position, message: impl Display) {
        self.warnings.push(self.error_at(position, message).with_severity(Severity::Warning));
    }

    /// Reads one or more items with commas between them.
    pub fn comma_separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads `open`, zero or more items with commas between them, and `close`.
    pub fn delimited<T>(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.delimited_into(open, close, item)
    }

    #[inline]
    fn delimited_into<T, C: Default + Extend<T>>(
        &mut self,
        open: &str,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<C> {
        self.expect(open)?;
        let mut items = C::default();
        if self.eat(close) {
            return Ok(items);
        }
        loop {
            items.extend(Some(item(self)?));
            if self.eat(close) {
                return Ok(items);
            }
            if !self.eat(",") {
                return Err(self.missing(format_args!("',' or '{close}'")));
            }
        }
    }
}

/// `count` and `noun`, which is in the plural unless there is one.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
