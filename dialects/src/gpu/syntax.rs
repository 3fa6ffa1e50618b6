//! The directives of the formats.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Operands, Parsed, Parser, Printer};

use super::{AsyncToken, KernelMetadata, KernelTable};

/// Reads `async [%a, %b]`. Either part may be left out.
pub(super) fn parse_async(p: &mut OpParser<'_>) -> Parsed<(Option<Type>, Operands)> {
    let token = p.eat("async").then(|| Type::from(AsyncToken));
    ensure!(token.is_none() || p.result_count() > 0, "is `async`, so its token should have a name");
    Ok((token, if p.at("[") { p.operands_in("[", "]")? } else { Operands::new() }))
}

pub(super) fn print_async(p: &mut OpPrinter<'_>, token: Option<Type>, dependencies: Values) {
    if token.is_some() {
        p.text("async");
    }
    if !dependencies.is_empty() {
        p.values_in(if token.is_some() { " [" } else { "[" }, "]", &dependencies);
    }
}

/// Reads `: i32`, or nothing for `index`.
pub(super) fn parse_size_type(p: &mut OpParser<'_>) -> Parsed<Type> {
    if p.eat(":") { p.ty() } else { Ok(Type::INDEX) }
}

pub(super) fn print_size_type(p: &mut OpPrinter<'_>, ty: Type) {
    if ty != Type::INDEX {
        p.text(": ");
        p.ty(ty);
    }
}

/// Reads `args(%a : i32, %b : f32)`, or nothing.
pub(super) fn parse_arguments(p: &mut OpParser<'_>) -> Parsed<(Operands, Types)> {
    if !p.eat("args") {
        return Ok(Default::default());
    }
    let pairs = p.delimited("(", ")", |p| {
        let argument = p.operand()?;
        p.expect(":")?;
        Ok((argument, p.ty()?))
    })?;
    Ok(pairs.into_iter().unzip())
}

pub(super) fn print_arguments(p: &mut OpPrinter<'_>, arguments: Values, _: Types) {
    if !arguments.is_empty() {
        p.text("args(");
        p.comma_separated(arguments, |p, argument| p.typed_values(&[argument]));
        p.text(")");
    }
}

pub(super) fn parse_bare_map(p: &mut Parser<'_>) -> Parsed<AffineMap> {
    p.affine_map()
}

pub(super) fn print_bare_map(p: &mut Printer, map: AffineMap) {
    p.affine_map(&map);
}

/// Reads `[kernel, kernel]` in any order, or nothing.
pub(super) fn parse_kernels(p: &mut Parser<'_>) -> Parsed<Vec<KernelMetadata>> {
    if !p.at("[") {
        return Ok(Vec::new());
    }
    let kernels = p.delimited("[", "]", |p| {
        let start = p.position();
        p.attr()?.cast().ok_or_else(|| p.error_at(start, "expected a `#gpu.kernel_metadata`"))
    })?;
    Ok(KernelTable::new(kernels).kernels)
}

pub(super) fn print_kernels(p: &mut Printer, kernels: Vec<KernelMetadata>) {
    if !kernels.is_empty() {
        p.text("[");
        p.comma_separated(kernels, |p, kernel| p.attr(&kernel.into()));
        p.text("]");
    }
}
