//! The custom directives of ops.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Operand, Parsed};

use super::eat_case;
use crate::llvm::parts::DYNAMIC_INDEX;
use crate::llvm::{FCmpPredicate, ICmpPredicate, Linkage, part_type};

fn parse_quoted<E: Enum>(p: &mut OpParser<'_>) -> Parsed<E> {
    let start = p.position();
    E::from_keyword(&p.string()?).ok_or_else(|| {
        let names: Vec<_> = E::CASES.iter().map(|case| case.keyword()).collect();
        p.error_at(start, format_args!("expected one of the predicates [{}]", names.join(", ")))
    })
}

pub(in crate::llvm) fn parse_integer_predicate(p: &mut OpParser<'_>) -> Parsed<ICmpPredicate> {
    parse_quoted(p)
}

pub(in crate::llvm) fn print_integer_predicate(p: &mut OpPrinter<'_>, predicate: ICmpPredicate) {
    p.string(predicate.keyword());
}

pub(in crate::llvm) fn parse_float_predicate(p: &mut OpParser<'_>) -> Parsed<FCmpPredicate> {
    parse_quoted(p)
}

pub(in crate::llvm) fn print_float_predicate(p: &mut OpPrinter<'_>, predicate: FCmpPredicate) {
    p.string(predicate.keyword());
}

pub(in crate::llvm) fn parse_linkage(p: &mut OpParser<'_>) -> Parsed<Linkage> {
    Ok(eat_case(p).unwrap_or(Linkage::External))
}

pub(in crate::llvm) fn print_linkage(p: &mut OpPrinter<'_>, linkage: Linkage) {
    p.text(linkage.keyword());
}

/// The type of a part has no text: it follows from the whole.
pub(in crate::llvm) fn parse_part_type(_: &mut OpParser<'_>, whole: Type, position: Vec<i64>) -> Parsed<Type> {
    part_type(whole, &position)
}

pub(in crate::llvm) fn print_part_type(_: &mut OpPrinter<'_>, _: Type, _: Type, _: Vec<i64>) {}

pub(in crate::llvm) fn parse_indices(p: &mut OpParser<'_>) -> Parsed<(Vec<Operand>, Vec<i32>)> {
    let mut operands = Vec::new();
    if p.at("]") {
        return Ok((operands, Vec::new()));
    }
    let raw = p.comma_separated(|p| {
        if p.at_operand() {
            operands.push(p.operand()?);
            return Ok(DYNAMIC_INDEX);
        }
        let start = p.position();
        Some(p.integer()?).filter(|&it| it != DYNAMIC_INDEX).ok_or_else(|| p.error_at(start, "this index is too low"))
    })?;
    Ok((operands, raw))
}

pub(in crate::llvm) fn print_indices(p: &mut OpPrinter<'_>, values: Values, raw: Vec<i32>) {
    let mut values = values.into_iter();
    p.comma_separated(raw, |p, index| match index {
        DYNAMIC_INDEX if let Some(value) = values.next() => p.value(value),
        _ => p.integer(index.into()),
    });
}
