//! When a structured op cannot trap, its body aside.

use ods_core::prelude::*;

use super::structured::shape_of;
use super::{Structured, StructuredOp};
use crate::traps::{Bounds, is_static, plain_shape, speculatable_if};

speculatable_if! {
    StructuredOp => |op, ir| !op.is_on_buffers(ir) && sizes_fit(op, ir);
}

/// Whether the tensors agree on the number of steps of each loop, and have each element that the loops come to.
fn sizes_fit(op: StructuredOp, ir: &Ir) -> bool {
    let operands = op.operands(ir).into_iter().zip(op.indexing_maps(ir));
    let tensors: Vec<_> = operands.filter(|&(operand, _)| ir.type_of(operand).is_tensor()).collect();
    if let [(only, map), rest @ ..] = &tensors[..]
        && rest.iter().all(|other| *other == tensors[0])
        && map.is_permutation()
    {
        return plain_shape(ir, *only).is_some();
    }
    if !tensors.iter().all(|&(tensor, _)| is_static(ir, tensor)) {
        return false;
    }
    let steps = op.static_loop_sizes(ir);
    let loops: Vec<Bounds> = steps.iter().map(|&steps| Bounds { least: 0, most: (steps - 1).max(0) }).collect();
    let fits = |(index, &size): (&AffineExpr, &i64)| match index.as_dim() {
        Some(loop_) => steps.get(loop_) == Some(&size),
        None => Bounds::of_expr(index, &loops, &[]).is_some_and(|index| index.is_below(size)),
    };
    tensors.iter().all(|(tensor, map)| map.results().iter().zip(shape_of(ir, *tensor)).all(fits))
}
