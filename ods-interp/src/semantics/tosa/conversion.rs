//! The ops that change the type of elements.

use ods_core::prelude::*;
use ods_dialects::tosa::{ApplyScaleOp, CastOp, RescaleOp, RoundingMode};

use super::elementwise::map;
use super::numbers::{Element, Number, Numbers, Output, single};
use super::{Compiled, Table, check_fit, compute, produce, try_map};
use crate::{Compiler, Datum, Tensor};

pub(super) fn add_to(table: &mut Table) {
    table.add(cast).add(rescale).add(apply_scale);
}

/// A NaN becomes the integer 0.
fn cast(op: CastOp, c: &mut Compiler<'_>) -> Compiled {
    compute([op.input(c)], op, c, |input, to| match (input[0].element_type().is_float(), to.ty.is_float()) {
        (true, true) => map(input, to, &|[x]: [f64; 1]| Ok(x)),
        (true, false) if to.ty == Type::I1 => map(input, to, &|[x]: [f64; 1]| Ok(i64::from(x != 0.0))),
        (true, false) => map(input, to, &|[x]: [f64; 1]| Ok(to.saturate(x.round_ties_even() as i64))),
        (false, true) => map(input, to, &|[x]| Ok(if to.ty == Type::F64 { x as f64 } else { sticky_float(x) })),
        (false, false) if to.ty == Type::I1 => map(input, to, &|[x]: [i64; 1]| Ok(i64::from(x != 0))),
        (false, false) => map(input, to, &|[x]: [i64; 1]| Ok(x)),
    })
}

/// `x` as an `f64` that rounds to a narrower float as `x` does: the bits that do not fit are kept as one.
fn sticky_float(x: i64) -> f64 {
    const LOW: i64 = (1 << 11) - 1;
    (if x.unsigned_abs() >> 53 == 0 || x & LOW == 0 { x } else { x & !LOW | (LOW + 1) }) as f64
}

/// `value * multiplier / 2^shift`, rounded, as an `i32`. Rounding twice moves the ties of large shifts away from zero.
pub(super) fn scale(value: i64, multiplier: i64, shift: i64, rounding: RoundingMode) -> Result<i64, Diagnostic> {
    ensure!((0..64).contains(&shift), "cannot scale with the shift {shift}");
    let mut round = (1_i128 << shift) >> 1;
    if rounding == RoundingMode::DoubleRound && shift > 31 {
        round += if value >= 0 { 1 << 30 } else { -(1 << 30) };
    }
    Ok((((i128::from(value) * i128::from(multiplier) + round) >> shift) as i32).into())
}

fn rescale(op: RescaleOp, c: &mut Compiler<'_>) -> Compiled {
    let (is_per_channel, input_unsigned, output_unsigned) =
        (op.per_channel(c), op.input_unsigned(c), op.output_unsigned(c));
    let rounding = if op.scale32(c) { op.rounding_mode(c) } else { RoundingMode::SingleRound };
    let operands = [op.input(c), op.multiplier(c), op.shift(c), op.input_zp(c), op.output_zp(c)];
    compute(operands, op, c, move |[input, multiplier, shift, input_zp, output_zp], to| {
        let (from, to) = (Element::of(input.element_type())?.with_sign(input_unsigned), to.with_sign(output_unsigned));
        let channels = input.shape().last().filter(|_| is_per_channel).map_or(1, |&channels| channels);
        check_fit(multiplier.len() == channels, input, multiplier)?;
        check_fit(shift.len() == channels, input, shift)?;
        let values = Numbers::read(input, from, single::<i64>(input_zp)?.rounded(from))?;
        let (multipliers, shifts) = (Numbers::of(multiplier)?, Numbers::of(shift)?);
        let (mut output, zero_point) = (Output::new(input.shape(), to)?, single::<i64>(output_zp)?.rounded(to));
        for (&value, channel) in values.iter().zip((0..channels).cycle()) {
            let scaled = scale(value, multipliers[channel], shifts[channel], rounding)?;
            output.push(to.saturate(scaled.plus(zero_point)));
        }
        Ok(output.finish())
    })
}

/// Its operands may be scalars, which are run as tensors of rank 0.
fn apply_scale(op: ApplyScaleOp, c: &mut Compiler<'_>) -> Compiled {
    let operands = [op.value(c), op.multiplier(c), op.shift(c)].map(|value| c.slot(value));
    let (ty, rounding) = (c.type_of(op), op.rounding_mode(c));
    let element = Element::of(ty)?;
    produce(op.into(), c, move |f| {
        let inputs = try_map(operands, |slot| match f.get(slot) {
            Datum::Tensor(tensor) => Ok(tensor),
            scalar => Tensor::filled(&[], slot.ty(), &scalar),
        })?;
        let scaled =
            map(inputs.each_ref(), element, &|[value, multiplier, shift]| scale(value, multiplier, shift, rounding))?;
        Ok(if ty.is_shaped() { scaled.into() } else { scaled.get(0) })
    })
}
