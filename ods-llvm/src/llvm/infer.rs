//! Result types that follow from the operands.

use ods_core::prelude::*;

use super::{ExtractValueOp, GepOp, ShuffleVectorOp, part_type, ptr, struct_type};

type Inferred = Result<Types, Diagnostic>;

pub(super) fn pointer(_: Op, _: &Ir) -> Inferred {
    Ok(ptr().into())
}

pub(super) fn extracted(op: ExtractValueOp, ir: &Ir) -> Inferred {
    Ok(part_type(ir.type_of(op.container(ir)), &op.position(ir))?.into())
}

pub(super) fn shuffled(op: ShuffleVectorOp, ir: &Ir) -> Inferred {
    let (source, mask) = (ir.type_of(op.v1(ir)), op.mask(ir));
    ensure!(source.is_vector() && !mask.is_empty(), "it needs vectors, and a mask that is not empty");
    ensure!(!source.is_scalable() || mask.iter().all(|&lane| lane == 0), "a scalable vector needs a mask of zeros");
    Ok(Type::scalable_vector([mask.len() as i64], [source.is_scalable()], source.element_or_self()).into())
}

/// A vector among the operands makes a vector of addresses.
pub(super) fn address(op: GepOp, ir: &Ir) -> Inferred {
    let base = ir.type_of(op.base(ir));
    let vector = ir.operand_types(op).into_iter().find(|ty| ty.is_vector());
    Ok(vector.map_or(base, |vector| vector.with_element(base.element_or_self())).into())
}

pub(super) fn checked(op: Op, ir: &Ir) -> Inferred {
    Ok(ir.operand_types(op).first().and_then(|&ty| with_flag(ty)).into())
}

/// A struct of a value, and of an `i1` for each of its lanes.
pub(super) fn with_flag(ty: Type) -> Option<Type> {
    Some(struct_type([ty, if ty.is_vector() { ty.with_element(Type::I1) } else { Type::I1 }]))
}

pub(super) fn pair(ty: Type) -> Option<Type> {
    Some(struct_type([ty, ty]))
}

pub(super) fn doubled(vector: Type) -> Option<Type> {
    let len = vector.shape()?.first()?.checked_mul(2)?;
    Some(Type::scalable_vector([len], [vector.is_scalable()], vector.element()?))
}
