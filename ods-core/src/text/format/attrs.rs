//! How a format spells an attribute: without what its constraint says already.

use super::def::{at_def_body, shows_self_type};
use super::enums;
use crate::schema::{AttrConstraint as A, AttrField, DefSchema, EnumStorage, Presence, TypeConstraint};
use crate::syntax::{Parsed, Parser, Printer, TokenKind};
use crate::{Attr, DenseArrayAttr, StringAttr, Type};

/// The declared type that a constraint asks for, whose name can be left out.
pub(super) fn declared(constraint: &TypeConstraint) -> Option<&'static DefSchema> {
    match constraint {
        TypeConstraint::Def(def) | TypeConstraint::FixedDef(def) | TypeConstraint::Instance(def, _) => Some(def),
        TypeConstraint::And([first, ..]) => declared(first),
        _ => None,
    }
}

/// The full name of the type that a constraint asks for by `named`.
pub(super) fn named(constraint: &TypeConstraint) -> Option<&'static str> {
    match constraint {
        TypeConstraint::Named(name) => Some(name),
        TypeConstraint::And([first, ..]) => named(first),
        _ => None,
    }
}

/// Whether a field holds something other than its default.
pub(crate) fn is_set(field: &AttrField, stored: Option<&Attr>) -> bool {
    stored.is_some_and(|stored| match field.presence {
        Presence::Required | Presence::Optional => true,
        Presence::Default(_) | Presence::Fallback(_) => field.default_value().as_ref() != Some(stored),
    })
}

/// The type that an attribute's text leaves out. It is `none` for the kinds that have no type.
fn implied_type(constraint: &A) -> Option<Type> {
    match constraint.storage() {
        A::Bool => Some(Type::I1),
        A::Integer(ty) | A::Float(ty) => ty.fixed_type(),
        A::String | A::OneOf(_) => Some(Type::NONE),
        _ => None,
    }
}

/// Whether an attribute that meets `constraint` may start here, in full.
pub(super) fn at_full(p: &Parser<'_>, constraint: &A) -> bool {
    let at_any = |words: &[&str]| words.contains(&p.peek().text());
    p.at_kind(TokenKind::HashName)
        || match constraint.storage() {
            A::Unit => p.at("unit"),
            A::Bool => at_any(&["true", "false"]),
            A::Integer(ty) => at_integer(p) || at_any(&["true", "false"]) && ty.admits(Type::I1),
            A::Float(_) => p.at_number(),
            A::String | A::SymbolName | A::OneOf(_) => p.at_kind(TokenKind::String),
            A::FlatSymbolRef | A::SymbolRef => p.at_kind(TokenKind::SymbolName),
            A::Type(_) => p.at_type(),
            A::Array(_) => p.at("["),
            A::DenseArray(_) => p.at("array"),
            A::Elements(_) | A::Dense(_) => at_any(&["dense", "sparse", "dense_resource"]),
            A::Dictionary => p.at("{"),
            A::AffineMap => p.at("affine_map"),
            A::IntegerSet => p.at("affine_set"),
            A::Location => p.at("loc"),
            A::Enum(schema) => matches!(schema.storage, EnumStorage::Integer(_)) && at_integer(p),
            A::Def(_) | A::Named(_) => false,
            A::Or(choices) => choices.iter().any(|choice| at_full(p, choice)),
            _ => p.at_attr(),
        }
}

fn at_integer(p: &Parser<'_>) -> bool {
    p.at_kind(TokenKind::Integer) || p.at("-") && p.peek_second().kind() == TokenKind::Integer
}

