//! `scf.while` and `scf.condition`.

use ods_core::prelude::*;
use ods_core::{Bodies, BodyResult, Built};

use super::simplify_loops::{drop_unused_values, forward_handed_on, forward_invariants, inline_if_never_repeated};
use super::{ScfDialect, YieldOp, yield_};
use crate::control::{terminator_of, terminator_operands};
use crate::support::loops::LoopLike;

/// Runs two regions in turn, until the first says to stop.
#[derive(Op, Clone, Debug)]
#[op(dialect = ScfDialect, traits(recursive_effects, single_block, loose_inference), interfaces(LoopLike))]
#[op(infer = infer, verify = verify_terminators, short_form = false)]
#[op(flow = ["inits -> before", "before -> after | results", "after -> before"])]
#[op(format = "(bindings($before, $inits)^)? `:` functional-type($inits, $results) $before `do` $after
               attr-dict-with-keyword")]
#[op(canonicalize = [inline_if_never_repeated, forward_invariants, forward_handed_on, drop_unused_values])]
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
#[op(dialect = ScfDialect, traits(pure, terminator), parent(While), hands_on = args, interfaces(ods_core::Choosing))]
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

fn verify_terminators(op: WhileOp, ir: &Ir) -> Check {
    let has_condition = terminator_of::<ConditionOp>(ir, op.before(ir)).is_some();
    ensure!(has_condition, "should end its region `before` with 'scf.condition'");
    ensure!(terminator_of::<YieldOp>(ir, op.after(ir)).is_some(), "should end its region `after` with 'scf.yield'");
    Ok(())
}
