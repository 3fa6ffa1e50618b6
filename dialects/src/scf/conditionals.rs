//! The ops that run a region at most once: `scf.if`, `scf.index_switch` and `scf.execute_region`.

use std::cell::RefCell;
use std::collections::BTreeSet;

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};
use ods_core::{Bodies, BodyResult, Built};

use super::simplify::{
    drop_empty_else, inline_region, merge_nested, merge_row, propagate_condition, select_outer_values,
    swap_negated_branches, take_known_branch, take_known_case,
};
use super::{ScfDialect, Yield, YieldOp, yield_};
use crate::control::rewriting::drop_unused_results;

/// Runs one of two regions.
#[derive(Op, Clone, Debug)]
#[op(dialect = ScfDialect, traits(recursive_effects, speculatable, no_region_arguments, loose_inference))]
#[op(implicit_terminator = Yield, infer = infer, interfaces(ods_core::Choosing), short_form = false)]
#[op(flow = ["-> then_region | else_region", "then_region -> results", "else_region -> results"])]
#[op(format = "$condition arrow-paren-types($results) $then_region (`else` $else_region^)? attr-dict")]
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

fn infer(op: Op, ir: &Ir) -> Result<Types, Diagnostic> {
    let mut blocks = ir.regions(op).into_iter().flat_map(|region| ir.blocks(region));
    let first_yield = blocks.find_map(|block| ir.cast::<YieldOp>(ir.last_op(block)?));
    Ok(first_yield.map(|end| ir.operand_types(end)).unwrap_or_default())
}

/// Runs the region of the case that equals an index, or else a default region.
#[derive(Op, Clone, Debug)]
#[op(dialect = ScfDialect, traits(recursive_effects, no_region_arguments, loose_inference))]
#[op(implicit_terminator = Yield, infer = infer, verify = verify_cases, interfaces(ods_core::Choosing), short_form = false)]
#[op(flow = ["-> default_region | case_regions", "default_region -> results", "case_regions -> results"])]
#[op(format = "$arg attr-dict (`->` type($results)^)? custom<Cases>($cases, $case_regions)
               `\\n` `` `default` $default_region")]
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

fn parse_cases(p: &mut OpParser<'_>) -> Parsed<Vec<i64>> {
    let mut cases = Vec::new();
    while p.eat("case") {
        cases.push(p.integer()?);
        p.region(&[])?;
    }
    Ok(cases)
}

fn print_cases(p: &mut OpPrinter<'_>, cases: Vec<i64>, regions: Vec<Region>) {
    for (case, region) in cases.into_iter().zip(regions) {
        p.newline();
        write!(p, "case {case} ");
        p.region(region);
    }
}

/// Runs its region once. That may have several blocks, so it can hold branches where only one block may stand.
#[derive(Op, Clone, Debug)]
#[op(dialect = ScfDialect, traits(recursive_effects, no_region_arguments, loose_inference))]
#[op(infer = infer, flow = ["-> body", "body -> results"], short_form = false)]
#[op(format = "arrow-types($results) (`no_inline` $no_inline^)? $body attr-dict")]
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
    #[region(blocks(1..), name = "region")]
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
