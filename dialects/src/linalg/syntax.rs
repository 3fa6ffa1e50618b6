//! The pieces of syntax that structured ops share.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};

use super::{Structured, StructuredOp};

/// Reads `<{..}> {..} ins(%a : t) outs(%b : u)`, of which each part may be absent.
pub(super) fn parse_ins_outs(p: &mut OpParser<'_>) -> Parsed<(Values, Values)> {
    p.prop_dict()?;
    p.attr_dict()?;
    Ok((parse_group(p, "ins")?, parse_group(p, "outs")?))
}

fn parse_group(p: &mut OpParser<'_>, keyword: &str) -> Parsed<Values> {
    if !p.eat(keyword) {
        return Ok(Values::new());
    }
    p.expect("(")?;
    if !p.at_operand() {
        return Err(p.expected("an operand"));
    }
    let values = p.typed_operands()?;
    p.expect(")")?;
    Ok(values)
}

pub(super) fn print_ins_outs(p: &mut OpPrinter<'_>, op: impl Into<StructuredOp>) {
    let (op, ir) = (op.into(), p.ir());
    for (opening, values) in [(" ins(", op.inputs(ir)), (" outs(", op.inits(ir))] {
        if !values.is_empty() {
            p.text(opening);
            p.typed_values(&values);
            p.text(")");
        }
    }
}

/// The one operand in the group `keyword`.
pub(super) fn only(keyword: &str, values: &[Value]) -> Parsed<Value> {
    let &[value] = values else { bail!("should have one operand in `{keyword}`, but has {}", values.len()) };
    Ok(value)
}

/// Reads `name = [0, 1] {..}`.
pub(super) fn parse_dimensions(p: &mut OpParser<'_>, name: &str) -> Parsed<Vec<i64>> {
    p.expect(name)?;
    p.expect("=")?;
    let dimensions = p.delimited("[", "]", |p| p.integer())?;
    p.attr_dict()?;
    Ok(dimensions)
}

/// Writes the operands, and then `name = [0, 1] {..}`.
pub(super) fn print_with_dimensions(p: &mut OpPrinter<'_>, op: StructuredOp, name: &str, dimensions: &[i64]) {
    print_ins_outs(p, op);
    write!(p, " {name} = {dimensions:?} ");
    p.attr_dict(op, &[name]);
}
