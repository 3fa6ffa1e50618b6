//! Folders, the sizes of results, and patterns that move constants into types and look through casts.

use ods_core::prelude::*;

use super::*;
use crate::shapes::dims::more_static;
use crate::shapes::dims::sizes_are;
use crate::shapes::reassociation::collapsed_size;
use crate::shapes::{knows_shape_of, shape_of};

sizes_are!(listed: AnyAllocOp, ViewOp, ReallocOp);
sizes_are!(ExpandShapeOp: |op, ir, dim| op.output_shape(ir).get(dim).copied().map(Size::Is));
sizes_are!(like: CastOp: source, MemorySpaceCastOp: source, AssumeAlignmentOp: memref);
sizes_are!(SubViewOp: |op, ir, dim| op.slice(ir).kept_sizes(&op.dropped_dims(ir)?).get(dim).copied().map(Size::Is));
sizes_are!(ReinterpretCastOp: |op, ir, dim| op.sizes(ir).get(dim).copied().map(Size::Is));
sizes_are!(CollapseShapeOp: |op, ir, dim| collapsed_size(ir, op.src(ir), &op.reassociation(ir)[dim]));
sizes_are!(TransposeOp: |op, ir, dim| Some(Size::Of(op.in_(ir), op.permutation(ir).dim_positions()?[dim])));

pub(super) fn fold_rank(op: RankOp, ir: &Ir) -> Option<Attr> {
    ir.type_of(op.memref(ir)).rank().map(Attr::of)
}

/// A cast is its source, or what that is a cast of, if it has the type of either.
pub(super) fn fold_cast(op: CastOp, ir: &Ir) -> Option<Value> {
    let sources = std::iter::successors(Some(op.source(ir)), |&it| Some(ir.defined_by::<CastOp>(it)?.source(ir)));
    sources.take(2).find(|&source| ir.type_of(source) == ir.type_of(op))
}

pub(super) fn fold_memory_space_cast(op: MemorySpaceCastOp, ir: &Ir) -> Option<Value> {
    Some(op.source(ir))
}

pub(super) fn fold_assume_alignment(op: AssumeAlignmentOp, ir: &Ir) -> Option<Value> {
    let earlier = ir.defined_by::<AssumeAlignmentOp>(op.memref(ir))?;
    (earlier.alignment(ir) >= op.alignment(ir)).then(|| earlier.into())
}

pub(super) fn fold_subview(op: SubViewOp, ir: &Ir) -> Option<Value> {
    Some(op.source(ir)).filter(|&source| op.slice(ir).covers(shape_of(ir, source)))
}

pub(super) fn fold_transpose(op: TransposeOp, ir: &Ir) -> Option<Value> {
    op.permutation(ir).is_identity().then(|| op.in_(ir))
}

/// A reshape is its source, or between static shapes what that is a reshape of, if it has the type of either.
pub(super) fn fold_regroup(op: RegroupOp, ir: &Ir) -> Option<Value> {
    let earlier = ir.defined_by::<RegroupOp>(op.src(ir)).filter(|_| ir.type_of(op).has_static_shape());
    [Some(op), earlier].into_iter().flatten().map(|it| it.src(ir)).find(|&source| ir.type_of(source) == ir.type_of(op))
}

/// What `value` is a cast of, if that cast only forgets sizes, strides or the offset, and else `value`.
pub(crate) fn uncast(ir: &Ir, value: Value) -> Value {
    let only_forgets = |&source: &Value| {
        let (from, to) = (ir.type_of(source), ir.type_of(value));
        let numbers = |ty: Type| ty.strides_and_offset().map(|(strides, offset)| [strides, vec![offset]].concat());
        let keeps_layout = match (numbers(from), numbers(to)) {
            (Some(before), Some(after)) => {
                before.iter().zip(after).all(|(&before, after)| after == DYNAMIC || before == after)
            }
            _ => !to.is_ranked() || from.layout() == to.layout(),
        };
        knows_shape_of(from, to) && keeps_layout
    };
    ir.defined_by::<CastOp>(value).map(|op| op.source(ir)).filter(only_forgets).unwrap_or(value)
}

