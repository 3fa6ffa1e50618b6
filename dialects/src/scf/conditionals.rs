//! The ops that run a region at most once: `scf.if`, `scf.index_switch` and `scf.execute_region`.

use std::cell::RefCell;
use std::collections::BTreeSet;

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed, RegionStyle};
use ods_core::{Bodies, BodyResult, Built};

use super::simplify::{
    drop_empty_else, inline_region, merge_nested, merge_row, propagate_condition, select_outer_values,
    swap_negated_branches, take_known_branch, take_known_case,
};
use super::{ScfDialect, Yield, YieldOp, yield_};
use crate::control::rewriting::drop_unused_results;
use crate::control::{
    parse_branches, parse_optional_arrow_types, print_branches, print_optional_arrow_types, print_optional_paren_types,
    same_types, terminator_of,
};

/// Runs one of two regions.
#[derive(Op, Clone, Debug)]
#[op(dialect = ScfDialect, traits(recursive_effects, speculatable, no_region_arguments, loose_inference))]
#[op(implicit_terminator = Yield, infer = infer, verify_regions = [verify_else, verify_yields])]
#[op(parse = parse_if, print = print_if, short_form = false)]
#[op(canonicalize = [take_known_branch, drop_empty_else, propagate_condition, select_outer_values,
                     drop_unused_results, swap_negated_branches, merge_nested, merge_row])]
#[non_exhaustive]
pub struct If {
    /// Which region runs.
    #[operand(i1)]
    pub condition: Value,
    /// What that region yields.
    #[result]
    pub results: Vec<Value>,
    /// What runs if the condition holds.
    #[region(blocks(1), name = "thenRegion")]
    pub then_region: Region,
    /// What runs if it does not. Without results, it needs no block.
    #[region(name = "elseRegion")]
    pub else_region: Region,
}

