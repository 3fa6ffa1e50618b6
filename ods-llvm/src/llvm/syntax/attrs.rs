//! The pieces of attributes that formats cannot spell.

use ods_core::prelude::*;
use ods_core::syntax::{Parsed, Parser, Printer, TokenKind};
use ods_core::{AttrDef, IntegerAttr};

use super::types::print_name;
use crate::llvm::{ConstantRange, DiFlag, DiOperation, DiSubprogramFlag, TbaaMember, dwarf};

/// `<i32, 0, 10>`
pub(in crate::llvm) fn parse_range(p: &mut Parser<'_>) -> Parsed<ConstantRange> {
    p.expect("<")?;
    let ty = p.ty()?;
    ensure!(ty.is_signless(), "a range is of a signless integer type, not of {ty}");
    let end = |p: &mut Parser<'_>| -> Parsed<IntegerAttr> {
        p.expect(",")?;
        let start = p.position();
        p.attr_of_type(ty)?.cast().ok_or_else(|| p.error_at(start, "expected an integer"))
    };
    let range = ConstantRange { lower: end(p)?, upper: end(p)? };
    p.expect(">")?;
    Ok(range)
}

pub(in crate::llvm) fn print_range(ConstantRange { lower, upper }: &ConstantRange, p: &mut Printer) {
    let signed = |end: &IntegerAttr| if end.ty() == Type::I1 && !end.is_zero() { (-1).into() } else { end.to_big() };
    write!(p, "<{}, {}, {}>", lower.ty(), signed(lower), signed(upper));
}

pub(in crate::llvm) fn parse_features(p: &mut Parser<'_>) -> Parsed<Vec<String>> {
    p.delimited("[", "]", |p| Ok(p.string()?.into_owned()))
}

pub(in crate::llvm) fn print_features(p: &mut Printer, features: Vec<String>) {
    p.text("[");
    p.comma_separated(features, |p, feature| print_name(p, &feature));
    p.text("]");
}

pub(in crate::llvm) fn parse_members(p: &mut Parser<'_>) -> Parsed<Vec<TbaaMember>> {
    p.delimited("{", "}", |p| Ok(p.stripped_attr(TbaaMember::SCHEMA)?.cast().ok_or("expected a member")?))
}

pub(in crate::llvm) fn print_members(p: &mut Printer, members: Vec<TbaaMember>) {
    p.text("{");
    p.comma_separated(members, |p, member| p.stripped_attr(&member.into()));
    p.text("}");
}

pub(in crate::llvm) fn parse_language(p: &mut Parser<'_>) -> Parsed<String> {
    Ok(p.keyword()?.to_owned())
}

pub(in crate::llvm) fn print_language(p: &mut Printer, name: String) {
    p.text(&name);
}

pub(in crate::llvm) fn parse_word(p: &mut Parser<'_>) -> Parsed<Option<String>> {
    parse_language(p).map(Some)
}

pub(in crate::llvm) fn print_word(p: &mut Printer, name: Option<String>) {
    p.text(&name.unwrap_or_default());
}

/// `DW_OP_LLVM_convert(8, DW_ATE_signed)`
pub(in crate::llvm) fn parse_operation(p: &mut Parser<'_>) -> Parsed<(String, Vec<u64>)> {
    let opcode = p.keyword()?;
    let argument = |p: &mut Parser<'_>| match dwarf::encoding_number(p.peek().text()) {
        Some(number) if opcode == dwarf::CONVERT => p.keyword().map(|_| number),
        _ => p.integer(),
    };
    Ok((opcode.to_owned(), if p.at("(") { p.delimited("(", ")", argument)? } else { Vec::new() }))
}

pub(in crate::llvm) fn print_operation(p: &mut Printer, opcode: String, arguments: Vec<u64>) {
    p.text(&opcode);
    if !arguments.is_empty() {
        p.text("(");
        p.comma_separated(arguments.into_iter().enumerate(), |p, (place, argument)| {
            p.text(&dwarf::argument_text(&opcode, place, argument));
        });
        p.text(")");
    }
}

pub(in crate::llvm) fn parse_operations(p: &mut Parser<'_>) -> Parsed<Vec<DiOperation>> {
    if !p.at("[") {
        return Ok(Vec::new());
    }
    p.delimited("[", "]", |p| Ok(p.stripped_attr(DiOperation::SCHEMA)?.cast().ok_or("expected an operation")?))
}

pub(in crate::llvm) fn print_operations(p: &mut Printer, operations: Vec<DiOperation>) {
    if !operations.is_empty() {
        p.text("[");
        p.comma_separated(operations, |p, operation| print_operation(p, operation.opcode, operation.arguments));
        p.text("]");
    }
}

/// MLIR's three names for one bit. It writes them all.
const INHERITANCE: &str = "SingleInheritance|MultipleInheritance|VirtualInheritance";

/// Reads `Flag` or `"Flag|Other"`.
fn parse_flags<E: Enum>(p: &mut Parser<'_>, synonym: fn(&str) -> Option<E>) -> Parsed<Flags<E>> {
    let (start, is_quoted) = (p.position(), p.at_kind(TokenKind::String));
    let mut text = p.keyword_or_string()?.into_owned();
    while !is_quoted && p.eat("|") {
        text = text + "|" + p.keyword()?;
    }
    let flag = |name: &str| {
        let flag = E::from_keyword(name).or_else(|| synonym(name));
        flag.ok_or_else(|| p.error_at(start, format_args!("there is no flag `{name}`")))
    };
    text.split('|').map(str::trim).filter(|name| !name.is_empty()).map(flag).collect()
}

fn print_flags(p: &mut Printer, names: &[&str]) {
    p.keyword_or_string(&names.join("|"));
}

pub(in crate::llvm) fn parse_di_flags(p: &mut Parser<'_>) -> Parsed<Flags<DiFlag>> {
    parse_flags(p, |name| match name {
        "Bit0" => Some(DiFlag::Private),
        "Bit1" => Some(DiFlag::Protected),
        _ => INHERITANCE.split('|').any(|it| it == name).then_some(DiFlag::SingleInheritance),
    })
}

pub(in crate::llvm) fn print_di_flags(p: &mut Printer, flags: Flags<DiFlag>) {
    let access = DiFlag::from_value((flags & DiFlag::Public).bits()).filter(|&access| access != DiFlag::Zero);
    let all = access.into_iter().chain(single_bits(flags - DiFlag::Public));
    let name = |flag: DiFlag| if flag == DiFlag::SingleInheritance { INHERITANCE } else { flag.keyword() };
    print_flags(p, &all.map(name).collect::<Vec<_>>());
}

fn single_bits<E: Enum>(flags: Flags<E>) -> impl Iterator<Item = E> {
    flags.iter().filter(|flag| flag.value().is_power_of_two())
}

pub(in crate::llvm) fn parse_subprogram_flags(p: &mut Parser<'_>) -> Parsed<Flags<DiSubprogramFlag>> {
    parse_flags(p, |_| None)
}

pub(in crate::llvm) fn print_subprogram_flags(p: &mut Printer, flags: Flags<DiSubprogramFlag>) {
    print_flags(p, &single_bits(flags).map(Enum::keyword).collect::<Vec<_>>());
}
