//! The result types and rules of the elementwise ops.

use ods_core::prelude::*;

use super::elements::{
    element_of, is_integer_of, is_zero, may_be_same, scalar, stored_element, verify_same_element, verify_zero_point,
};
use super::sizes::{known, shape_of, tensor, verify_same_rank, verify_shape};
use super::{ClampOp, Inferred, MulOp, NegateOp, SelectOp, TableOp};

/// The shape that operands of one rank broadcast to. It is not known if one is unranked.
fn broadcast(ir: &Ir, operands: &[Value]) -> Result<Option<Vec<i64>>, Diagnostic> {
    let mut joint: Option<Vec<i64>> = None;
    for &operand in operands {
        let Some(shape) = shape_of(ir, operand) else { return Ok(None) };
        let so_far = joint.as_deref().unwrap_or(shape);
        let (rank, other) = (so_far.len(), shape.len());
        ensure!(rank == other, "should have operands of one rank, but has both {rank} and {other}");
        let Some(wider) = Type::broadcast_shapes(so_far, shape) else {
            bail!("should have operands that broadcast, but {} does not fit those before it", ir.type_of(operand));
        };
        joint = Some(wider);
    }
    Ok(joint)
}

fn broadcast_type(ir: &Ir, operands: &[Value], element: Type) -> Inferred {
    Ok(tensor(broadcast(ir, operands)?, element).into())
}

pub(super) fn infer(op: Op, ir: &Ir) -> Inferred {
    let operands = ir.operands(op);
    broadcast_type(ir, &operands, element_of(ir, operands[0]))
}

pub(super) fn infer_comparison(op: Op, ir: &Ir) -> Inferred {
    broadcast_type(ir, &ir.operands(op), Type::I1)
}

pub(super) fn infer_select(op: SelectOp, ir: &Ir) -> Inferred {
    broadcast_type(ir, &ir.operands(op), element_of(ir, op.input2(ir)))
}

pub(super) fn verify_select(op: SelectOp, ir: &Ir) -> Check {
    verify_same_element(ir, op.input2(ir), op.output(ir))?;
    verify_same_element(ir, op.input3(ir), op.output(ir))
}

/// Narrow integers have products of 32 bits.
pub(super) fn infer_mul(op: MulOp, ir: &Ir) -> Inferred {
    let element = element_of(ir, op.input1(ir));
    let is_narrow = element.is_integer() && element.width() < Some(32);
    broadcast_type(ir, &[op.input1(ir), op.input2(ir)], if is_narrow { Type::I32 } else { element })
}

pub(super) fn verify_mul(op: MulOp, ir: &Ir) -> Check {
    let (inputs, output) = ([op.input1(ir), op.input2(ir)], op.output(ir));
    let ([first, second], product) = (inputs.map(|input| element_of(ir, input)), element_of(ir, output));
    ensure!(first == second, "should multiply elements of one type, but has both {first} and {second}");
    if product.is_integer() {
        let fits = first.is_integer() && first.width() <= product.width();
        ensure!(fits, "should multiply integers no wider than its output of {product}, but multiplies {first}");
    } else {
        ensure!(first == product, "should have an output of {first}, but has one of {product}");
        if let Some(shift) = scalar(ir, op.shift(ir)) {
            ensure!(is_zero(&shift), "should have the shift 0 for {product}, but has {shift}");
        }
    }
    broadcast(ir, &inputs)?;
    inputs.into_iter().try_for_each(|input| verify_same_rank(ir, input, output))
}

pub(super) fn infer_negate(op: NegateOp, ir: &Ir) -> Inferred {
    Ok(ir.type_of(op.input1(ir)).into())
}

pub(super) fn verify_negate(op: NegateOp, ir: &Ir) -> Check {
    verify_same_element(ir, op.input1(ir), op.output(ir))?;
    verify_shape(ir, op.output(ir), shape_of(ir, op.input1(ir)))?;
    verify_zero_point(ir, "input1", op.input1(ir), op.input1_zp(ir))?;
    verify_zero_point(ir, "output", op.output(ir), op.output_zp(ir))
}

/// Interpolation adds 7 bits to the entries.
pub(super) fn infer_table(op: TableOp, ir: &Ir) -> Inferred {
    let interpolates = is_integer_of(stored_element(ir, op.input1(ir)), 16);
    let element = if interpolates { Type::I32 } else { element_of(ir, op.table(ir)) };
    Ok(ir.type_of(op.input1(ir)).with_element(element).into())
}

pub(super) fn verify_table(op: TableOp, ir: &Ir) -> Check {
    let (input, output) = (op.input1(ir), op.output(ir));
    verify_same_rank(ir, input, output)?;
    if let (Some(from), Some(to)) = (shape_of(ir, input), shape_of(ir, output)) {
        let is_kept = from.iter().zip(to).all(|(&from, &to)| known(to).is_none() || from == to);
        ensure!(is_kept, "should keep the sizes of {}, but gives {}", ir.type_of(input), ir.type_of(output));
    }
    Ok(())
}

pub(super) fn verify_clamp(op: ClampOp, ir: &Ir) -> Check {
    let (element, min, max) = (stored_element(ir, op.input(ir)), op.min_val(ir), op.max_val(ir));
    let fits = min.ty() == max.ty() && min.ty().is_some_and(|ty| may_be_same(ty, element));
    ensure!(fits, "should have bounds of type {element}, but has {min} and {max}");
    let is_ordered = match (&min, &max) {
        (Attr::Integer(min), Attr::Integer(max)) if element == Type::I1 => min.to_u64() <= max.to_u64(),
        (Attr::Integer(min), Attr::Integer(max)) => min.to_big() <= max.to_big(),
        _ => min.as_f64() <= max.as_f64(),
    };
    ensure!(is_ordered, "should have `min_val <= max_val`, with no NaN, but has {min} and {max}");
    Ok(())
}
