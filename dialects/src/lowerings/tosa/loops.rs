//! `linalg.generic` in the forms that the lowerings need. A body sees signless integers, and returns them.

use ods_core::prelude::*;

use super::number::{element_type, retyped, signless};
use crate::linalg::{self, IteratorType};
use crate::shapes::shape_of;
use crate::tensor;

/// A tensor, and which of its elements each iteration takes.
pub(super) type Access = (Value, AffineMap);

/// Updates `outputs`, which all take the element that `place` gives. The loops that it leaves out are reductions.
pub(super) fn accumulate<const N: usize, const M: usize>(
    b: &mut Builder<'_>,
    inputs: [Access; N],
    outputs: [Value; M],
    place: &AffineMap,
    body: impl FnOnce(&mut Builder<'_>, [Value; N], [Value; M]) -> [Value; M],
) -> [Value; M] {
    let is_kept = |dim: usize| place.results().iter().any(|index| index.uses_dim(dim));
    let iterators = IteratorType::each(place.dim_count(), |dim| !is_kept(dim));
    let (inputs, mut maps): (Vec<Value>, Vec<AffineMap>) = inputs.into_iter().unzip();
    maps.extend(std::iter::repeat_n(place.clone(), M));

    let results = linalg::generic(b, inputs, &outputs, maps, iterators, |b, elements| {
        let taken = std::array::from_fn(|i| signless(b, elements[i]));
        let updated = body(b, taken, std::array::from_fn(|i| elements[N + i]));
        (0..M).map(|i| retyped(b, updated[i], element_type(b, outputs[i]))).collect::<Values>()
    });
    std::array::from_fn(|i| results[i])
}

/// A new tensor, with one iteration for each element.
pub(super) fn build<const N: usize>(
    b: &mut Builder<'_>,
    sizes: impl Into<MixedList>,
    element: Type,
    inputs: [Access; N],
    body: impl FnOnce(&mut Builder<'_>, [Value; N]) -> Value,
) -> Value {
    let output = tensor::empty(b, sizes, element);
    let (_, place) = in_order(b, output);
    let [result] = accumulate(b, inputs, [output], &place, |b, taken, _| [body(b, taken)]);
    result
}

/// A new tensor, with an element for each of `input`.
pub(super) fn map(
    b: &mut Builder<'_>,
    input: Value,
    element: Type,
    body: impl FnOnce(&mut Builder<'_>, Value) -> Value,
) -> Value {
    let sizes = tensor::sizes(b, input);
    build(b, sizes, element, [in_order(b, input)], |b, [x]| body(b, x))
}

pub(super) fn in_order(ir: &Ir, tensor: Value) -> Access {
    (tensor, AffineMap::identity(shape_of(ir, tensor).len()))
}

/// In a body, the index of one of the loops.
pub(super) fn index(b: &mut Builder<'_>, dim: usize) -> Value {
    linalg::index(b, dim as i64)
}

/// One element of a tensor, signless.
pub(super) fn element(b: &mut Builder<'_>, tensor: Value, indices: impl Into<Values>) -> Value {
    let value = tensor::extract(b, tensor, indices);
    signless(b, value)
}

/// A new tensor whose elements are all `value`.
pub(super) fn filled(b: &mut Builder<'_>, sizes: impl Into<MixedList>, value: Value) -> Value {
    let output = tensor::empty(b, sizes, b.type_of(value));
    linalg::fill(b, value, output)[0]
}
