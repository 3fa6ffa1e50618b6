//! The ops that combine the elements along an axis, or in a window.

use std::iter::{Copied, StepBy, Take};
use std::slice::Iter;

use ods_core::prelude::*;
use ods_dialects::tosa::*;

use super::conversion::scale;
use super::numbers::{Element, Extremum, Number, Numbers, Output, by_kind, single};
use super::windows::Window;
use super::{Compiled, Computed, Table, check_axis, compute, dims};
use crate::data::{Shape, shape_of};
use crate::{Compiler, Tensor};

pub(super) fn add_to(table: &mut Table) {
    table.add(|op: ReduceAllOp, c| reduce(op.into(), Combiner::All, c));
    table.add(|op: ReduceAnyOp, c| reduce(op.into(), Combiner::Any, c));
    table.add(|op: ReduceMaxOp, c| reduce(op.into(), Combiner::Kept(Extremum::Max(op.nan_mode(c))), c));
    table.add(|op: ReduceMinOp, c| reduce(op.into(), Combiner::Kept(Extremum::Min(op.nan_mode(c))), c));
    table.add(|op: ReduceProductOp, c| reduce(op.into(), Combiner::Product, c));
    table.add(|op: ReduceSumOp, c| reduce(op.into(), Combiner::Sum, c));
    table.add(argmax).add(max_pool).add(average_pool);
}

#[derive(Clone, Copy)]
enum Combiner {
    All,
    Any,
    Kept(Extremum),
    Product,
    Sum,
}

impl Combiner {
    /// There is at least one number.
    fn of<T: Number>(self, mut numbers: impl Iterator<Item = T>, element: Element) -> T {
        let zero = T::default();
        match self {
            Self::All => numbers.reduce(|all, next| if all == zero { all } else { next }),
            Self::Any => numbers.find(|&next| next != zero),
            Self::Kept(extremum) => numbers.reduce(|best, next| extremum.of(best, next)),
            Self::Product => numbers.reduce(|product, next| product.times(next).rounded(element)),
            Self::Sum => Some(numbers.fold(zero, |sum, next| sum.plus(next).rounded(element))),
        }
        .unwrap_or(zero)
    }
}

/// The numbers along the axis, at one place of the other dimensions.
type Lane<'a, T> = Take<StepBy<Copied<Iter<'a, T>>>>;

/// One number for each lane. The axis is left with size 1.
fn along<T: Number, U: Number>(
    input: &Tensor,
    axis: usize,
    element: Element,
    combine: impl Fn(Lane<'_, T>) -> U,
) -> Computed {
    let mut shape: Shape = input.shape().into();
    let (length, inner) = (std::mem::replace(&mut shape[axis], 1), shape[axis..].iter().product());
    let (numbers, mut output) = (Numbers::of(input)?, Output::new(&shape, element)?);
    for block in numbers.chunks(length * inner) {
        (0..inner).for_each(|start| output.push(combine(block[start..].iter().copied().step_by(inner).take(length))));
    }
    Ok(output.finish())
}

fn reduce(op: ReduceOp, combiner: Combiner, c: &mut Compiler<'_>) -> Compiled {
    let axis = op.axis(c);
    compute(
        [op.input(c)],
        op.output(c),
        c,
        move |[input], element| by_kind!(input, T => along::<T, T>(input, check_axis(input, axis)?, element, |lane| combiner.of(lane, element))),
    )
}

fn argmax(op: ArgMaxOp, c: &mut Compiler<'_>) -> Compiled {
    let (axis, max) = (op.axis(c), Extremum::Max(op.nan_mode(c)));
    compute([op.input(c)], op, c, move |[input], element| {
        let axis = check_axis(input, axis)?;
        let places = by_kind!(input, T => along::<T, i64>(input, axis, element, |lane| {
            let best = lane.zip(0..).reduce(|best, next| if max.prefers(best.0, next.0) { next } else { best });
            best.map_or(0, |(_, place)| place)
        }))?;
        places.reshape(&[&input.shape()[..axis], &input.shape()[axis + 1..]].concat())
    })
}

struct Pool {
    window: Window,
    kernel: Shape,
}

impl Pool {
    fn new(kernel: Vec<i64>, pad: Vec<i64>, stride: Vec<i64>) -> Result<Self, Diagnostic> {
        Ok(Self { window: Window::undilated(pad, stride), kernel: shape_of(kernel)? })
    }

    /// One number for each window of each channel. `numbers` are those of `input`.
    fn run<T: Number>(
        &self,
        input: &Tensor,
        numbers: &[T],
        element: Element,
        combine: impl Fn(&mut dyn ExactSizeIterator<Item = T>) -> Result<T, Diagnostic>,
    ) -> Computed {
        let [_, _, _, channels] = dims(input)?;
        let windows = self.window.over(input.shape(), &self.kernel)?;
        let mut output = Output::new(&windows.output_shape(channels), element)?;
        windows.for_each(|taps| {
            ensure!(!taps.is_empty(), "a window holds nothing but padding");
            for channel in 0..channels {
                output.push(combine(&mut taps.iter().map(|tap| numbers[tap.pixel * channels + channel]))?);
            }
            Ok(())
        })?;
        Ok(output.finish())
    }
}

fn max_pool(op: MaxPool2dOp, c: &mut Compiler<'_>) -> Compiled {
    let (pool, max) =
        (Pool::new(op.kernel(c), op.pad(c), op.stride(c))?, Combiner::Kept(Extremum::Max(op.nan_mode(c))));
    compute(
        [op.input(c)],
        op,
        c,
        move |[input], element| by_kind!(input, T => pool.run::<T>(input, &Numbers::of(input)?, element, |window| Ok(max.of(window, element)))),
    )
}

fn average_pool(op: AvgPool2dOp, c: &mut Compiler<'_>) -> Compiled {
    let (pool, accumulator) = (Pool::new(op.kernel(c), op.pad(c), op.stride(c))?, Element::of(op.acc_type(c))?);
    compute([op.input(c), op.input_zp(c), op.output_zp(c)], op, c, move |[input, input_zp, output_zp], element| {
        if accumulator.ty.is_float() {
            return pool.run::<f64>(input, &Numbers::of(input)?, element, |window| {
                let count = window.len() as f64;
                Ok((Combiner::Sum.of(window, accumulator) / count).rounded(accumulator))
            });
        }
        let zero_point = single(output_zp)?;
        pool.run::<i64>(input, &Numbers::centered(input, input_zp)?, element, |window| {
            let (multiplier, shift) = reciprocal(window.len());
            let mean = scale(Combiner::Sum.of(window, accumulator), multiplier, shift, RoundingMode::SingleRound)?;
            Ok(element.saturate(mean.plus(zero_point)))
        })
    })
}

/// The multiplier and the shift that stand for `1 / count`.
fn reciprocal(count: usize) -> (i64, i64) {
    let bits = count.next_power_of_two().ilog2();
    (((((1_i128 << 30) + 1) << bits) / count as i128) as i64, 30 + i64::from(bits))
}
