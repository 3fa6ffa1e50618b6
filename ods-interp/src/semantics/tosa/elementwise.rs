//! The ops that compute each element from those at its place, with broadcasting.

use ods_core::prelude::*;
use ods_dialects::compute::Undefined;
use ods_dialects::compute::word;
use ods_dialects::tosa::*;

use super::numbers::{Element, Extremum, Number, Numbers, Output, by_kind, single};
use super::{Compiled, Computed, Table, check_fit, compute, try_map};
use crate::data::{Layout, Shape};
use crate::{Compiler, Tensor};

pub(super) fn add_to(table: &mut Table) {
    table.add(|op: CeilOp, c| on_floats(op, c, |[x]| x.ceil()));
    table.add(|op: CosOp, c| on_floats(op, c, |[x]| libm::cos(x)));
    table.add(|op: ErfOp, c| on_floats(op, c, |[x]| libm::erf(x)));
    table.add(|op: ExpOp, c| on_floats(op, c, |[x]| libm::exp(x)));
    table.add(|op: FloorOp, c| on_floats(op, c, |[x]| x.floor()));
    table.add(|op: LogOp, c| on_floats(op, c, |[x]| libm::log(x)));
    table.add(|op: PowOp, c| on_floats(op, c, |[x, y]| libm::pow(x, y)));
    table.add(|op: ReciprocalOp, c| on_floats(op, c, |[x]| 1.0 / x));
    table.add(|op: RsqrtOp, c| on_floats(op, c, |[x]| 1.0 / x.sqrt()));
    table.add(|op: SigmoidOp, c| on_floats(op, c, |[x]| 1.0 / (1.0 + libm::exp(-x))));
    table.add(|op: SinOp, c| on_floats(op, c, |[x]| libm::sin(x)));
    table.add(|op: TanhOp, c| on_floats(op, c, |[x]| libm::tanh(x)));

    table.add(|op: BitwiseAndOp, c| on_integers(op, c, |[x, y], _| Ok(x & y)));
    table.add(|op: BitwiseNotOp, c| on_integers(op, c, |[x], _| Ok(!x)));
    table.add(|op: BitwiseOrOp, c| on_integers(op, c, |[x, y], _| Ok(x | y)));
    table.add(|op: BitwiseXorOp, c| on_integers(op, c, |[x, y], _| Ok(x ^ y)));
    table.add(|op: LogicalAndOp, c| on_integers(op, c, |[x, y], _| Ok(x & y)));
    table.add(|op: LogicalNotOp, c| on_integers(op, c, |[x], _| Ok(!x)));
    table.add(|op: LogicalOrOp, c| on_integers(op, c, |[x, y], _| Ok(x | y)));
    table.add(|op: LogicalXorOp, c| on_integers(op, c, |[x, y], _| Ok(x ^ y)));
    table.add(|op: ClzOp, c| on_integers(op, c, leading_zeros));
    table.add(|op: IntDivOp, c| on_integers(op, c, quotient));
    table.add(|op: LogicalLeftShiftOp, c| on_integers(op, c, |[x, n], element| Ok(x << amount(n, element)?)));
    table.add(|op: LogicalRightShiftOp, c| on_integers(op, c, logical_right_shift));
    table.add(arithmetic_right_shift);

    table.add(|op: AbsOp, c| on_numbers(op, c, |[x]| x.wrapping_abs(), |[x]| x.abs()));
    table.add(|op: AddOp, c| on_numbers(op, c, |[x, y]| x.wrapping_add(y), |[x, y]| x + y));
    table.add(|op: SubOp, c| on_numbers(op, c, |[x, y]| x.wrapping_sub(y), |[x, y]| x - y));
    table.add(|op: EqualOp, c| on_numbers(op, c, |[x, y]| (x == y).into(), |[x, y]| i64::from(x == y)));
    table.add(|op: GreaterOp, c| on_numbers(op, c, |[x, y]| (x > y).into(), |[x, y]| i64::from(x > y)));
    table.add(|op: GreaterEqualOp, c| on_numbers(op, c, |[x, y]| (x >= y).into(), |[x, y]| i64::from(x >= y)));
    table.add(|op: MaximumOp, c| extremum(op.into(), Extremum::Max(op.nan_mode(c)), c));
    table.add(|op: MinimumOp, c| extremum(op.into(), Extremum::Min(op.nan_mode(c)), c));
    table.add(clamp).add(mul).add(negate).add(select).add(lookup);
}

