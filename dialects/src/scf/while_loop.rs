//! `scf.while` and `scf.condition`.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed, RegionStyle};
use ods_core::{Bodies, BodyResult, Built};

use super::simplify_loops::{
    drop_unused_handed_on, drop_unused_inits, forward_handed_on, forward_invariants, inline_if_never_repeated,
};
use super::{ScfDialect, YieldOp, yield_};
use crate::control::{entry_arguments, same_types, terminator_of, terminator_operands};
use crate::support::loops::LoopLike;

/// Runs two regions in turn, until the first says to stop.
#[derive(Op, Clone, Debug)]
#[op(dialect = ScfDialect, traits(recursive_effects, single_block, loose_inference), interfaces(LoopLike))]
#[op(infer = infer, verify_regions = verify, parse = parse, print = print, short_form = false)]
#[op(canonicalize = [inline_if_never_repeated, forward_invariants, forward_handed_on,
                     drop_unused_inits, drop_unused_handed_on])]
#[non_exhaustive]
pub struct While {
    /// The arguments of `before` in the first iteration.
    #[operand]
    pub inits: Vec<Value>,
    /// What the condition hands on when it is false.
    #[result]
    pub results: Vec<Value>,
    /// Decides whether to go on. It ends with `scf.condition`.
    #[region(blocks(1))]
    pub before: Region,
    /// Takes what the condition hands on when it is true, and yields the next arguments of `before`.
    #[region(blocks(1))]
    pub after: Region,
}

/// Ends the first region of `scf.while`, and says whether the loop goes on.
#[derive(Op, Clone, Debug)]
#[op(dialect = ScfDialect, traits(pure, terminator), parent(While))]
#[op(format = "`(` $condition `)` attr-dict ($args^ `:` type($args))?")]
#[non_exhaustive]
pub struct Condition {
    /// Whether the loop goes on.
    #[operand(i1)]
    pub condition: Value,
    /// The arguments of the second region if it does, and else the results of the loop.
    #[operand]
    pub args: Vec<Value>,
}

/// Builds a loop, and gives its results.
///
/// `before` gets the carried values, and returns a pair: whether to go on, and the values to hand on. If the loop goes
/// on, `after` gets those and returns the next carried values. If not, they are the results.
#[track_caller]
pub fn while_loop<Before, After>(
    b: &mut Builder<'_>,
    inits: impl Into<Values>,
    before: impl FnOnce(&mut Builder<'_>, &[Value]) -> Before,
    after: impl FnOnce(&mut Builder<'_>, &[Value]) -> After,
) -> Built<After, Values>
where
    Before: BodyResult<(Value, Values), Error = After::Error>,
    After: BodyResult,
{
    let (inits, bodies, location) = (inits.into(), Bodies::new(b), b.next_location());
    let op = WhileOp::builder(&inits)
        .before(b.types_of(&inits), |b, carried| {
            bodies.fill(b, |b| before(b, carried), |b, (goes_on, values)| condition(b, goes_on, values));
        })
        .build(b);
    let outer_location = b.current_location();
    b.with_location(location, |b| {
        b.build_block(op.after(b), b.result_types(op), |b, values| {
            b.with_location(outer_location, |b| bodies.fill(b, |b| after(b, values), yield_));
        })
    });
    bodies.finish(b, op, |b| op.results(b))
}

impl WhileOp {
    /// The op that ends `before`.
    #[track_caller]
    pub fn condition_op(self, ir: &Ir) -> ConditionOp {
        terminator_of(ir, self.before(ir)).expect("the loop has no condition yet")
    }
}

impl LoopLike for WhileOp {
    fn loop_regions(&self, ir: &Ir) -> List<Region> {
        [self.before(ir), self.after(ir)].into()
    }

    fn initial_values(&self, ir: &Ir) -> Values {
        self.inits(ir)
    }

    fn yielded_values(&self, ir: &Ir) -> Values {
        terminator_operands(ir, self.after(ir))
    }
}

fn infer(op: WhileOp, ir: &Ir) -> Result<Types, Diagnostic> {
    Ok(terminator_of::<ConditionOp>(ir, op.before(ir)).map(|end| ir.types_of(&end.args(ir))).unwrap_or_default())
}

fn verify(op: WhileOp, ir: &Ir) -> Check {
    let Some(end) = terminator_of::<ConditionOp>(ir, op.before(ir)) else {
        bail!("should end its region `before` with 'scf.condition'");
    };
    ensure!(terminator_of::<YieldOp>(ir, op.after(ir)).is_some(), "should end its region `after` with 'scf.yield'");
    let (inits, results) = (ir.types_of(&op.inits(ir)), ir.result_types(op));
    same_types("arguments of `before`", &ir.types_of(&op.carried_arguments(ir)), "its initial values", &inits)?;
    same_types("yielded values", &ir.types_of(&op.yielded_values(ir)), "its initial values", &inits)?;
    same_types("arguments of `after`", &ir.types_of(&entry_arguments(ir, op.after(ir))), "its results", &results)?;
    same_types("values after the condition", &ir.types_of(&end.args(ir)), "its results", &results)
}

fn parse(p: &mut OpParser<'_>) -> Parsed<WhileOpBuilder<'static>> {
    let (mut arguments, inits) = if p.at("(") { p.assignments()? } else { Default::default() };
    p.expect(":")?;
    let (inputs, results) = p.op_type()?;
    let inits = p.resolve_assignments(&mut arguments, &inits, &inputs)?;
    p.region(&arguments)?;
    p.expect("do")?;
    p.region(&[])?;
    p.attr_dict_with_keyword()?;
    Ok(WhileOp::builder(inits).results_types(results))
}

fn print(op: WhileOp, p: &mut OpPrinter<'_>) {
    let (ir, inits) = (p.ir(), op.inits(p.ir()));
    if !inits.is_empty() {
        p.text(" ");
        p.assignments(&op.carried_arguments(ir), &inits);
    }
    p.text(" : ");
    p.function_type(ir.types_of(&inits), ir.result_types(op));
    p.text(" ");
    p.region_with(op.before(ir), RegionStyle::BODY);
    p.text(" do ");
    p.region(op.after(ir));
    p.attr_dict_with_keyword(op, &[]);
}
