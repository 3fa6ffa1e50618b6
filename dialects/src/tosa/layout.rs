//! The result types and rules of the ops that arrange one tensor anew.

use ods_core::prelude::*;

use super::elements::{element_of, verify_same_element};
use super::shapes::{UNKNOWN, constant_sizes, length_of, sizes_or_unknown, verify_length};
use super::sizes::{
    known, shape_of, size_of, tensor, to_size, verify_axis, verify_same_rank, verify_shape, verify_size,
};
use super::{Inferred, LayoutOp, PadOp, ReshapeOp, ReverseOp, SliceOp, TileOp, TransposeOp};

pub(super) fn verify_element(op: LayoutOp, ir: &Ir) -> Check {
    verify_same_element(ir, op.input1(ir), op.output(ir))
}

/// An entry of a shape operand to compute with, unless it is left open.
fn given(entry: i64) -> Option<i128> {
    known(entry).filter(|_| entry != UNKNOWN)
}

/// A tensor of the elements of `input`, whose sizes are computed for each dimension from `per_dim`
/// entries of a shape operand and the input's size.
fn resized(
    ir: &Ir,
    input: Value,
    (name, operand): (&str, Value),
    per_dim: usize,
    size: impl Fn(usize, &[i64], Option<i128>) -> Option<i128>,
) -> Inferred {
    if let Some(shape) = shape_of(ir, input) {
        verify_length(ir, name, operand, per_dim * shape.len())?;
    }
    let sizes = |entries: Vec<i64>| -> Result<Vec<i64>, Diagnostic> {
        let dims = entries.chunks_exact(per_dim).enumerate();
        dims.map(|(dim, entries)| to_size(size(dim, entries, known(size_of(ir, input, dim))))).collect()
    };
    Ok(tensor(sizes_or_unknown(ir, operand).map(sizes).transpose()?, element_of(ir, input)).into())
}

pub(super) fn infer_pad(op: PadOp, ir: &Ir) -> Inferred {
    resized(ir, op.input1(ir), ("padding", op.padding(ir)), 2, |_, pad, size| {
        Some(given(pad[0])? + size? + given(pad[1])?)
    })
}

pub(super) fn verify_pad(op: PadOp, ir: &Ir) -> Check {
    let (input, output) = (op.input1(ir), op.output(ir));
    verify_same_element(ir, op.pad_const(ir), output)?;
    verify_same_rank(ir, input, output)?;
    let (Some(shape), Some(_)) = (shape_of(ir, input), shape_of(ir, output)) else { return Ok(()) };
    let Some(padding) = constant_sizes(ir, op.padding(ir)) else { return Ok(()) };
    verify_length(ir, "padding", op.padding(ir), 2 * shape.len())?;
    for (dim, (&size, pad)) in shape.iter().zip(padding.chunks(2)).enumerate() {
        ensure!(pad.iter().all(|&pad| pad >= UNKNOWN), "should pad by 0 or more, or by -1 if unknown, but has {pad:?}");
        let added: i128 = pad.iter().copied().map(i128::from).sum();
        verify_size(ir, output, dim, known(size).map(|size| size + added))?;
    }
    Ok(())
}

/// The product of the positive sizes, or a number beyond any `i64`.
fn count(sizes: &[i64]) -> i128 {
    sizes.iter().filter(|&&size| size > 0).fold(1, |count, &size| i128::saturating_mul(count, size.into()))
}

fn static_count(ir: &Ir, value: Value) -> Option<i128> {
    shape_of(ir, value).filter(|shape| !shape.contains(&DYNAMIC)).map(count)
}

fn verify_same_count(ir: &Ir, input: Value, output: Value) -> Check {
    if let (Some(from), Some(to)) = (static_count(ir, input), static_count(ir, output)) {
        ensure!(from == to, "should keep all {from} elements, but its output has {to}");
    }
    Ok(())
}

pub(super) fn infer_reshape(op: ReshapeOp, ir: &Ir) -> Inferred {
    let input = op.input1(ir);
    let sizes = |sizes: Vec<i64>| -> Result<Vec<i64>, Diagnostic> {
        let has_one_open = sizes.iter().filter(|&&size| given(size).is_none()).count() == 1;
        let rest = static_count(ir, input).filter(|_| has_one_open).map(|all| all / count(&sizes));
        sizes.iter().map(|&size| to_size(given(size).or(rest))).collect()
    };
    Ok(tensor(sizes_or_unknown(ir, op.shape(ir)).map(sizes).transpose()?, element_of(ir, input)).into())
}