/// Builds a conditional, and gives what the chosen closure returns.
#[track_caller]
pub fn if_else<Then: BodyResult, Else: BodyResult<Error = Then::Error>>(
    b: &mut Builder<'_>,
    condition: impl Into<Value>,
    then: impl FnOnce(&mut Builder<'_>) -> Then,
    otherwise: impl FnOnce(&mut Builder<'_>) -> Else,
) -> Built<Then, Values> {
    let bodies = Bodies::new(b);
    let op = IfOp::builder(condition)
        .then_region([], |b, _| bodies.fill(b, then, yield_))
        .else_region([], |b, _| bodies.fill(b, otherwise, yield_))
        .build(b);
    bodies.finish(b, op, |b| op.results(b))
}

/// Builds a conditional with no results and no `else`.
#[track_caller]
pub fn if_then<R: BodyResult<()>>(
    b: &mut Builder<'_>,
    condition: impl Into<Value>,
    then: impl FnOnce(&mut Builder<'_>) -> R,
) -> Built<R, IfOp, ()> {
    let bodies = Bodies::new(b);
    let op = IfOp::builder(condition).then_region([], |b, _| bodies.fill(b, then, |b, ()| yield_(b, []))).build(b);
    bodies.finish(b, op, |_| op)
}

/// The ops that leave the regions of `op`.
fn yields(ir: &Ir, op: impl Into<Op>) -> impl Iterator<Item = YieldOp> {
    let blocks = ir.regions(op).into_iter().flat_map(|region| ir.blocks(region));
    blocks.filter_map(|block| ir.cast(ir.last_op(block)?))
}

fn infer(op: Op, ir: &Ir) -> Result<Types, Diagnostic> {
    Ok(yields(ir, op).next().map(|end| ir.operand_types(end)).unwrap_or_default())
}

fn verify_yields(op: Op, ir: &Ir) -> Check {
    yields(ir, op).try_for_each(|end| {
        let checked = same_types("yielded values", &ir.operand_types(end), "its results", &ir.result_types(op));
        checked.map_err(|error| error.note(ir.location(end), "they are yielded here"))
    })
}

fn verify_else(op: IfOp, ir: &Ir) -> Check {
    let has_else = ir.entry_block(op.else_region(ir)).is_some();
    ensure!(has_else || op.results(ir).is_empty(), "has results, so it should have an `else` region");
    Ok(())
}

fn parse_if(p: &mut OpParser<'_>) -> Parsed<IfOpBuilder<'static>> {
    Ok(IfOp::builder(p.value(Type::I1)?).results_types(parse_branches(p)?))
}

fn print_if(op: IfOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    p.text(" ");
    p.value(op.condition(ir));
    print_optional_paren_types(p, &ir.result_types(op));
    print_branches(p, op.then_region(ir), op.else_region(ir));
    p.attr_dict(op, &[]);
}

/// Runs the region of the case that equals an index, or else a default region.
#[derive(Op, Clone, Debug)]
#[op(dialect = ScfDialect, traits(recursive_effects, no_region_arguments, loose_inference))]
#[op(implicit_terminator = Yield, infer = infer, verify = verify_cases, verify_regions = verify_yields)]
#[op(parse = parse_switch, print = print_switch, short_form = false)]
#[op(canonicalize = [take_known_case, drop_unused_results])]
#[non_exhaustive]
pub struct IndexSwitch {
    /// The index.
    #[operand(index)]
    pub arg: Value,
    /// The value of each case.
    #[attr]
    pub cases: Vec<i64>,
    /// What the chosen region yields.
    #[result]
    pub results: Vec<Value>,
    /// What runs if no case matches.
    #[region(blocks(1), name = "defaultRegion")]
    pub default_region: Region,
    /// What runs for each case.
    #[region(blocks(1), name = "caseRegions")]
    pub case_regions: Vec<Region>,
}

/// Builds a switch, and gives its results. `body` is called with `None` for the default, and then with each case.
#[track_caller]
pub fn index_switch<R: BodyResult>(
    b: &mut Builder<'_>,
    index: impl Into<Value>,
    cases: impl Into<Vec<i64>>,
    body: impl FnMut(&mut Builder<'_>, Option<i64>) -> R,
) -> Built<R, Values> {
    let (cases, body, bodies) = (cases.into(), RefCell::new(body), Bodies::new(b));
    let fill = &|b: &mut Builder<'_>, case| bodies.fill(b, |b| body.borrow_mut()(b, case), yield_);
    let op = IndexSwitchOp::builder(index, cases.clone()).default_region([], |b, _| fill(b, None));
    let op = cases.into_iter().fold(op, |op, case| op.case_regions([], move |b, _| fill(b, Some(case)))).build(b);
    bodies.finish(b, op, |b| op.results(b))
}

impl IndexSwitchOp {
    /// The region that runs for this index.
    pub fn region_for(self, ir: &Ir, index: i64) -> Region {
        let mut cases = self.cases(ir).into_iter().zip(self.case_regions(ir));
        cases.find(|&(case, _)| case == index).map_or(self.default_region(ir), |(_, region)| region)
    }
}

fn verify_cases(op: IndexSwitchOp, ir: &Ir) -> Check {
    let (cases, regions, mut seen) = (op.cases(ir), op.case_regions(ir).len(), BTreeSet::new());
    ensure!(cases.len() == regions, "has {regions} case regions for {} case values", cases.len());
    for case in cases {
        ensure!(seen.insert(case), "has the case {case} twice");
    }
    Ok(())
}

fn parse_switch(p: &mut OpParser<'_>) -> Parsed<IndexSwitchOpBuilder<'static>> {
    let index = p.value(Type::INDEX)?;
    p.attr_dict()?;
    let types = if p.eat("->") { p.types()? } else { Types::new() };
    let mut cases = Vec::new();
    p.seek_region(1);
    while p.eat("case") {
        cases.push(p.integer()?);
        p.region(&[])?;
    }
    p.expect("default")?;
    p.seek_region(0);
    p.region_with_terminator(&[])?;
    Ok(IndexSwitchOp::builder(index, cases).results_types(types))
}

fn print_switch(op: IndexSwitchOp, p: &mut OpPrinter<'_>) {
    let (ir, default) = (p.ir(), op.default_region(p.ir()));
    p.text(" ");
    p.value(op.arg(ir));
    p.attr_dict(op, &[IndexSwitchOp::CASES]);
    if ir.result_count(op) > 0 {
        p.text(" -> ");
        p.types(ir.result_types(op));
    }
    p.text(" ");
    for (case, region) in op.cases(ir).into_iter().zip(op.case_regions(ir)) {
        p.newline();
        write!(p, "case {case} ");
        p.region(region);
    }
    p.newline();
    p.text("default ");
    let says_something = |end: YieldOp| ir.operand_count(end) > 0 || !ir.discardable_attrs(end).is_empty();
    p.region_with(default, RegionStyle::BODY.with_terminator(terminator_of(ir, default).is_some_and(says_something)));
}

/// Runs its region once. That may have several blocks, so it can hold branches where only one block may stand.
#[derive(Op, Clone, Debug)]
#[op(dialect = ScfDialect, traits(recursive_effects, no_region_arguments, loose_inference))]
#[op(infer = infer, verify = verify_has_block, verify_regions = verify_yields)]
#[op(parse = parse_execute, print = print_execute, short_form = false)]
#[op(canonicalize = [inline_region, drop_unused_results])]
#[non_exhaustive]
pub struct ExecuteRegion {
    /// Whether the region must stay a region.
    #[attr(unit)]
    pub no_inline: bool,
    /// What the region yields.
    #[result(name = "")]
    pub results: Vec<Value>,
    /// What runs.
    #[region(name = "region")]
    pub body: Region,
}

/// Builds a region that runs once, and gives what `body` returns.
#[track_caller]
pub fn execute_region<R: BodyResult>(
    b: &mut Builder<'_>,
    body: impl FnOnce(&mut Builder<'_>) -> R,
) -> Built<R, Values> {
    let bodies = Bodies::new(b);
    let op = ExecuteRegionOp::builder().body([], |b, _| bodies.fill(b, body, yield_)).build(b);
    bodies.finish(b, op, |b| op.results(b))
}

fn verify_has_block(op: ExecuteRegionOp, ir: &Ir) -> Check {
    ensure!(ir.entry_block(op.body(ir)).is_some(), "should have at least 1 block");
    Ok(())
}

fn parse_execute(p: &mut OpParser<'_>) -> Parsed<ExecuteRegionOpBuilder<'static>> {
    let op = ExecuteRegionOp::builder().results_types(parse_optional_arrow_types(p)?).no_inline(p.eat("no_inline"));
    p.region(&[])?;
    p.attr_dict()?;
    Ok(op)
}

fn print_execute(op: ExecuteRegionOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    print_optional_arrow_types(p, &ir.result_types(op));
    p.text(if op.no_inline(ir) { " no_inline " } else { " " });
    p.region_with(op.body(ir), RegionStyle::BODY);
    p.attr_dict(op, &[ExecuteRegionOp::NO_INLINE]);
}
