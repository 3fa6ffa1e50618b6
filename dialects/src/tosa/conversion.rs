//! The builders, result types and rules of the ops that change the type of elements.

use ods_core::FloatKind;
use ods_core::prelude::*;

use super::elements::{element_of, is_integer_of, scalar, stored_element};
use super::sizes::{known, shape_of, size_of, tensor, verify_shape};
use super::{ApplyScaleOp, BlockSize, CastFromBlockScaledOp, CastOp, CastToBlockScaledOp, Inferred, RescaleOp};

/// Converts each element to the type `element`.
#[track_caller]
pub fn cast(b: &mut Builder<'_>, input: impl Into<Value>, element: Type) -> Value {
    let input = input.into();
    CastOp::builder(b.type_of(input).with_element(element), input).build(b).into()
}

/// Multiplies each block along the last dimension by its scale, and gives elements of the type `element`.
#[track_caller]
pub fn cast_from_block_scaled(
    b: &mut Builder<'_>,
    data: impl Into<Value>,
    scale: impl Into<Value>,
    block_size: BlockSize,
    element: Type,
) -> Value {
    let data = data.into();
    CastFromBlockScaledOp::builder(b.type_of(data).with_element(element), data, scale, block_size).build(b).into()
}

/// Splits each block along the last dimension into elements of the type `element` and a scale.
#[track_caller]
pub fn cast_to_block_scaled(
    b: &mut Builder<'_>,
    input: impl Into<Value>,
    block_size: BlockSize,
    element: Type,
) -> (Value, Value) {
    let input = input.into();
    let mut blocks = shape_of(b, input).map(<[i64]>::to_vec);
    if let Some([.., last]) = blocks.as_deref_mut()
        && *last > 0
    {
        *last = (*last - 1) / block_size as i64 + 1;
    }
    let (data, scale) = (b.type_of(input).with_element(element), tensor(blocks, FloatKind::F8E8M0FNU.into()));
    let op = CastToBlockScaledOp::builder(data, scale, input, block_size).build(b);
    (op.output_data(b), op.output_scale(b))
}

/// Checks that a row of `elements` is made of so many whole `blocks`.
pub(super) fn verify_blocks(elements: i64, blocks: i64, block_size: BlockSize) -> Check {
    let (Some(elements), size) = (known(elements), block_size as i128) else { return Ok(()) };
    ensure!(elements % size == 0, "should have whole blocks of {size} elements, but has {elements} elements");
    let wanted = elements / size;
    ensure!(known(blocks).is_none_or(|it| it == wanted), "should have {wanted} scales to a row, but has {blocks}");
    Ok(())
}

fn verify_scales(ir: &Ir, data: Value, scales: Value, block_size: BlockSize) -> Check {
    let Some([rows @ .., elements]) = shape_of(ir, data) else { return Ok(()) };
    let (found, data) = (ir.type_of(scales), ir.type_of(data));
    let fits = found.compatible_shapes(data.with_shape([rows, &[DYNAMIC]].concat()));
    ensure!(fits, "should have scales for each row of {data}, but has {found}");
    verify_blocks(*elements, size_of(ir, scales, rows.len()), block_size)
}

pub(super) fn verify_from_blocks(op: CastFromBlockScaledOp, ir: &Ir) -> Check {
    verify_shape(ir, op.output_data(ir), shape_of(ir, op.input_data(ir)))?;
    verify_scales(ir, op.input_data(ir), op.input_scale(ir), op.block_size(ir))
}

pub(super) fn verify_to_blocks(op: CastToBlockScaledOp, ir: &Ir) -> Check {
    let elements = shape_of(ir, op.input_data(ir)).and_then(<[i64]>::last);
    verify_blocks(elements.copied().unwrap_or(DYNAMIC), DYNAMIC, op.block_size(ir))?;
    verify_shape(ir, op.output_data(ir), shape_of(ir, op.input_data(ir)))?;
    verify_scales(ir, op.output_data(ir), op.output_scale(ir), op.block_size(ir))
}

pub(super) fn infer_apply_scale(op: ApplyScaleOp, ir: &Ir) -> Inferred {
    Ok(ir.type_of(op.value(ir)).with_element(Type::I32).into())
}

/// The output has the element type of its zero point.
pub(super) fn infer_rescale(op: RescaleOp, ir: &Ir) -> Inferred {
    Ok(ir.type_of(op.input(ir)).with_element(element_of(ir, op.output_zp(ir))).into())
}

pub(super) fn verify_rescale(op: RescaleOp, ir: &Ir) -> Check {
    verify_rescaled(ir, "input", op.input(ir), op.input_zp(ir), op.input_unsigned(ir))?;
    verify_rescaled(ir, "output", op.output(ir), op.output_zp(ir), op.output_unsigned(ir))?;
    let (scale32, found) = (op.scale32(ir), element_of(ir, op.multiplier(ir)));
    let wanted = if scale32 { Type::I32 } else { Type::I16 };
    ensure!(found == wanted, "should have multipliers of {wanted} as `scale32` is {scale32}, but has {found}");

    let Some(shape) = shape_of(ir, op.input(ir)) else { return Ok(()) };
    let channels = match (op.per_channel(ir), shape.last()) {
        (false, _) => 1,
        (true, Some(&channels)) => channels,
        (true, None) => bail!("should have an input with channels to be `per_channel`, but its rank is 0"),
    };
    for (name, factors) in [("multiplier", op.multiplier(ir)), ("shift", op.shift(ir))] {
        let found = size_of(ir, factors, 0);
        let wanted = tensor(Some([channels]), element_of(ir, factors));
        ensure!(found == DYNAMIC || found == channels, "should have a `{name}` of {wanted}, but has {found} of them");
    }
    Ok(())
}

/// Only 8-bit integers have any zero point, and unsigned 16-bit ones may have theirs in the middle.
fn verify_rescaled(ir: &Ir, name: &str, tensor: Value, zero_point: Value, is_unsigned: bool) -> Check {
    let (element, point) = (stored_element(ir, tensor), element_of(ir, zero_point));
    ensure!(element.is_integer() || element.is_opaque(), "should have an {name} of integers, but has one of {element}");
    ensure!(
        point.is_integer() && (element.is_opaque() || element.width() == point.width()),
        "should have an integer zero point as wide as its {name}'s {element}, but has one of {point}"
    );
    if let Some(Attr::Integer(value)) = scalar(ir, zero_point) {
        let is_middle = is_unsigned && is_integer_of(point, 16) && value.to_u64() == Some(1 << 15);
        ensure!(
            value.is_zero() || is_middle || is_integer_of(point, 8),
            "should have the {name} zero point 0, or 32768 for unsigned 16 bits, but has {}",
            Attr::Integer(value)
        );
    }
    Ok(())
}
