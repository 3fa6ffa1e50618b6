//! `scf.parallel` and its reductions.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed, RegionStyle};
use ods_core::{Bodies, BodyResult, Built};

use super::ScfDialect;
use super::ranges::zip_ranges;
use super::simplify_loops::{drop_single_valued_of_parallel, merge_nested_parallel, stay_valid_with_any_step};
use crate::arith::ToValues;
use crate::control::rewriting::skip_idle_loop;
use crate::control::{
    entry_arguments, parse_induction_variables, parse_optional_arrow_types, print_optional_arrow_types, same_types,
    terminator_of, verify_loop_arguments, verify_yielded,
};
use crate::support::loops::{LoopLike, LoopRange};

/// Runs its body for each point of several ranges, in any order, and reduces what the iterations compute.
#[derive(Op, Clone, Debug)]
#[op(dialect = ScfDialect, traits(recursive_effects, allocation_scope), implicit_terminator = Reduce)]
// After any iteration its results are reductions, and not values that passed as they are.
#[op(flow = ["inits -> results", "-> body() | results()", "body -> body() | results()"])]
#[op(interfaces(LoopLike), verify = verify, parse = parse, print = print, short_form = false)]
#[op(canonicalize = [skip_idle_loop::<Self>, stay_valid_with_any_step, drop_single_valued_of_parallel,
                     merge_nested_parallel])]
#[non_exhaustive]
pub struct Parallel {
    /// The first value of each induction variable.
    #[operand(index, name = "lowerBound")]
    pub lower_bounds: Vec<Value>,
    /// The bound that each stays below.
    #[operand(index & same_len(lowerBound), name = "upperBound")]
    pub upper_bounds: Vec<Value>,
    /// The step of each. It must be positive.
    #[operand(index & same_len(lowerBound), name = "step")]
    pub steps: Vec<Value>,
    /// What each reduction starts as.
    #[operand(name = "initVals")]
    pub inits: Vec<Value>,
    /// What each reduction ends as.
    #[result(same(initVals))]
    pub results: Vec<Value>,
    /// One iteration. It takes the induction variables.
    #[region(blocks(1), name = "region")]
    pub body: Region,
}

/// Ends the body of `scf.parallel`, and says how its values combine with those of the other iterations.
#[derive(Op, Clone, Debug)]
#[op(dialect = ScfDialect, traits(terminator, recursive_effects), parent(Parallel), verify_regions = verify_reductions)]
#[op(format = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict", short_form = false)]
#[non_exhaustive]
pub struct Reduce {
    /// What this iteration adds to each reduction.
    #[operand]
    pub operands: Vec<Value>,
    /// For each operand, how two such values combine.
    #[region(blocks(1))]
    pub reductions: Vec<Region>,
}

/// Ends a region of `scf.reduce`.
#[derive(Op, Clone, Debug)]
#[op(dialect = ScfDialect, name = "reduce.return", traits(pure, terminator), parent(Reduce), verify = verify_return)]
#[op(format = "$result attr-dict `:` type($result)")]
#[non_exhaustive]
pub struct ReduceReturn {
    /// The combination of the region's two arguments.
    #[operand(name = "result")]
    pub value: Value,
}

/// Builds a parallel loop that reduces nothing. `body` gets the induction variables.
#[track_caller]
pub fn parallel<R: BodyResult<()>>(
    b: &mut Builder<'_>,
    lower: impl Into<MixedList>,
    upper: impl Into<MixedList>,
    steps: impl Into<MixedList>,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) -> Built<R, ParallelOp, ()> {
    let bodies = Bodies::new(b);
    let op = build(b, [lower.into(), upper.into(), steps.into()], Values::new(), |b, variables| {
        bodies.fill(b, |b| body(b, variables), |_, ()| {});
    });
    bodies.finish(b, op, |_| op)
}

