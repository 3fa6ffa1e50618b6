//! Result types. Each can hold an error if an operand can.

use ods_core::prelude::*;

use super::*;
use crate::control::terminator_operands;

type Inferred = Result<Types, Diagnostic>;

pub(super) fn may_get_error(op: Op, ir: &Ir) -> bool {
    ir.operand_types(op).into_iter().any(can_hold_error)
}

pub(super) fn size(op: Op, ir: &Ir) -> Inferred {
    Ok([if may_get_error(op, ir) { Size.into() } else { Type::INDEX }].into())
}

pub(super) fn shape(op: Op, ir: &Ir) -> Inferred {
    Ok([if may_get_error(op, ir) { Shape.into() } else { extent_tensor(DYNAMIC) }].into())
}

pub(super) fn split_at(op: Op, ir: &Ir) -> Inferred {
    Ok([shape(op, ir)?[0]; 2].into())
}

pub(super) fn const_shape(op: ConstShapeOp, ir: &Ir) -> Inferred {
    Ok([extent_tensor(op.shape(ir).len() as i64)].into())
}

pub(super) fn shape_of(op: ShapeOfOp, ir: &Ir) -> Inferred {
    match ir.type_of(op.arg(ir)).rank() {
        Some(rank) => Ok([extent_tensor(rank as i64)].into()),
        None => shape(op.into(), ir),
    }
}

pub(super) fn to_extent_tensor(op: ToExtentTensorOp, ir: &Ir) -> Inferred {
    Ok([extent_tensor(fold::known_rank(ir, op.input(ir)).map_or(DYNAMIC, |rank| rank as i64))].into())
}

pub(super) fn extremum(op: ExtremumOp, ir: &Ir) -> Inferred {
    let (lhs, rhs) = (ir.type_of(op.lhs(ir)), ir.type_of(op.rhs(ir)));
    Ok([if lhs == rhs { lhs } else { Size.into() }].into())
}

pub(super) fn is_size(ty: Type) -> bool {
    ty.is_index() || ty.is::<Size>()
}

pub(super) fn meet(op: MeetOp, ir: &Ir) -> Inferred {
    let (x, y) = (ir.type_of(op.arg0(ir)), ir.type_of(op.arg1(ir)));
    ensure!(is_size(x) == is_size(y), "should have two sizes or two shapes, but has {x} and {y}");
    ensure!(!x.is_tensor() || !y.is_tensor() || x.compatible_shapes(y), "has shapes of different ranks: {x} and {y}");
    let is_first_wider = can_hold_error(x) || !can_hold_error(y) && !x.has_static_shape();
    Ok([if is_first_wider { x } else { y }].into())
}

pub(super) fn debug_print(op: DebugPrintOp, ir: &Ir) -> Inferred {
    Ok([ir.type_of(op.input(ir))].into())
}

pub(super) fn assuming(op: AssumingOp, ir: &Ir) -> Inferred {
    Ok(ir.types_of(&terminator_operands(ir, op.do_region(ir))))
}

/// What the body of a `shape.reduce` takes: an index, an extent and the carried values.
pub(super) fn reduce_arguments(ir: &Ir, shape: Value, carried: &[Value]) -> Types {
    let extent = if ir.type_of(shape).is::<Shape>() { Size.into() } else { Type::INDEX };
    [Type::INDEX, extent].into_iter().chain(ir.types_of(carried)).collect()
}
