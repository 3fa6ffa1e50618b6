//! The ops that move elements and change none.

use ods_core::prelude::*;
use ods_dialects::tosa::*;

use super::numbers::Numbers;
use super::{Compiled, Table, check_axis, check_fit, compute, compute_with_shapes, dims, operand, produce, size};
use crate::data::{Layout, Shape, describe};
use crate::semantics::values::forward;
use crate::{Compiler, Tensor};

pub(super) fn add_to(table: &mut Table) {
    table.add(|op: IdentityOp, c| forward(op.input1(c), op.into(), c));
    table.add(reshape).add(reverse).add(transpose).add(slice).add(tile).add(pad).add(concat).add(gather).add(scatter);
}

/// The box of `whole` that has these starts and sizes.
fn part(whole: &Tensor, starts: &[i64], sizes: &[usize]) -> Result<Layout, Diagnostic> {
    let sizes: Vec<i64> = sizes.iter().map(|&size| size as i64).collect();
    whole.layout().slice(starts, &sizes, &vec![1; sizes.len()])
}

fn check_count(what: &str, numbers: &[i64], per_dim: usize, input: &Tensor) -> Check {
    let wanted = per_dim * input.shape().len();
    ensure!(numbers.len() == wanted, "a {} needs {wanted} {what}, but they are {numbers:?}", input.ty());
    Ok(())
}

fn reshape(op: ReshapeOp, c: &mut Compiler<'_>) -> Compiled {
    compute_with_shapes([op.input1(c)], [op.shape(c)], op, c, |[input], [sizes], _| {
        let known =
            sizes.iter().filter(|&&size| size > 0).fold(1_i128, |count, &size| count.saturating_mul(size.into()));
        ensure!(sizes.iter().filter(|&&size| size == -1).count() < 2, "only one of the sizes {sizes:?} may be -1");
        let rest = (input.len() as i128 / known).max(1);
        let shape = sizes.iter().map(|&given| size(if given == -1 { rest } else { given.into() }));
        input.clone().reshape(&shape.collect::<Result<Shape, _>>()?)
    })
}

fn reverse(op: ReverseOp, c: &mut Compiler<'_>) -> Compiled {
    let axis = op.axis(c);
    compute([op.input1(c)], op, c, move |[input], _| {
        let (axis, mut backwards) = (check_axis(input, axis)?, input.layout());
        backwards.offset = (input.shape()[axis] as i64 - 1) * backwards.strides[axis];
        backwards.strides[axis] *= -1;
        input.extract(&backwards)
    })
}

fn transpose(op: TransposeOp, c: &mut Compiler<'_>) -> Compiled {
    let perms = op.perms(c);
    compute([op.input1(c)], op, c, move |[input], _| {
        let rank = input.shape().len();
        let is_permutation = perms.len() == rank && (0..rank).all(|dim| perms.contains(&(dim as i32)));
        ensure!(is_permutation, "{perms:?} is no order of the dimensions of a {}", input.ty());
        input.extract(&input.layout().select(perms.iter().map(|&dim| dim as usize)))
    })
}

fn slice(op: SliceOp, c: &mut Compiler<'_>) -> Compiled {
    compute_with_shapes([op.input1(c)], [op.start(c), op.size(c)], op, c, |[input], [starts, sizes], _| {
        check_count("starts", starts, 1, input)?;
        check_count("sizes", sizes, 1, input)?;
        let rest = |dim: usize| input.shape()[dim] as i128 - i128::from(starts[dim]);
        let shape =
            sizes.iter().enumerate().map(|(dim, &given)| size(if given == -1 { rest(dim) } else { given.into() }));
        input.extract(&part(input, starts, &shape.collect::<Result<Shape, _>>()?)?)
    })
}

/// Each dimension gets one before it, along which nothing moves.
fn tile(op: TileOp, c: &mut Compiler<'_>) -> Compiled {
    compute_with_shapes([op.input1(c)], [op.multiples(c)], op, c, |[input], [multiples], _| {
        check_count("multiples", multiples, 1, input)?;
        let (once, mut shape) = (input.layout(), Shape::new());
        let mut repeated = Layout { offset: 0, shape: Shape::new(), strides: List::new() };
        for ((&extent, &stride), &multiple) in once.shape.iter().zip(&once.strides).zip(multiples) {
            shape.push(size(extent as i128 * i128::from(multiple))?);
            repeated.shape.extend([multiple as usize, extent]);
            repeated.strides.extend([0, stride]);
        }
        input.extract(&repeated)?.reshape(&shape)
    })
}

