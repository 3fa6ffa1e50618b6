//! Shapes as values: their constants, and the result types and rules of the ops on them.

use ods_core::DenseElementsAttr;
use ods_core::prelude::*;

use super::elements::scalar;
use super::sizes::verify_axis;
use super::{ConcatShapeOp, ConstShapeOp, DimOp, Inferred, Shape, ShapeOp, SliceShapeOp};

/// What a shape holds in place of a size that it leaves open.
pub(super) const UNKNOWN: i64 = -1;

/// A few characters can spell a shape of any length, so longer ones are not written out.
pub(crate) const LONGEST_LISTED: usize = 1 << 16;

/// A constant shape.
#[track_caller]
pub fn const_shape(b: &mut Builder<'_>, sizes: impl AsRef<[i64]>) -> Value {
    ConstShapeOp::builder(to_elements(sizes.as_ref())).build(b).into()
}

pub(super) fn to_elements(sizes: &[i64]) -> DenseElementsAttr {
    DenseElementsAttr::from_i64s(Type::tensor([sizes.len() as i64], Type::INDEX), sizes).expect("the type fits them")
}

pub(super) fn from_elements(elements: &DenseElementsAttr) -> Option<Vec<i64>> {
    (elements.len() <= LONGEST_LISTED).then(|| elements.to_i64s())?
}

/// The sizes in a shape, if it is a constant.
pub(crate) fn constant_sizes(ir: &Ir, shape: Value) -> Option<Vec<i64>> {
    match ir.constant(shape)? {
        Attr::DenseElements(elements) => from_elements(&elements),
        _ => None,
    }
}

/// The sizes in a shape, all dynamic unless it is a constant.
pub(super) fn sizes_or_unknown(ir: &Ir, shape: Value) -> Option<Vec<i64>> {
    let length = length_of(ir, shape);
    constant_sizes(ir, shape).or_else(|| (length <= LONGEST_LISTED).then(|| vec![DYNAMIC; length]))
}

pub(crate) fn length_of(ir: &Ir, shape: Value) -> usize {
    ir.type_of(shape).cast::<Shape>().map_or(0, |shape| shape.rank.max(0) as usize)
}

pub(super) fn verify_length(ir: &Ir, name: &str, shape: Value, wanted: usize) -> Check {
    let found = length_of(ir, shape);
    ensure!(found == wanted, "should have `{name}` of type !tosa.shape<{wanted}>, but has !tosa.shape<{found}>");
    Ok(())
}

fn of_length(length: impl TryInto<i32>) -> Inferred {
    match length.try_into() {
        Ok(rank @ 0..) => Ok(Type::from(Shape { rank }).into()),
        _ => bail!("no shape has that many sizes"),
    }
}

/// A shape must be known at compile time, so only the ops of this family may make one.
pub(super) fn verify_sources(op: Op, ir: &Ir) -> Check {
    let is_computed =
        |&operand: &Value| !ir.type_of(operand).is::<Shape>() || ir.defined_by::<ShapeOp>(operand).is_some();
    ensure!(ir.operands(op).iter().all(is_computed), "should have shapes that are made by this dialect's shape ops");
    Ok(())
}

pub(super) fn infer_const(op: ConstShapeOp, ir: &Ir) -> Inferred {
    of_length(op.values(ir).len())
}

/// As in MLIR, one element may also stand for none.
pub(super) fn verify_const(op: ConstShapeOp, ir: &Ir) -> Check {
    match (op.values(ir).len(), length_of(ir, op.output(ir))) {
        (1, 0) => Ok(()),
        (count, _) => verify_length(ir, "output", op.output(ir), count),
    }
}

pub(super) fn infer_dim(_: DimOp, _: &Ir) -> Inferred {
    of_length(1)
}

pub(super) fn verify_dim(op: DimOp, ir: &Ir) -> Check {
    verify_axis(ir, op.input1(ir), op.axis(ir))
}

pub(super) fn infer_concat(op: ConcatShapeOp, ir: &Ir) -> Inferred {
    of_length(op.input(ir).into_iter().map(|input| length_of(ir, input)).sum::<usize>())
}

fn constant_number(ir: &Ir, value: Value) -> Option<i64> {
    scalar(ir, value)?.as_i64()
}

pub(super) fn infer_slice(op: SliceShapeOp, ir: &Ir) -> Inferred {
    of_length(constant_number(ir, op.size(ir)).ok_or("`size` is not a constant")?)
}

pub(super) fn verify_slice(op: SliceShapeOp, ir: &Ir) -> Check {
    let start = constant_number(ir, op.start(ir));
    if let Some(start) = start {
        ensure!(start >= 0, "should start at 0 or later, but starts at {start}");
    }
    let Some(size) = constant_number(ir, op.size(ir)) else { return Ok(()) };
    ensure!(size > 0, "should have a positive size, but has {size}");
    verify_length(ir, "output", op.output(ir), size as usize)?;
    if let Some(end) = start.map(|start| start.saturating_add(size)) {
        let length = length_of(ir, op.input(ir));
        ensure!(end as usize <= length, "should end within its input of {length} sizes, but ends at {end}");
    }
    Ok(())
}
