//! The text of types. Inside one of LLVM's types, another goes without its `!llvm.`.

use std::cell::RefCell;

use ods_core::prelude::*;
use ods_core::syntax::{Parsed, Parser, Printer, TokenKind};

use crate::llvm::types::is_wholly_llvm;
use crate::llvm::{FunctionType, LlvmDialect, PpcFp128Type, StructType, TargetType, ptr};

pub(in crate::llvm) fn parse_inner_type(p: &mut Parser<'_>) -> Parsed<Type> {
    let Some(&schema) = LlvmDialect::SCHEMA.types.iter().find(|schema| p.at(schema.name)) else { return p.ty() };
    p.advance();
    p.stripped_type(schema)
}

pub(in crate::llvm) fn print_inner_type(p: &mut Printer, ty: Type) {
    // MLIR counts `ppc_fp128` among the floats, which it writes in full.
    let is_short = |dialect| dialect == LlvmDialect::NAME && !ty.is::<PpcFp128Type>() && is_wholly_llvm(ty);
    let Some(instance) = ty.as_dialect().filter(|it| is_short(it.schema().dialect)) else { return p.ty(ty) };
    p.text(instance.schema().name);
    if !instance.params().is_empty() && ty != ptr() {
        p.stripped_type(ty);
    }
}

/// `<i32 (ptr, ...)>`
pub(in crate::llvm) fn parse_function(p: &mut Parser<'_>) -> Parsed<FunctionType> {
    p.expect("<")?;
    let result = parse_inner_type(p)?;
    let (params, is_variadic) = parse_parameters(p, |p| p, parse_inner_type)?;
    p.expect(">")?;
    Ok(FunctionType { result, params, is_variadic })
}

/// Reads `(a, b, ...)`, with either kind of parser, and says whether the dots were there.
pub(super) fn parse_parameters<'s, P, T>(
    p: &mut P,
    tokens: fn(&mut P) -> &mut Parser<'s>,
    item: fn(&mut P) -> Parsed<T>,
) -> Parsed<(Vec<T>, bool)> {
    tokens(p).expect("(")?;
    let (mut items, mut is_variadic) = (Vec::new(), false);
    while !is_variadic && if items.is_empty() { !tokens(p).at(")") } else { tokens(p).eat(",") } {
        is_variadic = tokens(p).eat("...");
        if !is_variadic {
            items.push(item(p)?);
        }
    }
    tokens(p).expect(")")?;
    Ok((items, is_variadic))
}

/// Ends a list of `count` parameters.
pub(super) fn close_parameters(p: &mut Printer, count: usize, is_variadic: bool) {
    p.text(match (is_variadic, count) {
        (false, _) => ")",
        (true, 0) => "...)",
        (true, _) => ", ...)",
    });
}

pub(in crate::llvm) fn print_function(function: &FunctionType, p: &mut Printer) {
    p.text("<");
    print_inner_type(p, function.result);
    p.text(" (");
    p.comma_separated(function.params.iter().copied(), print_inner_type);
    close_parameters(p, function.params.len(), function.is_variadic);
    p.text(">");
}

thread_local! {
    /// The names of the structs whose fields are being read. Any other type may stand between two of them, so the
    /// names cannot travel as an argument.
    static OPEN_STRUCTS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// `<(i8, ptr)>`, `<"name", packed (i8)>`, `<"name", opaque>`, or `<"name">` inside that struct.
pub(in crate::llvm) fn parse_struct(p: &mut Parser<'_>) -> Parsed<StructType> {
    p.expect("<")?;
    let start = p.position();
    let record = if p.at_kind(TokenKind::String) {
        let name = p.keyword_or_string()?.into_owned();
        match (p.eat(","), OPEN_STRUCTS.with_borrow(|open| open.contains(&name))) {
            (false, true) => StructType::reference(name),
            (false, false) => return Err(p.error_at(start, "a struct needs its fields, unless it is inside itself")),
            (true, true) => return Err(p.error_at(start, "a struct around this one has the same name")),
            (true, false) if p.eat("opaque") => StructType::opaque(name),
            (true, false) => {
                OPEN_STRUCTS.with_borrow_mut(|open| open.push(name));
                let body = parse_body(p);
                let name = OPEN_STRUCTS.with_borrow_mut(Vec::pop);
                StructType { name, ..body? }
            }
        }
    } else {
        parse_body(p)?
    };
    p.expect(">")?;
    Ok(record)
}

fn parse_body(p: &mut Parser<'_>) -> Parsed<StructType> {
    let is_packed = p.eat("packed");
    Ok(StructType { is_packed, ..StructType::new(p.delimited("(", ")", parse_inner_type)?) })
}

/// Writes the bytes that a name stands for.
pub(super) fn print_name(p: &mut Printer, name: &str) {
    p.attr(&Attr::of(name.to_owned()));
}

pub(in crate::llvm) fn print_struct(record: &StructType, p: &mut Printer) {
    p.text("<");
    if let Some(name) = &record.name {
        print_name(p, name);
        p.text(if record.is_reference { "" } else { ", " });
    }
    if let Some(body) = &record.body {
        p.text(if record.is_packed { "packed (" } else { "(" });
        p.comma_separated(body.iter().copied(), print_inner_type);
        p.text(")");
    } else if !record.is_reference {
        p.text("opaque");
    }
    p.text(">");
}

/// `<"name", i32, 1>`: the types come before the integers.
pub(in crate::llvm) fn parse_target(p: &mut Parser<'_>) -> Parsed<TargetType> {
    p.expect("<")?;
    let mut target = TargetType { name: p.string()?.into_owned(), types: Vec::new(), integers: Vec::new() };
    while p.eat(",") {
        match p.at_number() || !target.integers.is_empty() {
            true => target.integers.push(p.integer()?),
            false => target.types.push(parse_inner_type(p)?),
        }
    }
    p.expect(">")?;
    Ok(target)
}

pub(in crate::llvm) fn print_target(target: &TargetType, p: &mut Printer) {
    p.text("<");
    print_name(p, &target.name);
    for &ty in &target.types {
        p.text(", ");
        p.ty(ty);
    }
    for integer in &target.integers {
        write!(p, ", {integer}");
    }
    p.text(">");
}
