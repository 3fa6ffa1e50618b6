//! Constants, and the tensors of one element that hold zero points and shifts.

use ods_core::prelude::*;

use super::cast::convert;
use super::loops;
use super::lowering::Lowered;
use super::number::{Number, element_type};
use crate::arith;
use crate::tosa::{self, elements};

pub(super) fn constant(op: tosa::ConstOp, b: &mut Builder<'_>) -> Lowered {
    let values = op.values(b);
    Ok(arith::constant(b, values))
}

/// The element of a tensor of the shape `[1]`, signless.
pub(super) fn scalar(b: &mut Builder<'_>, tensor: Value) -> Value {
    let element = element_type(b, tensor);
    match elements::scalar(b, tensor) {
        Some(value) if element.is_signless() || element.is_float() => arith::constant(b, value),
        _ => {
            let first = arith::constant_index(b, 0);
            loops::element(b, tensor, [first])
        }
    }
}

/// That element, read as `from` and converted.
pub(super) fn scalar_as(b: &mut Builder<'_>, tensor: Value, from: Number, to: Number) -> Value {
    let value = scalar(b, tensor);
    convert(b, value, from, to)
}

/// The same, unless it is known to be zero.
pub(super) fn nonzero_scalar_as(b: &mut Builder<'_>, tensor: Value, from: Number, to: Number) -> Option<Value> {
    (!is_zero(b, tensor)).then(|| scalar_as(b, tensor, from, to))
}

pub(super) fn is_zero(ir: &Ir, tensor: Value) -> bool {
    elements::scalar(ir, tensor).is_some_and(|value| elements::is_zero(&value))
}
