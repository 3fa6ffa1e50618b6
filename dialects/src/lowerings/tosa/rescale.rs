//! Scaling integers by `multiplier / 2^shift`.

use ods_core::prelude::*;

use super::cast::{convert, saturate};
use super::constants::{nonzero_scalar_as, scalar};
use super::elementwise::half_of_divisor;
use super::lowering::Lowered;
use super::number::{Kind, Number, element_type};
use super::{broadcast, loops};
use crate::arith::{self, CmpIPredicate};
use crate::tosa::{self, ApplyScaleOp, RoundingMode};

/// `saturate(apply_scale(x - input_zp) + output_zp)`. The op's flags say which integers are unsigned, not their types.
pub(super) fn rescale(op: tosa::RescaleOp, b: &mut Builder<'_>) -> Lowered {
    let (input, element, mode) = (op.input(b), element_type(b, op.output(b)), op.rounding_mode(b));
    ensure!(op.scale32(b) || mode != RoundingMode::DoubleRound, "double rounding is only defined with `scale32`");
    let from = Number::of(b, input)?.unsigned_if(op.input_unsigned(b));
    let to = Number::new(element)?.unsigned_if(op.output_unsigned(b));
    let (before, after) = (signed_room_for(from), signed_room_for(to));
    let input_zp = nonzero_scalar_as(b, op.input_zp(b), from, before);
    let output_zp = nonzero_scalar_as(b, op.output_zp(b), to, after);

    let requantize = |b: &mut Builder<'_>, [x, multiplier, shift]: [Value; 3]| {
        let x = convert(b, x, from, before);
        let centered = input_zp.map_or(x, |point| arith::subi(b, x, point));
        let scaled = ApplyScaleOp::builder(centered, multiplier, shift, mode).output_type(after.ty).build(b).output(b);
        let moved = output_zp.map_or(scaled, |point| arith::addi(b, scaled, point));
        saturate(b, moved, after, to)
    };
    if op.per_channel(b) {
        return Ok(broadcast::zip(b, [input, op.multiplier(b), op.shift(b)], element, requantize));
    }
    let (multiplier, shift) = (scalar(b, op.multiplier(b)), scalar(b, op.shift(b)));
    Ok(loops::map(b, input, element, |b, x| requantize(b, [x, multiplier, shift])))
}

/// A signed type of at least 32 bits that holds each value of `number`.
fn signed_room_for(number: Number) -> Number {
    match number.width() {
        ..32 => Number::I32,
        width if number.kind == Kind::Unsigned => Number::signed((width + 1).next_power_of_two()),
        _ => number,
    }
}

/// `(value * multiplier + half) >> shift`, in a type that holds the product.
///
/// Double rounding also rounds at bit 31 if the shift is beyond it, which moves `half` by `2^30` away from zero.
pub(super) fn apply_scale(op: ApplyScaleOp, b: &mut Builder<'_>) -> Lowered {
    let operands = [op.value(b), op.multiplier(b), op.shift(b)];
    let [value, multiplier, shift] = operands.map(|operand| signed_elements(b, operand));
    let (value, multiplier, output) = (value?, multiplier?, signed_elements(b, op.output(b))?);
    let wide = Number::signed((value.width() + multiplier.width()).next_power_of_two().max(64));
    let x = convert(b, op.value(b), value, wide);
    let multiplier = convert(b, op.multiplier(b), multiplier, wide);
    let shift = convert(b, op.shift(b), shift?.unsigned_if(true), wide);

    let mut rounded = build!(b, arith::addi(arith::muli(x, multiplier), half_of_divisor(shift)));
    if op.rounding_mode(b) == RoundingMode::DoubleRound {
        let up = arith::constant_int(b, b.type_of(x), 1 << 30);
        let away = build!(b, arith::select(arith::cmpi(CmpIPredicate::Slt, x, 0), -(1 << 30), up));
        rounded = build!(b, arith::addi(rounded, arith::select(arith::cmpi(CmpIPredicate::Sgt, shift, 31), away, 0)));
    }
    Ok(build!(b, convert(arith::shrsi(rounded, shift), wide, output)))
}

fn signed_elements(ir: &Ir, value: Value) -> Lowered<Number> {
    let ty = element_type(ir, value);
    ensure!(ty.is_signless() && ty.width() <= Some(128), "it is not defined for {ty}");
    Ok(Number { ty, kind: Kind::Signed })
}
