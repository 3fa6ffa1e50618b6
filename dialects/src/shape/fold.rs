//! What follows from constants and from static types. What would be an error is left for run time.

use num_integer::Integer;
use ods_core::prelude::*;
use ods_core::schema::{Fold, Folded};

use super::*;
use crate::arith;
use crate::control::entry_arguments;
use crate::control::rewriting::replace_by_body;

/// A splat can ask for billions of extents in a few characters.
const MAX_FOLDED_RANK: usize = 4096;

pub(super) fn materialize(b: &mut Builder<'_>, value: &Attr, ty: Type) -> Option<Value> {
    match value {
        Attr::DenseElements(extents) if ty.is::<Shape>() || ty == extent_tensor(extents.len() as i64) => {
            Some(ConstShapeOp::builder(extents.clone()).result_type(ty).build(b).into())
        }
        _ if ty.is::<Size>() => Some(const_size(b, value.as_i64()?)),
        _ if ty.is::<Witness>() => Some(const_witness(b, value.as_bool()?)),
        _ => arith::materialize(b, value, ty),
    }
}

pub(super) fn size(ir: &Ir, value: Value) -> Option<i64> {
    ir.constant(value)?.as_i64()
}

/// The extents of a constant shape, or of the shape of a ranked value. One that is not known is negative.
fn partial_extents(ir: &Ir, shape: Value) -> Option<Vec<i64>> {
    match ir.constant(shape) {
        Some(Attr::DenseElements(extents)) if extents.len() <= MAX_FOLDED_RANK => extents.to_i64s(),
        _ => static_extents(ir.type_of(ir.defined_by::<ShapeOfOp>(shape)?.arg(ir))),
    }
}

/// The sizes of a scalable vector are only factors.
fn static_extents(ty: Type) -> Option<Vec<i64>> {
    ty.shape().filter(|_| !ty.is_scalable()).map(<[i64]>::to_vec)
}

fn are_known(extents: &[i64]) -> bool {
    extents.iter().all(|&extent| extent >= 0)
}

fn extents(ir: &Ir, shape: Value) -> Option<Vec<i64>> {
    partial_extents(ir, shape).filter(|extents| are_known(extents))
}

fn all_extents(ir: &Ir, shapes: Values) -> Option<Vec<Vec<i64>>> {
    shapes.into_iter().map(|shape| extents(ir, shape)).collect()
}

pub(super) fn known_rank(ir: &Ir, shape: Value) -> Option<usize> {
    let of_type = ir.type_of(shape).element_count().map(|count| count as usize);
    of_type.or_else(|| Some(partial_extents(ir, shape)?.len()))
}

fn size_attr(size: i64) -> Attr {
    Attr::int(Type::INDEX, size)
}

fn shape_attr(extents: &[i64]) -> Attr {
    extents_attr(extents).into()
}

/// `value` as the result of `op`, if it has that type.
fn unchanged(op: impl Into<Value>, ir: &Ir, value: Value) -> Option<Folded> {
    (ir.type_of(op) == ir.type_of(value)).then(|| value.into())
}

// Sizes

pub(super) fn add(op: AddOp, ir: &Ir) -> Option<Folded> {
    match (size(ir, op.lhs(ir)), size(ir, op.rhs(ir))?) {
        (Some(x), y) => Some(size_attr(x.checked_add(y)?).into()),
        (None, y) => unchanged(op, ir, op.lhs(ir)).filter(|_| y == 0),
    }
}

pub(super) fn mul(op: MulOp, ir: &Ir) -> Option<Attr> {
    size(ir, op.lhs(ir))?.checked_mul(size(ir, op.rhs(ir))?).map(size_attr)
}

pub(super) fn div(op: DivOp, ir: &Ir) -> Option<Attr> {
    let (x, y) = (size(ir, op.lhs(ir))?, size(ir, op.rhs(ir))?);
    x.checked_div(y).map(|_| size_attr(Integer::div_floor(&x, &y)))
}

fn extremum(op: ExtremumOp, ir: &Ir, pick: fn(i64, i64) -> i64) -> Option<Folded> {
    let (x, y) = (op.lhs(ir), op.rhs(ir));
    Some(if x == y { x.into() } else { size_attr(pick(size(ir, x)?, size(ir, y)?)).into() })
}

pub(super) fn max(op: ExtremumOp, ir: &Ir) -> Option<Folded> {
    extremum(op, ir, i64::max)
}

pub(super) fn min(op: ExtremumOp, ir: &Ir) -> Option<Folded> {
    extremum(op, ir, i64::min)
}

pub(super) fn rank(op: RankOp, ir: &Ir) -> Option<Attr> {
    Some(size_attr(known_rank(ir, op.shape(ir))? as i64))
}

pub(super) fn num_elements(op: NumElementsOp, ir: &Ir) -> Option<Attr> {
    extents(ir, op.shape(ir))?.into_iter().try_fold(1, i64::checked_mul).map(size_attr)
}

fn extent_at(extents: &[i64], index: i64) -> Option<Attr> {
    extents.get(usize::try_from(index).ok()?).copied().filter(|&extent| extent >= 0).map(size_attr)
}

pub(super) fn get_extent(op: GetExtentOp, ir: &Ir) -> Option<Attr> {
    extent_at(&partial_extents(ir, op.shape(ir))?, size(ir, op.dim(ir))?)
}

pub(super) fn dim(op: DimOp, ir: &Ir) -> Option<Attr> {
    extent_at(&static_extents(ir.type_of(op.value(ir)))?, size(ir, op.index(ir))?)
}