fn pad(op: PadOp, c: &mut Compiler<'_>) -> Compiled {
    compute_with_shapes([op.input1(c), op.pad_const(c)], [op.padding(c)], op, c, |[input, value], [padding], _| {
        check_count("amounts of padding", padding, 2, input)?;
        ensure!(padding.iter().all(|&amount| amount >= 0), "the padding {padding:?} is negative");
        let padded = |(&extent, pad): (&usize, &[i64])| size(extent as i128 + i128::from(pad[0]) + i128::from(pad[1]));
        let shape: Shape = input.shape().iter().zip(padding.chunks(2)).map(padded).collect::<Result<_, _>>()?;
        let mut output = Tensor::filled(&shape, input.element_type(), &value.get(0))?;
        let starts: Vec<i64> = padding.iter().step_by(2).copied().collect();
        output.insert(&part(&output, &starts, input.shape())?, input)?;
        Ok(output)
    })
}

fn concat(op: ConcatOp, c: &mut Compiler<'_>) -> Compiled {
    let (inputs, axis) = (c.slots(op.input1(c)), op.axis(c));
    produce(op.into(), c, move |f| {
        let inputs: Vec<&Tensor> = inputs.iter().map(|&slot| operand(f, slot)).collect::<Result<_, _>>()?;
        let first = *inputs.first().ok_or("there is nothing to join")?;
        let (axis, mut shape) = (check_axis(first, axis)?, Shape::from(first.shape()));
        for input in &inputs[1..] {
            let has_rest = |(dim, size): (usize, &usize)| dim == axis || *size == shape[dim];
            let fits = input.shape().len() == shape.len() && input.shape().iter().enumerate().all(has_rest);
            check_fit(fits && input.element_type() == first.element_type(), first, input)?;
            shape[axis] += input.shape()[axis];
        }
        let (mut output, mut starts) = (Tensor::zeroed(&shape, first.element_type())?, vec![0; shape.len()]);
        for input in inputs {
            output.insert(&part(&output, &starts, input.shape())?, input)?;
            starts[axis] += input.shape()[axis] as i64;
        }
        Ok(output)
    })
}

/// The shape of the rows of `values` that `indices` names, and the position of each of their elements.
fn rows(values: &Tensor, indices: &Tensor) -> Result<([usize; 3], impl Iterator<Item = usize> + use<>), Diagnostic> {
    let ([batch, height, channels], [index_batch, count]) = (dims(values)?, dims(indices)?);
    check_fit(index_batch == batch, values, indices)?;
    let indices = Numbers::<i64>::of(indices)?;
    if let Some(index) = indices.iter().find(|&&index| !(0..height as i64).contains(&index)) {
        bail!("the index {index} is out of bounds in dimension 1 of the shape {}", describe(values.shape()));
    }
    let starts = (0..indices.len()).map(move |at| (at / count * height + indices[at] as usize) * channels);
    Ok(([batch, count, channels], starts.flat_map(move |start| start..start + channels)))
}

fn gather(op: GatherOp, c: &mut Compiler<'_>) -> Compiled {
    compute([op.values(c), op.indices(c)], op, c, |[values, indices], _| {
        let (shape, positions) = rows(values, indices)?;
        Tensor::from_words(&shape, values.element_type(), positions.map(|at| values.word(at)))
    })
}

/// Of two rows for one index, the later stays.
fn scatter(op: ScatterOp, c: &mut Compiler<'_>) -> Compiled {
    compute([op.values_in(c), op.indices(c), op.input(c)], op, c, |[values, indices, input], _| {
        let (shape, positions) = rows(values, indices)?;
        check_fit(input.shape()[..] == shape && input.element_type() == values.element_type(), values, input)?;
        let mut output = values.clone();
        output.cells_mut()?.copy(positions, input.cells(), 0..input.len());
        Ok(output)
    })
}
