//! The patterns of `--canonicalize`.

use ods_core::prelude::*;

use super::{BarrierOp, LaunchOp, SubgroupReduceOp, WaitOp};
use crate::arith;

/// Along a dimension of size 1, the place of each block or thread is 0.
pub(super) fn ids_of_single_threads(op: LaunchOp, b: &mut Builder<'_>) -> Rewrite {
    let inside = op.coordinates(b);
    let levels = inside.block.into_iter().zip(op.grid_size(b)).chain(inside.thread.into_iter().zip(op.block_size(b)));
    let is_one = |size| b.constant(size).and_then(|it| it.as_i64()) == Some(1);
    let places: Values = levels.filter(|&(place, size)| is_one(size) && b.has_uses(place)).map(|it| it.0).collect();
    let entry = places.first().and_then(|&place| b.parent_block(place)).ok_or("it uses no place that must be 0")?;
    let zero = b.with_point(InsertionPoint::Start(entry), |b| arith::constant_index(b, 0));
    for place in places {
        b.replace_all_uses(place, zero);
    }
    Ok(())
}

pub(super) fn repeated_barrier(op: BarrierOp, b: &mut Builder<'_>) -> Rewrite {
    ensure!(b.next_op(op).is_some_and(|next| b.is::<BarrierOp>(next)), "no barrier follows it");
    // An attribute may tell a target which memory the barrier orders.
    ensure!(b.next_op(op).map(|next| b.discardable_attrs(next)) == Some(b.discardable_attrs(op)), "the two differ");
    b.erase(op);
    Ok(())
}

/// A wait that holds nothing up, or whose token stands for one other.
pub(super) fn idle_wait(op: WaitOp, b: &mut Builder<'_>) -> Rewrite {
    match (op.async_token(b), &op.async_dependencies(b)[..]) {
        (None, []) => b.erase(op),
        (Some(token), _) if !b.has_uses(token) => b.erase(op),
        // In a graph, an op can depend on itself.
        (Some(token), &[only]) if only != token => b.replace(op, [only]),
        _ => bail!("it waits for something"),
    }
    Ok(())
}

pub(super) fn reduction_of_one_lane(op: SubgroupReduceOp, b: &mut Builder<'_>) -> Rewrite {
    ensure!(op.cluster_size(b) == Some(1) && op.value(b) != op.result(b), "it combines several lanes");
    b.replace(op, [op.value(b)]);
    Ok(())
}
