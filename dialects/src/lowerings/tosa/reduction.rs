//! The ops that combine the elements along an axis.

use ods_core::prelude::*;

use super::cast::{convert, convert_tensor, from_index};
use super::loops;
use super::lowering::{Lowered, Lowerings};
use super::number::{Number, element_type};
use crate::arith::{self, CmpFPredicate};
use crate::shapes::shape_of;
use crate::support::reassociation::groups_of;
use crate::{tensor, tosa};

pub(super) fn add_all(set: &mut Lowerings) {
    set.add(all).add(any).add(max).add(min).add(product).add(sum).add(argmax);
}

fn all(op: tosa::ReduceAllOp, b: &mut Builder<'_>) -> Lowered {
    let (boolean, start) = (booleans(b, op.input(b))?, arith::constant(b, true));
    reduce(b, op.into(), boolean, start, |b, x, y| arith::andi(b, x, y))
}

fn any(op: tosa::ReduceAnyOp, b: &mut Builder<'_>) -> Lowered {
    let (boolean, start) = (booleans(b, op.input(b))?, arith::constant(b, false));
    reduce(b, op.into(), boolean, start, |b, x, y| arith::ori(b, x, y))
}

fn booleans(ir: &Ir, input: Value) -> Lowered<Number> {
    ensure!(element_type(ir, input) == Type::I1, "it is only defined for booleans");
    Number::new(Type::I1)
}

fn max(op: tosa::ReduceMaxOp, b: &mut Builder<'_>) -> Lowered {
    let (number, mode) = (Number::of(b, op.input(b))?, op.nan_mode(b));
    let start = number.max_identity(b, mode);
    reduce(b, op.into(), number, start, |b, x, y| number.max(b, mode, x, y))
}

fn min(op: tosa::ReduceMinOp, b: &mut Builder<'_>) -> Lowered {
    let (number, mode) = (Number::of(b, op.input(b))?, op.nan_mode(b));
    let start = number.min_identity(b, mode);
    reduce(b, op.into(), number, start, |b, x, y| number.min(b, mode, x, y))
}

fn product(op: tosa::ReduceProductOp, b: &mut Builder<'_>) -> Lowered {
    let number = Number::of(b, op.input(b))?;
    let one = number.constant(b, 1);
    reduce(b, op.into(), number, one, |b, x, y| number.mul(b, x, y))
}

/// As in MLIR, `bf16` is summed in `f32`.
fn sum(op: tosa::ReduceSumOp, b: &mut Builder<'_>) -> Lowered {
    let number = Number::of(b, op.input(b))?;
    let total = if number.ty == Type::BF16 { Number::F32 } else { number };
    let zero = total.constant(b, 0);
    reduce(b, op.into(), total, zero, |b, x, y| total.add(b, x, y))
}

/// The sizes of `input` without the axis, and the map that drops it.
fn without_axis(b: &mut Builder<'_>, input: Value, axis: usize) -> (MixedList, AffineMap) {
    let rank = shape_of(b, input).len();
    let kept = (0..rank).filter(|&dim| dim != axis);
    (kept.clone().map(|dim| tensor::size(b, input, dim)).collect(), AffineMap::projection(rank, kept))
}

/// Combines elements into a number of the type `total`, from `start` on.
fn reduce(
    b: &mut Builder<'_>,
    op: tosa::ReduceOp,
    total: Number,
    start: Value,
    combine: impl FnOnce(&mut Builder<'_>, Value, Value) -> Value,
) -> Lowered {
    let (input, axis) = (op.input(b), op.axis(b) as usize);
    let number = Number::of(b, input)?;
    let (kept, place) = without_axis(b, input, axis);
    let starts = loops::filled(b, &kept[..], start);
    let [totals] = loops::accumulate(b, [loops::in_order(b, input)], [starts], &place, |b, [x], [so_far]| {
        let x = convert(b, x, number, total);
        [combine(b, so_far, x)]
    });
    let totals = convert_tensor(b, totals, total, element_type(b, input))?;

    let neighbor = axis.min(kept.len().saturating_sub(1));
    let groups = groups_of((0..kept.len()).map(|dim| if dim == neighbor { 2 } else { 1 }));
    Ok(tensor::expand_shape(b, totals, groups, [&kept[..axis], &[Mixed::Static(1)], &kept[axis..]].concat()))
}

/// The first place of the greatest element. A NaN is greater than any other, or if it is ignored, less.
fn argmax(op: tosa::ArgMaxOp, b: &mut Builder<'_>) -> Lowered {
    let (input, axis, mode) = (op.input(b), op.axis(b) as usize, op.nan_mode(b));
    let (number, position) = (Number::of(b, input)?, Number::of(b, op.output(b))?);
    let (kept, place) = without_axis(b, input, axis);
    let starts =
        [position.constant(b, 0), number.max_identity(b, mode)].map(|start| loops::filled(b, &kept[..], start));
    let [places, _] = loops::accumulate(b, [loops::in_order(b, input)], starts, &place, |b, [x], [best_at, best]| {
        let is_better = if number.is_float() {
            let decider = if number.ignores_nan(mode) { x } else { best };
            let is_greater_or_nan = arith::cmpf(b, CmpFPredicate::Ugt, x, best);
            let may_win = arith::cmpf(b, CmpFPredicate::Ord, decider, decider);
            arith::andi(b, is_greater_or_nan, may_win)
        } else {
            number.greater(b, x, best)
        };
        let index = loops::index(b, axis);
        let here = from_index(b, index, position);
        [arith::select(b, is_better, here, best_at), arith::select(b, is_better, x, best)]
    });
    convert_tensor(b, places, position, element_type(b, op.output(b)))
}
