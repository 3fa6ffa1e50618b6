//! Patterns that move constants into types, look through casts, and merge reshapes.
//!
//! An op whose type becomes more static is followed by a cast to its old type, which its users may take in in turn.

use ods_core::prelude::*;
use ods_core::{Mapping, rewrite};

use super::*;
use crate::control::entry_arguments;
use crate::shapes::dims::more_static;
use crate::shapes::{knows_shape_of, shape_of};
use crate::support::reassociation::{collapsed_shape, groups_between, groups_of};
use crate::tensor;

/// `value` as a tensor of type `ty`.
fn cast_to(b: &mut Builder<'_>, ty: Type, value: Value) -> Value {
    if b.type_of(value) == ty { value } else { cast(b, ty, value) }
}

fn replace_casting(b: &mut Builder<'_>, op: impl ods_core::OneResult, new: impl Into<Value>) -> Rewrite {
    let value = cast_to(b, b.type_of(op), new.into());
    b.replace(op, [value]);
    Ok(())
}

/// What `value` is a cast of, if that cast only forgets sizes, and else `value`.
pub(crate) fn uncast(ir: &Ir, value: Value) -> Value {
    let only_forgets = |&source: &Value| {
        let (from, to) = (ir.type_of(source), ir.type_of(value));
        knows_shape_of(from, to) && from.encoding() == to.encoding()
    };
    ir.defined_by::<CastOp>(value).map(|op| op.source(ir)).filter(only_forgets).unwrap_or(value)
}

/// The type of `op` with the constants among its `sizes`, and the sizes that stay dynamic.
fn with_static_sizes(ir: &Ir, op: impl Into<Value>, sizes: MixedList) -> Result<(Type, Values), Diagnostic> {
    let (values, shape) = more_static(ir, &sizes)?.split();
    Ok((ir.type_of(op).with_shape(shape), values))
}

// Making tensors

pub(super) fn empty_of_constants(op: EmptyOp, b: &mut Builder<'_>) -> Rewrite {
    let (ty, sizes) = with_static_sizes(b, op, op.mixed_sizes(b))?;
    let new = EmptyOp::builder(ty, sizes).build(b);
    replace_casting(b, op, new)
}

pub(super) fn splat_of_constants(op: SplatOp, b: &mut Builder<'_>) -> Rewrite {
    let (ty, sizes) = with_static_sizes(b, op, op.mixed_sizes(b))?;
    let new = SplatOp::builder(ty, op.input(b), sizes).build(b);
    replace_casting(b, op, new)
}

pub(super) fn generate_of_constants(op: GenerateOp, b: &mut Builder<'_>) -> Rewrite {
    let (ty, sizes) = with_static_sizes(b, op, op.mixed_sizes(b))?;
    let new = GenerateOp::builder(ty, sizes).build(b);
    let (from, to) = (op.body(b), new.body(b));
    b.move_blocks(from, to);
    replace_casting(b, op, new)
}

pub(super) fn concat_of_casts(op: ConcatOp, b: &mut Builder<'_>) -> Rewrite {
    let inputs: Values = op.inputs(b).into_iter().map(|input| uncast(b, input)).collect();
    ensure!(inputs != op.inputs(b) && b.type_of(op).encoding().is_none(), "no input is a cast that forgets sizes");
    let new = ConcatOp::builder(op.dim(b), inputs).build(b);
    ensure!(b.type_of(new).compatible_shapes(b.type_of(op)), "the sizes of its inputs do not fit");
    replace_casting(b, op, new)
}

pub(super) fn pad_of_nothing(op: PadOp, b: &mut Builder<'_>) -> Rewrite {
    ensure!(!op.nofold(b), "it is marked `nofold`");
    ensure!(op.low(b).into_iter().chain(op.high(b)).all(|amount| amount == Mixed::Static(0)), "it adds elements");
    let (from, to) = (b.type_of(op.source(b)), b.type_of(op));
    ensure!(from.element() == to.element() && from.encoding() == to.encoding(), "it changes more than the shape");
    replace_casting(b, op, op.source(b))
}

