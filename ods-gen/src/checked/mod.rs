//! The checked model: what the emitter writes as Rust, and a loader turns into schemas.
//!
//! The docs of `ods_core::schema` give the meaning of each part. It is not part of the stable API.

#![allow(missing_docs)]

mod constraint;
mod def;
mod extras;
mod format;
mod op;
mod parts;
mod vocabulary;

pub use ods_vocabulary::{Arity, Bounds, DefKind, Effects, FieldRef, Select, Sizing, Traits, Typed};
use proc_macro2::{Ident, TokenStream};

pub use constraint::Predicate;
pub use def::{Alias, Case, Def, DefSyntax, Enum, EnumStorage};
pub use extras::{Extras, ImportedInterface, OptionChoice, OptionType, Pass, PassOption, RuleFunction};
pub use format::{Directive, DirectiveArgument, FormatPart};
pub use op::{AttrField, Family, Hooks, Interface, Op, OpSyntax, RegionField, RustField, SuccessorField, ValueField};
pub use parts::Parts;
pub use vocabulary::*;

/// Rust code, such as the path of a function.
pub type Code = TokenStream;

/// Where something is defined, for the mistakes that only a loader can find.
#[derive(Clone, Copy, Debug)]
pub struct Place(pub(crate) crate::source::Span);

/// A reference to a declared item: a dialect, an op, a type, an attribute or an enum.
#[derive(Clone, Debug)]
pub struct Ref {
    /// Its path in Rust.
    pub path: TokenStream,
    /// The name of its dialect, where a file says it.
    pub dialect: Option<String>,
    /// The last segment of `path`, which is the `rust_name` of its schema.
    pub rust_name: String,
}

/// A reference to an op.
#[derive(Clone, Debug)]
pub struct OpRef {
    /// The path in Rust of its declared struct. A `parent` that is given by name has none.
    pub path: Option<TokenStream>,
    /// Its full name, unless only the path was given.
    pub name: Option<String>,
}

/// The dialect that an item belongs to.
#[derive(Clone, Debug)]
pub struct Owner {
    /// The path in Rust of the dialect.
    pub path: TokenStream,
    /// Its name, which a derive cannot see.
    pub name: Option<String>,
}

/// A dialect itself, without its items.
#[derive(Clone, Debug)]
pub struct Header {
    pub name: String,
    pub ident: Ident,
    pub doc: String,
    pub ops: Vec<TokenStream>,
    pub types: Vec<TokenStream>,
    pub attrs: Vec<TokenStream>,
    pub depends: Vec<Ref>,
    pub open_ops: bool,
    pub open_types: bool,
    pub materialize: Option<TokenStream>,
    pub verify_attr: Option<TokenStream>,
    pub inliner: Option<TokenStream>,
}

/// A dialect that a file defines.
#[derive(Clone, Debug)]
pub struct Dialect {
    /// The path of `ods_core`.
    pub core: TokenStream,
    pub header: Header,
    pub ops: Vec<Op>,
    pub families: Vec<Family>,
    /// Types and attributes, each after those that its parameters name.
    pub defs: Vec<Def>,
    pub enums: Vec<Enum>,
    /// What an importer left out of the dialect, its types and its attributes: the item, and what.
    pub left_out: Vec<(String, String)>,
    /// Whether it comes from `.td` files, which may do what we refuse in a definition of our own.
    pub is_imported: bool,
    pub extras: Extras,
}
