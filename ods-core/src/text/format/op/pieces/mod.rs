//! The directives that MLIR lacks: how each is recognized, read and written, and when it would lose something.

mod params;
mod parse;
mod print;
mod properties;
mod regions;
mod spell;

pub(super) use params::assemble_attrs;
pub(super) use parse::parse_piece;
pub(super) use regions::entry_arguments;

use crate::schema::Piece;
use crate::syntax::{OpParser, TokenKind};
use crate::text::format::attrs;

const VISIBILITIES: [&str; 3] = ["public", "private", "nested"];

/// The keyword before a name that the result could not be given.
const NAME: &str = "name";

/// The text of `unit` as an initial value.
const UNINITIALIZED: &str = "uninitialized";

/// Whether the text of a piece may start here.
pub(super) fn at_piece(p: &OpParser<'_>, piece: &Piece) -> bool {
    match *piece {
        Piece::Mixed(_) => p.at("["),
        Piece::ParenMixed(_) | Piece::Signature | Piece::Bindings(..) | Piece::Arguments(..) => p.at("("),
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
        Piece::Argument(..) => p.at_operand(),
        Piece::Implied(_) => false,
        Piece::AttrDictWithDefaults | Piece::AttrDictWithCases | Piece::AlsoAttrDict => p.at("{"),
        Piece::AlsoPropDict => {
            p.at("<") && (p.peek_second().text() == "{" || p.peek_second().kind() == TokenKind::HashName)
        }
    }
}

/// Whether a piece may have no text.
pub(super) fn may_be_absent(schema: &crate::schema::OpSchema, piece: &Piece) -> bool {
    match *piece {
        Piece::Param(attr, name) => params::param(schema, attr, name)
            .is_some_and(|(_, field)| matches!(field.presence, crate::schema::Presence::Optional)),
        Piece::Visibility(_)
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