/// Builds a parallel loop, and gives its results.
///
/// `body` gets the induction variables, and returns a value for each of `inits`. `combine` gets the position of such a
/// reduction and two of its values, and returns one.
#[track_caller]
pub fn parallel_reduce<R: BodyResult, C: BodyResult<Value, Error = R::Error>>(
    b: &mut Builder<'_>,
    lower: impl Into<MixedList>,
    upper: impl Into<MixedList>,
    steps: impl Into<MixedList>,
    inits: impl Into<Values>,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
    mut combine: impl FnMut(&mut Builder<'_>, usize, Value, Value) -> C,
) -> Built<R, Values> {
    let bodies = Bodies::new(b);
    let op = build(b, [lower.into(), upper.into(), steps.into()], inits.into(), |b, variables| {
        bodies.fill(b, |b| body(b, variables), |b, values| ReduceOp::builder(values).build(b));
    });
    let end = op.reduce_op(b);
    for (place, ty) in b.operand_types(end).into_iter().enumerate() {
        let region = b.add_region(end);
        b.build_block(region, [ty, ty], |b, it| bodies.fill(b, |b| combine(b, place, it[0], it[1]), reduce_return));
    }
    bodies.finish(b, op, |b| op.results(b))
}

#[track_caller]
fn build(
    b: &mut Builder<'_>,
    [lower, upper, steps]: [MixedList; 3],
    inits: Values,
    fill: impl FnOnce(&mut Builder<'_>, &[Value]),
) -> ParallelOp {
    let op = ParallelOp::builder(lower.to_values(b), upper.to_values(b), steps.to_values(b), inits);
    op.body(vec![Type::INDEX; steps.len()], fill).build(b)
}

impl ParallelOp {
    /// The op that ends its body.
    #[track_caller]
    pub fn reduce_op(self, ir: &Ir) -> ReduceOp {
        terminator_of(ir, self.body(ir)).expect("the loop has no body yet")
    }
}

impl LoopLike for ParallelOp {
    fn loop_regions(&self, ir: &Ir) -> List<Region> {
        [self.body(ir)].into()
    }

    fn induction_variables(&self, ir: &Ir) -> Values {
        entry_arguments(ir, self.body(ir))
    }

    fn ranges(&self, ir: &Ir) -> Option<List<LoopRange>> {
        let [lower, upper, steps] = [self.lower_bounds(ir), self.upper_bounds(ir), self.steps(ir)].map(MixedList::from);
        Some(zip_ranges(&lower, &upper, &steps))
    }

    fn initial_values(&self, ir: &Ir) -> Values {
        self.inits(ir)
    }
}

fn verify(op: ParallelOp, ir: &Ir) -> Check {
    let steps = op.steps(ir);
    ensure!(!steps.is_empty(), "should have at least 1 induction variable");
    for step in steps.iter().filter_map(|&step| Mixed::from(step).constant(ir)) {
        ensure!(step > 0, "should have positive steps, but has {step}");
    }
    verify_loop_arguments(ir, op.body(ir), steps.len(), Type::INDEX, &[])?;
    verify_yielded(ir, op, op.body(ir))
}

fn verify_reductions(op: ReduceOp, ir: &Ir) -> Check {
    let (types, regions) = (ir.operand_types(op), op.reductions(ir));
    ensure!(types.len() == regions.len(), "has {} regions for {} operands", regions.len(), types.len());
    for (ty, region) in types.into_iter().zip(regions) {
        let arguments = ir.types_of(&entry_arguments(ir, region));
        same_types("region arguments", &arguments, "two values of the reduction", &[ty, ty])?;
        ensure!(
            terminator_of::<ReduceReturnOp>(ir, region).is_some(),
            "should end its regions with 'scf.reduce.return'"
        );
    }
    Ok(())
}

fn verify_return(op: ReduceReturnOp, ir: &Ir) -> Check {
    let found = ir.type_of(op.value(ir));
    let wanted = ir.parent_block(op).and_then(|block| ir.argument_types(block).first().copied()).unwrap_or(found);
    ensure!(found == wanted, "should return the type of the reduction, {wanted}, but returns {found}");
    Ok(())
}

fn parse(p: &mut OpParser<'_>) -> Parsed<ParallelOpBuilder<'static>> {
    let variables = parse_induction_variables(p)?;
    let mut list_after = |keyword| {
        p.expect(keyword)?;
        p.values_in("(", ")", Type::INDEX)
    };
    let (lower, upper, steps) = (list_after("=")?, list_after("to")?, list_after("step")?);
    let inits = if p.eat("init") { p.operands_in("(", ")")? } else { List::new() };
    let types = parse_optional_arrow_types(p)?;
    let inits = p.resolve_all(&inits, &types)?;
    p.region_with_terminator(&variables)?;
    p.attr_dict()?;
    Ok(ParallelOp::builder(lower, upper, steps, inits))
}

fn print(op: ParallelOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    p.values_in(" (", ")", &op.induction_variables(ir));
    p.values_in(" = (", ")", &op.lower_bounds(ir));
    p.values_in(" to (", ")", &op.upper_bounds(ir));
    p.values_in(" step (", ")", &op.steps(ir));
    if !op.inits(ir).is_empty() {
        p.values_in(" init (", ")", &op.inits(ir));
    }
    print_optional_arrow_types(p, &ir.result_types(op));
    p.text(" ");
    p.region_with(op.body(ir), RegionStyle::BODY);
    p.attr_dict(op, &[]);
}
