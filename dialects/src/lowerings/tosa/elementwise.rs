//! The ops that compute each element from those at the same place.

use ods_core::IntegerAttr;
use ods_core::prelude::*;

use super::cast::{convert, saturate};
use super::constants::{nonzero_scalar_as, scalar_as};
use super::lowering::{Lowered, Lowerings};
use super::number::{Kind, Number, element_type};
use super::{broadcast, loops};
use crate::arith::{self, CmpIPredicate};
use crate::{math, tosa};

pub(super) fn add_all(set: &mut Lowerings) {
    let (any, floats, integers) = (Ok, Number::float, Number::integer);

    formula::<tosa::AbsOp, 1>(set, any, abs);
    formula::<tosa::AddOp, 2>(set, any, |b, number, [x, y]| number.add(b, x, y));
    formula::<tosa::SubOp, 2>(set, any, |b, number, [x, y]| number.sub(b, x, y));
    formula::<tosa::EqualOp, 2>(set, any, |b, number, [x, y]| number.equal(b, x, y));
    formula::<tosa::GreaterOp, 2>(set, any, |b, number, [x, y]| number.greater(b, x, y));
    formula::<tosa::GreaterEqualOp, 2>(set, any, |b, number, [x, y]| number.greater_equal(b, x, y));
    formula::<tosa::SelectOp, 3>(set, any, |b, _, [condition, x, y]| arith::select(b, condition, x, y));

    formula::<tosa::CeilOp, 1>(set, floats, |b, _, [x]| math::ceil(b, x));
    formula::<tosa::CosOp, 1>(set, floats, |b, _, [x]| math::cos(b, x));
    formula::<tosa::ErfOp, 1>(set, floats, |b, _, [x]| math::erf(b, x));
    formula::<tosa::ExpOp, 1>(set, floats, |b, _, [x]| math::exp(b, x));
    formula::<tosa::FloorOp, 1>(set, floats, |b, _, [x]| math::floor(b, x));
    formula::<tosa::LogOp, 1>(set, floats, |b, _, [x]| math::log(b, x));
    formula::<tosa::PowOp, 2>(set, floats, |b, _, [x, y]| math::powf(b, x, y));
    formula::<tosa::ReciprocalOp, 1>(set, floats, |b, _, [x]| arith::divf(b, 1.0, x));
    formula::<tosa::RsqrtOp, 1>(set, floats, |b, _, [x]| math::rsqrt(b, x));
    formula::<tosa::SigmoidOp, 1>(set, floats, sigmoid);
    formula::<tosa::SinOp, 1>(set, floats, |b, _, [x]| math::sin(b, x));
    formula::<tosa::TanhOp, 1>(set, floats, |b, _, [x]| math::tanh(b, x));

    formula::<tosa::BitwiseAndOp, 2>(set, integers, |b, _, [x, y]| arith::andi(b, x, y));
    formula::<tosa::BitwiseNotOp, 1>(set, integers, |b, _, [x]| arith::xori(b, x, -1));
    formula::<tosa::BitwiseOrOp, 2>(set, integers, |b, _, [x, y]| arith::ori(b, x, y));
    formula::<tosa::BitwiseXorOp, 2>(set, integers, |b, _, [x, y]| arith::xori(b, x, y));
    formula::<tosa::ClzOp, 1>(set, integers, |b, _, [x]| math::ctlz(b, x));
    formula::<tosa::IntDivOp, 2>(set, integers, |b, _, [x, y]| arith::divsi(b, x, y));
    formula::<tosa::LogicalAndOp, 2>(set, integers, |b, _, [x, y]| arith::andi(b, x, y));
    formula::<tosa::LogicalLeftShiftOp, 2>(set, integers, |b, _, [x, y]| arith::shli(b, x, y));
    formula::<tosa::LogicalNotOp, 1>(set, integers, |b, _, [x]| arith::xori(b, x, -1));
    formula::<tosa::LogicalOrOp, 2>(set, integers, |b, _, [x, y]| arith::ori(b, x, y));
    formula::<tosa::LogicalRightShiftOp, 2>(set, integers, |b, _, [x, y]| arith::shrui(b, x, y));
    formula::<tosa::LogicalXorOp, 2>(set, integers, |b, _, [x, y]| arith::xori(b, x, y));

    set.add(arithmetic_right_shift).add(clamp).add(maximum).add(minimum).add(mul).add(negate);
}

