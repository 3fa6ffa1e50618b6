//! Arithmetic on sizes, which builds ops only for what is not known.

use ods_core::prelude::*;

use super::lowering::Lowered;
use crate::arith::ToValue;
use crate::{arith, tensor};

/// The sizes of a tensor of rank `N`.
pub(super) fn of<const N: usize>(b: &mut Builder<'_>, tensor: Value) -> [Mixed; N] {
    std::array::from_fn(|dim| tensor::size(b, tensor, dim))
}

/// The size that the type of `output` gives a dimension, or else the computed one.
pub(super) fn declared_or(
    b: &mut Builder<'_>,
    output: Value,
    dim: usize,
    compute: impl FnOnce(&mut Builder<'_>) -> Lowered<Mixed>,
) -> Lowered<Mixed> {
    match b.type_of(output).shape().and_then(|shape| shape.get(dim)) {
        Some(&size) if size != DYNAMIC => Ok(size.into()),
        _ => compute(b),
    }
}

/// Gives what `fold` makes of two numbers, or else what `build` makes of two values.
pub(super) fn combine(
    b: &mut Builder<'_>,
    [x, y]: [Mixed; 2],
    fold: fn(i64, i64) -> Option<i64>,
    build: fn(&mut Builder<'_>, Value, Value) -> Value,
) -> Mixed {
    if let Some(known) = x.as_static().zip(y.as_static()).and_then(|(x, y)| fold(x, y)) {
        return known.into();
    }
    let (x, y) = (x.to_value(b), y.to_value(b));
    build(b, x, y).into()
}

pub(super) fn add(b: &mut Builder<'_>, x: impl Into<Mixed>, y: impl Into<Mixed>) -> Mixed {
    match [x.into(), y.into()] {
        [Mixed::Static(0), other] | [other, Mixed::Static(0)] => other,
        terms => combine(b, terms, i64::checked_add, |b, x, y| arith::addi(b, x, y)),
    }
}

pub(super) fn sub(b: &mut Builder<'_>, x: impl Into<Mixed>, y: impl Into<Mixed>) -> Mixed {
    match [x.into(), y.into()] {
        [x, Mixed::Static(0)] => x,
        terms => combine(b, terms, i64::checked_sub, |b, x, y| arith::subi(b, x, y)),
    }
}

pub(super) fn mul(b: &mut Builder<'_>, x: impl Into<Mixed>, y: impl Into<Mixed>) -> Mixed {
    match [x.into(), y.into()] {
        [Mixed::Static(1), other] | [other, Mixed::Static(1)] => other,
        factors => combine(b, factors, i64::checked_mul, |b, x, y| arith::muli(b, x, y)),
    }
}

/// Rounds toward zero.
pub(super) fn div(b: &mut Builder<'_>, x: impl Into<Mixed>, y: impl Into<Mixed>) -> Mixed {
    match [x.into(), y.into()] {
        [x, Mixed::Static(1)] => x,
        terms => combine(b, terms, i64::checked_div, |b, x, y| arith::divsi(b, x, y)),
    }
}

pub(super) fn rem(b: &mut Builder<'_>, x: impl Into<Mixed>, y: impl Into<Mixed>) -> Mixed {
    combine(b, [x.into(), y.into()], i64::checked_rem, |b, x, y| arith::remsi(b, x, y))
}

pub(super) fn max(b: &mut Builder<'_>, x: impl Into<Mixed>, y: impl Into<Mixed>) -> Mixed {
    combine(b, [x.into(), y.into()], |x, y| Some(x.max(y)), |b, x, y| arith::maxsi(b, x, y))
}

pub(super) fn min(b: &mut Builder<'_>, x: impl Into<Mixed>, y: impl Into<Mixed>) -> Mixed {
    combine(b, [x.into(), y.into()], |x, y| Some(x.min(y)), |b, x, y| arith::minsi(b, x, y))
}

/// The static sizes are multiplied first, so that they cost one op.
pub(super) fn product(b: &mut Builder<'_>, sizes: impl IntoIterator<Item = Mixed>) -> Mixed {
    let mut sizes: MixedList = sizes.into_iter().collect();
    sizes.sort_by_key(|size| size.as_static().is_none());
    sizes.into_iter().fold(Mixed::Static(1), |product, size| mul(b, product, size))
}

/// How many places there are along `travel`, in steps of `stride`.
pub(super) fn places(b: &mut Builder<'_>, travel: Mixed, stride: impl Into<Mixed>) -> Mixed {
    let steps = div(b, travel, stride);
    add(b, steps, 1)
}
