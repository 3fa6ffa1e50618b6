//! The rules of `arith` that its constraints do not state.

use ods_core::prelude::*;

use super::{CastOp, ConstantOp, SelectOp};

pub(super) fn constant(op: ConstantOp, ir: &Ir) -> Check {
    constant_value(&op.value(ir), ir.type_of(op.result(ir)))
}

pub(super) fn constant_value(value: &Attr, ty: Type) -> Check {
    ensure!(!ty.is_integer() || ty.is_signless(), "should have a signless integer type, but has {ty}");
    let is_splat = match value {
        Attr::DenseElements(elements) => elements.is_splat(),
        Attr::Integer(_) | Attr::Float(_) | Attr::SparseElements(_) | Attr::DenseResource(_) | Attr::Opaque(_) => false,
        _ => bail!("should hold an integer, a float or elements, but holds {value}"),
    };
    ensure!(is_splat || !ty.scalable_dims().contains(&true), "can only fill a scalable vector with one value");
    Ok(())
}

fn types(op: CastOp, ir: &Ir) -> (Type, Type) {
    (ir.type_of(op.in_(ir)), ir.type_of(op.out(ir)))
}

fn elements(op: CastOp, ir: &Ir) -> (Type, Type) {
    let (from, to) = types(op, ir);
    (from.element_or_self(), to.element_or_self())
}

/// A cast of tensors neither adds nor drops knowledge of their sizes, and keeps their encoding.
pub(super) fn same_dimensions(op: CastOp, ir: &Ir) -> Check {
    let (from, to) = types(op, ir);
    for ty in [from, to] {
        ensure!(ty.is_ranked() || !ty.is_tensor() && !ty.is_memref(), "needs a known rank, which {ty} lacks");
    }
    let sizes = |ty: Type| ty.shape().filter(|_| ty.is_tensor()).unwrap_or_default();
    ensure!(sizes(from) == sizes(to), "should keep the dimensions, but casts {from} to {to}");
    ensure!(from.encoding() == to.encoding(), "should keep the encoding, but casts {from} to {to}");
    Ok(())
}

pub(super) fn widens(op: CastOp, ir: &Ir) -> Check {
    let (from, to) = elements(op, ir);
    ensure!(to.width() > from.width(), "should widen, but {to} is no wider than {from}");
    Ok(())
}

pub(super) fn narrows(op: CastOp, ir: &Ir) -> Check {
    let (from, to) = elements(op, ir);
    ensure!(to.width() < from.width(), "should narrow, but {to} is no narrower than {from}");
    Ok(())
}

pub(super) fn keeps_width(op: CastOp, ir: &Ir) -> Check {
    let (from, to) = elements(op, ir);
    ensure!(to.width() == from.width(), "should keep the number of bits, but casts {from} to {to}");
    Ok(())
}

pub(super) fn one_side_is_index(op: CastOp, ir: &Ir) -> Check {
    let (from, to) = elements(op, ir);
    ensure!(from.is_index() != to.is_index(), "should cast between `index` and an integer, but casts {from} to {to}");
    Ok(())
}

pub(super) fn select(op: SelectOp, ir: &Ir) -> Check {
    let (condition, result) = (ir.type_of(op.condition(ir)), ir.type_of(op.result(ir)));
    let is_mask = (result.is_tensor() || result.is_vector()) && condition == result.with_element(Type::I1);
    ensure!(
        condition == Type::I1 || is_mask,
        "should have a condition that is `i1` or has the shape of {result}, but has {condition}"
    );
    Ok(())
}
