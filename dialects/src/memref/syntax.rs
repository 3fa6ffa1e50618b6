//! The syntax of `memref` that formats cannot spell.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};

use super::{AllocaScopeOp, AllocaScopeOpBuilder};
use crate::control::{parse_optional_arrow_types, print_body, print_optional_paren_types};

pub(super) fn parse_alloca_scope(p: &mut OpParser<'_>) -> Parsed<AllocaScopeOpBuilder<'static>> {
    let types = parse_optional_arrow_types(p)?;
    p.region_with_terminator(&[])?;
    p.attr_dict()?;
    Ok(AllocaScopeOp::builder().results_types(types))
}

pub(super) fn print_alloca_scope(op: AllocaScopeOp, p: &mut OpPrinter<'_>) {
    p.text(" ");
    print_optional_paren_types(p, &p.ir().result_types(op));
    print_body(p, op.body_region(p.ir()));
    p.attr_dict(op, &[]);
}

/// The functions behind `custom<..>`.
pub(super) mod directives {
    use super::*;

    /// `memref<2xi32>`, and then `= uninitialized`, `= dense<[1, 2]>` or nothing.
    pub fn parse_initialized_type(p: &mut OpParser<'_>) -> Parsed<(Type, Option<Attr>)> {
        let (start, ty) = (p.position(), p.ty()?);
        let Some(shape) = ty.shape().filter(|_| ty.is_memref() && ty.has_static_shape()) else {
            return Err(p.error_at(start, format_args!("expected a memref of static shape, but got {ty}")));
        };
        let value = match p.eat("=") {
            false => None,
            true if p.eat("uninitialized") => Some(Attr::Unit),
            true if p.at("unit") => return Err(p.expected("elements or `uninitialized`")),
            true => Some(p.attr_of_type(Type::tensor(shape, ty.element_or_self()))?),
        };
        Ok((ty, value))
    }

    pub fn print_initialized_type(p: &mut OpPrinter<'_>, ty: Type, value: Option<Attr>) {
        p.ty(ty);
        match value {
            None => {}
            Some(Attr::Unit) => p.text(" = uninitialized"),
            Some(elements) => {
                p.text(" = ");
                p.attr_without_type(&elements);
            }
        }
    }

    fn parse_either(p: &mut OpParser<'_>, no: &str, yes: &str) -> Parsed<bool> {
        [false, true]
            .into_iter()
            .find(|&it| p.eat(if it { yes } else { no }))
            .ok_or_else(|| p.expected(format_args!("`{no}` or `{yes}`")))
    }

    pub fn parse_access(p: &mut OpParser<'_>) -> Parsed<bool> {
        parse_either(p, "read", "write")
    }

    pub fn print_access(p: &mut OpPrinter<'_>, is_write: bool) {
        p.text(if is_write { "write" } else { "read" });
    }

    pub fn parse_cache(p: &mut OpParser<'_>) -> Parsed<bool> {
        parse_either(p, "instr", "data")
    }

    pub fn print_cache(p: &mut OpPrinter<'_>, is_data: bool) {
        p.text(if is_data { "data" } else { "instr" });
    }

    pub fn parse_bare_map(p: &mut OpParser<'_>) -> Parsed<AffineMap> {
        p.affine_map()
    }

    pub fn print_bare_map(p: &mut OpPrinter<'_>, map: AffineMap) {
        p.affine_map(&map);
    }
}
