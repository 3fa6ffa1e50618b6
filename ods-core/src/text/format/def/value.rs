//! How the value of one parameter is spelled: as in an op, but enums are plain keywords, lists
//! have no brackets, and a declared type has no name.

use crate::schema::{AttrConstraint as A, AttrField, Param, Spelling, TypeConstraint};
use crate::syntax::{Parsed, Parser, Printer, TokenKind};
use crate::text::format::lists::ItemKind as Item;
use crate::text::format::{attrs, enums, lists};
use crate::{Attr, Type};

/// The spelling of a parameter that has no custom directive.
#[derive(Clone, Copy)]
pub(super) struct Form {
    /// The constraint of the value, or of each item of a list.
    item: Item,
    spelling: &'static Spelling,
    is_list: bool,
    is_qualified: bool,
    is_optional: bool,
    is_quoted: bool,
}

impl Form {
    pub fn of(fields: &[AttrField], param: &Param) -> Self {
        let field = &fields[param.index];
        let is_qualified = matches!(param.spelling, Spelling::Qualified);
        let has_name = |item: &A| match item.storage() {
            A::Type(ty) => attrs::declared(ty).is_some(),
            other => matches!(other, A::Def(_) | A::Enum(_)),
        };
        let (item, is_list) = match *field.constraint.storage() {
            A::Array(item) if !is_qualified || has_name(item) => (Item::Constrained(item), true),
            A::DenseArray(element) if !is_qualified => (Item::Scalar(element), true),
            _ => (Item::Constrained(field.constraint), false),
        };
        let spelling = match param.spelling {
            Spelling::Bracketed => &Spelling::Bracketed,
            Spelling::Keyword => &Spelling::Keyword,
            _ => &Spelling::Short,
        };
        Self { item, spelling, is_list, is_qualified, is_optional: super::is_optional(field), is_quoted: field.quoted }
    }

    pub fn is_list(self) -> bool {
        self.is_list
    }

    fn has_brackets(self) -> bool {
        matches!(self.spelling, Spelling::Bracketed)
    }

    fn is_keyword(self) -> bool {
        matches!(self.spelling, Spelling::Keyword)
    }

    /// Whether it is a list that is written `[]` when empty, to tell that from being left out.
    fn marks_empty(self) -> bool {
        self.is_list && self.is_optional && !self.may_open_with_a_bracket()
    }

    /// Whether `[]` could be the start of an item.
    fn may_open_with_a_bracket(self) -> bool {
        match self.item {
            Item::Constrained(item) if let A::Def(def) = item.storage() => {
                !self.is_qualified && super::opens_with_a_bracket(def)
            }
            _ => matches!(self.class(), Class::Any | Class::Bracket),
        }
    }

    /// Whether a value starts here.
    pub fn is_next(self, p: &Parser<'_>, in_brackets: bool) -> bool {
        match self.is_list && (in_brackets || self.has_brackets()) {
            true => p.at("["),
            false => self.at_item(p) || self.marks_empty() && p.at("[") && p.peek_second().text() == "]",
        }
    }

    fn at_item(self, p: &Parser<'_>) -> bool {
        let constraint = match self.item {
            Item::Scalar(ty) if let Some(value) = p.aliased() => return value.ty() == Some(ty),
            Item::Scalar(ty) if ty == Type::I1 => return p.at("true") || p.at("false"),
            Item::Scalar(ty) if ty.is_float() => return p.at_number(),
            Item::Scalar(_) => return attrs::at_full(p, &A::Integer(&TypeConstraint::Any)) && p.at_number(),
            Item::Constrained(constraint) if self.is_keyword() => return lists::at_keyword(p, constraint),
            Item::Constrained(constraint) if self.is_qualified => return attrs::at_full(p, constraint),
            Item::Constrained(constraint) => constraint,
        };
        match constraint.storage() {
            // An alias may as well stand for the next parameter.
            A::Enum(_) | A::Bool | A::Integer(_) | A::Float(_) | A::String if p.at_kind(TokenKind::HashName) => {
                p.aliased().is_some_and(|value| constraint.storage().admits(value))
            }
            A::Enum(schema) => enums::at_keywords(p, schema),
            A::Type(ty) => p.at_type() || attrs::declared(ty).is_some_and(|def| super::at_def_body(p, def)),
            _ => attrs::at_short(p, constraint),
        }
    }

    pub fn parse(self, p: &mut Parser<'_>, in_brackets: bool) -> Parsed<Attr> {
        if !self.is_list {
            return self.parse_item(p);
        }
        let start = p.position();
        let items = match in_brackets || self.has_brackets() || self.marks_empty() && p.at("[") {
            true => p.delimited("[", "]", |p| self.parse_item(p))?,
            false => self.parse_open_list(p)?,
        };
        self.item.collect(items).map_err(|fault| p.error_at(start, fault))
    }

    /// Reads items, and leaves a comma that something else follows.
    fn parse_open_list(self, p: &mut Parser<'_>) -> Parsed<Vec<Attr>> {
        let mut items = Vec::new();
        let mut end = p.position();
        while self.at_item(p) && !(p.at_kind(TokenKind::Keyword) && p.peek_second().text() == "=") {
            items.push(self.parse_item(p)?);
            end = p.position();
            if !p.eat(",") {
                return Ok(items);
            }
        }
        if !items.is_empty() {
            p.rewind(end);
        }
        Ok(items)
    }