pub(super) fn pad_of_constants(op: PadOp, b: &mut Builder<'_>) -> Rewrite {
    let (source, old) = (uncast(b, op.source(b)), b.type_of(op));
    let (low, high) = (op.low(b).with_constants(b), op.high(b).with_constants(b));
    let knows_more = source != op.source(b) || low != op.low(b) || high != op.high(b);
    ensure!(knows_more, "no operand is a constant, or a cast that forgets sizes");
    let parts = shape_of(b, source).iter().zip(low.statics()).zip(high.statics());
    let mut known_parts = parts.map(|((&size, low), high)| [size, low, high]).filter(|it| !it.contains(&DYNAMIC));
    ensure!(known_parts.all(|it| it.into_iter().try_fold(0, i64::checked_add).is_some()), "a size would overflow");
    let new = PadOp::builder(source, low, high).nofold(op.nofold(b)).build(b);
    ensure!(b.type_of(new).compatible_shapes(old), "the constants do not fit its type");
    // A known size is greater than a dynamic one.
    let shape: Vec<i64> = shape_of(b, new).iter().zip(shape_of(b, op)).map(|(&new, &old)| new.max(old)).collect();
    b.set_type(new, old.with_shape(shape));
    let (from, to) = (op.region(b), new.region(b));
    b.clone_region(from, to, &mut Mapping::new());
    replace_casting(b, op, new)
}

// Casts and reshapes

pub(super) fn cast_of_cast(op: CastOp, b: &mut Builder<'_>) -> Rewrite {
    let inner = b.defined_by::<CastOp>(op.source(b)).ok_or("its operand is no cast")?;
    let (from, middle, to) = (b.type_of(inner.source(b)), b.type_of(inner), b.type_of(op));
    let is_known = |(dim, &size): (usize, &i64)| {
        size == DYNAMIC || [from, to].iter().any(|ty| ty.shape().and_then(|shape| shape.get(dim)) == Some(&size))
    };
    let adds_nothing = middle
        .shape()
        .is_none_or(|shape| (from.is_ranked() || to.is_ranked()) && shape.iter().enumerate().all(is_known));
    ensure!(from.compatible_shapes(to) && adds_nothing, "the two casts assume more than one would");
    replace_casting(b, op, inner.source(b))
}

pub(super) fn cast_of_empty(op: CastOp, b: &mut Builder<'_>) -> Rewrite {
    let empty = b.defined_by::<EmptyOp>(op.source(b)).ok_or("its operand is not `tensor.empty`")?;
    ensure!(knows_shape_of(b.type_of(op), b.type_of(empty)), "it forgets sizes");
    let sizes = empty.mixed_sizes(b).refined_by(shape_of(b, op));
    let new = EmptyOp::builder(b.type_of(op), sizes.values()).build(b);
    b.inherit_attrs(new, empty);
    replace_casting(b, op, new)
}

rewrite! {
    pub(super) bitcast_of_bitcast(b): op @ tensor::bitcast(tensor::bitcast(x)) if b.type_of(x).compatible_shapes(b.type_of(op))
        => tensor::bitcast({ b.type_of(op) }, x);
    pub(super) reshape_of_reshape(b): op @ tensor::reshape(middle @ tensor::reshape(x, _), shape)
        if !b.type_of(x).has_static_shape() || b.type_of(middle).has_static_shape()
        => tensor::reshape({ b.type_of(op) }, x, shape);
}

/// The source of a collapse or an expansion, and its reassociation.
fn regrouped(ir: &Ir, value: Value) -> Option<(Value, Vec<Vec<i64>>)> {
    let op = ir.defined_by::<RegroupOp>(value)?;
    Some((op.src(ir), op.reassociation(ir)))
}

/// Between static shapes, two reshapes are often one or none.
pub(super) fn regroup_once(op: RegroupOp, b: &mut Builder<'_>) -> Rewrite {
    let (source, _) = regrouped(b, op.src(b)).ok_or("its operand is no reshape")?;
    let (from, to, ty) = (shape_of(b, source), shape_of(b, op), b.type_of(op));
    let new = if b.type_of(source) == ty && ty.has_static_shape() {
        source
    } else if let Some(groups) = groups_between(from, to) {
        CollapseShapeOp::builder(source, groups).result_type(ty).build(b).into()
    } else {
        let groups = groups_between(to, from).ok_or("no one reshape does what the two do")?;
        ExpandShapeOp::builder(source, groups, to).result_type(ty).build(b).into()
    };
    replace_casting(b, op, new)
}

