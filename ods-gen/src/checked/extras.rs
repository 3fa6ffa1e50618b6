//! What a `.td` file has beside its dialects: rules, passes and interfaces.

use proc_macro2::Ident;

use super::{Code, Literal, RewriteRule};

#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// Whether the module holds only these, and so is no dialect.
    pub are_alone: bool,
    /// `None` if the file has no `Pattern` record. Those that are left out are not here.
    pub rules: Option<Vec<RewriteRule>>,
    pub passes: Vec<Pass>,
    pub interfaces: Vec<ImportedInterface>,
}

/// The Rust that stands for a `NativeCodeCall` or a constraint.
#[derive(Clone, Debug)]
pub struct RuleFunction {
    pub path: Code,
    pub arguments: usize,
}

#[derive(Clone, Debug)]
pub struct Pass {
    /// The struct of its options.
    pub ident: Ident,
    pub name: String,
    pub summary: String,
    pub doc: String,
    /// The full name of the op that it runs on, if it has one that is known.
    pub anchor: Option<String>,
    pub options: Vec<PassOption>,
}

#[derive(Clone, Debug)]
pub struct PassOption {
    pub ident: Ident,
    pub name: String,
    pub doc: String,
    pub ty: OptionType,
    pub is_list: bool,
    /// `None` if only C++ knows it, which makes the field an `Option`. A choice is given by its place.
    pub default: Option<Literal>,
}

#[derive(Clone, Debug)]
pub enum OptionType {
    /// `bool` or a number, by its name in Rust.
    Plain(&'static str),
    Text,
    /// An enum of this name.
    Choice(Ident, Vec<OptionChoice>),
}

#[derive(Clone, Debug)]
pub struct OptionChoice {
    pub ident: Ident,
    pub keyword: String,
    pub doc: String,
}

#[derive(Clone, Debug)]
pub struct ImportedInterface {
    pub ident: Ident,
    /// Its class in C++.
    pub class: String,
    pub doc: String,
    /// `None` for an interface of ops.
    pub of: Option<super::DefKind>,
    /// The full names of the types or attributes that have it. Those that are kept as text have no schema to say so.
    pub members: Vec<String>,
}
