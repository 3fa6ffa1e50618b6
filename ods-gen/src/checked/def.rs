//! Checked types, attributes and enums.

use proc_macro2::{Ident, TokenStream};

use super::{AttrField, DefFormat, DefKind, Owner};

#[derive(Clone, Debug)]
pub enum DefSyntax {
    Format(DefFormat),
    Custom { parse: TokenStream, print: TokenStream },
}

#[derive(Clone, Debug)]
pub enum Alias {
    None,
    Fixed(String),
    Computed(TokenStream),
}

#[derive(Clone, Debug)]
pub struct Def {
    pub kind: DefKind,
    pub owner: Owner,
    pub name: String,
    pub ident: Ident,
    pub doc: String,
    pub params: Vec<AttrField>,
    pub self_type: Option<usize>,
    pub syntax: DefSyntax,
    pub verify: Option<TokenStream>,
    pub alias: Alias,
    pub interfaces: Vec<TokenStream>,
    pub listed_interfaces: Vec<String>,
    pub unchecked: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum EnumStorage {
    /// By the spelling of the integer type.
    Integer(String),
    Angled,
    Bare,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub ident: Ident,
    pub keyword: String,
    /// Its value. A derive leaves that to the compiler.
    pub value: Option<u64>,
    pub doc: String,
}

#[derive(Clone, Debug)]
pub struct Enum {
    pub owner: Owner,
    pub name: String,
    pub ident: Ident,
    pub doc: String,
    pub cases: Vec<Case>,
    pub separator: Option<String>,
    pub storage: EnumStorage,
}
