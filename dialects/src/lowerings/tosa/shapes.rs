//! `!tosa.shape` values have no lowered form. Each op that takes one computes its entries in place.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ods_core::prelude::*;

use super::lowering::{Lowered, erase_unused_shapes};
use super::sizes;
use crate::tosa::shapes::{LONGEST_LISTED, constant_sizes, length_of};
use crate::tosa::{self, Shape, ShapeOp, elements};
use crate::{arith, math, tensor};

/// The entries of a shape. They are numbers, unless they follow from a dynamic size.
pub(super) fn entries(b: &mut Builder<'_>, shape: Value) -> Lowered<MixedList> {
    let mut known: HashMap<Value, MixedList> = HashMap::new();
    let (mut pending, mut listed) = (vec![(shape, false)], 0);
    while let Some((next, is_ready)) = pending.pop() {
        let op = b.defined_by::<ShapeOp>(next).ok_or("a shape is not made by a shape op")?;
        let mut inputs = b.operands(op);
        inputs.retain(|&input| b.type_of(input).is::<Shape>());
        if is_ready {
            listed += length_of(b, next);
            ensure!(listed <= LONGEST_LISTED, "a shape is too long, with those that it is computed from");
            let inputs: Vec<&MixedList> = inputs.iter().map(|input| &known[input]).collect();
            let computed = compute(b, op, &inputs)?;
            ensure!(computed.len() == length_of(b, next), "a shape does not have the length of its type");
            known.insert(next, computed);
        } else if let Entry::Vacant(unseen) = known.entry(next) {
            // Until it is ready it has no entries, which ends a cycle in a graph region.
            unseen.insert(MixedList::default());
            pending.push((next, true));
            pending.extend(inputs.into_iter().map(|input| (input, false)));
        }
    }
    Ok(known[&shape].clone())
}

fn compute(b: &mut Builder<'_>, op: ShapeOp, inputs: &[&MixedList]) -> Lowered<MixedList> {
    let length = length_of(b, op.output(b));
    if let Some(sizes) = constant_sizes(b, op.output(b)) {
        return Ok(sizes.into_iter().take(length).collect());
    }
    if let Some(op) = b.cast::<tosa::DimOp>(op) {
        let axis = usize::try_from(op.axis(b)).map_err(|_| "an axis is negative")?;
        return Ok([tensor::size(b, op.input1(b), axis)].into());
    }
    let all = inputs.iter().flat_map(|input| input.iter().copied());
    if let Some(op) = b.cast::<tosa::SliceShapeOp>(op) {
        let start = elements::scalar(b, op.start(b)).and_then(|start| start.as_i64()?.try_into().ok());
        return Ok(all.skip(start.ok_or("a slice of a shape has no constant start")?).take(length).collect());
    }
    match inputs {
        _ if b.is::<tosa::ConcatShapeOp>(op) => Ok(all.collect()),
        [xs] => xs.iter().map(|&x| unary(b, op, x)).collect(),
        [xs, ys] => xs.iter().zip(ys.iter()).map(|(&x, &y)| binary(b, op, x, y)).collect(),
        _ => bail!("a shape cannot be computed"),
    }
}

fn unary(b: &mut Builder<'_>, op: ShapeOp, x: Mixed) -> Lowered<Mixed> {
    if b.is::<tosa::Exp2ShapeOp>(op) {
        let fold = |_, x: i64| 2_i64.checked_pow(x.try_into().ok()?);
        return Ok(sizes::combine(b, [1.into(), x], fold, |b, one, x| arith::shli(b, one, x)));
    }
    ensure!(x.as_static().is_none_or(|x| x > 0), "a shape takes the logarithm of a size that is not positive");
    if b.is::<tosa::Log2CeilShapeOp>(op) {
        let below = sizes::sub(b, x, 1);
        Ok(bit_length(b, below))
    } else {
        let bits = bit_length(b, x);
        Ok(sizes::sub(b, bits, 1))
    }
}

fn bit_length(b: &mut Builder<'_>, x: Mixed) -> Mixed {
    let zeros: Mixed = match x {
        Mixed::Static(x) => i64::from(x.leading_zeros()).into(),
        Mixed::Dynamic(x) => {
            let bits = arith::index_cast(b, Type::I64, x);
            let zeros = math::ctlz(b, bits);
            arith::index_cast(b, Type::INDEX, zeros).into()
        }
    };
    sizes::sub(b, 64, zeros)
}

fn binary(b: &mut Builder<'_>, op: ShapeOp, x: Mixed, y: Mixed) -> Lowered<Mixed> {
    Ok(match op {
        _ if b.is::<tosa::AddShapeOp>(op) => sizes::add(b, x, y),
        _ if b.is::<tosa::SubShapeOp>(op) => sizes::sub(b, x, y),
        _ if b.is::<tosa::MulShapeOp>(op) => sizes::mul(b, x, y),
        _ if b.is::<tosa::MaxShapeOp>(op) => sizes::max(b, x, y),
        _ if b.is::<tosa::MinShapeOp>(op) => sizes::min(b, x, y),
        _ if x.as_static().is_some_and(|x| x < 0) || y.as_static().is_some_and(|y| y <= 0) => {
            bail!("a shape divides a negative size, or by one that is not positive")
        }
        _ if b.is::<tosa::ModShapeOp>(op) => sizes::rem(b, x, y),
        _ if b.is::<tosa::DivFloorShapeOp>(op) => sizes::div(b, x, y),
        _ => {
            let slack = sizes::sub(b, y, 1);
            let raised = sizes::add(b, x, slack);
            sizes::div(b, raised, y)
        }
    })
}

pub(super) fn erase_unused_shape(op: ShapeOp, b: &mut Builder<'_>) -> Rewrite {
    ensure!(b.is_unused(op), "it is still used");
    erase_unused_shapes(b, &[op.output(b)]);
    Ok(())
}
