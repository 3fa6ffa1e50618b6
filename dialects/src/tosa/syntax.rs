//! `%a, %b {mode = BILINEAR} : (t, u) -> v`: the usual syntax, but with enums as bare words.

use ods_core::OpState;
use ods_core::prelude::*;
use ods_core::schema::{AttrConstraint, EnumSchema, OpSchema};
use ods_core::syntax::{OpParser, OpPrinter, Parsed, TokenKind};

pub(super) fn parse(p: &mut OpParser<'_>) -> Parsed<OpState<'static>> {
    let operands = p.comma_separated(OpParser::operand)?;
    if p.at("{") {
        p.delimited("{", "}", parse_entry)?;
    }
    p.expect(":")?;
    let (inputs, results) = p.op_type()?;
    let mut state = OpState::new(p.schema());
    state.set_all_operands(p.resolve_all(&operands, &inputs)?).set_all_result_types(results);
    Ok(state)
}

fn enum_of_field(schema: &OpSchema, name: &str) -> Option<&'static EnumSchema> {
    match schema.attrs[schema.attr_index(name)?].constraint {
        AttrConstraint::Enum(cases) => Some(cases),
        _ => None,
    }
}

fn parse_entry(p: &mut OpParser<'_>) -> Parsed<()> {
    let start = p.position();
    let name = p.keyword_or_string()?;
    if name.is_empty() {
        return Err(p.error_at(start, "expected an attribute name"));
    }
    p.expect("=")?;
    let value = match enum_of_field(p.schema(), &name) {
        Some(cases) if p.at_kind(TokenKind::Keyword) => parse_case(p, cases)?,
        _ => p.attr()?,
    };
    p.add_attr(&name, value);
    Ok(())
}

fn parse_case(p: &mut OpParser<'_>, schema: &'static EnumSchema) -> Parsed<Attr> {
    if let Some(case) = schema.cases.iter().find(|case| p.eat(case.keyword)) {
        return Ok(schema.attr(case.value));
    }
    let keywords: Vec<&str> = schema.cases.iter().map(|case| case.keyword).collect();
    Err(p.expected(format_args!("one of [{}]", keywords.join(", "))))
}

pub(super) fn print(op: Op, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    let schema = ir.schema(op);
    let fields = schema.attrs.iter().filter(|field| !p.is_default(op, field.name));
    let mut entries: Vec<(&str, Attr)> = fields.filter_map(|it| Some((it.name, ir.attr(op, it.name)?))).collect();
    entries.extend(ir.discardable_attrs(op).iter().map(|(name, value)| (name.as_str(), value.clone())));
    entries.sort_by_key(|&(name, _)| name);

    p.text(" ");
    p.values(&ir.operands(op));
    if !entries.is_empty() {
        p.text(" {");
        p.comma_separated(entries, |p, (name, value)| {
            p.keyword_or_string(name);
            p.text(" = ");
            match enum_of_field(schema, name).and_then(|cases| keyword(cases, &value)) {
                Some(keyword) => p.text(keyword),
                None => p.attr(&value),
            }
        });
        p.text("}");
    }
    p.text(" : ");
    p.function_type(ir.operand_types(op), ir.result_types(op));
}

fn keyword(schema: &'static EnumSchema, attr: &Attr) -> Option<&'static str> {
    let value = schema.value_of(attr)?;
    schema.cases.iter().find(|case| case.value == value).map(|case| case.keyword)
}