/// The shape that `inputs` broadcast to, and where each of them has its element for each place of that.
fn broadcast<const N: usize>(inputs: [&Tensor; N]) -> Result<(Shape, [Layout; N]), Diagnostic> {
    let mut shape: Shape = inputs[0].shape().into();
    for input in inputs {
        check_fit(input.shape().len() == shape.len(), inputs[0], input)?;
        shape.iter_mut().zip(input.shape()).for_each(|(widest, &size)| *widest = size.max(*widest));
    }
    let layouts = try_map(inputs, |input| {
        let mut layout = Layout { shape: shape.clone(), ..input.layout() };
        for (dim, &size) in input.shape().iter().enumerate().filter(|&(dim, &size)| size != shape[dim]) {
            ensure!(size == 1, "cannot broadcast dimension {dim} of a {} to the size {}", input.ty(), shape[dim]);
            layout.strides[dim] = 0;
        }
        Ok(layout)
    })?;
    Ok((shape, layouts))
}

pub(super) fn map<T: Number, U: Number, const N: usize>(
    inputs: [&Tensor; N],
    element: Element,
    function: &dyn Fn([T; N]) -> Result<U, Diagnostic>,
) -> Computed {
    let (shape, layouts) = broadcast(inputs)?;
    let elements = try_map(inputs, |input| T::check(Element::of(input.element_type())?))?;
    let (mut output, mut places) = (Output::new(&shape, element)?, layouts.each_ref().map(Layout::places));
    for _ in 0..shape.iter().product() {
        let next = |k: usize| T::read(inputs[k].word(places[k].next().unwrap_or_default()), elements[k]);
        output.push(function(std::array::from_fn(next))?);
    }
    Ok(output.finish())
}

/// [`compute`] on all the operands of `op`.
fn on_operands<const N: usize>(
    op: ElementwiseOp,
    c: &mut Compiler<'_>,
    run: impl Fn([&Tensor; N], Element) -> Computed + 'static,
) -> Compiled {
    compute(c.operands(op)[..].try_into().expect("the op verifies"), op.output(c), c, run)
}

fn on_floats<const N: usize>(
    op: impl Into<ElementwiseOp>,
    c: &mut Compiler<'_>,
    function: fn([f64; N]) -> f64,
) -> Compiled {
    on_operands(op.into(), c, move |inputs, element| map(inputs, element, &|numbers| Ok(function(numbers))))
}

fn on_integers<const N: usize>(
    op: impl Into<ElementwiseOp>,
    c: &mut Compiler<'_>,
    function: impl Fn([i64; N], Element) -> Result<i64, Diagnostic> + 'static,
) -> Compiled {
    on_operands(op.into(), c, move |inputs, element| map(inputs, element, &|numbers| function(numbers, element)))
}

fn on_numbers<U: Number, const N: usize>(
    op: impl Into<ElementwiseOp>,
    c: &mut Compiler<'_>,
    of_integers: fn([i64; N]) -> i64,
    of_floats: fn([f64; N]) -> U,
) -> Compiled {
    on_operands(op.into(), c, move |inputs, element| match inputs[0].element_type().is_float() {
        true => map(inputs, element, &|numbers| Ok(of_floats(numbers))),
        false => map(inputs, element, &|numbers| Ok(of_integers(numbers))),
    })
}

fn leading_zeros([x]: [i64; 1], element: Element) -> Result<i64, Diagnostic> {
    Ok((x.word(element).leading_zeros() - (64 - element.width)).into())
}

fn quotient([x, y]: [i64; 2], element: Element) -> Result<i64, Diagnostic> {
    match x.checked_div(y) {
        Some(quotient) if element.saturate(quotient) == quotient => Ok(quotient),
        _ => Err(if y == 0 { Undefined::DivisionByZero } else { Undefined::DivisionOverflow }.into()),
    }
}

fn amount(shift: i64, element: Element) -> Result<i64, Diagnostic> {
    ensure!((0..element.width.into()).contains(&shift), "cannot shift an {} by {shift}", element.ty);
    Ok(shift)
}

fn logical_right_shift([x, n]: [i64; 2], element: Element) -> Result<i64, Diagnostic> {
    Ok((x.word(element) >> amount(n, element)?).cast_signed())
}

