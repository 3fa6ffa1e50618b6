//! Pieces of syntax that ops with bodies have in common.

use ods_core::prelude::*;
use ods_core::syntax::*;

/// Reads `-> types`, or nothing.
#[cfg(any(feature = "affine", feature = "linalg", feature = "scf"))]
pub(crate) fn parse_optional_arrow_types(p: &mut OpParser<'_>) -> Parsed<Types> {
    if p.at("->") { p.arrow_types() } else { Ok(Types::new()) }
}

/// Writes ` -> types`, unless there are none.
#[cfg(any(feature = "affine", feature = "linalg", feature = "scf", feature = "sparse_tensor"))]
pub(crate) fn print_optional_arrow_types(p: &mut OpPrinter<'_>, types: &[Type]) {
    if !types.is_empty() {
        p.arrow_types(types);
    }
}

/// Writes ` -> (types)`, unless there are none.
#[cfg(any(feature = "affine", feature = "scf"))]
pub(crate) fn print_optional_paren_types(p: &mut OpPrinter<'_>, types: &[Type]) {
    if !types.is_empty() {
        p.text(" -> ");
        p.paren_types(types);
    }
}

/// Writes ` { .. }`, with the terminator only if the region's op has results.
#[cfg(any(feature = "affine", feature = "scf", feature = "sparse_tensor"))]
pub(crate) fn print_body(p: &mut OpPrinter<'_>, body: Region) {
    let has_results = p.ir().parent_op(body).is_some_and(|op| p.ir().result_count(op) > 0);
    p.text(" ");
    p.region_with(body, RegionStyle::BODY.with_terminator(has_results));
}
