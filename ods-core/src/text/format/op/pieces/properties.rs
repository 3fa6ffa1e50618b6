//! Optional and array properties, as MLIR writes native ones.

use crate::Attr;
use crate::schema::{AttrConstraint, AttrField};
use crate::syntax::{OpParser, OpPrinter, Parsed, Parser, Printer};
use crate::text::format::attrs;

const NONE: &str = "none";
const SOME: &str = "some";

fn may_be_none(field: &AttrField) -> bool {
    matches!(field.presence, crate::schema::Presence::Optional)
}

/// `is_wrapped`: whether a value stands in `some<..>`.
pub(super) fn at_property(p: &OpParser<'_>, field: &AttrField, is_wrapped: bool) -> bool {
    may_be_none(field) && p.at(NONE) || if is_wrapped { p.at(SOME) } else { attrs::at_short(p, field.constraint) }
}

pub(super) fn parse_property(p: &mut OpParser<'_>, field: &AttrField, is_wrapped: bool) -> Parsed<Option<Attr>> {
    if may_be_none(field) && p.eat(NONE) {
        return Ok(None);
    }
    if !is_wrapped {
        return parse_value(p, field.constraint).map(Some);
    }
    if !p.at(SOME) {
        return Err(p.expected(format_args!("'{NONE}' or '{SOME}<..>'")));
    }
    p.angled(|p| parse_value(p, field.constraint)).map(Some)
}

/// The depth is that of the constraint, whatever the text is.
fn parse_value(p: &mut Parser<'_>, constraint: &AttrConstraint) -> Parsed<Attr> {
    match constraint.storage() {
        AttrConstraint::Array(item) => Ok(Attr::array(p.delimited("[", "]", |p| parse_value(p, item))?)),
        _ => attrs::parse_short(p, constraint),
    }
}

pub(super) fn print_property(p: &mut OpPrinter<'_>, field: &AttrField, value: Option<&Attr>, is_wrapped: bool) {
    match value {
        None => p.text(NONE),
        Some(value) if is_wrapped => {
            write!(p, "{SOME}<");
            print_value(p, field.constraint, value);
            p.text(">");
        }
        Some(value) => print_value(p, field.constraint, value),
    }
}

fn print_value(p: &mut Printer, constraint: &AttrConstraint, value: &Attr) {
    match (constraint.storage(), value.as_array()) {
        (AttrConstraint::Array(item), Some(items)) => {
            p.text("[");
            p.comma_separated(items, |p, value| print_value(p, item, value));
            p.text("]");
        }
        _ => attrs::print_property(p, constraint, value),
    }
}

/// Whether the text of `value` keeps all of it, and cannot pass for `none`.
pub(super) fn reads_back(constraint: &AttrConstraint, value: &Attr) -> bool {
    match (constraint.storage(), value.as_array()) {
        (AttrConstraint::Array(item), Some(items)) => items.iter().all(|value| reads_back(item, value)),
        _ => attrs::has_short_form(constraint, value) && value.as_type() != Some(crate::Type::NONE),
    }
}
