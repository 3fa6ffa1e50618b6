//! The text of `affine.for` and `affine.parallel`.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};

use super::builders::with_bounds;
use super::syntax::{parse_inputs, print_with_inputs};
use super::{Applied, ForOp, ForOpBuilder, ParallelOp, ParallelOpBuilder};
use crate::arith::AtomicRMWKind;
use crate::control::{
    parse_carried, parse_induction_variables, parse_optional_arrow_types, print_body, print_carried,
    print_optional_paren_types,
};
use crate::support::loops::LoopLike;

/// Reads a number, a symbol or a map with its operands. A map with several results needs `combiner` before it.
fn parse_bound(p: &mut OpParser<'_>, combiner: &str) -> Parsed<Applied> {
    let is_combined = p.eat(combiner);
    if p.at_operand() {
        return Ok(Applied::symbol(p.value(Type::INDEX)?));
    }
    let start = p.position();
    match p.attr_of_type(Type::INDEX)? {
        Attr::AffineMap(map) if map.result_count() > 1 && !is_combined => {
            Err(p.error_at(start, format_args!("a bound with several results needs '{combiner}' before it")))
        }
        Attr::AffineMap(map) => Ok(Applied::new(map.clone(), parse_inputs(p, map.dim_count(), map.symbol_count())?)),
        other => {
            other.as_i64().map(Applied::from).ok_or_else(|| p.error_at(start, "expected an integer or an affine map"))
        }
    }
}

fn print_bound(p: &mut OpPrinter<'_>, bound: &Applied, combiner: &str) {
    match (bound.as_mixed(), bound.dims().len(), bound.symbols().len()) {
        (Some(Mixed::Static(number)), 0, 0) => p.integer(number),
        (Some(Mixed::Dynamic(symbol)), 0, 1) => p.value(symbol),
        _ => {
            if bound.map.result_count() > 1 {
                write!(p, "{combiner} ");
            }
            print_with_inputs(p, bound.map.clone(), bound);
        }
    }
}

pub(super) fn parse_for(p: &mut OpParser<'_>) -> Parsed<ForOpBuilder<'static>> {
    let variable = p.untyped_argument()?.typed(Type::INDEX);
    p.expect("=")?;
    let lower = parse_bound(p, "max")?;
    p.expect("to")?;
    let upper = parse_bound(p, "min")?;
    let step = if p.eat("step") { parse_step(p)? } else { 1 };
    let (mut arguments, inits) = parse_carried(p, "iter_args")?;
    arguments.insert(0, variable);
    p.region_with_terminator(&arguments)?;
    p.attr_dict()?;
    Ok(with_bounds(lower, upper, step, inits))
}

fn parse_step(p: &mut OpParser<'_>) -> Parsed<i64> {
    let start = p.position();
    let step = p.attr_of_type(Type::INDEX)?.as_i64().filter(|&step| step >= 0);
    step.ok_or_else(|| p.error_at(start, "expected a step that is a positive integer"))
}

pub(super) fn print_for(op: ForOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    p.values_in(" ", " = ", &op.induction_variables(ir));
    print_bound(p, &op.lower_bound(ir), "max");
    p.text(" to ");
    print_bound(p, &op.upper_bound(ir), "min");
    if op.step(ir) != 1 {
        write!(p, " step {}", op.step(ir));
    }
    print_carried(p, "iter_args", &op.carried_arguments(ir), &op.inits(ir));
    print_body(p, op.body(ir));
    p.attr_dict(op, &[ForOp::LOWER_BOUND_MAP, ForOp::UPPER_BOUND_MAP, ForOp::STEP]);
}

/// Reads `keyword (expr, combiner(expr, expr), ..)`.
fn parse_bounds(p: &mut OpParser<'_>, keyword: &str, combiner: &str) -> Parsed<Vec<Applied>> {
    p.expect(keyword)?;
    p.delimited("(", ")", |p| {
        Ok(if p.eat(combiner) { p.affine_map_of_values("(", ")")? } else { p.affine_expr_of_values()? }.into())
    })
}

fn print_bounds(p: &mut OpPrinter<'_>, keyword: &str, bounds: &[Applied], combiner: &str) {
    write!(p, " {keyword} (");
    p.comma_separated(bounds, |p, bound| {
        let is_combined = bound.map.result_count() > 1;
        if is_combined {
            write!(p, "{combiner}(");
        }
        p.affine_map_of_values(&bound.map, &bound.operands);
        p.text(if is_combined { ")" } else { "" });
    });
    p.text(")");
}

fn parse_steps(p: &mut OpParser<'_>) -> Parsed<Vec<i64>> {
    let start = p.position();
    p.affine_map_of_values("(", ")")?.0.constant_results().ok_or_else(|| p.error_at(start, "expected constant steps"))
}

fn parse_reduction(p: &mut OpParser<'_>) -> Parsed<AtomicRMWKind> {
    let (start, name) = (p.position(), p.string()?.into_owned());
    AtomicRMWKind::from_keyword(&name).ok_or_else(|| p.error_at(start, format_args!("there is no reduction {name:?}")))
}

pub(super) fn parse_parallel(p: &mut OpParser<'_>) -> Parsed<ParallelOpBuilder<'static>> {
    let variables = parse_induction_variables(p)?;
    let (lower, upper) = (parse_bounds(p, "=", "max")?, parse_bounds(p, "to", "min")?);
    let steps = if p.eat("step") { parse_steps(p)? } else { vec![1; variables.len()] };
    let reductions = if p.eat("reduce") { p.delimited("(", ")", parse_reduction)? } else { Vec::new() };
    let types = parse_optional_arrow_types(p)?;
    p.region_with_terminator(&variables)?;
    p.attr_dict()?;
    Ok(ParallelOp::with_bounds(&lower, &upper, steps, reductions).results_types(types))
}

pub(super) fn print_parallel(op: ParallelOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    p.values_in(" (", ")", &op.induction_variables(ir));
    print_bounds(p, "=", &op.lower_bounds(ir), "max");
    print_bounds(p, "to", &op.upper_bounds(ir), "min");
    if op.steps(ir).iter().any(|&step| step != 1) {
        p.text(" step (");
        p.comma_separated(op.steps(ir), |p, step| p.integer(step));
        p.text(")");
    }
    if ir.result_count(op) > 0 {
        p.text(" reduce (");
        p.comma_separated(op.reductions(ir), |p, kind| p.string(kind.keyword()));
        p.text(")");
        print_optional_paren_types(p, &ir.result_types(op));
    }
    print_body(p, op.body(ir));
    let (lower, upper) = (ParallelOp::LOWER_BOUNDS_MAP, ParallelOp::UPPER_BOUNDS_MAP);
    let (lower_groups, upper_groups) = (ParallelOp::LOWER_BOUNDS_GROUPS, ParallelOp::UPPER_BOUNDS_GROUPS);
    p.attr_dict(op, &[ParallelOp::REDUCTIONS, ParallelOp::STEPS, lower, upper, lower_groups, upper_groups]);
}