pub(super) fn verify_reshape(op: ReshapeOp, ir: &Ir) -> Check {
    let (input, output) = (op.input1(ir), op.output(ir));
    let Some(sizes) = constant_sizes(ir, op.shape(ir)) else { return Ok(()) };
    let open = sizes.iter().filter(|&&size| size == UNKNOWN).count();
    ensure!(open <= 1, "should leave at most one size open with -1, but leaves {open}");
    let Some(rank) = ir.type_of(output).rank() else { return Ok(()) };
    ensure!(sizes.len() == rank, "should have an output of rank {}, but has one of rank {rank}", sizes.len());
    for (dim, &size) in sizes.iter().enumerate() {
        ensure!(given(size).is_none_or(|size| size >= 0), "should have no negative size but -1, but has {size}");
        verify_size(ir, output, dim, given(size))?;
    }
    verify_same_count(ir, input, output)?;
    if let Some(from) = static_count(ir, input) {
        let to = count(&sizes);
        let fits = if sizes.iter().all(|&size| size > 0) { to == from } else { to <= from };
        ensure!(fits, "cannot arrange {from} elements as {sizes:?}");
    }
    Ok(())
}

pub(super) fn infer_reverse(op: ReverseOp, ir: &Ir) -> Inferred {
    Ok(ir.type_of(op.input1(ir)).into())
}

pub(super) fn verify_reverse(op: ReverseOp, ir: &Ir) -> Check {
    let (input, output) = (op.input1(ir), op.output(ir));
    verify_axis(ir, input, op.axis(ir))?;
    verify_same_rank(ir, input, output)?;
    verify_axis(ir, output, op.axis(ir))
}

pub(super) fn infer_slice(op: SliceOp, ir: &Ir) -> Inferred {
    let start = constant_sizes(ir, op.start(ir)).unwrap_or_default();
    resized(ir, op.input1(ir), ("size", op.size(ir)), 1, |dim, entry, whole| match entry[0] {
        UNKNOWN => Some(whole? - given(*start.get(dim)?)?),
        size => known(size),
    })
}

pub(super) fn verify_slice(op: SliceOp, ir: &Ir) -> Check {
    let input = op.input1(ir);
    let Some(rank) = ir.type_of(input).rank() else { return Ok(()) };
    verify_same_rank(ir, input, op.output(ir))?;
    verify_length(ir, "start", op.start(ir), rank)?;
    verify_length(ir, "size", op.size(ir), rank)
}

pub(super) fn infer_tile(op: TileOp, ir: &Ir) -> Inferred {
    resized(ir, op.input1(ir), ("multiples", op.multiples(ir)), 1, |_, times, size| Some(given(times[0])? * size?))
}

pub(super) fn verify_tile(op: TileOp, ir: &Ir) -> Check {
    let (input, multiples, output) = (op.input1(ir), op.multiples(ir), op.output(ir));
    verify_same_rank(ir, input, output)?;
    let rank = ir.type_of(input).rank().or(ir.type_of(output).rank());
    verify_length(ir, "multiples", multiples, rank.unwrap_or_else(|| length_of(ir, multiples)))?;
    for times in constant_sizes(ir, multiples).unwrap_or_default() {
        ensure!(times > 0 || times == UNKNOWN, "should repeat 1 time or more, or -1 if unknown, but has {times}");
    }
    Ok(())
}

fn transposed_shape(op: TransposeOp, ir: &Ir) -> Result<Vec<i64>, Diagnostic> {
    let (input, perms) = (op.input1(ir), op.perms(ir));
    let rank = ir.type_of(input).rank().unwrap_or(perms.len());
    let mut sorted = perms.clone();
    sorted.sort_unstable();
    ensure!(sorted.into_iter().eq((0..).take(rank)), "should have a permutation of 0..{rank}, but has {perms:?}");
    Ok(perms.iter().map(|&dim| size_of(ir, input, dim as usize)).collect())
}

pub(super) fn infer_transpose(op: TransposeOp, ir: &Ir) -> Inferred {
    Ok(Type::tensor(transposed_shape(op, ir)?, element_of(ir, op.input1(ir))).into())
}

pub(super) fn verify_transpose(op: TransposeOp, ir: &Ir) -> Check {
    verify_shape(ir, op.output(ir), Some(transposed_shape(op, ir)?))
}