/// A tensor that is made with no regard to its shape can be made in the new one.
pub(super) fn regroup_of_shapeless(op: RegroupOp, b: &mut Builder<'_>) -> Rewrite {
    let (source, ty) = (op.src(b), b.type_of(op));
    ensure!(ty.has_static_shape() && ty.element_count() == b.type_of(source).element_count(), "its shape is dynamic");
    let new = match (b.defined_by::<SplatOp>(source), b.defined_by::<FromElementsOp>(source)) {
        (Some(splat), _) => SplatOp::builder(ty, splat.input(b), []).build(b).into(),
        (_, Some(listed)) => from_elements(b, ty, listed.elements(b)),
        _ => bail!("its operand is no splat and no list of elements"),
    };
    replace_casting(b, op, new)
}

pub(super) fn collapse_of_regrouped(op: CollapseShapeOp, b: &mut Builder<'_>) -> Rewrite {
    let ((source, inner), outer) = (regrouped(b, op.src(b)).ok_or("its operand is no reshape")?, op.reassociation(b));
    let new = match b.defined_by::<ExpandShapeOp>(op.src(b)) {
        Some(_) if inner == outer && b.type_of(source) == b.type_of(op) => source,
        Some(_) => bail!("it does not undo the expansion"),
        None => CollapseShapeOp::builder(source, compose(&inner, &outer)).result_type(b.type_of(op)).build(b).into(),
    };
    replace_casting(b, op, new)
}

pub(super) fn expand_of_regrouped(op: ExpandShapeOp, b: &mut Builder<'_>) -> Rewrite {
    let ((source, inner), outer) = (regrouped(b, op.src(b)).ok_or("its operand is no reshape")?, op.reassociation(b));
    let shape = shape_of(b, op);
    // One dynamic size in a group follows from the others, unless they leave no elements.
    let is_settled = |group: &Vec<i64>| group.iter().filter(|&&dim| shape[dim as usize] <= 0).count() < 2;
    let new = match b.defined_by::<CollapseShapeOp>(op.src(b)) {
        Some(_) if inner == outer && b.type_of(source) == b.type_of(op) && outer.iter().all(is_settled) => source,
        Some(_) => bail!("it does not undo the collapse"),
        None => {
            let new = ExpandShapeOp::builder(source, compose(&outer, &inner), op.output_shape(b));
            new.result_type(b.type_of(op)).build(b).into()
        }
    };
    replace_casting(b, op, new)
}

pub(super) fn collapse_of_cast(op: CollapseShapeOp, b: &mut Builder<'_>) -> Rewrite {
    let source = uncast(b, op.src(b));
    ensure!(source != op.src(b) && b.type_of(op).encoding().is_none(), "its operand is no cast that forgets sizes");
    let new = collapse_shape(b, source, op.reassociation(b));
    replace_casting(b, op, new)
}

pub(super) fn expand_of_constants(op: ExpandShapeOp, b: &mut Builder<'_>) -> Rewrite {
    let (sizes, groups) = (more_static(b, &op.output_shape(b))?.refined_by(shape_of(b, op)), op.reassociation(b));
    let count = sizes.statics().into_iter().filter(|&size| size != DYNAMIC).try_fold(1, i64::checked_mul);
    ensure!(count.is_some(), "the number of elements would overflow");
    let collapsed = collapsed_shape(&sizes.statics(), &groups)?;
    let (old_source, ty) = (op.src(b), b.type_of(op).with_shape(sizes.statics()));
    let source_type = b.type_of(old_source).with_shape(collapsed);
    ensure!(source_type.compatible_shapes(b.type_of(old_source)), "the constants do not fit its operand");
    let source = cast_to(b, source_type, old_source);
    let new = ExpandShapeOp::builder(source, groups, sizes).result_type(ty).build(b);
    replace_casting(b, op, new)
}

// Elements and slices

pub(super) fn extract_of_cast(op: ExtractOp, b: &mut Builder<'_>) -> Rewrite {
    let source = b.defined_by::<CastOp>(op.tensor(b)).ok_or("its operand is no cast")?.source(b);
    ensure!(b.type_of(source).is_ranked(), "the cast is from an unranked tensor");
    op.set_tensor(b, source);
    Ok(())
}

