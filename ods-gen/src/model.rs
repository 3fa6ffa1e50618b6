//! The one model that all front ends fill: items, their fields, and options on both.
//!
//! It is loose on purpose. A front end only says what was written and where, and the checker alone
//! knows which options exist, so every rule and message is the same in a derive and in a file.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};

use crate::checked::{Extras, RewriteRule};
use crate::source::{Span, Text};
use crate::term::{Term, TermKind};

/// The keys of an op that have options of their own: `call(args = xs)`, or in TOML `call = { args = "xs" }`.
pub(crate) const IDIOMS: [&str; 4] = ["function", "call", "global", "global_ref"];

/// `key = value`, `key(a, b)` or `key`.
#[derive(Clone)]
pub(crate) struct Setting {
    pub key: Text,
    pub values: Vec<Term>,
    /// Whether it came from a template, and so may be overridden.
    pub inherited: bool,
}

impl Setting {
    pub fn new(key: Text, values: Vec<Term>) -> Self {
        Self { key, values, inherited: false }
    }

    /// The setting that `term` spells, if it has the form of one.
    pub fn from_term(term: &Term) -> Option<Self> {
        match &term.kind {
            TermKind::Assign(key, value) => Some(Self::new(key.clone(), vec![(**value).clone()])),
            _ => term.call().map(|(key, values)| Self::new(key, values.to_vec())),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldKind {
    Operand,
    Result,
    /// Also a parameter of a type or an attribute.
    Attr,
    Region,
    Successor,
    /// Of an enum.
    Case,
}

impl FieldKind {
    /// The fields of an op, by their spelling in definitions.
    pub const OF_OPS: [(&str, Self); 5] = [
        ("operand", Self::Operand),
        ("result", Self::Result),
        ("attr", Self::Attr),
        ("region", Self::Region),
        ("successor", Self::Successor),
    ];

    pub fn noun(self) -> &'static str {
        Self::OF_OPS.iter().find(|(_, kind)| *kind == self).map_or("case", |(noun, _)| noun)
    }
}

/// A field of a struct or a variant of an enum, as a derive sees it.
#[derive(Clone)]
pub(crate) struct RustMember {
    /// Its name. A field of a tuple struct has none.
    pub ident: Option<Ident>,
    /// Its name or its number.
    pub member: TokenStream,
    /// A field's type.
    pub ty: Option<syn::Type>,
    /// Whether a variant has its own `= number`.
    pub has_discriminant: bool,
}

#[derive(Clone)]
pub(crate) struct Field {
    pub kind: FieldKind,
    /// Its name in the IR, where a file gives it. Empty if it is unnamed.
    pub name: Option<Text>,
    pub rust: Option<RustMember>,
    pub span: Span,
    pub doc: String,
    /// Its constraint and its settings, which the checker tells apart.
    pub terms: Vec<Term>,
}

/// A dialect, an op, a template, a type, an attribute or an enum.
#[derive(Clone)]
pub(crate) struct Item {
    /// Its name in the IR, where a file gives it.
    pub name: Option<Text>,
    /// Its name in Rust, where a derive sees it.
    pub ident: Option<Ident>,
    pub span: Span,
    pub doc: String,
    pub settings: Vec<Setting>,
    pub fields: Vec<Field>,
    pub origin: Origin,
    /// For an imported item, the C++ classes of the interfaces that it lists.
    pub listed_interfaces: Vec<String>,
}

/// Whose definition an item is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    #[default]
    Written,
    /// It was written for MLIR. `has_cpp_types`: C++ may know types that its format leaves out.
    #[cfg_attr(not(feature = "tablegen"), allow(dead_code))]
    Imported { has_cpp_types: bool },
    /// It was written for MLIR, but its format is an overlay's, or the usual one of its idiom.
    #[cfg_attr(not(feature = "tablegen"), allow(dead_code))]
    Overlaid,
}

impl Item {
    /// An item of a file.
    pub fn named(name: Option<Text>, span: Span) -> Self {
        let (doc, settings, fields, origin, listed_interfaces) = Default::default();
        Self { name, ident: None, span, doc, settings, fields, origin, listed_interfaces }
    }
}

/// One dialect, as a file and those that it includes define it.
#[derive(Default)]
#[cfg_attr(not(feature = "toml"), allow(dead_code))]
pub(crate) struct File {
    pub dialect: Option<Item>,
    /// Names for constraints.
    pub constraints: Vec<(Text, Term)>,
    pub templates: Vec<Item>,
    pub ops: Vec<Item>,
    pub types: Vec<Item>,
    pub attrs: Vec<Item>,
    pub enums: Vec<Item>,
}

/// A file, with what only an importer has to say of it.
#[derive(Default)]
#[cfg_attr(not(feature = "tablegen"), allow(dead_code))]
pub(crate) struct Definition {
    pub file: File,
    /// The name of an imported dialect.
    pub name: String,
    /// The other dialects whose items it names.
    pub uses: Vec<String>,
    /// See [`Dialect::left_out`](crate::checked::Dialect::left_out).
    pub left_out: Vec<(String, String)>,
    /// Its passes and interfaces.
    pub extras: Extras,
    pub rules: Vec<DraftRule>,
    /// The names of its rules, and of those that are left out.
    pub rule_names: BTreeSet<String>,
}

/// An imported rule, and the terms for its tables.
#[cfg_attr(not(feature = "toml"), allow(dead_code))]
pub(crate) struct DraftRule {
    pub rule: RewriteRule,
    pub types: Vec<Term>,
    pub attrs: Vec<Term>,
    /// Each is a constraint and a value.
    pub constants: Vec<(Term, Term)>,
    /// Each is a path, and the number of its arguments.
    pub functions: Vec<(Term, usize)>,
}

impl Default for DraftRule {
    fn default() -> Self {
        let (name, ops, steps, replacement, afterwards, types, attrs, constants, functions) = Default::default();
        let rule =
            RewriteRule { name, benefit: 0, ops, steps, replacement, afterwards, types, attrs, constants, functions };
        Self { rule, types: Vec::new(), attrs: Vec::new(), constants: Vec::new(), functions: Vec::new() }
    }
}
