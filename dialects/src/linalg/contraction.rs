//! The rules of sums of products.

use ods_core::prelude::*;

use super::{ContractOp, IteratorType, MatmulOp, MatrixProductOp, NamedOp, Structured, StructuredOp, named};
use crate::{arith, complex};

/// The generic form can give a contraction any maps and any body.
pub(super) fn verify(op: NamedOp, ir: &Ir) -> Check {
    let op = StructuredOp::from(op);
    for (place, map) in op.indexing_maps(ir).iter().enumerate() {
        ensure!(map.is_projected_permutation(), "should have only distinct loops as the indices of operand #{place}");
    }
    ensure!(op.iterator_types(ir).contains(&IteratorType::Reduction), "has no loop to sum over");
    ensure!(adds_product(op, ir).is_some(), "should add the product of its inputs to its output in its body");
    Ok(())
}

fn adds_product(op: StructuredOp, ir: &Ir) -> Option<()> {
    let [lhs, rhs, partial] = ir.arguments(op.body(ir))[..] else { return None };
    let (add, terms) = binary(uncast(*op.yielded(ir).first()?, ir), ir)?;
    let (multiply, factors) = match terms {
        [sum, product] | [product, sum] if sum == partial => binary(product, ir)?,
        _ => return None,
    };
    let is_ring = ir.is::<arith::AddFOp>(add) && ir.is::<arith::MulFOp>(multiply)
        || ir.is::<arith::AddIOp>(add) && ir.is::<arith::MulIOp>(multiply)
        || ir.is::<arith::OrIOp>(add) && ir.is::<arith::AndIOp>(multiply)
        || ir.is::<complex::AddOp>(add) && ir.is::<complex::MulOp>(multiply);
    (is_ring && (factors == [lhs, rhs] || factors == [rhs, lhs])).then_some(())
}

/// The op that makes `value` of two others, and those before any casts.
fn binary(value: Value, ir: &Ir) -> Option<(Op, [Value; 2])> {
    let op = ir.defining_op(value)?;
    Some((op, <[Value; 2]>::try_from(&ir.operands(op)[..]).ok()?.map(|operand| uncast(operand, ir))))
}

/// Goes back through ops of one operand. Only earlier ones count, so a cycle in unreachable code ends it.
fn uncast(mut value: Value, ir: &Ir) -> Value {
    let mut user = None;
    while let Some(op) = ir.defining_op(value)
        && user.is_none_or(|user| ir.parent_block(op) == ir.parent_block(user) && ir.is_before(op, user))
        && let [operand] = ir.operands(op)[..]
        && ir.is_effect_free(op)
    {
        (value, user) = (operand, Some(op));
    }
    value
}

/// An input may have its two matrix dimensions swapped, or lack any but the one that is summed over.
pub(super) fn verify_maps(op: MatrixProductOp, ir: &Ir) -> Check {
    let Some(maps) = op.indexing_maps(ir) else { return Ok(()) };
    let (defaults, is_batched) = (named::default_maps(op.into(), ir), !ir.is::<MatmulOp>(op));
    for (place, (map, default)) in maps.iter().zip(&defaults).take(2).enumerate() {
        let (indices, usual) = (map.results(), default.results());
        ensure!(
            indices.iter().all(|index| usual.contains(index)),
            "should index input #{place} only as {default} does"
        );
        if indices.len() < usual.len() {
            let summed = AffineExpr::dim(default.dim_count() - 1);
            let keeps_order = usual.iter().filter(|index| indices.contains(index)).eq(indices);
            ensure!(keeps_order && indices.contains(&summed), "cannot broadcast input #{place} by {map}");
        } else {
            ensure!(
                !is_batched || indices[0] == usual[0],
                "should have the batch as the first index of input #{place}"
            );
        }
    }
    ensure!(!is_batched || maps[2] == defaults[2], "should index its output by {}", defaults[2]);
    Ok(())
}

/// A loop that is summed over pairs an element of one input with an element of the other.
pub(super) fn verify_contract(op: ContractOp, ir: &Ir) -> Check {
    let maps = op.indexing_maps(ir);
    for loop_ in 0..maps[0].dim_count() {
        let indexes = |place: usize| maps[place].results().iter().any(|index| index.uses_dim(loop_));
        ensure!(indexes(2) || indexes(0) && indexes(1), "should use loop d{loop_} in both inputs or in the output");
    }
    Ok(())
}
