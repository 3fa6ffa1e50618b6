//! The rules of the ops in which the threads of a group work together.

use ods_core::prelude::*;
use ods_core::schema::NameHints;

use super::{
    AllReduceOp, BroadcastKind, CoordinateOp, Reduction, RotateOp, SubgroupBroadcastOp, SubgroupReduceOp,
    WarpExecuteOnLane0Op, YieldOp,
};
use crate::control::{entry_arguments, same_types, terminator_operands};

/// `%thread_id_x`
pub(super) fn name_coordinate(op: CoordinateOp, ir: &Ir, names: &mut NameHints) {
    let name = ir.op_name(op).rsplit('.').next().unwrap_or_default();
    names.value(op.result(ir), format!("{name}_{}", op.dimension(ir).keyword()));
}

fn verify_reduction(reduction: Reduction, ty: Type) -> Check {
    use Reduction::*;
    let fits = match reduction {
        Add | Mul => true,
        Minnumf | Maxnumf | Minimumf | Maximumf => ty.element_or_self().is_float(),
        Minui | Minsi | Maxui | Maxsi | And | Or | Xor => ty.element_or_self().is_integer(),
    };
    ensure!(fits, "cannot reduce {ty} by `{}`", reduction.keyword());
    Ok(())
}

pub(super) fn verify_all_reduce(op: AllReduceOp, ir: &Ir) -> Check {
    let (ty, body) = (ir.type_of(op), op.body(ir));
    let entry = match (op.op(ir), ir.entry_block(body)) {
        (Some(reduction), None) => return verify_reduction(reduction, ty),
        (None, Some(entry)) => entry,
        _ => bail!("should have either an `op` or a body"),
    };
    same_types("body arguments", &ir.argument_types(entry), "the values to combine", &[ty, ty])?;
    let exits: List<YieldOp> = ir.blocks(body).filter_map(|block| ir.cast(ir.last_op(block)?)).collect();
    ensure!(!exits.is_empty(), "should have a 'gpu.yield' in its body");
    exits.iter().try_for_each(|exit| same_types("yielded values", &ir.types_of(&exit.values(ir)), "its results", &[ty]))
}

pub(super) fn verify_subgroup_reduce(op: SubgroupReduceOp, ir: &Ir) -> Check {
    ensure!(op.cluster_stride(ir) == 1 || op.cluster_size(ir).is_some(), "has a stride for its clusters, but no size");
    verify_reduction(op.op(ir), ir.type_of(op))
}

pub(super) fn verify_rotate(op: RotateOp, ir: &Ir) -> Check {
    let (offset, width) = (op.offset(ir), op.width(ir));
    ensure!(offset < width, "should have an offset below its width {width}, but has {offset}");
    Ok(())
}

pub(super) fn verify_broadcast(op: SubgroupBroadcastOp, ir: &Ir) -> Check {
    match (op.broadcast_type(ir), op.lane(ir)) {
        (BroadcastKind::SpecificLane, None) => bail!("should have a lane for `specific_lane`"),
        (BroadcastKind::FirstActiveLane, Some(_)) => bail!("should have no lane for `first_active_lane`"),
        _ => Ok(()),
    }
}

pub(super) fn verify_distribution(op: WarpExecuteOnLane0Op, ir: &Ir) -> Check {
    let (body, lanes) = (op.warp_region(ir), op.warp_size(ir));
    let sides = [
        ("body arguments", entry_arguments(ir, body), "operands", op.args(ir)),
        ("yielded values", terminator_operands(ir, body), "results", op.results(ir)),
    ];
    for (inner_name, inner, outer_name, outer) in sides {
        ensure!(inner.len() == outer.len(), "has {} {inner_name} for {} {outer_name}", inner.len(), outer.len());
        for (whole, part) in ir.types_of(&inner).into_iter().zip(ir.types_of(&outer)) {
            let fits = whole == part || part_count(whole, part) == Some(lanes);
            ensure!(fits, "cannot divide {whole} into a {part} for each of {lanes} lanes");
        }
    }
    Ok(())
}

/// How many vectors of type `part` make up one of type `whole`, if they do.
fn part_count(whole: Type, part: Type) -> Option<i64> {
    if !whole.is_vector() || !part.is_vector() || whole.rank() != part.rank() || whole.element() != part.element() {
        return None;
    }
    let mut sizes = whole.shape()?.iter().zip(part.shape()?);
    sizes.try_fold(1_i64, |count, (&whole, &part)| match whole.checked_rem(part)? {
        0 => count.checked_mul(whole / part),
        _ => None,
    })
}
