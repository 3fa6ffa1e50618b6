//! `--convert-shape-to-std`, for constant shapes.

use ods_core::prelude::*;
use ods_core::rewrite::Conversion;

use crate::shape::ConstShapeOp;
use crate::{arith, tensor};

/// The pass `convert-shape-to-std`: a `shape.const_shape` that gives a tensor becomes an `arith.constant`.
pub fn to_standard() -> Conversion {
    let mut conversion = Conversion::new();
    conversion.add(const_shape);
    conversion
}

fn const_shape(op: ConstShapeOp, b: &mut Builder<'_>) -> Rewrite {
    let (ty, extents) = (b.type_of(op), op.shape(b));
    ensure!(ty.is_tensor(), "it gives no tensor");
    let listed = arith::constant(b, extents.reshape(Type::tensor([extents.len() as i64], Type::INDEX))?);
    let result = if b.type_of(listed) == ty { listed } else { tensor::cast(b, ty, listed) };
    b.replace(op, [result]);
    Ok(())
}
