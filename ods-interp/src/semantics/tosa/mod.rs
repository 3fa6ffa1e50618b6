//! `tosa`, run as its specification defines each op. Nothing is shared with the lowering, so each checks the other.
//!
//! Floats are rounded after each step of a sum, and integers wrap. Where the specification promises no result for
//! another reason, such as an index out of bounds or a shift by more than the width, the op fails.

mod control;
mod conversion;
mod elementwise;
mod fourier;
mod movement;
mod numbers;
mod products;
mod reductions;
mod resize;
mod shapes;
mod windows;

use ods_core::prelude::*;

use super::tensor::produce;
use super::{Compiled, Table};
use crate::data::describe;
use crate::{Compiler, Frame, Slot, Tensor};
use numbers::Element;
use shapes::Sizes;

type Computed = Result<Tensor, Diagnostic>;

pub(super) fn add_to(table: &mut Table) {
    control::add_to(table);
    conversion::add_to(table);
    elementwise::add_to(table);
    fourier::add_to(table);
    movement::add_to(table);
    products::add_to(table);
    reductions::add_to(table);
    resize::add_to(table);
    shapes::add_to(table);
}

/// The step that sets `result` to what `run` makes of `operands` and of the result's element type.
fn compute<const N: usize>(
    operands: [Value; N],
    result: impl Into<Value>,
    c: &mut Compiler<'_>,
    run: impl Fn([&Tensor; N], Element) -> Computed + 'static,
) -> Compiled {
    compute_with_shapes(operands, [], result, c, move |operands, [], element| run(operands, element))
}

/// As [`compute`], for an op that also has operands of type `!tosa.shape`.
fn compute_with_shapes<const N: usize, const S: usize>(
    operands: [Value; N],
    shapes: [Value; S],
    result: impl Into<Value>,
    c: &mut Compiler<'_>,
    run: impl Fn([&Tensor; N], [&[i64]; S], Element) -> Computed + 'static,
) -> Compiled {
    let (operands, shapes, result) = (operands.map(|it| c.slot(it)), shapes.map(|it| c.slot(it)), result.into());
    let element = Element::of(c.type_of(result))?;
    produce(result, c, move |f| {
        let shapes = try_map(shapes, |slot| Ok(&f.other::<Sizes>(slot)?.0[..]))?;
        run(try_map(operands, |slot| operand(f, slot))?, shapes, element)
    })
}

fn operand<'f>(f: &'f Frame<'_>, slot: Slot) -> Result<&'f Tensor, Diagnostic> {
    let tensor = f.tensor(slot)?;
    ensure!(!tensor.is_empty(), "TOSA has no empty tensors, but an operand has the shape {}", describe(tensor.shape()));
    Ok(tensor)
}

fn try_map<T, U, const N: usize>(
    items: [T; N],
    convert: impl FnMut(T) -> Result<U, Diagnostic>,
) -> Result<[U; N], Diagnostic> {
    let converted = items.map(convert);
    match converted.iter().find_map(|item| item.as_ref().err()) {
        Some(error) => Err(error.clone()),
        None => Ok(converted.map(|item| item.unwrap_or_else(|_| unreachable!("none is an error")))),
    }
}

/// The sizes of a tensor that must have the rank `N`.
fn dims<const N: usize>(tensor: &Tensor) -> Result<[usize; N], Diagnostic> {
    tensor.shape().try_into().map_err(|_| format!("expected a tensor of rank {N}, found a {}", tensor.ty()).into())
}

fn check_axis(tensor: &Tensor, axis: i32) -> Result<usize, Diagnostic> {
    let place = usize::try_from(axis).ok().filter(|&axis| axis < tensor.shape().len());
    place.ok_or_else(|| format!("a {} has no axis {axis}", tensor.ty()).into())
}

/// Sizes that were dynamic may turn out not to fit each other.
fn check_fit(fits: bool, first: &Tensor, second: &Tensor) -> Check {
    ensure!(fits, "a {} does not fit a {}", second.ty(), first.ty());
    Ok(())
}

/// The size of a dimension of a result.
fn size(computed: i128) -> Result<usize, Diagnostic> {
    let size = i64::try_from(computed).ok().filter(|&size| size > 0).and_then(|size| size.try_into().ok());
    size.ok_or_else(|| format!("the result would have a dimension of size {computed}").into())
}
