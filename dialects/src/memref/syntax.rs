//! The functions behind the `custom<..>` directives of `memref`.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};

fn parse_either(p: &mut OpParser<'_>, no: &str, yes: &str) -> Parsed<bool> {
    [false, true]
        .into_iter()
        .find(|&it| p.eat(if it { yes } else { no }))
        .ok_or_else(|| p.expected(format_args!("`{no}` or `{yes}`")))
}

pub(super) fn parse_access(p: &mut OpParser<'_>) -> Parsed<bool> {
    parse_either(p, "read", "write")
}

pub(super) fn print_access(p: &mut OpPrinter<'_>, is_write: bool) {
    p.text(if is_write { "write" } else { "read" });
}

pub(super) fn parse_cache(p: &mut OpParser<'_>) -> Parsed<bool> {
    parse_either(p, "instr", "data")
}

pub(super) fn print_cache(p: &mut OpPrinter<'_>, is_data: bool) {
    p.text(if is_data { "data" } else { "instr" });
    generic_if_it_has_attrs(p);
}

/// `mlir-opt` reads no dictionary in the short form of a `memref.prefetch` or a `memref.dma_start`.
pub(super) fn generic_if_it_has_attrs(p: &mut OpPrinter<'_>) {
    if !p.ir().discardable_attrs(p.current_op()).is_empty() {
        p.use_generic_form();
    }
}

pub(super) fn parse_bare_map(p: &mut OpParser<'_>) -> Parsed<AffineMap> {
    p.affine_map()
}

pub(super) fn print_bare_map(p: &mut OpPrinter<'_>, map: AffineMap) {
    p.affine_map(&map);
}