fn arithmetic_right_shift(op: ArithmeticRightShiftOp, c: &mut Compiler<'_>) -> Compiled {
    let rounds = op.round(c);
    on_integers(op, c, move |[x, n], element| {
        // The highest bit is repeated, also in an unsigned type.
        let (x, n) = (word::signed(x.word(element), element.width), amount(n, element)?);
        Ok((x >> n) + if rounds && n > 0 { (x >> (n - 1)) & 1 } else { 0 })
    })
}

fn extremum(op: ElementwiseOp, kept: Extremum, c: &mut Compiler<'_>) -> Compiled {
    on_operands(
        op,
        c,
        move |inputs, element| by_kind!(inputs[0], T => map(inputs, element, &|[x, y]: [T; 2]| Ok(kept.of(x, y)))),
    )
}

fn clamp(op: ClampOp, c: &mut Compiler<'_>) -> Compiled {
    let mode = op.nan_mode(c);
    let bounds = try_map([op.min_val(c), op.max_val(c)], |bound| {
        ods_dialects::compute::word::of(&bound).ok_or_else(|| format!("the bound {bound} is too wide").into())
    })?;
    on_operands(op.into(), c, move |[input], element| {
        by_kind!(input, T => {
            let element = T::check(element)?;
            let [min, max] = bounds.map(|bound| T::read(bound, element));
            map([input], element, &|[x]| Ok(Extremum::Min(mode).of(Extremum::Max(mode).of(x, min), max)))
        })
    })
}

fn mul(op: MulOp, c: &mut Compiler<'_>) -> Compiled {
    compute([op.input1(c), op.input2(c), op.shift(c)], op, c, |[x, y, shift], element| {
        let shift: i64 = single(shift)?;
        if x.element_type().is_float() {
            ensure!(shift == 0, "cannot shift a product of floats by {shift}");
            return map([x, y], element, &|[x, y]: [f64; 2]| Ok(x * y));
        }
        ensure!((0..64).contains(&shift), "cannot shift a product by {shift}");
        let half = (1_i128 << shift) >> 1;
        map([x, y], element, &|[x, y]: [i64; 2]| Ok(((i128::from(x) * i128::from(y) + half) >> shift) as i64))
    })
}

fn negate(op: NegateOp, c: &mut Compiler<'_>) -> Compiled {
    compute([op.input1(c), op.input1_zp(c), op.output_zp(c)], op, c, |[input, input_zp, output_zp], element| {
        if input.element_type().is_float() {
            return map([input], element, &|[x]: [f64; 1]| Ok(-x));
        }
        let mirror = single::<i64>(input_zp)?.saturating_add(single(output_zp)?);
        map([input], element, &|[x]| Ok(element.saturate(mirror.saturating_sub(x))))
    })
}

fn select(op: SelectOp, c: &mut Compiler<'_>) -> Compiled {
    compute([op.input1(c), op.input2(c), op.input3(c)], op, c, |[condition, on_true, on_false], element| {
        check_fit(on_true.element_type() == on_false.element_type(), on_true, on_false)?;
        let (shape, [conditions, trues, falses]) = broadcast([condition, on_true, on_false])?;
        let words = conditions.places().zip(trues.places().zip(falses.places()));
        let words = words.map(|(at, (x, y))| if condition.word(at) != 0 { on_true.word(x) } else { on_false.word(y) });
        Element::of(on_true.element_type()).and_then(|_| Tensor::from_words(&shape, element.ty, words))
    })
}

/// The top 9 bits of an `i16` choose two neighbors in the table, and its low 7 bits weigh them.
fn lookup(op: TableOp, c: &mut Compiler<'_>) -> Compiled {
    compute([op.input1(c), op.table(c)], op, c, |[input, table], element| {
        let entries = Numbers::<i64>::of(table)?;
        match (input.element_type(), entries.len()) {
            (ty, 256) if ty == Type::I8 => map([input], element, &|[x]: [i64; 1]| Ok(entries[(x + 128) as usize])),
            (ty, 513) if ty == Type::I16 => map([input], element, &|[x]: [i64; 1]| {
                let (at, fraction) = ((x + 32768) as usize >> 7, x & 127);
                Ok((entries[at] << 7).plus(entries[at + 1].minus(entries[at]).times(fraction)))
            }),
            (ty, count) => bail!("a table has 256 entries for i8 or 513 for i16, but this has {count} for {ty}"),
        }
    })
}
