//! Assembly formats, as data.
//!
//! The generator has done all that needs no op at hand: names are indices, each space that MLIR's
//! rules call for is an element, and the types that are left out have a plan. How an attribute is
//! spelled is not decided here but by its constraint, which a derive cannot always see.

use super::{FieldRef, Relation};
use crate::syntax::{OpParser, OpPrinter, Parsed, Parser, Printer};
use crate::text::format::{ReadOp, ReadParams, WriteOp, WriteParams};

/// The declarative syntax of an op.
#[derive(Debug)]
pub struct OpFormat {
    /// What follows the op's name.
    pub elements: &'static [Element],
    /// How to find the types that the elements leave out, in order.
    pub inferred: &'static [InferredType],
    /// Whether the types of all results are left to [`Hooks::infer`](super::Hooks::infer).
    pub leaves_results: bool,
    /// The attribute fields that the elements show, and the dictionaries therefore do not.
    pub named_attrs: &'static [usize],
    /// The ops that this format cannot spell. They print in the generic form.
    pub gaps: &'static [Gap],
    /// Whether it has `prop-dict`, which leaves only discardable attributes to `attr-dict`.
    pub has_prop_dict: bool,
    /// Whether it has `operands`, so that a dictionary must show their segment sizes.
    pub has_all_operands: bool,
    /// Whether it has `results`, so that a dictionary must show their segment sizes.
    pub has_all_results: bool,
}

impl OpFormat {
    #[doc(hidden)]
    pub const EMPTY: Self = Self {
        elements: &[],
        inferred: &[],
        leaves_results: false,
        named_attrs: &[],
        gaps: &[],
        has_prop_dict: false,
        has_all_operands: false,
        has_all_results: false,
    };
}

/// One step of an [`OpFormat`].
#[derive(Debug)]
#[non_exhaustive]
pub enum Element {
    /// A keyword or punctuation.
    Literal(&'static str),
    /// A space, when printing.
    Space,
    /// A new line, when printing.
    Newline,
    /// `$operand` or `operands`.
    Operands(Select),
    /// `$attribute`, as short as its constraint allows.
    Attr(usize),
    /// `qualified($attribute)`
    QualifiedAttr(usize),
    /// A unit attribute that has no text: it is set if the elements around it are there.
    Flag(usize),
    /// `$region` or `regions`.
    Regions(Select),
    /// `$successor` or `successors`.
    Successors(Select),
    /// `type(..)`. One value of a declared type is shown without the type's name.
    Types(Typed),
    /// `qualified(type(..))`
    QualifiedTypes(Typed),
    /// `functional-type(inputs, results)`
    FunctionalType(Typed, Typed),
    /// `attr-dict`
    AttrDict,
    /// `attr-dict-with-keyword`
    AttrDictWithKeyword,
    /// `prop-dict`
    PropDict,
    /// `(..)?` or `(..):(..)?`
    Optional(&'static Group),
    /// `oilist(..)`: clauses in any order. Each starts with a literal, and has no else branch.
    Clauses(&'static [Group]),
    /// `custom<Name>(..)`
    Custom(&'static Directive),
}

/// Some of an op's fields of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Select {
    /// The field at this index.
    Field(usize),
    /// All of them, end to end.
    All,
}

/// The values whose types a directive stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typed {
    /// Operands.
    Operands(Select),
    /// Results.
    Results(Select),
}

/// A choice between two sequences of elements.
#[derive(Debug)]
pub struct Group {
    /// The fields that decide. The anchor is present if any of them is neither empty nor at its
    /// default.
    pub anchor: &'static [FieldRef],
    /// Whether `then` is printed when the anchor is absent, rather than present.
    pub inverted: bool,
    /// The branch that the parser looks for.
    pub then: &'static [Element],
    /// The other branch.
    pub otherwise: &'static [Element],
}

/// The functions of a custom directive, wrapped to take and give the fields that it names.
#[derive(Debug)]
pub struct Directive {
    /// Calls its parser.
    pub parse: fn(&mut OpParser<'_>, &mut ReadOp) -> Parsed<()>,
    /// Calls its printer.
    pub print: fn(&mut OpPrinter<'_>, WriteOp<'_>),
}

/// Where the parser gets the types of a field from.
#[derive(Debug)]
pub struct InferredType {
    /// The operand or result field.
    pub field: FieldRef,
    /// Its relation to a field that is known by then, or `None` if its constraint fixes the type.
    pub source: Option<Relation>,
}

/// A combination of fields that a format would lose, or read back as another.
#[derive(Debug)]
pub struct Gap {
    /// One of these is present, if any are listed,
    pub present: &'static [FieldRef],
    /// and the anchor that these make up
    pub anchor: &'static [FieldRef],
    /// is present, if this is set, or else absent.
    pub anchor_is_present: bool,
}

/// The declarative syntax of a type or an attribute.
#[derive(Debug)]
pub struct DefFormat {
    /// What follows the mnemonic.
    pub elements: &'static [DefElement],
}

/// One step of a [`DefFormat`].
#[derive(Debug)]
#[non_exhaustive]
pub enum DefElement {
    /// A keyword or punctuation.
    Literal(&'static str),
    /// A space, when printing.
    Space,
    /// A new line, when printing.
    Newline,
    /// `$parameter`, and whether a space goes before it if it is printed.
    Param(Param, bool),
    /// A unit parameter that has no text: it is set if the elements around it are there.
    Flag(usize),
    /// `params`: values with commas between them.
    Params(&'static [Param]),
    /// `struct(..)`: `name = value` pairs in any order.
    Struct(&'static [Param]),
    /// `(..)?` or `(..):(..)?`
    Optional(&'static DefGroup),
    /// `custom<Name>(..)`
    Custom(&'static DefDirective),
}

/// A parameter, and how its value is spelled.
#[derive(Debug)]
pub struct Param {
    /// Its index in [`DefSchema::params`](super::DefSchema::params).
    pub index: usize,
    /// How its value is spelled.
    pub spelling: Spelling,
}

/// How the value of a parameter is spelled.
#[derive(Debug)]
#[non_exhaustive]
pub enum Spelling {
    /// As short as its constraint allows.
    Short,
    /// `qualified($parameter)`
    Qualified,
    /// `custom<Name>($parameter)`, in a `struct`.
    Custom(&'static DefDirective),
}

/// A choice between two sequences of elements.
#[derive(Debug)]
pub struct DefGroup {
    /// The parameters that decide. The anchor is present if any of them is set and not at its default.
    pub anchor: &'static [usize],
    /// Whether `then` is printed when the anchor is absent, rather than present.
    pub inverted: bool,
    /// The branch that the parser looks for.
    pub then: &'static [DefElement],
    /// The other branch.
    pub otherwise: &'static [DefElement],
}

/// The functions of a custom directive, wrapped to take and give the parameters that it names.
#[derive(Debug)]
pub struct DefDirective {
    /// Calls its parser.
    pub parse: fn(&mut Parser<'_>, &mut ReadParams) -> Parsed<()>,
    /// Calls its printer.
    pub print: fn(&mut Printer, WriteParams<'_>),
}
