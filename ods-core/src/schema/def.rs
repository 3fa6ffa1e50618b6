//! The schemas of a dialect's types, attributes and enums.

use super::{AttrField, DefFormat, DefKind, Interface, TypeConstraint};
use crate::syntax::{Parsed, Parser, Printer};
use crate::{Check, Instance};

/// What follows the name of a type or an attribute.
#[derive(Debug)]
#[non_exhaustive]
pub enum DefSyntax {
    /// A declarative format. One with parameters and no stated format has `` `<` params `>` ``.
    Format(&'static DefFormat),
    /// A pair of Rust functions.
    Custom {
        /// Reads the parameters.
        parse: fn(&mut Parser<'_>) -> Parsed<Instance>,
        /// Writes the parameters.
        print: fn(&Instance, &mut Printer),
    },
}

/// The name under which a type or an attribute is printed once, at the top of the text.
#[derive(Debug)]
#[non_exhaustive]
pub enum Alias {
    /// It is printed in place.
    None,
    /// `alias = "name"`
    Fixed(&'static str),
    /// `alias = function`
    Computed(fn(&Instance) -> Option<String>),
}

/// All that is known of a dialect's type or attribute. Schemas are compared by address.
pub struct DefSchema {
    /// Whether it is a type or an attribute.
    pub kind: DefKind,
    /// The name of its dialect.
    pub dialect: &'static str,
    /// Its mnemonic: `ptr` in `!toy.ptr`.
    pub name: &'static str,
    /// Its name in Rust, by which a definition that is loaded at run time refers to it.
    pub rust_name: &'static str,
    /// Its documentation.
    pub doc: &'static str,
    /// Its parameters. One that has a default always holds a value.
    pub params: &'static [AttrField],
    /// `self_type`: for an attribute, the parameter that is its type, printed as `: type` after it.
    pub self_type: Option<usize>,
    /// Its syntax.
    pub syntax: DefSyntax,
    /// `verify`: run once the parameters meet their constraints.
    pub verify: Option<fn(&Instance) -> Check>,
    /// Its alias.
    pub alias: Alias,
    /// The interfaces that its definition lists.
    pub interfaces: &'static [Interface],
}

by_address!(DefSchema, |schema| format_args!("{}.{}", schema.dialect, schema.name));

/// One case of an enum, or one flag or named group of flags.
#[derive(Debug)]
pub struct EnumCase {
    /// Its name in Rust.
    pub name: &'static str,
    /// Its spelling in the IR.
    pub keyword: &'static str,
    /// Its documentation.
    pub doc: &'static str,
    /// Its number, or its bits.
    pub value: u64,
}

/// The attribute that holds an enum.
#[derive(Debug)]
#[non_exhaustive]
pub enum EnumStorage {
    /// `storage = i64`: a plain integer attribute of this type.
    Integer(&'static TypeConstraint),
    /// `storage = angled`, the default: `#dialect.name<case>`. An op's format prints `<case>`.
    Angled,
    /// `storage = bare`: `#dialect<name case>`. An op's format prints `case`.
    Bare,
}

/// All that is known of an enum or a set of flags. Schemas are compared by address.
pub struct EnumSchema {
    /// The name of its dialect.
    pub dialect: &'static str,
    /// Its mnemonic: `fastmath` in `#arith.fastmath<fast>`.
    pub name: &'static str,
    /// Its name in Rust, by which a definition that is loaded at run time refers to it.
    pub rust_name: &'static str,
    /// Its documentation.
    pub doc: &'static str,
    /// Its cases, as declared.
    pub cases: &'static [EnumCase],
    /// For flags, the text between two of them, as in `", "` or `"|"`. A case of value 0 spells the
    /// empty set, and a group is printed in place of its flags. `None` for a plain enum.
    pub separator: Option<&'static str>,
    /// The attribute that holds it.
    pub storage: EnumStorage,
}

impl EnumSchema {
    /// Whether `value` is a case, or for flags a union of cases.
    pub fn admits(&self, value: u64) -> bool {
        match self.separator {
            Some(_) => value & !self.cases.iter().fold(0, |all, case| all | case.value) == 0,
            None => self.cases.iter().any(|case| case.value == value),
        }
    }
}

by_address!(EnumSchema, |schema| format_args!("{}.{}", schema.dialect, schema.name));
