//! The directives of the formats.

use ods_core::DenseElementsAttr;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};

use super::extents_attr;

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
