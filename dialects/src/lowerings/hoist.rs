//! `--loop-invariant-code-motion`, for every op that is [`LoopLike`].

use ods_core::pass::{Pass, PassContext};
use ods_core::prelude::*;
use ods_core::schema::Traits;

use crate::support::loops::LoopLike;

/// Moves pure ops out of the loops that they do not depend on.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoopInvariantCodeMotion;

impl Pass for LoopInvariantCodeMotion {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassContext) -> Result<(), Diagnostics> {
        ir.walk_mut(root, |ir, op| {
            let regions = ir.interface::<dyn LoopLike>(op).filter(|_| op != root).map(|it| it.loop_regions(ir));
            regions.into_iter().flatten().for_each(|region| hoist(ir, region, op));
        });
        Ok(())
    }
}

fn hoist(ir: &mut Ir, body: Region, out_of: Op) {
    for op in ir.blocks(body).flat_map(|block| ir.ops(block)).collect::<Vec<_>>() {
        let captured = ir.regions(op).into_iter().flat_map(|region| ir.captured_values(region));
        let is_invariant = || ir.operands(op).into_iter().chain(captured).all(|value| !ir.contains(body, value));
        if !ir.schema(op).has(Traits::TERMINATOR) && ir.is_pure(op) && is_invariant() {
            ir.move_op(op, InsertionPoint::Before(out_of));
        }
    }
}