/// Adds the lowering of an op that has `N` operands and no attribute, for the numbers that `domain` accepts.
fn formula<H: OpHandle + Into<tosa::ElementwiseOp>, const N: usize>(
    set: &mut Lowerings,
    domain: fn(Number) -> Lowered<Number>,
    body: fn(&mut Builder<'_>, Number, [Value; N]) -> Value,
) {
    set.add(move |op: H, b| {
        let op: tosa::ElementwiseOp = op.into();
        let inputs: [Value; N] = b.operands(op)[..].try_into().expect("the formula takes each operand");
        let number = domain(Number::of(b, inputs[N - 1])?)?;
        let output = op.output(b);
        Ok(broadcast::zip(b, inputs, element_type(b, output), |b, elements| body(b, number, elements)))
    });
}

fn abs(b: &mut Builder<'_>, number: Number, [x]: [Value; 1]) -> Value {
    match number.kind {
        Kind::Float => math::absf(b, x),
        Kind::Signed => math::absi(b, x),
        Kind::Unsigned => x,
    }
}

/// `1 / (1 + exp(-x))`, in at least `f32`: in `f16` the power overflows where the result is not yet 0.
fn sigmoid(b: &mut Builder<'_>, number: Number, [x]: [Value; 1]) -> Value {
    let wide = number.at_least_f32();
    let x = convert(b, x, number, wide);
    let quotient = build!(b, arith::divf(1.0, arith::addf(math::exp(arith::negf(x)), 1.0)));
    convert(b, quotient, wide, number)
}

fn maximum(op: tosa::MaximumOp, b: &mut Builder<'_>) -> Lowered {
    let (inputs, mode) = ([op.input1(b), op.input2(b)], op.nan_mode(b));
    let number = Number::of(b, op.output(b))?;
    Ok(broadcast::zip(b, inputs, element_type(b, op.output(b)), |b, [x, y]| number.max(b, mode, x, y)))
}

fn minimum(op: tosa::MinimumOp, b: &mut Builder<'_>) -> Lowered {
    let (inputs, mode) = ([op.input1(b), op.input2(b)], op.nan_mode(b));
    let number = Number::of(b, op.output(b))?;
    Ok(broadcast::zip(b, inputs, element_type(b, op.output(b)), |b, [x, y]| number.min(b, mode, x, y)))
}

/// `min(max(x, min_val), max_val)`, so a NaN that is ignored gives `min_val`.
fn clamp(op: tosa::ClampOp, b: &mut Builder<'_>) -> Lowered {
    let (number, mode) = (Number::of(b, op.input(b))?, op.nan_mode(b));
    let [low, high] = [op.min_val(b), op.max_val(b)].map(|bound| match bound {
        Attr::Integer(bound) => arith::constant(b, IntegerAttr::from_big(number.ty, bound.to_big())),
        float => arith::constant(b, float),
    });
    Ok(loops::map(b, op.input(b), element_type(b, op.output(b)), |b, x| {
        let raised = number.max(b, mode, x, low);
        number.min(b, mode, raised, high)
    }))
}

/// `x >> n`, and with `round`, plus the last bit that was shifted out.
fn arithmetic_right_shift(op: tosa::ArithmeticRightShiftOp, b: &mut Builder<'_>) -> Lowered {
    let (number, rounds) = (Number::of(b, op.output(b))?.integer()?, op.round(b));
    Ok(broadcast::zip(b, [op.input1(b), op.input2(b)], element_type(b, op.output(b)), |b, [x, amount]| {
        let shifted = arith::shrsi(b, x, amount);
        if !rounds {
            return shifted;
        }
        let rounds_up = build!(b, arith::cmpi(CmpIPredicate::Ne, arith::andi(x, half_of_divisor(amount)), 0));
        let carry = convert(b, rounds_up, Number::signed(1).unsigned_if(true), number);
        arith::addi(b, shifted, carry)
    }))
}

/// `1 << (shift - 1)`, but 0 if nothing is shifted.
pub(super) fn half_of_divisor(b: &mut Builder<'_>, shift: Value) -> Value {
    let one = arith::constant_int(b, b.type_of(shift), 1);
    build!(b, arith::shrui(arith::shli(one, shift), one))
}

/// `x * y`. With a shift, `(x * y + half) >> shift` in twice the width.
fn mul(op: tosa::MulOp, b: &mut Builder<'_>) -> Lowered {
    let (input, output) = (Number::of(b, op.input1(b))?, Number::of(b, op.output(b))?);
    let wide = Number::signed(if input.width() <= 32 { 64 } else { 128 });
    let byte = Number::signed(8).unsigned_if(true);
    let shift = if output.is_float() { None } else { nonzero_scalar_as(b, op.shift(b), byte, wide) };
    let rounding = shift.map(|shift| (shift, half_of_divisor(b, shift)));
    let work = if shift.is_some() { wide } else { output };
    Ok(broadcast::zip(b, [op.input1(b), op.input2(b)], element_type(b, op.output(b)), |b, factors| {
        let [x, y] = factors.map(|factor| convert(b, factor, input, work));
        let product = work.mul(b, x, y);
        let Some((shift, half)) = rounding else { return product };
        build!(b, convert(arith::shrsi(arith::addi(product, half), shift), wide, output))
    }))
}

/// `-x`, or for integers `input1_zp + output_zp - x`, saturated.
fn negate(op: tosa::NegateOp, b: &mut Builder<'_>) -> Lowered {
    let (input, element) = (op.input1(b), element_type(b, op.input1(b)));
    let number = Number::new(element)?;
    if number.is_float() {
        return Ok(loops::map(b, input, element, |b, x| arith::negf(b, x)));
    }
    let wide = Number::signed((number.width() + 2).next_power_of_two());
    let [from, to] = [op.input1_zp(b), op.output_zp(b)].map(|point| scalar_as(b, point, number, wide));
    let mirror = arith::addi(b, from, to);
    Ok(loops::map(b, input, element, |b, x| {
        build!(b, saturate(arith::subi(mirror, convert(x, number, wide)), wide, number))
    }))
}
