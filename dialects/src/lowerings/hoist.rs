//! `--loop-invariant-code-motion`, for every op that is [`LoopLike`].

use ods_core::pass::{Pass, PassContext};
use ods_core::prelude::*;
use ods_core::schema::{Effects, Traits};

use crate::support::loops::LoopLike;

/// Moves ops without effects out of the loops that they do not depend on. One that can trap moves only if it is sure to
/// run, before anything that could be observed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoopInvariantCodeMotion;

impl Pass for LoopInvariantCodeMotion {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassContext) -> Result<(), Diagnostics> {
        ir.walk_mut(root, |ir, op| {
            let is_open = op != root && !ir.schema(op).has(Traits::ISOLATED);
            let Some(loop_) = ir.interface::<dyn LoopLike>(op).filter(|_| is_open) else { return };
            let regions = loop_.loop_regions(ir);
            let is_entered = regions.len() == 1 && loop_.trip_count(ir).is_some_and(|count| count > 0);
            for region in regions {
                hoist(ir, region, op, is_entered);
            }
        });
        Ok(())
    }
}

fn hoist(ir: &mut Ir, body: Region, out_of: Op, is_entered: bool) {
    // Whether the next op is sure to run, with nothing observable before it.
    let mut is_reached = is_entered && !ir.is_graph_region(body);
    for op in ir.blocks(body).flat_map(|block| ir.ops(block)).collect::<Vec<_>>() {
        let is_harmless = || ir.is_effect_free(op) && (is_reached || ir.is_speculatable(op));
        if !is_tied_to_its_place(ir, op) && is_harmless() && is_invariant(ir, op, body) {
            ir.move_op(op, InsertionPoint::Before(out_of));
        } else {
            is_reached = is_reached && passes_unseen(ir, op);
        }
    }
}

fn is_tied_to_its_place(ir: &Ir, op: Op) -> bool {
    let schema = ir.schema(op);
    schema.traits.intersects(Traits::TERMINATOR | Traits::SYMBOL | Traits::PARENT_DEPENDENT)
        || !schema.parents.is_empty()
        || ir.is_masked(op)
}

fn is_invariant(ir: &Ir, op: Op, body: Region) -> bool {
    let captured = ir.regions(op).into_iter().flat_map(|region| ir.captured_values(region));
    ir.operands(op).into_iter().chain(captured).all(|value| !ir.contains(body, value))
}

/// Whether the op after `op` runs next, unless the program traps first with nothing to show for it.
fn passes_unseen(ir: &Ir, op: Op) -> bool {
    !ir.schema(op).has(Traits::TERMINATOR)
        && !ir.may_have_effect(op, Effects::WRITE | Effects::FREE)
        && (ir.region_count(op) == 0 || ir.is_speculatable(op))
}
