//! The directives that MLIR lacks: how each is recognized, read and written, and when it would lose something.

mod bodies;
mod derived;
mod params;
mod parse;
mod print;
mod properties;
mod regions;
mod rows;
mod spell;
mod values;

pub(super) use bodies::build_reduction;
pub(super) use params::assemble_attrs;
pub(super) use parse::parse_piece;
pub(super) use regions::entry_arguments;
pub(crate) use rows::argument_names;

use crate::schema::Piece;
use crate::syntax::{OpParser, TokenKind};
use crate::text::format::op::lookahead;
use crate::text::format::{attrs, lists};

const VISIBILITIES: [&str; 3] = ["public", "private", "nested"];

/// The keyword before a name that the result could not be given.
const NAME: &str = "name";

/// The text of `unit` as an initial value.
const UNINITIALIZED: &str = "uninitialized";

/// Whether the text of a piece may start here.
pub(super) fn at_piece(p: &OpParser<'_>, piece: &Piece) -> bool {
    match *piece {
        Piece::Mixed(_) | Piece::Pairs(_) => p.at("["),
        Piece::ParenMixed(_)
        | Piece::Signature
        | Piece::Bindings(..)
        | Piece::Arguments(..)
        | Piece::ArgumentPairs(_) => p.at("("),
        Piece::Shape(_) => p.at_sizes(),
        Piece::Param(attr, name) => {
            params::param(p.schema(), attr, name).is_some_and(|(_, field)| attrs::at_short(p, field.constraint))
        }
        Piece::Property(attr) => properties::at_property(p, &p.schema().attrs[attr], false),
        Piece::SomeProperty(attr) => properties::at_property(p, &p.schema().attrs[attr], true),
        Piece::Visibility(_) => VISIBILITIES.iter().any(|keyword| p.at(keyword)),
        Piece::TypedValue(..) | Piece::SameOrFunctionalType(..) => p.at_type(),
        Piece::ResultName(_) => p.at(NAME) && p.peek_second().kind() == TokenKind::String,
        Piece::ArrowTypes(_) | Piece::ArrowParenTypes(_) => p.at("->"),
        Piece::Argument(..) | Piece::Again(_) => p.at_operand(),
        Piece::Each(cells, _) => rows::at_row(p, cells),
        Piece::CommaList(clauses) => clauses.iter().filter_map(lookahead::opener).any(|it| lookahead::at_item(p, it)),
        Piece::MixedEntries(..) => values::at_mixed(p),
        Piece::Keyword(attr) => lists::at_keyword(p, p.schema().attrs[attr].constraint),
        Piece::Unbracketed(_) => p.at_open_text(),
        Piece::Word(..) | Piece::Reduction(..) => p.at_kind(TokenKind::Keyword),
        Piece::Implied(_)
        | Piece::Infer(..)
        | Piece::Absent(_)
        | Piece::NoAttrDict
        | Piece::SameArguments(..)
        | Piece::ImpliedName(_)
        | Piece::ArgumentNames(..) => false,
        Piece::AttrDictWithDefaults | Piece::AttrDictWithCases | Piece::AlsoAttrDict | Piece::RequiredAttrDict => {
            p.at("{")
        }
        Piece::AlsoPropDict => {
            p.at("<") && (p.peek_second().text() == "{" || p.peek_second().kind() == TokenKind::HashName)
        }
    }
}

/// Whether a piece never has text.
pub(super) fn is_silent(piece: &Piece) -> bool {
    matches!(
        piece,
        Piece::Implied(_)
            | Piece::Infer(..)
            | Piece::Absent(_)
            | Piece::NoAttrDict
            | Piece::SameArguments(..)
            | Piece::ImpliedName(_)
            | Piece::ArgumentNames(..)
    )
}

/// Whether a piece may have no text.
pub(super) fn may_be_absent(schema: &crate::schema::OpSchema, piece: &Piece) -> bool {
    match *piece {
        Piece::Param(attr, name) => params::param(schema, attr, name)
            .is_some_and(|(_, field)| matches!(field.presence, crate::schema::Presence::Optional)),
        Piece::Each(_, is_one) => !is_one,
        Piece::Visibility(_)
        | Piece::CommaList(_)
        | Piece::MixedEntries(..)
        | Piece::ArgumentPairs(_)
        | Piece::ResultName(_)
        | Piece::ArrowTypes(_)
        | Piece::ArrowParenTypes(_)
        | Piece::Implied(_)
        | Piece::AttrDictWithDefaults
        | Piece::AttrDictWithCases
        | Piece::AlsoAttrDict
        | Piece::AlsoPropDict => true,
        _ => false,
    }
}

/// The name that the first result stands for when it is spelled `%word`. A number stands for no name.
fn implied_name(field: &crate::schema::AttrField, word: &str) -> Option<crate::Attr> {
    match word.starts_with(|c: char| !c.is_ascii_digit()) {
        true => Some(word.into()),
        false => matches!(field.presence, crate::schema::Presence::Required).then(|| "".into()),
    }
}
