//! Checked formats. They mirror those of `ods_core::schema`, whose docs explain each part.

#![allow(missing_docs)]

use proc_macro2::TokenStream;

use crate::checked::{FieldRef, Relation};

#[derive(Clone, Debug, Default)]
pub struct OpFormat {
    pub elements: Vec<Element>,
    pub inferred: Vec<InferredType>,
    pub leaves_results: bool,
    pub named_attrs: Vec<usize>,
    pub gaps: Vec<Gap>,
    pub has_prop_dict: bool,
    pub has_all_operands: bool,
    pub has_all_results: bool,
}

#[derive(Clone, Debug)]
pub enum Element {
    Literal(String),
    Space,
    Newline,
    Operands(Select),
    Attr(usize),
    QualifiedAttr(usize),
    Flag(usize),
    Regions(Select),
    Successors(Select),
    Types(Typed),
    QualifiedTypes(Typed),
    FunctionalType(Typed, Typed),
    AttrDict,
    AttrDictWithKeyword,
    PropDict,
    Optional(Group),
    Clauses(Vec<Group>),
    Custom(Directive),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Select {
    Field(usize),
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typed {
    Operands(Select),
    Results(Select),
}

#[derive(Clone, Debug)]
pub struct Group {
    pub anchor: Vec<FieldRef>,
    pub inverted: bool,
    pub then: Vec<Element>,
    pub otherwise: Vec<Element>,
}

/// `custom<Name>(..)`, in any format.
#[derive(Clone, Debug)]
pub struct Directive {
    /// The `Name`.
    pub name: String,
    /// The path of its parser, at first `parse_name`.
    pub parse: TokenStream,
    /// The path of its printer, at first `print_name`.
    pub print: TokenStream,
    pub arguments: Vec<DirectiveArgument>,
}

#[derive(Clone, Debug)]
pub enum DirectiveArgument {
    /// What the directive reads and writes.
    Bound(FormatPart),
    /// `ref(..)`: what was read before it.
    Ref(FormatPart),
    /// A quoted string, which both functions get as a `&str`.
    Text(String),
}

/// A part of an op that a format shows once. For a type or an attribute, a parameter is an `Attr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormatPart {
    Operands(Select),
    Types(Typed),
    Attr(usize),
    Regions(Select),
    Successors(Select),
    AttrDict,
    PropDict,
}

#[derive(Clone, Debug)]
pub struct InferredType {
    pub field: FieldRef,
    pub source: Option<Relation>,
}

#[derive(Clone, Debug)]
pub struct Gap {
    pub present: Vec<FieldRef>,
    pub anchor: Vec<FieldRef>,
    pub anchor_is_present: bool,
}

#[derive(Clone, Debug, Default)]
pub struct DefFormat {
    pub elements: Vec<DefElement>,
}

#[derive(Clone, Debug)]
pub enum DefElement {
    Literal(String),
    Space,
    Newline,
    Param(Param, bool),
    Flag(usize),
    Params(Vec<Param>),
    Struct(Vec<Param>),
    Optional(DefGroup),
    Custom(Directive),
}

#[derive(Clone, Debug)]
pub struct Param {
    pub index: usize,
    pub spelling: Spelling,
}

#[derive(Clone, Debug)]
pub enum Spelling {
    Short,
    Qualified,
    Custom(Directive),
}

#[derive(Clone, Debug)]
pub struct DefGroup {
    pub anchor: Vec<usize>,
    pub inverted: bool,
    pub then: Vec<DefElement>,
    pub otherwise: Vec<DefElement>,
}

impl OpFormat {
    /// Its custom directives, so that the paths of their functions can be replaced.
    pub fn directives_mut(&mut self) -> Vec<&mut Directive> {
        fn of(element: &mut Element) -> Vec<&mut Directive> {
            match element {
                Element::Custom(directive) => vec![directive],
                Element::Optional(group) => group.then.iter_mut().chain(&mut group.otherwise).flat_map(of).collect(),
                Element::Clauses(clauses) => {
                    clauses.iter_mut().flat_map(|clause| &mut clause.then).flat_map(of).collect()
                }
                _ => Vec::new(),
            }
        }
        self.elements.iter_mut().flat_map(of).collect()
    }
}

impl DefFormat {
    /// Its custom directives, so that the paths of their functions can be replaced.
    pub fn directives_mut(&mut self) -> Vec<&mut Directive> {
        fn of_member(param: &mut Param) -> Option<&mut Directive> {
            if let Spelling::Custom(directive) = &mut param.spelling { Some(directive) } else { None }
        }
        fn of(element: &mut DefElement) -> Vec<&mut Directive> {
            match element {
                DefElement::Custom(directive) => vec![directive],
                DefElement::Struct(params) => params.iter_mut().filter_map(of_member).collect(),
                DefElement::Optional(group) => group.then.iter_mut().chain(&mut group.otherwise).flat_map(of).collect(),
                _ => Vec::new(),
            }
        }
        self.elements.iter_mut().flat_map(of).collect()
    }
}
