//! The directives of the formats.

use ods_core::DenseElementsAttr;
use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};

use super::extents_attr;
use crate::control::{print_optional_arrow_types, print_optional_paren_types};
// Both kinds of list are read with or without parentheses.
pub(super) use crate::control::{
    parse_optional_arrow_types as parse_arrow_types, parse_optional_arrow_types as parse_paren_types,
};

pub(super) fn parse_extents(p: &mut OpParser<'_>) -> Parsed<DenseElementsAttr> {
    let extents = p.delimited("[", "]", |p| {
        let start = p.position();
        p.attr()?.as_i64().ok_or_else(|| p.error_at(start, "expected an integer"))
    })?;
    Ok(extents_attr(&extents))
}

pub(super) fn print_extents(p: &mut OpPrinter<'_>, extents: DenseElementsAttr) {
    p.text("[");
    p.comma_separated(extents.iter().filter_map(|extent| extent.as_i64()), |p, extent| p.integer(extent));
    p.text("]");
}

pub(super) fn print_arrow_types(p: &mut OpPrinter<'_>, types: Types) {
    print_optional_arrow_types(p, &types);
}

pub(super) fn print_paren_types(p: &mut OpPrinter<'_>, types: Types) {
    print_optional_paren_types(p, &types);
}
