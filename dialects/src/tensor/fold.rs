//! What an op is known to be without building anything, and the sizes of results.

use ods_core::DenseElementsAttr;
use ods_core::prelude::*;
use ods_core::schema::Folded;

use super::*;
use crate::shapes::dims::sizes_are;
use crate::shapes::reassociation::collapsed_size;
use crate::shapes::shape_of;
use crate::support::slice::dropped_dims;

sizes_are!(listed: EmptyOp, SplatOp, GenerateOp);
sizes_are!(ExpandShapeOp: |op, ir, dim| op.output_shape(ir).get(dim).copied().map(Size::Is));
sizes_are!(like: CastOp: source, BitcastOp: source, InsertOp: dest, InsertSliceOp: dest);
sizes_are!(ExtractSliceOp: |op, ir, dim| op.slice(ir).kept_sizes(&op.dropped_dims(ir)?).get(dim).copied().map(Size::Is));
sizes_are!(CollapseShapeOp: |op, ir, dim| collapsed_size(ir, op.src(ir), &op.reassociation(ir)[dim]));
sizes_are!(PadOp: |op, ir, dim| {
    let is_kept = op.low(ir)[dim] == Mixed::Static(0) && op.high(ir)[dim] == Mixed::Static(0);
    is_kept.then(|| Size::Of(op.source(ir), dim))
});
sizes_are!(ConcatOp: |op, ir, dim| (op.dim(ir) != dim as i64).then(|| Size::Of(op.inputs(ir)[0], dim)));

impl ExtractSliceOp {
    /// For each dimension of the source, whether the result leaves it out. `None` if the op does not verify.
    pub fn dropped_dims(self, ir: &Ir) -> Option<Vec<bool>> {
        dropped_dims(&self.sizes(ir).statics(), shape_of(ir, self))
    }
}

impl AnyInsertSliceOp {
    /// For each dimension of the destination, whether the source leaves it out. `None` if the op does not verify.
    pub fn dropped_dims(self, ir: &Ir) -> Option<Vec<bool>> {
        dropped_dims(&self.sizes(ir).statics(), shape_of(ir, self.source(ir)))
    }
}

fn elements(ir: &Ir, value: Value) -> Option<DenseElementsAttr> {
    if let Attr::DenseElements(elements) = ir.constant(value)? { Some(elements) } else { None }
}

/// The type of a result that can be a constant. A tensor with an encoding is stored in a way that a constant is not.
fn plain(ir: &Ir, op: impl Into<Value>) -> Option<Type> {
    Some(ir.type_of(op)).filter(|ty| ty.has_static_shape() && ty.encoding().is_none())
}

/// The result of `op`, if that only has elements of `source`, and those are all one constant.
fn same_splat(ir: &Ir, op: impl Into<Value>, source: Value) -> Option<Folded> {
    let splat = DenseElementsAttr::splat(plain(ir, op)?, elements(ir, source)?.splat_value()?);
    Some(Attr::from(splat.ok()?).into())
}

/// The result of `op`, if that has the elements of `source` in the same order.
fn reshaped(ir: &Ir, op: impl Into<Value> + Copy, source: Value) -> Option<Folded> {
    if ir.type_of(source) == ir.type_of(op) && ir.type_of(op).is_ranked() && ir.type_of(op).dynamic_dim_count() < 2 {
        return Some(source.into());
    }
    Some(Attr::from(elements(ir, source)?.reshape(plain(ir, op)?).ok()?).into())
}

/// The row-major position of an element, if its indices are constants within a static shape.
fn position(ir: &Ir, tensor: Value, indices: &[Value]) -> Option<usize> {
    indices.iter().zip(shape_of(ir, tensor)).try_fold(0_usize, |outer, (&index, &size)| {
        let index = ir.constant(index)?.as_i64().filter(|index| (0..size).contains(index))?;
        outer.checked_mul(size.try_into().ok()?)?.checked_add(index.try_into().ok()?)
    })
}

/// The constant that `value` is, if a dense attribute can hold it.
fn number(ir: &Ir, value: Value) -> Option<Attr> {
    let number = ir.constant(value).filter(|it| matches!(it, Attr::Integer(_) | Attr::Float(_) | Attr::Array(_)));
    number.filter(|_| crate::compute::is_narrow_enough(ir.type_of(value)))
}

