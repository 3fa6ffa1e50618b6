//! The names that results print with.

use std::fmt::Display;

use ods_core::prelude::*;
use ods_core::schema::NameHints;
use ods_core::{IntegerType, Signedness};

use super::{ConstantOp, MulIOp};

/// `%true`, `%c4`, `%c-1_i32`, or else `%cst`.
pub(super) fn constant(op: ConstantOp, ir: &Ir, names: &mut NameHints) {
    let name = match op.value(ir) {
        Attr::Integer(integer) => match integer.ty() {
            ty if ty == Type::I1 => (!integer.is_zero()).to_string(),
            ty => {
                let number: &dyn Display = match integer.to_i64() {
                    Some(small) => &{ small },
                    None => &integer.to_big(),
                };
                match ty.as_integer() {
                    None => format!("c{number}"),
                    Some(IntegerType { width, signedness: Signedness::Signless }) => format!("c{number}_i{width}"),
                    Some(_) => format!("c{number}_{ty}"),
                }
            }
        },
        _ => "cst".to_owned(),
    };
    names.value(op.into(), name);
}

/// `%c4_vscale` for a multiple of the scale of vectors.
pub(super) fn product(op: MulIOp, ir: &Ir, names: &mut NameHints) {
    let multiple = |factor, scale| is_vector_scale(ir, scale).then(|| ir.constant(factor)?.as_i64()).flatten();
    let (lhs, rhs) = (op.lhs(ir), op.rhs(ir));
    if let Some(factor) = multiple(lhs, rhs).or_else(|| multiple(rhs, lhs)) {
        names.value(op.into(), format!("c{factor}_vscale"));
    }
}

/// The interface of the op that gives the scale of vectors, whose dialect is built on this one.
pub(crate) trait ScaleOfVectors {}

fn is_vector_scale(ir: &Ir, value: Value) -> bool {
    ir.defining_op(value).is_some_and(|op| ir.interface::<dyn ScaleOfVectors>(op).is_some())
}
