//! The ops on `!tosa.shape`.

use ods_core::prelude::*;
use ods_dialects::tosa::*;

use super::numbers::single;
use super::{Compiled, Table, check_axis, operand, produce};
use crate::semantics::values::give;
use crate::{Compiler, Datum};

/// A `!tosa.shape` at run time.
pub(super) struct Sizes(pub Vec<i64>);

fn sizes(sizes: impl Into<Vec<i64>>) -> Datum {
    Datum::other(Sizes(sizes.into()))
}

/// A splat, or a few joins, can spell a shape of any length.
fn check_length(length: usize) -> Check {
    const LONGEST: usize = 1 << 16;
    ensure!(length <= LONGEST, "a shape can have at most {LONGEST} sizes, but this has {length}");
    Ok(())
}

pub(super) fn add_to(table: &mut Table) {
    table.add(|op: ConstShapeOp, c| {
        check_length(op.values(c).len())?;
        give(op.into(), sizes(op.values(c).to_i64s().unwrap_or_default()), c)
    });
    table.add(dim).add(concat).add(slice);
    table.add(|op: AddShapeOp, c| each(op.into(), c, |[x, y]| x.checked_add(y)));
    table.add(|op: SubShapeOp, c| each(op.into(), c, |[x, y]| x.checked_sub(y)));
    table.add(|op: MulShapeOp, c| each(op.into(), c, |[x, y]| x.checked_mul(y)));
    table.add(|op: DivCeilShapeOp, c| each(op.into(), c, |[x, y]| (x >= 0 && y > 0).then(|| -(-x).div_euclid(y))));
    table.add(|op: DivFloorShapeOp, c| each(op.into(), c, |[x, y]| (x >= 0 && y > 0).then(|| x / y)));
    table.add(|op: ModShapeOp, c| each(op.into(), c, |[x, y]| (x >= 0 && y > 0).then(|| x % y)));
    table.add(|op: MaxShapeOp, c| each(op.into(), c, |[x, y]| Some(x.max(y))));
    table.add(|op: MinShapeOp, c| each(op.into(), c, |[x, y]| Some(x.min(y))));
    table.add(|op: Exp2ShapeOp, c| each(op.into(), c, |[x]| 2_i64.checked_pow(x.try_into().ok()?)));
    table.add(|op: Log2FloorShapeOp, c| each(op.into(), c, |[x]| x.checked_ilog2().map(i64::from)));
    table.add(|op: Log2CeilShapeOp, c| {
        each(op.into(), c, |[x]| (x > 0).then(|| x.cast_unsigned().next_power_of_two().ilog2().into()))
    });
}

/// Computes each size from the operands' at its place. `function` gives `None` where the op has no result.
fn each<const N: usize>(op: ShapeOp, c: &mut Compiler<'_>, function: fn([i64; N]) -> Option<i64>) -> Compiled {
    let operands: [_; N] = c.slots(c.operands(op)).try_into().expect("the op verifies");
    produce(op.output(c), c, move |f| {
        let shapes = super::try_map(operands, |slot| f.other::<Sizes>(slot))?;
        let places = 0..shapes.iter().map(|shape| shape.0.len()).min().unwrap_or_default();
        let results = places.map(|at| shapes.map(|shape| shape.0[at])).map(|operands| {
            function(operands).ok_or_else(|| Diagnostic::new(format!("there is no result for the sizes {operands:?}")))
        });
        results.collect::<Result<Vec<_>, _>>().map(sizes)
    })
}

fn dim(op: DimOp, c: &mut Compiler<'_>) -> Compiled {
    let (input, axis) = (c.slot(op.input1(c)), op.axis(c));
    produce(op.into(), c, move |f| {
        let input = operand(f, input)?;
        Ok(sizes([input.shape()[check_axis(input, axis)?] as i64]))
    })
}

fn concat(op: ConcatShapeOp, c: &mut Compiler<'_>) -> Compiled {
    let inputs = c.slots(op.input(c));
    produce(op.into(), c, move |f| {
        let parts = inputs.iter().map(|&slot| f.other::<Sizes>(slot).map(|part| &part.0[..]));
        let parts = parts.collect::<Result<Vec<_>, _>>()?;
        check_length(parts.iter().map(|part| part.len()).sum()).map(|()| sizes(parts.concat()))
    })
}

fn slice(op: SliceShapeOp, c: &mut Compiler<'_>) -> Compiled {
    let [input, start, count] = [op.input(c), op.start(c), op.size(c)].map(|value| c.slot(value));
    produce(op.into(), c, move |f| {
        let (start, count): (i64, i64) = (single(f.tensor(start)?)?, single(f.tensor(count)?)?);
        let whole = &f.other::<Sizes>(input)?.0;
        match whole.get(start as usize..).and_then(|rest| rest.get(..count as usize)) {
            Some(part) => Ok(sizes(part)),
            None => bail!("the shape {whole:?} has no {count} sizes from {start} on"),
        }
    })
}
