//! Ops that have kernels, on scalars, vectors and tensors.

use ods_core::prelude::*;
use ods_core::{FloatAttr, IntegerAttr};
use ods_dialects::compute::word::WordKernel;
use ods_dialects::compute::{Compute, Kernel, Signature, Undefined};

use super::Compiled;
use crate::data::{Cells, Shape, describe, element_count};
use crate::engine::WordStep;
use crate::{Compiler, Datum, Frame, Slot, Step, Tensor};

/// How many elements a kernel takes at a time.
pub(super) const LANES: usize = 256;

pub(super) fn computed(op: Op, c: &mut Compiler<'_>) -> Option<Compiled> {
    let kernels = c.interface::<dyn Compute>(op)?.kernels(c);
    Some(of_kernels(op, kernels, c))
}

/// Gives the bits of the only operand the element type of the only result, which has the same width.
pub(super) fn reinterpret(op: Op, c: &mut Compiler<'_>) -> Compiled {
    let kernel = |signature: Signature| {
        let ty = signature.output;
        Kernel::new(signature, move |inputs| {
            let bits = match &inputs[0] {
                Attr::Integer(integer) if !ty.is_float() => integer.to_big(),
                Attr::Integer(integer) => IntegerAttr::from_big(Type::unsigned(128), integer.to_big()).to_big(),
                Attr::Float(float) => float.bits().into(),
                _ => return Err(Undefined::Poison),
            };
            Ok(match ty.is_float() {
                true => FloatAttr::from_bits(ty, bits.try_into().unwrap_or_default()).into(),
                false => IntegerAttr::from_big(ty, bits).into(),
            })
        })
    };
    of_kernels(op, Signature::of(c, op).into_iter().map(kernel).collect(), c)
}

pub(super) fn of_kernels(op: Op, kernels: Vec<Kernel>, c: &mut Compiler<'_>) -> Compiled {
    let (inputs, results) = (c.slots(c.operands(op)), c.slots(c.results(op)));
    ensure!(kernels.len() == results.len(), "the op has {} results, but {} kernels", results.len(), kernels.len());
    ensure!(!inputs.iter().any(|input| input.ty().is_memref()), "'{}' cannot be run on buffers", c.op_name(op));
    let on_words: Option<Vec<WordKernel>> = kernels.iter().map(Kernel::on_words).collect();
    if let Some(kernels) = on_words.clone().filter(|_| inputs.iter().chain(&results).all(|slot| slot.is_word())) {
        let inputs = std::array::from_fn(|at| inputs.get(at).map_or(0, |slot| slot.index));
        let step = |(kernel, result): (WordKernel, Slot)| WordStep { kernel, inputs, output: result.index };
        return Ok(Step::of_words(kernels.into_iter().zip(results).map(step)));
    }
    Ok(Step::new(move |f| {
        let values: List<Datum> = inputs.iter().map(|&input| f.get(input)).collect();
        let shape = common_shape(&values)?;
        for (at, &result) in results.iter().enumerate() {
            let value = match (&shape, &on_words) {
                (None, _) => apply(&kernels[at], values.iter().cloned())?,
                (Some(shape), Some(kernels)) => map_words(&kernels[at], f, &inputs, shape, result.ty())?.into(),
                (Some(shape), None) => map(&kernels[at], &values, shape)?.into(),
            };
            f.set_checked(result, value)?;
        }
        Ok(())
    }))
}

/// The shape of those values that have one.
fn common_shape(values: &[Datum]) -> Result<Option<Shape>, Diagnostic> {
    let mut shapes = values.iter().filter_map(Datum::as_tensor).map(Tensor::shape);
    let Some(first) = shapes.next() else { return Ok(None) };
    match shapes.find(|&shape| shape != first) {
        Some(other) => bail!("the operands have the shapes {} and {}", describe(first), describe(other)),
        None => Ok(Some(first.into())),
    }
}

fn apply(kernel: &Kernel, inputs: impl Iterator<Item = Datum>) -> Result<Datum, Diagnostic> {
    let number = |input: Datum| match input {
        Datum::Scalar(number) => Ok(number),
        other => bail!("expected a number, found {}", other.kind()),
    };
    match kernel.apply(&inputs.map(number).collect::<Result<List<Attr>, Diagnostic>>()?) {
        Err(Undefined::Poison) => Datum::zero(kernel.signature().output),
        outcome => Ok(outcome?.into()),
    }
}

fn map(kernel: &Kernel, values: &[Datum], shape: &[usize]) -> Result<Tensor, Diagnostic> {
    let mut result = Tensor::zeroed(shape, kernel.signature().output)?;
    for at in 0..result.len() {
        let elements = values.iter().map(|value| value.as_tensor().map_or_else(|| value.clone(), |all| all.get(at)));
        result.set(at, &apply(kernel, elements)?)?;
    }
    Ok(result)
}

fn map_words(
    kernel: &WordKernel,
    f: &Frame<'_>,
    inputs: &[Slot],
    shape: &[usize],
    ty: Type,
) -> Result<Tensor, Diagnostic> {
    let mut cells = Cells::zeroed(ty.element_or_self(), element_count(shape)?)?;
    let (mut lanes, mut outputs) = ([[0; LANES]; 3], [0; LANES]);
    for start in (0..cells.len()).step_by(LANES) {
        let places = start..cells.len().min(start + LANES);
        for (lane, &input) in lanes.iter_mut().zip(inputs) {
            if input.is_word() {
                lane.fill(f.word(input))
            } else {
                f.tensor(input)?.cells().gather(places.clone(), lane)
            }
        }
        kernel.apply_to_each([&lanes[0], &lanes[1], &lanes[2]], &mut outputs[..places.len()])?;
        cells.scatter(places, &outputs);
    }
    Ok(Tensor::of_cells(shape, cells))
}
