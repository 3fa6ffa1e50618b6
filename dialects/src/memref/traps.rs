//! When a view or a cast of a buffer cannot trap.

use ods_core::prelude::*;

use super::{CastOp, CollapseShapeOp, ExpandShapeOp, ReinterpretCastOp, SubViewOp};
use crate::traps::{are_sizes_of, claims_no_size, follow_from, is_static, lies_within, speculatable_if};

impl crate::traps::GivesSize for super::DimOp {}

speculatable_if! {
    CastOp => |op, ir| {
        claims_no_size(ir, op.source(ir), op) && claims_no_layout(ir.type_of(op.source(ir)), ir.type_of(op))
    };
    SubViewOp => |op, ir| lies_within(ir, &op.slice(ir), op.source(ir));
    ReinterpretCastOp => |op, ir| are_sizes_of(ir, &op.sizes(ir), op);
    // The verifier has seen that static strides are contiguous.
    CollapseShapeOp => |op, ir| {
        let source = ir.type_of(op.src(ir));
        let has_static_strides = source.strides_and_offset().is_some_and(|(strides, _)| !strides.contains(&DYNAMIC));
        source.layout().is_none() || source.has_static_shape() && has_static_strides
    };
    ExpandShapeOp => |op, ir| is_static(ir, op.src(ir)) && is_static(ir, op) && are_sizes_of(ir, &op.output_shape(ir), op);
}

/// Whether `to` claims no stride or offset that `from` does not have.
fn claims_no_layout(from: Type, to: Type) -> bool {
    if !to.is_ranked() || from.layout() == to.layout() {
        return true;
    }
    // The default layout is contiguous, which is more than its dynamic strides say.
    let claims = to.strides_and_offset().filter(|_| to.layout().is_some());
    claims.zip(from.strides_and_offset()).is_some_and(|((strides, offset), (known_strides, known_offset))| {
        follow_from(&strides, &known_strides) && follow_from(&[offset], &[known_offset])
    })
}