pub(super) fn index_to_size(op: IndexToSizeOp, ir: &Ir) -> Option<Folded> {
    match ir.defined_by::<SizeToIndexOp>(op.arg(ir)) {
        Some(inverse) => unchanged(op, ir, inverse.arg(ir)),
        None => Some(size_attr(size(ir, op.arg(ir))?).into()),
    }
}

pub(super) fn size_to_index(op: SizeToIndexOp, ir: &Ir) -> Option<Folded> {
    let index = ir.defined_by::<IndexToSizeOp>(op.arg(ir)).map_or(op.arg(ir), |inverse| inverse.arg(ir));
    unchanged(op, ir, index).or_else(|| Some(size_attr(size(ir, index)?).into()))
}

// Shapes

pub(super) fn shape_of(op: ShapeOfOp, ir: &Ir) -> Option<Attr> {
    Some(shape_attr(&extents(ir, op.into())?))
}

pub(super) fn from_extents(op: FromExtentsOp, ir: &Ir) -> Option<Attr> {
    let extents: Vec<i64> = op.extents(ir).into_iter().map(|extent| size(ir, extent)).collect::<Option<_>>()?;
    are_known(&extents).then(|| shape_attr(&extents))
}

pub(super) fn from_extent_tensor(op: FromExtentTensorOp, ir: &Ir) -> Option<Attr> {
    Some(shape_attr(&extents(ir, op.input(ir))?))
}

pub(super) fn to_extent_tensor(op: ToExtentTensorOp, ir: &Ir) -> Option<Folded> {
    unchanged(op, ir, op.input(ir)).or_else(|| Some(shape_attr(&extents(ir, op.input(ir))?).into()))
}

fn broadcast_all(shapes: &[Vec<i64>]) -> Option<Vec<i64>> {
    shapes.iter().try_fold(Vec::new(), |so_far, shape| Type::broadcast_shapes(&so_far, shape))
}

/// The one shape that all of `shapes` are, once those without extents are left out.
fn only_shape(ir: &Ir, shapes: Values) -> Option<Value> {
    let mut others = shapes.into_iter().filter(|&shape| known_rank(ir, shape) != Some(0));
    let first = others.next()?;
    others.all(|other| other == first).then_some(first)
}

pub(super) fn broadcast(op: BroadcastOp, ir: &Ir) -> Option<Folded> {
    let kept = only_shape(ir, op.shapes(ir)).and_then(|shape| unchanged(op, ir, shape));
    kept.or_else(|| Some(shape_attr(&broadcast_all(&all_extents(ir, op.shapes(ir))?)?).into()))
}

pub(super) fn concat(op: ConcatOp, ir: &Ir) -> Option<Attr> {
    Some(shape_attr(&[extents(ir, op.lhs(ir))?, extents(ir, op.rhs(ir))?].concat()))
}

pub(super) fn split_at(op: SplitAtOp, ir: &Ir) -> Fold {
    let (extents, index) = (extents(ir, op.operand(ir))?, size(ir, op.index(ir))?);
    let place = if index < 0 { index + extents.len() as i64 } else { index };
    let (head, tail) = extents.split_at_checked(place.try_into().ok()?)?;
    Some([head, tail].into_iter().map(|part| shape_attr(part).into()).collect())
}

pub(super) fn any(op: AnyOp, ir: &Ir) -> Option<Attr> {
    Some(shape_attr(&op.inputs(ir).into_iter().find_map(|shape| extents(ir, shape))?))
}

// Questions and constraints

/// Whether the shapes are one tensor of extents. A `!shape.shape` might be an error.
fn is_one_tensor(ir: &Ir, shapes: &[Value]) -> bool {
    shapes.iter().all(|&shape| shape == shapes[0] && ir.type_of(shape).is_tensor())
}

pub(super) fn are_equal(op: ComparisonOp, ir: &Ir) -> Option<Attr> {
    let shapes = op.shapes(ir);
    Some((is_one_tensor(ir, &shapes) || all_extents(ir, shapes)?.windows(2).all(|pair| pair[0] == pair[1])).into())
}

pub(super) fn are_broadcastable(op: ComparisonOp, ir: &Ir) -> Option<Attr> {
    let is_alone = only_shape(ir, op.shapes(ir)).is_some_and(|shape| ir.type_of(shape).is_tensor());
    Some((is_alone || broadcast_all(&all_extents(ir, op.shapes(ir))?).is_some()).into())
}

/// A constraint that fails stays, so that it is reported.
fn if_passing(answer: Option<Attr>) -> Option<Attr> {
    answer.filter(|answer| answer.as_bool() == Some(true))
}

pub(super) fn cstr_eq(op: ComparisonOp, ir: &Ir) -> Option<Attr> {
    if_passing(are_equal(op, ir))
}

pub(super) fn cstr_broadcastable(op: ComparisonOp, ir: &Ir) -> Option<Attr> {
    if_passing(are_broadcastable(op, ir))
}

pub(super) fn cstr_require(op: CstrRequireOp, ir: &Ir) -> Option<Attr> {
    if_passing(ir.constant(op.pred(ir)))
}

pub(super) fn assuming_all(op: AssumingAllOp, ir: &Ir) -> Option<Folded> {
    let mut open = op.inputs(ir).into_iter().filter(|&witness| if_passing(ir.constant(witness)).is_none());
    match open.next() {
        Some(first) => open.all(|other| other == first).then(|| first.into()),
        None => Some(Attr::from(true).into()),
    }
}

pub(super) fn assume_what_holds(op: AssumingOp, b: &mut Builder<'_>) -> Rewrite {
    ensure!(if_passing(b.constant(op.witness(b))).is_some(), "its witness is not known to pass");
    ensure!(entry_arguments(b, op.do_region(b)).is_empty(), "its body has arguments");
    replace_by_body(b, op, op.do_region(b), [])
}