/// For an op that works on a buffer of any layout and sizes.
pub(super) fn use_uncast_buffers(op: Op, b: &mut Builder<'_>) -> Rewrite {
    let operands = b.operands(op);
    let changes = (0..operands.len()).map(|place| (place, uncast(b, operands[place])));
    let changes: List<_> = changes.filter(|&(place, source)| source != operands[place]).collect();
    ensure!(!changes.is_empty(), "no operand is a cast that only forgets");
    changes.into_iter().for_each(|(place, source)| b.set_operand(op, place, source));
    Ok(())
}

/// The value may be a buffer too, and its type has to stay.
pub(super) fn store_in_uncast_buffer(op: StoreOp, b: &mut Builder<'_>) -> Rewrite {
    let buffer = uncast(b, op.memref(b));
    ensure!(buffer != op.memref(b), "its buffer is no cast that only forgets");
    op.set_memref(b, buffer);
    Ok(())
}

pub(super) fn copy_uncast_buffers(op: CopyOp, b: &mut Builder<'_>) -> Rewrite {
    let (source, target) = (uncast(b, op.source(b)), uncast(b, op.target(b)));
    ensure!(b.type_of(source).compatible_shapes(b.type_of(target)), "the buffers have different shapes");
    use_uncast_buffers(op.into(), b)
}

pub(super) fn copy_of_nothing(op: CopyOp, b: &mut Builder<'_>) -> Rewrite {
    let (source, target) = (op.source(b), op.target(b));
    ensure!(source == target || shape_of(b, source).contains(&0), "it changes its target");
    b.erase(op);
    Ok(())
}

/// Replaces `op` with `new`, cast to its type.
fn replace_casting(b: &mut Builder<'_>, op: impl ods_core::OneResult, new: Value) -> Rewrite {
    let (from, to) = (b.type_of(new), b.type_of(op));
    verify::castable(from, to)?;
    let value = if from == to { new } else { cast(b, to, new) };
    b.replace(op, [value]);
    Ok(())
}

pub(super) fn allocation_of_constants(op: AnyAllocOp, b: &mut Builder<'_>) -> Rewrite {
    let (sizes, shape) = more_static(b, &op.mixed_sizes(b))?.split();
    let (old, new) = (b.type_of(op), b.type_of(op).with_shape(shape));
    verify::castable(new, old)?;
    op.set_dynamic_sizes(b, sizes);
    b.set_type(op, new);
    let as_before = b.with_point(InsertionPoint::After(op.into()), |b| cast(b, old, op));
    b.replace_uses_if(op, as_before, |ir, it| ir.defining_op(as_before) != Some(it.op));
    Ok(())
}

/// A buffer that is only written and freed.
pub(super) fn unread_allocation(op: AnyAllocOp, b: &mut Builder<'_>) -> Rewrite {
    let (buffer, users) = (op.memref(b), b.users(op));
    let is_idle =
        |&user: &Op| b.is::<DeallocOp>(user) || b.cast::<StoreOp>(user).is_some_and(|it| it.value(b) != buffer);
    ensure!(users.iter().all(is_idle), "it may be read");
    users.into_iter().for_each(|user| b.erase(user));
    b.erase(op);
    Ok(())
}

pub(super) fn subview_of_constants(op: SubViewOp, b: &mut Builder<'_>) -> Rewrite {
    let (source, slice) = (uncast(b, op.source(b)), op.slice(b).with_constants(b));
    ensure!(source != op.source(b) || slice != op.slice(b), "no operand is a constant, or a cast that only forgets");
    slice.verify_within(b.type_of(source))?;
    infer::layout_of(b.type_of(source))?;
    let dropped = op.dropped_dims(b).unwrap_or_default().into_iter().enumerate();
    let dropped: Vec<usize> = dropped.filter_map(|(dim, is_dropped)| is_dropped.then_some(dim)).collect();
    let new = reduced_subview(b, source, slice, &dropped);
    // With more sizes of 1, the strides in the type may no longer tell which dimensions are left out.
    let is_valid = b.defining_op(new).is_some_and(|view| b.verify(view).is_ok());
    ensure!(is_valid, "its type would not say which dimensions it leaves out");
    replace_casting(b, op, new)
}

pub(super) fn whole_subview(op: SubViewOp, b: &mut Builder<'_>) -> Rewrite {
    let source = fold_subview(op, b).filter(|&source| shape_of(b, source) == shape_of(b, op));
    replace_casting(b, op, source.ok_or("it is not all of its source")?)
}
