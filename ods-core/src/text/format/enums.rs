//! The keywords of enums and sets of flags.

use crate::schema::{EnumCase, EnumSchema, EnumStorage};
use crate::syntax::{Parsed, Parser, Printer, TokenKind};
use crate::{Attr, EnumAttr};

/// Reads what follows the mnemonic of an enum's attribute.
pub(crate) fn parse_enum_attr(p: &mut Parser<'_>, schema: &'static EnumSchema) -> Parsed<u64> {
    if !matches!(schema.storage, EnumStorage::Angled) {
        return parse_keywords(p, schema);
    }
    p.expect("<")?;
    if schema.separator.is_some() && p.at(">") && !schema.cases.iter().any(|case| case.value == 0) {
        p.advance();
        return Ok(0);
    }
    let mut value = parse_word(p, schema)?;
    while schema.separator.is_some_and(|separator| p.eat(separator.trim())) {
        value |= parse_word(p, schema)?;
    }
    p.expect(">")?;
    Ok(value)
}

/// Writes what follows the mnemonic of an enum's attribute.
pub(crate) fn print_enum_attr(p: &mut Printer, attr: &EnumAttr) {
    if matches!(attr.schema.storage, EnumStorage::Angled) {
        p.text("<");
        print_words(p, attr.schema, attr.value);
        p.text(">");
    } else {
        p.text(" ");
        print_keywords(p, attr.schema, attr.value);
    }
}

/// Whether a case is next.
pub(super) fn at_keywords(p: &Parser<'_>, schema: &EnumSchema) -> bool {
    match p.peek().kind() {
        TokenKind::Keyword => case_named(schema, p.peek().text()).is_some(),
        TokenKind::String => {
            let bytes = crate::text::lexer::unquote(p.peek().text());
            str::from_utf8(&bytes).is_ok_and(|word| value_of(schema, word).is_some())
        }
        _ => false,
    }
}

/// Reads a case or a set of flags that no bracket closes, and leaves a comma that is not its own.
pub(super) fn parse_keywords(p: &mut Parser<'_>, schema: &EnumSchema) -> Parsed<u64> {
    let mut value = parse_word(p, schema)?;
    let Some(separator) = schema.separator.map(str::trim) else { return Ok(value) };
    while p.at(separator) {
        let before = p.position();
        p.advance();
        if separator == "," && (!at_keywords(p, schema) || p.peek_second().text() == "=") {
            p.rewind(before);
            break;
        }
        value |= parse_word(p, schema)?;
    }
    Ok(value)
}

fn parse_word(p: &mut Parser<'_>, schema: &EnumSchema) -> Parsed<u64> {
    let start = p.position();
    if let Ok(word) = p.keyword_or_string()
        && let Some(value) = value_of(schema, &word)
    {
        return Ok(value);
    }
    p.rewind(start);
    let keywords: Vec<_> = schema.cases.iter().map(|case| case.keyword).collect();
    Err(p.expected(format_args!("one of [{}]", keywords.join(", "))))
}

fn case_named(schema: &EnumSchema, keyword: &str) -> Option<u64> {
    schema.cases.iter().find(|case| case.keyword == keyword).map(|case| case.value)
}

/// The value of a keyword, or of a quoted set of flags.
fn value_of(schema: &EnumSchema, word: &str) -> Option<u64> {
    case_named(schema, word).or_else(|| {
        let separator = schema.separator?.trim();
        let mut flags = word.split(separator).filter(|_| !word.is_empty());
        flags.try_fold(0, |all, flag| Some(all | case_named(schema, flag.trim())?))
    })
}

/// Writes a case or a set of flags that no bracket closes.
pub(super) fn print_keywords(p: &mut Printer, schema: &EnumSchema, value: u64) {
    let start = p.out.len();
    print_words(p, schema, value);
    if p.out.len() == start {
        p.text("\"\"");
    }
}

/// Writes an enum that is stored as an integer, in an op: anything but one flag is quoted.
pub(super) fn print_quoting_sets(p: &mut Printer, schema: &EnumSchema, value: u64) {
    match schema.separator {
        Some(separator) if !value.is_power_of_two() => {
            let mut keywords = Vec::new();
            each_case(schema, value, |case| keywords.push(case.keyword));
            p.string(keywords.join(separator));
        }
        _ => print_keywords(p, schema, value),
    }
}

fn print_words(p: &mut Printer, schema: &EnumSchema, value: u64) {
    if !schema.admits(value) {
        return p.unsigned(value);
    }
    let mut separator = "";
    each_case(schema, value, |case| {
        p.text(separator);
        p.keyword_or_string(case.keyword);
        separator = schema.separator.unwrap_or_default();
    });
}

/// The cases that spell `value`. As in MLIR, groups come first, from the last declared.
fn each_case(schema: &EnumSchema, value: u64, mut visit: impl FnMut(&EnumCase)) {
    if schema.separator.is_none() || value == 0 {
        return schema.cases.iter().find(|case| case.value == value).into_iter().for_each(visit);
    }
    let groups = schema.cases.iter().rev().filter(|case| case.value.count_ones() > 1);
    let flags = schema.cases.iter().filter(|case| case.value.is_power_of_two());
    let mut rest = value;
    for case in groups.clone().chain(flags) {
        if rest & case.value == case.value {
            rest &= !case.value;
            visit(case);
        }
    }
    // Bits that have no name of their own can only be spelled by groups that overlap.
    for case in groups {
        if rest & case.value != 0 && value & case.value == case.value {
            rest &= !case.value;
            visit(case);
        }
    }
}

/// The number in an enum's attribute, however it is stored.
pub(super) fn number(attr: &Attr) -> Option<u64> {
    match attr {
        Attr::Enum(case) => Some(case.value),
        Attr::Integer(integer) => integer.to_u64(),
        _ => None,
    }
}
