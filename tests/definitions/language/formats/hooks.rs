use ods_core::DictionaryAttr;
use ods_core::prelude::*;
use ods_core::schema::NameHints;
use ods_core::syntax::{OpParser, OpPrinter, Operand, Parsed, RegionStyle};

use super::{Cell, NamedOp, PairOp, RepeatOp, RepeatOpBuilder, UnlessOp, UnlessOpBuilder};

pub fn content_of(cell: Type) -> Option<Type> {
    Some(cell.cast::<Cell>()?.content)
}

pub fn infer_pair(op: PairOp, ir: &Ir) -> Result<Types, Diagnostic> {
    Ok([Type::tuple(ir.operand_types(op))].into())
}

/// `%input` or `%input[%index]`
pub fn parse_indexed(p: &mut OpParser) -> Parsed<(Operand, Option<Operand>)> {
    let input = p.operand()?;
    if !p.eat("[") {
        return Ok((input, None));
    }
    let index = p.operand()?;
    p.expect("]")?;
    Ok((input, Some(index)))
}

pub fn print_indexed(p: &mut OpPrinter, input: Value, index: Option<Value>) {
    p.value(input);
    if let Some(index) = index {
        p.values_in("[", "]", &[index]);
    }
}

/// `tag = 3`
pub fn parse_tagged(p: &mut OpParser, tag: &str) -> Parsed<i64> {
    p.expect(tag)?;
    p.expect("=")?;
    p.integer()
}

pub fn print_tagged(p: &mut OpPrinter, tag: &str, value: i64) {
    write!(p, "{tag} = {value}");
}

/// `limit = 3`, or nothing.
pub fn parse_limit(p: &mut OpParser) -> Parsed<Option<i64>> {
    p.at("limit").then(|| parse_tagged(p, "limit")).transpose()
}

pub fn print_limit(p: &mut OpPrinter, limit: Option<i64>) {
    limit.into_iter().for_each(|limit| print_tagged(p, "limit", limit));
}

/// `-> type`, or nothing if the type stays.
pub fn parse_change(p: &mut OpParser, from: Type) -> Parsed<Type> {
    if p.eat("->") { p.ty() } else { Ok(from) }
}

pub fn print_change(p: &mut OpPrinter, from: Type, to: Type) {
    if from != to {
        p.text(" -> ");
        p.ty(to);
    }
}

/// `label { .. }`
pub fn parse_labelled(p: &mut OpParser, label: &str) -> Parsed<()> {
    p.expect(label)?;
    p.region(&[]).map(drop)
}

pub fn print_labelled(p: &mut OpPrinter, label: &str, region: Region) {
    write!(p, "{label} ");
    p.region_with(region, RegionStyle::FULL.with_empty_block(true));
}

/// `notes {..}`
pub fn parse_notes(p: &mut OpParser) -> Parsed<()> {
    p.expect("notes")?;
    p.required_attr_dict()
}

pub fn print_notes(p: &mut OpPrinter, notes: DictionaryAttr) {
    p.text("notes ");
    p.attr(&notes.into());
}

/// `%i to %count (%acc = %zero) -> f32 { .. }`
pub fn parse_repeat(p: &mut OpParser) -> Parsed<RepeatOpBuilder<'static>> {
    let index = p.untyped_argument()?.typed(Type::INDEX);
    p.expect("to")?;
    let count = p.value(Type::INDEX)?;
    let (mut arguments, inits) = p.assignments()?;
    let types = p.arrow_types()?;
    let inits = p.resolve_assignments(&mut arguments, &inits, &types)?;
    arguments.insert(0, index);
    p.region_with_terminator(&arguments)?;
    p.attr_dict()?;
    Ok(RepeatOp::builder(count, inits))
}

pub fn print_repeat(op: RepeatOp, p: &mut OpPrinter) {
    let ir = p.ir();
    let (arguments, inits) = (ir.arguments(ir.entry_block(op.body(ir)).unwrap()), op.inits(ir));
    p.text(" ");
    p.untyped_argument(arguments[0]);
    p.text(" to ");
    p.value(op.count(ir));
    p.text(" ");
    p.assignments(&arguments[1..], &inits);
    p.arrow_types(ir.result_types(op));
    p.text(" ");
    p.region_with(op.body(ir), RegionStyle::BODY.with_terminator(!inits.is_empty()));
    p.attr_dict(op, &[]);
}

/// `do { body } unless { condition }`: the regions are in the other order than their fields.
pub fn parse_unless(p: &mut OpParser) -> Parsed<UnlessOpBuilder<'static>> {
    p.seek_region(1);
    parse_labelled(p, "do")?;
    p.seek_region(0);
    parse_labelled(p, "unless")?;
    p.attr_dict()?;
    Ok(UnlessOp::builder())
}

pub fn print_unless(op: UnlessOp, p: &mut OpPrinter) {
    let ir = p.ir();
    print_labelled(p, " do", op.body(ir));
    print_labelled(p, " unless", op.condition(ir));
    p.attr_dict(op, &[]);
}

/// The op's name goes to its result, to the blocks of its body and to their arguments.
pub fn suggest_names(op: NamedOp, ir: &Ir, hints: &mut NameHints) {
    let name = op.name(ir);
    hints.value(op.value(ir), &name);
    for block in ir.blocks(op.body(ir)) {
        hints.block(block, &name);
        ir.arguments(block).into_iter().for_each(|argument| hints.value(argument, format!("{name}_in")));
    }
}
