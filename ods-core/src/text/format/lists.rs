//! The items of a list attribute, one by one.

use super::{attrs, enums};
use crate::schema::AttrConstraint as A;
use crate::syntax::{Parsed, Parser, Printer, TokenKind};
use crate::{Attr, DenseArrayAttr, Type};

/// What the items of a list are.
#[derive(Clone, Copy)]
pub(super) enum ItemKind {
    Constrained(&'static A),
    /// The elements of a dense array.
    Scalar(Type),
}

impl ItemKind {
    pub fn of_list(list: &'static A) -> Self {
        match *list.storage() {
            A::Array(item) => Self::Constrained(item),
            A::DenseArray(element) => Self::Scalar(element),
            _ => Self::Constrained(&A::Any),
        }
    }

    pub fn constraint(self) -> &'static A {
        if let Self::Constrained(constraint) = self { constraint } else { &A::Any }
    }

    pub fn is_next(self, p: &Parser<'_>) -> bool {
        match self {
            Self::Constrained(constraint) => attrs::at_short(p, constraint),
            Self::Scalar(_) => p.at_number() || p.at("true") || p.at("false"),
        }
    }

    pub fn parse(self, p: &mut Parser<'_>) -> Parsed<Attr> {
        match self {
            Self::Constrained(constraint) => attrs::parse_short(p, constraint),
            Self::Scalar(ty) => p.attr_of_type(ty),
        }
    }

    pub fn print(self, p: &mut Printer, item: &Attr) {
        match self {
            Self::Constrained(constraint) => attrs::print_short(p, constraint, item),
            Self::Scalar(_) => p.attr_without_type(item),
        }
    }

    /// The list of these items.
    pub fn collect(self, items: Vec<Attr>) -> Parsed<Attr> {
        match self {
            Self::Constrained(_) => Ok(Attr::array(items)),
            Self::Scalar(ty) => DenseArrayAttr::from_attrs(ty, items).map(Attr::from),
        }
    }
}

pub(super) fn items_of(list: &Attr) -> Option<Vec<Attr>> {
    match list {
        Attr::DenseArray(array) => Some(array.iter().collect()),
        _ => list.as_array().map(<[Attr]>::to_vec),
    }
}

/// Whether what [`parse_keyword`] reads is next.
pub(super) fn at_keyword(p: &Parser<'_>, constraint: &A) -> bool {
    match constraint.storage() {
        A::Enum(schema) => enums::at_keywords(p, schema),
        _ => p.at_kind(TokenKind::Keyword) || p.at_kind(TokenKind::String),
    }
}

/// Reads a case or a string, which needs no quotes if it is one word.
pub(super) fn parse_keyword(p: &mut Parser<'_>, constraint: &A) -> Parsed<Attr> {
    match *constraint.storage() {
        A::Enum(schema) => Ok(schema.attr(enums::parse_keywords(p, schema)?)),
        _ => Ok(Attr::from(&*p.keyword_or_string()?)),
    }
}

pub(super) fn print_keyword(p: &mut Printer, constraint: &A, attr: &Attr) {
    match (constraint.storage(), attr.as_str()) {
        (A::Enum(schema), _) if let Some(value) = enums::number(attr) => enums::print_keywords(p, schema, value),
        (_, Some(word)) => p.keyword_or_string(word),
        _ => p.attr(attr),
    }
}

/// Whether [`print_keyword`] keeps all of `attr`.
pub(super) fn is_keyword(constraint: &A, attr: &Attr) -> bool {
    matches!(constraint.storage(), A::Enum(_)) || attr.as_str().is_some_and(|word| *attr == word.into())
}