pub(super) fn splat(op: SplatOp, ir: &Ir) -> Option<Attr> {
    Some(DenseElementsAttr::splat(plain(ir, op)?, number(ir, op.input(ir))?).ok()?.into())
}

pub(super) fn from_elements(op: FromElementsOp, ir: &Ir) -> Option<Attr> {
    let numbers = op.elements(ir).into_iter().map(|value| number(ir, value)).collect::<Option<Vec<_>>>()?;
    let element = ir.type_of(op).element_or_self();
    let holds_numbers = element.is_integer_or_index() || element.is_float() || element.is_complex();
    Some(DenseElementsAttr::from_attrs(plain(ir, op).filter(|_| holds_numbers)?, numbers).ok()?.into())
}

pub(super) fn concat(op: ConcatOp, ir: &Ir) -> Option<Value> {
    if let [only] = op.inputs(ir)[..] { Some(only) } else { None }
}

pub(super) fn rank(op: RankOp, ir: &Ir) -> Option<Attr> {
    ir.type_of(op.tensor(ir)).rank().map(Attr::of)
}

pub(super) fn cast(op: CastOp, ir: &Ir) -> Option<Value> {
    Some(op.source(ir))
}

pub(super) fn bitcast(op: BitcastOp, ir: &Ir) -> Option<Value> {
    Some(op.source(ir))
}

pub(super) fn reshape(op: ReshapeOp, ir: &Ir) -> Option<Folded> {
    // With no elements, even one dynamic size does not follow from the others.
    reshaped(ir, op, op.source(ir)).filter(|_| !shape_of(ir, op).contains(&0))
}

pub(super) fn regroup(op: RegroupOp, ir: &Ir) -> Option<Folded> {
    let source = op.src(ir);
    if ir.type_of(source) == ir.type_of(op) { Some(source.into()) } else { reshaped(ir, op, source) }
}

pub(super) fn extract(op: ExtractOp, ir: &Ir) -> Option<Folded> {
    let (tensor, indices) = (op.tensor(ir), op.indices(ir));
    if let Some(elements) = elements(ir, tensor).filter(|it| !it.holds_strings()) {
        return Some(elements.splat_value().or_else(|| Some(elements.get(position(ir, tensor, &indices)?)))?.into());
    }
    if let Some(listed) = ir.defined_by::<FromElementsOp>(tensor) {
        // Its operands are its elements. Listing them all for each read would be quadratic.
        return Some(ir.operand(listed, position(ir, tensor, &indices)?).into());
    }
    if let Some(insert) = ir.defined_by::<InsertOp>(tensor) {
        return (insert.indices(ir) == indices).then(|| insert.scalar(ir).into());
    }
    Some(ir.defined_by::<SplatOp>(tensor)?.input(ir).into())
}

/// An element that is there already.
pub(super) fn insert(op: InsertOp, ir: &Ir) -> Option<Value> {
    let (scalar, dest) = (op.scalar(ir), op.dest(ir));
    let is_put_back =
        ir.defined_by::<ExtractOp>(scalar).is_some_and(|it| it.tensor(ir) == dest && it.indices(ir) == op.indices(ir));
    let fills_dest = || Some(ir.constant(scalar)? == elements(ir, dest)?.splat_value()?);
    (is_put_back || fills_dest() == Some(true)).then_some(dest)
}

pub(super) fn extract_slice(op: ExtractSliceOp, ir: &Ir) -> Option<Folded> {
    let (source, slice) = (op.source(ir), op.slice(ir));
    if slice.covers(shape_of(ir, source)) {
        return reshaped(ir, op, source);
    }
    match ir.defined_by::<InsertSliceOp>(source) {
        Some(insert) => (insert.slice(ir) == slice).then(|| insert.source(ir).into()),
        None => same_splat(ir, op, source),
    }
}

pub(super) fn insert_slice(op: InsertSliceOp, ir: &Ir) -> Option<Value> {
    let (source, dest, slice) = (op.source(ir), op.dest(ir), op.slice(ir));
    let is_put_back =
        ir.defined_by::<ExtractSliceOp>(source).is_some_and(|it| it.source(ir) == dest && it.slice(ir) == slice);
    if is_put_back || slice.sizes.contains(&Mixed::Static(0)) {
        return Some(dest);
    }
    slice.covers(shape_of(ir, dest)).then_some(source)
}

pub(super) fn gather(op: GatherOp, ir: &Ir) -> Option<Folded> {
    same_splat(ir, op, op.source(ir))
}