    fn parse_item(self, p: &mut Parser<'_>) -> Parsed<Attr> {
        match self.item {
            Item::Scalar(ty) => p.attr_of_type(ty),
            Item::Constrained(constraint) if self.is_keyword() => lists::parse_keyword(p, constraint),
            Item::Constrained(_) if self.is_qualified => p.attr(),
            Item::Constrained(constraint) => match *constraint.storage() {
                A::Enum(schema) if !p.at_kind(TokenKind::HashName) => {
                    Ok(schema.attr(enums::parse_keywords(p, schema)?))
                }
                A::Type(ty) if let Some(def) = attrs::declared(ty) => p.stripped_type(def).map(Attr::Type),
                A::Type(_) => p.ty().map(Attr::Type),
                _ => attrs::parse_short(p, constraint),
            },
        }
    }

    pub fn print(self, p: &mut Printer, value: &Attr, in_brackets: bool) {
        match value {
            Attr::Array(items) if self.is_list => self.print_list(p, items.iter(), in_brackets),
            Attr::DenseArray(items) if self.is_list => self.print_list(p, items.iter(), in_brackets),
            _ => self.print_item(p, value),
        }
    }

    fn print_list(
        self,
        p: &mut Printer,
        items: impl ExactSizeIterator<Item = impl std::borrow::Borrow<Attr>>,
        in_brackets: bool,
    ) {
        let in_brackets = in_brackets || self.has_brackets();
        let (open, close) = if in_brackets || items.len() == 0 && self.marks_empty() { ("[", "]") } else { ("", "") };
        p.text(open);
        p.comma_separated(items, |p, item| self.print_item(p, item.borrow()));
        p.text(close);
    }

    fn print_item(self, p: &mut Printer, item: &Attr) {
        match self.item {
            Item::Scalar(_) => p.attr_without_type(item),
            Item::Constrained(constraint) if self.is_keyword() => lists::print_keyword(p, constraint, item),
            Item::Constrained(_) if self.is_qualified => p.attr(item),
            Item::Constrained(constraint) => match (constraint.storage(), item) {
                (A::Enum(schema), _) if let Some(value) = enums::number(item) => match schema.separator {
                    // In a list, the commas between flags would pass for those between items.
                    Some(separator) if self.is_quoted || self.is_list && separator.trim() == "," => {
                        enums::print_quoting_sets(p, schema, value)
                    }
                    _ => enums::print_keywords(p, schema, value),
                },
                (A::Type(ty), Attr::Type(held)) if attrs::declared(ty).is_some() => p.stripped_type(*held),
                _ => attrs::print_short(p, constraint, item),
            },
        }
    }

    fn class(self) -> Class {
        let constraint = match self.item {
            _ if self.has_brackets() => return Class::Bracket,
            _ if self.is_keyword() => return Class::Any,
            Item::Scalar(ty) if ty == Type::I1 => return Class::Bool,
            Item::Scalar(_) => return Class::Number,
            Item::Constrained(constraint) => constraint.storage(),
        };
        match constraint {
            A::Bool => Class::Bool,
            A::Integer(ty) if !ty.admits(Type::I1) => Class::Number,
            A::Float(_) => Class::Number,
            A::String | A::OneOf(_) => Class::String,
            A::SymbolName if self.is_qualified => Class::String,
            A::SymbolName | A::FlatSymbolRef | A::SymbolRef => Class::Symbol,
            A::Type(ty) if self.is_qualified || attrs::declared(ty).is_none() => Class::Type,
            A::Enum(_) if !self.is_qualified => Class::Keyword,
            A::Array(_) | A::DenseArray(_) => Class::Bracket,
            A::Def(_)
            | A::Named(_)
            | A::AffineMap
            | A::IntegerSet
            | A::Location
            | A::Dictionary
            | A::Dense(_)
            | A::Elements(_) => Class::Named,
            _ => Class::Any,
        }
    }
}

/// What the first token of a value can be.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    Bool,
    Number,
    String,
    Symbol,
    Type,
    Keyword,
    Bracket,
    /// An attribute that may have an alias.
    Named,
    Any,
}

/// Whether the parser could take the value of `second` for one of `first`.
pub(super) fn are_alike(fields: &[AttrField], first: &Param, second: &Param) -> bool {
    let (first, second) = (Form::of(fields, first), Form::of(fields, second));
    if let (Item::Constrained(a), Item::Constrained(b)) = (first.item, second.item)
        && let (A::Enum(a), A::Enum(b)) = (a.storage(), b.storage())
        && first.class() == second.class()
        && !first.is_qualified
    {
        return a.cases.iter().any(|case| b.cases.iter().any(|other| case.keyword == other.keyword));
    }
    let is_any = [first.class(), second.class()].contains(&Class::Any);
    // A list may start with a bracket, and what may have an alias with any `#`.
    let shares_a_start = first.class() == Class::Bracket && (second.is_list || second.class() == Class::Named)
        || first.is_list && second.class() == Class::Bracket
        || first.class() == Class::Symbol && second.class() == Class::Named;
    is_any || shares_a_start || first.class() == second.class()
}