/// A longer body is not copied for each of its users: a chain of such tensors would double at each link.
const MAX_COPIED_OPS: usize = 64;

/// Computes just the one element.
pub(super) fn extract_of_generate(op: ExtractOp, b: &mut Builder<'_>) -> Rewrite {
    let generate = b.defined_by::<GenerateOp>(op.tensor(b)).ok_or("its operand is not `tensor.generate`")?;
    let is_short = b.descendants(generate).nth(MAX_COPIED_OPS).is_none();
    ensure!(is_short || b.uses(op.tensor(b)).nth(1).is_none(), "the body is long, and has other users");
    ensure!(b.is_effect_free(generate), "the body may have effects");
    let (body, mut mapping) = (generate.body(b), Mapping::new());
    let (block, element) = b.entry_block(body).zip(yielded(b, body)).ok_or("the body yields nothing")?;
    mapping.map_all(&entry_arguments(b, body), &op.indices(b));
    for inner in b.ops(block).filter(|&inner| !b.is::<YieldOp>(inner)).collect::<Vec<_>>() {
        b.clone_op(inner, &mut mapping);
    }
    b.replace(op, [mapping.value(element)]);
    Ok(())
}

pub(super) fn extract_slice_of_constants(op: ExtractSliceOp, b: &mut Builder<'_>) -> Rewrite {
    let (source, slice) = (uncast(b, op.source(b)), op.slice(b).with_constants(b));
    ensure!(source != op.source(b) || slice != op.slice(b), "no operand is a constant, or a cast that forgets sizes");
    slice.verify_within(b.type_of(source))?;
    let sizes = slice.kept_sizes(&op.dropped_dims(b).unwrap_or_default());
    let new = ExtractSliceOp::of_slice(source, slice).result_type(b.type_of(op).with_shape(sizes.statics())).build(b);
    replace_casting(b, op, new)
}

pub(super) fn insert_slice_of_constants(op: AnyInsertSliceOp, b: &mut Builder<'_>) -> Rewrite {
    let (source, dest, dropped) =
        (uncast(b, op.source(b)), uncast(b, op.dest(b)), op.dropped_dims(b).unwrap_or_default());
    let mut slice = op.slice(b).with_constants(b);
    let kept = slice.sizes.iter_mut().zip(&dropped).filter_map(|(size, is_dropped)| (!is_dropped).then_some(size));
    for (size, &known) in kept.zip(shape_of(b, source)).filter(|&(_, &known)| known != DYNAMIC) {
        ensure!(size.as_static().is_none_or(|size| size == known), "the constants do not fit its source");
        *size = Mixed::Static(known);
    }
    ensure!(dest != op.dest(b) || slice != op.slice(b), "no operand is a constant, or a cast that forgets sizes");
    slice.verify_within(b.type_of(dest))?;
    let source_type = b.type_of(source).with_shape(slice.kept_sizes(&dropped).statics());
    if let Some(op) = b.cast::<InsertSliceOp>(op) {
        let source = cast_to(b, source_type, source);
        let new = InsertSliceOp::of_slice(source, dest, slice).build(b);
        return replace_casting(b, op, new);
    }
    // Its parent holds nothing but such ops.
    let parent = b.parent_op(op).ok_or("it has no parent")?;
    let source = b.with_point(InsertionPoint::Before(parent), |b| cast_to(b, source_type, source));
    ParallelInsertSliceOp::of_slice(source, dest, slice).build(b);
    b.erase(op);
    Ok(())
}

/// What an earlier insertion has put in the same place is lost.
pub(super) fn insert_slice_again(op: InsertSliceOp, b: &mut Builder<'_>) -> Rewrite {
    let earlier = b.defined_by::<InsertSliceOp>(op.dest(b)).filter(|earlier| earlier.slice(b) == op.slice(b));
    let dest = earlier.ok_or("its destination is no insertion into the same slice")?.dest(b);
    op.set_dest(b, dest);
    Ok(())
}

/// The reassociation that collapses by `first`, and then by `second`.
fn compose(first: &[Vec<i64>], second: &[Vec<i64>]) -> Vec<Vec<i64>> {
    groups_of(second.iter().map(|group| group.iter().map(|&dim| first[dim as usize].len()).sum()))
}
