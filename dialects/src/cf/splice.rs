//! Putting the blocks of a region in the place of an op, joined to their surroundings by branches.

use ods_core::BlockPoint;
use ods_core::prelude::*;
use ods_core::schema::Traits;

#[cfg(feature = "scf")]
use crate::control::returns;

/// Checks that the block of `op` may be cut into several.
///
/// # Errors
/// If its region must keep a single block.
pub fn check_may_branch(ir: &Ir, op: impl Into<Op>) -> Check {
    let op = op.into();
    let (Some(region), Some(parent)) = (ir.parent_region(op), ir.parent_op(op)) else { bail!("it is in no region") };
    let (schema, place) = (ir.schema(parent), ir.regions(parent).iter().position(|&it| it == region));
    let field = schema.regions.get(place.unwrap_or_default()).or(schema.regions.last());
    let is_limited = schema
        .traits
        .intersects(Traits::SINGLE_BLOCK | Traits::GRAPH_REGION | Traits::MAYBE_GRAPH_REGION | Traits::SYMBOL_TABLE)
        || schema.implicit_terminator.is_some()
        || field.is_some_and(|field| !field.blocks.is_empty());
    ensure!(!is_limited, "it is in '{}', whose region cannot have several blocks", schema.name);
    let is_ended = ir.parent_block(op).and_then(|block| ir.terminator(block)).is_some();
    ensure!(is_ended, "its block has no terminator, so it must stay the only one");
    Ok(())
}

/// Cuts the block of `op` after it. The second half, which is returned, takes the op's results as its arguments.
///
/// # Panics
/// If the op is in no block.
pub fn continuation(b: &mut Builder<'_>, op: impl Into<Op>) -> Block {
    let op = op.into();
    let block = match (b.next_op(op), b.parent_block(op)) {
        (Some(next), _) => b.split_block(next),
        (None, block) => b.add_block(BlockPoint::After(block.expect("the op is in a block")), []),
    };
    for result in b.results(op) {
        let (ty, location) = (b.type_of(result), b.location(op));
        let argument = b.add_argument(block, ty);
        b.set_argument_location(argument, location);
        b.replace_all_uses(result, argument);
    }
    block
}

/// Turns each terminator of `blocks` that returns to the op around into a branch to `target`.
#[cfg(feature = "scf")]
pub(crate) fn branch_on_return(b: &mut Builder<'_>, blocks: &[Block], target: Block) {
    for end in returns(b, blocks.iter().copied()) {
        let values = b.operands(end);
        let branch = b.with_point(InsertionPoint::Before(end), |b| {
            b.with_location(b.location(end), |b| super::br(b, values, target))
        });
        b.inherit_attrs(branch, end);
        b.erase(end);
    }
}
