//! The ops that move elements and change none.

use ods_core::prelude::*;

use super::constants::scalar;
use super::lowering::{Lowered, cast};
use super::number::{element_type, retyped};
use super::{loops, shapes, sizes};
use crate::arith::ToValue;
use crate::shapes::shape_of;
use crate::support::reassociation::groups_of;
use crate::{linalg, tensor, tosa};

/// The entry of a shape that follows from the rest of the op.
const OPEN: Mixed = Mixed::Static(-1);

pub(super) fn identity(op: tosa::IdentityOp, b: &mut Builder<'_>) -> Lowered {
    Ok(op.input1(b))
}

pub(super) fn reverse(op: tosa::ReverseOp, b: &mut Builder<'_>) -> Lowered {
    Ok(reversed(b, op.input1(b), &[op.axis(b) as usize]))
}

pub(super) fn reversed(b: &mut Builder<'_>, input: Value, axes: &[usize]) -> Value {
    let sizes = tensor::sizes(b, input);
    let last: Vec<Option<Mixed>> =
        sizes.iter().enumerate().map(|(dim, &size)| axes.contains(&dim).then(|| sizes::sub(b, size, 1))).collect();
    loops::build(b, sizes, element_type(b, input), [], |b, []| {
        let source = last.into_iter().enumerate().map(|(dim, last)| {
            let index = loops::index(b, dim);
            last.map_or(index, |last| sizes::sub(b, last, index).to_value(b))
        });
        let source: Values = source.collect();
        loops::element(b, input, source)
    })
}

pub(super) fn transpose(op: tosa::TransposeOp, b: &mut Builder<'_>) -> Lowered {
    let permutation = op.perms(b).into_iter().map(i64::from).collect();
    Ok(transposed(b, op.input1(b), permutation))
}

pub(super) fn transposed(b: &mut Builder<'_>, input: Value, permutation: Vec<i64>) -> Value {
    let sizes: MixedList = permutation.iter().map(|&dim| tensor::size(b, input, dim as usize)).collect();
    let output = tensor::empty(b, sizes, element_type(b, input));
    linalg::transpose(b, input, output, permutation)[0]
}

/// Puts a new dimension of copies before each, and merges the two.
pub(super) fn tile(op: tosa::TileOp, b: &mut Builder<'_>) -> Lowered {
    let (input, multiples) = (op.input1(b), shapes::entries(b, op.multiples(b))?);
    let mut pairs = MixedList::default();
    for (dim, (size, mut copies)) in tensor::sizes(b, input).into_iter().zip(multiples).enumerate() {
        if copies == OPEN {
            let all = sizes::declared_or(b, op.output(b), dim, |_| bail!("the number of copies is not known"))?;
            copies = sizes::div(b, all, size);
        }
        pairs.push(copies);
        pairs.push(size);
    }
    let rank = pairs.len() / 2;
    let source = AffineMap::projection(2 * rank, (0..rank).map(|dim| 2 * dim + 1));
    let copies = loops::build(b, pairs, element_type(b, input), [(input, source)], |_, [x]| x);
    Ok(tensor::collapse_shape(b, copies, groups_of(vec![2; rank])))
}

pub(super) fn concat(op: tosa::ConcatOp, b: &mut Builder<'_>) -> Lowered {
    let (inputs, axis) = (op.input1(b), op.axis(b) as usize);
    let parts: Vec<MixedList> = inputs.iter().map(|&input| tensor::sizes(b, input)).collect();
    let mut starts = vec![Mixed::Static(0)];
    for part in &parts {
        starts.push(sizes::add(b, starts[starts.len() - 1], part[axis]));
    }
    let mut whole = parts[0].clone();
    whole[axis] = starts[parts.len()];

    let mut output = tensor::empty(b, &whole[..], element_type(b, op.output(b)));
    for ((input, part), start) in inputs.into_iter().zip(parts).zip(starts) {
        let mut offsets = MixedList::repeat(0, whole.len());
        offsets[axis] = start;
        output = tensor::insert_slice(b, input, output, offsets, part, MixedList::repeat(1, whole.len()));
    }
    Ok(output)
}

pub(super) fn pad(op: tosa::PadOp, b: &mut Builder<'_>) -> Lowered {
    let (input, padding) = (op.input1(b), shapes::entries(b, op.padding(b))?);
    ensure!(padding.len() == 2 * shape_of(b, input).len(), "it does not have two amounts for each dimension");
    ensure!(!padding.iter().any(is_negative), "the padding is negative or not known");
    let [low, high]: [MixedList; 2] = [0, 1].map(|side| padding.iter().copied().skip(side).step_by(2).collect());
    let value = scalar(b, op.pad_const(b));
    let value = retyped(b, value, element_type(b, input));
    Ok(tensor::pad(b, input, low, high, value))
}

fn is_negative(entry: &Mixed) -> bool {
    entry.as_static().is_some_and(|entry| entry < 0)
}

pub(super) fn slice(op: tosa::SliceOp, b: &mut Builder<'_>) -> Lowered {
    let (input, start) = (op.input1(b), shapes::entries(b, op.start(b))?);
    ensure!(!start.iter().any(is_negative), "it starts before its input");
    let mut sizes = shapes::entries(b, op.size(b))?;
    for (dim, size) in sizes.iter_mut().enumerate().filter(|(_, size)| **size == OPEN) {
        let whole = tensor::size(b, input, dim);
        *size = sizes::sub(b, whole, start[dim]);
    }
    let strides = MixedList::repeat(1, sizes.len());
    Ok(tensor::extract_slice(b, input, start, sizes, strides))
}

/// Merges all dimensions into one, and splits that.
pub(super) fn reshape(op: tosa::ReshapeOp, b: &mut Builder<'_>) -> Lowered {
    let (input, sizes) = (op.input1(b), reshaped_sizes(op, b)?);
    let (shape, element) = (sizes.statics(), element_type(b, input));
    if shape == shape_of(b, input) && !shape.contains(&DYNAMIC) {
        return Ok(input);
    }
    let flat = match shape_of(b, input).len() {
        0 => tensor::expand_shape(b, input, groups_of([]), [1]),
        1 => input,
        rank => tensor::collapse_shape(b, input, groups_of([rank])),
    };
    let count = shape.iter().copied().fold(1, crate::support::sizes::product);
    let flat = cast(b, flat, Type::tensor([count], element));
    Ok(match shape.len() {
        0 => tensor::collapse_shape(b, flat, groups_of([])),
        1 => flat,
        rank => tensor::expand_shape(b, flat, groups_of([rank]), sizes),
    })
}

fn reshaped_sizes(op: tosa::ReshapeOp, b: &mut Builder<'_>) -> Lowered<MixedList> {
    let mut sizes = shapes::entries(b, op.shape(b))?;
    if let Some(open) = sizes.iter().position(|&size| size == OPEN) {
        sizes[open] = Mixed::Static(1);
        sizes[open] = sizes::declared_or(b, op.output(b), open, |b| {
            let old = tensor::sizes(b, op.input1(b));
            let (all, others) = (sizes::product(b, old), sizes::product(b, sizes.clone()));
            Ok(sizes::div(b, all, others))
        })?;
    }
    Ok(sizes)
}
