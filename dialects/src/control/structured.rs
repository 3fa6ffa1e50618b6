//! The rules and the syntax that the loops of `affine` and `scf` have in common.

use ods_core::Way;
use ods_core::prelude::*;
use ods_core::syntax::{Argument, OpParser, OpPrinter, Parsed};

use super::checks::same_types;
use super::regions::{entry_arguments, terminator_operands};
use super::syntax::{parse_optional_arrow_types, print_optional_paren_types};
use crate::support::loops::LoopLike;

/// Where control goes as a loop starts, if its bounds say so.
pub(crate) fn way_into_loop(ir: &Ir, op: &impl LoopLike) -> Option<Way> {
    Some(if op.trip_count(ir)? == 0 { Way::Results } else { Way::Region(op.loop_regions(ir)[0]) })
}

/// Where control goes after the body of a loop, if its bounds say so.
pub(crate) fn way_after_iteration(ir: &Ir, op: &impl LoopLike) -> Option<Way> {
    (op.trip_count(ir)? == 1).then_some(Way::Results)
}

/// The first argument of the body has type `ty`. The loop's `flow` speaks for the others.
pub(crate) fn verify_induction_variable(ir: &Ir, body: Region, ty: Type) -> Check {
    let found = entry_arguments(ir, body).first().map_or(ty, |&variable| ir.type_of(variable));
    ensure!(found == ty, "should have an induction variable of type {ty}, but has {found}");
    Ok(())
}

/// The body takes `count` arguments of type `ty`, and then `carried`.
pub(crate) fn verify_loop_arguments(ir: &Ir, body: Region, count: usize, ty: Type, carried: &[Value]) -> Check {
    let wanted: Types = std::iter::repeat_n(ty, count).chain(ir.types_of(carried)).collect();
    let found = ir.types_of(&entry_arguments(ir, body));
    same_types("body arguments", &found, "its induction variables and carried values", &wanted)
}

/// The terminator of `body` hands on values of the types of the op's results.
pub(crate) fn verify_yielded(ir: &Ir, op: impl Into<Op>, body: Region) -> Check {
    let found = ir.types_of(&terminator_operands(ir, body));
    same_types("yielded values", &found, "its results", &ir.result_types(op))
}

/// Reads `(%i, %j)`, as arguments of type `index`.
pub(crate) fn parse_induction_variables(p: &mut OpParser<'_>) -> Parsed<Vec<Argument>> {
    p.delimited("(", ")", |p| Ok(p.untyped_argument()?.typed(Type::INDEX)))
}

/// Reads `keyword(%a = %x) -> (type)` if it is next. Gives the left sides, typed, and the right sides.
pub(crate) fn parse_carried(p: &mut OpParser<'_>, keyword: &str) -> Parsed<(Vec<Argument>, Values)> {
    if !p.eat(keyword) {
        return Ok(Default::default());
    }
    let (mut arguments, operands) = p.assignments()?;
    let types = parse_optional_arrow_types(p)?;
    let values = p.resolve_assignments(&mut arguments, &operands, &types)?;
    Ok((arguments, values))
}

/// Writes ` keyword(%a = %x) -> (type)`, unless there are no values.
pub(crate) fn print_carried(p: &mut OpPrinter<'_>, keyword: &str, arguments: &[Value], values: &[Value]) {
    if !values.is_empty() {
        write!(p, " {keyword}");
        p.assignments(arguments, values);
        print_optional_paren_types(p, &p.ir().types_of(values));
    }
}