/// Whether what [`parse_short`] reads may start here.
pub(super) fn at_short(p: &Parser<'_>, constraint: &A) -> bool {
    let at_name = p.at_kind(TokenKind::HashName);
    match constraint.storage() {
        A::Enum(schema) => match schema.storage {
            EnumStorage::Integer(_) => enums::at_keywords(p, schema),
            EnumStorage::Angled => at_name || p.at("<") && p.peek_second().text() != "{",
            EnumStorage::Bare => at_name || enums::at_keywords(p, schema),
        },
        A::Def(schema) => at_name || at_def_body(p, schema),
        A::Named(name) => at_name || name.contains('.') && p.at("<") && p.peek_second().text() != "{",
        A::DenseArray(_) => at_name || p.at("["),
        A::SymbolName => p.at_kind(TokenKind::SymbolName),
        _ => at_full(p, constraint),
    }
}

/// Reads what [`print_short`] writes, or an alias. Whether it meets the constraint is for the
/// verifier to say.
pub(super) fn parse_short(p: &mut Parser<'_>, constraint: &A) -> Parsed<Attr> {
    let at_name = p.at_kind(TokenKind::HashName);
    match *constraint.storage() {
        A::Enum(schema) if !at_name => Ok(schema.attr(enums::parse_enum_attr(p, schema)?)),
        A::Def(schema) => p.stripped_attr(schema),
        A::Named(name) if p.at("<") => p.stripped_named_attr(name),
        A::DenseArray(element) if !at_name => {
            let start = p.position();
            let items = p.delimited("[", "]", |p| p.attr_of_type(element))?;
            DenseArrayAttr::from_attrs(element, items).map(Attr::from).map_err(|fault| p.error_at(start, fault))
        }
        A::SymbolName => Ok(StringAttr::from_escaped(&p.symbol_name()?).into()),
        _ => match implied_type(constraint) {
            Some(ty) if ty == Type::NONE && !at_full(p, constraint) => Err(p.expected("a string")),
            Some(ty) => p.attr_of_type(ty),
            None => p.attr(),
        },
    }
}

/// Writes an attribute as `$name` does in an op's format.
pub(super) fn print_short(p: &mut Printer, constraint: &A, attr: &Attr) {
    match (constraint.storage(), attr) {
        (A::Enum(_), Attr::Enum(case)) => enums::print_enum_attr(p, case),
        (A::Enum(schema), _) if let Some(value) = enums::number(attr) => enums::print_quoting_sets(p, schema, value),
        // The short form has no place for the attribute's own type.
        (A::Def(def), _) if attr.ty().is_none_or(|ty| ty == Type::NONE) || shows_self_type(def) => {
            p.stripped_attr(attr)
        }
        (A::DenseArray(_), Attr::DenseArray(array)) => {
            p.text("[");
            p.comma_separated(array.iter(), |p, item| p.attr_without_type(&item));
            p.text("]");
        }
        (A::SymbolName, Attr::String(name)) => p.symbol_name(&name.escaped()),
        _ if implied_type(constraint).is_some() => p.attr_without_type(attr),
        _ => p.attr(attr),
    }
}

/// The `<..>` of an attribute that is kept as text, if [`parse_short`] would know the rest.
pub(super) fn stripped_body<'a>(constraint: &A, attr: &'a Attr) -> Option<&'a str> {
    let (A::Named(name), Attr::Opaque(opaque)) = (constraint.storage(), attr) else { return None };
    let body = opaque.body().strip_prefix(name.split_once('.')?.1)?;
    (body.starts_with('<') && crate::text::lexer::closing_bracket(body, 0) == Ok(body.len())).then_some(body)
}

/// Writes a native property, whose flags have no quotes.
pub(super) fn print_property(p: &mut Printer, constraint: &A, attr: &Attr) {
    match (constraint.storage(), attr) {
        (A::Enum(schema), Attr::Integer(_)) if let Some(value) = enums::number(attr) => {
            enums::print_keywords(p, schema, value)
        }
        _ => print_short(p, constraint, attr),
    }
}

/// Whether [`print_short`] keeps all of `attr`.
pub(super) fn has_short_form(constraint: &A, attr: &Attr) -> bool {
    match (constraint.storage(), attr) {
        (A::String | A::OneOf(_) | A::SymbolName, Attr::String(string)) => string.ty().is_none(),
        _ => true,
    }
}
