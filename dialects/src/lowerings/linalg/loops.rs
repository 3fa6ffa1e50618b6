//! `--convert-linalg-to-loops`.

use ods_core::prelude::*;
use ods_core::rewrite::Conversion;

use super::as_structured;
use crate::arith::ToValue;
use crate::linalg::{IndexOp, SoftmaxOp, YieldOp};
use crate::{affine, arith, math, memref, scf};

/// The pass that applies [`lower_to_loops`] to every structured op on buffers, and lowers `linalg.softmax` on them too.
pub fn to_loops() -> Conversion {
    let mut conversion = Conversion::new();
    conversion.add(softmax_to_loops).add(lower_to_loops);
    conversion
}

/// Replaces a structured op on buffers by a nest of `scf.for`, which loads elements, runs the body and stores the results.
pub fn lower_to_loops(op: Op, b: &mut Builder<'_>) -> Rewrite {
    let structured = as_structured(op, b)?;
    ensure!(structured.is_on_buffers(b), "it works on tensors");
    let (operands, maps, body) = (structured.operands(b), structured.indexing_maps(b), structured.body(b));
    let Some(end) = b.last_op(body).and_then(|end| b.cast::<YieldOp>(end)) else { bail!("it does not yield") };
    let input_count = structured.inputs(b).len();
    let sizes = structured.loop_extents(b).into_iter().map(|(buffer, axis)| memref::size(b, buffer, axis)).collect();
    for_each_point(b, &sizes, |b, point| {
        let mut elements = Values::new();
        for ((&operand, map), argument) in operands.iter().zip(&maps).zip(b.arguments(body)) {
            // A scalar is its own element. A buffer that the body does not read only holds the place.
            let is_loaded = b.type_of(argument) != b.type_of(operand) && b.has_uses(argument);
            let indices = is_loaded.then(|| indices(b, map, point));
            elements.push(indices.map_or(operand, |indices| memref::load(b, operand, indices)));
        }
        for step in b.ops(body).filter_map(|op| b.cast::<IndexOp>(op)).collect::<Vec<_>>() {
            b.replace(step, point[step.dim(b) as usize]);
        }
        let here = b.point();
        b.inline_block(body, here, elements);
        for ((&init, map), element) in operands.iter().zip(&maps).skip(input_count).zip(end.values(b)) {
            let indices = indices(b, map, point);
            memref::store(b, element, init, indices);
        }
        b.erase(end);
    });
    b.erase(op);
    Ok(())
}

/// Builds a loop for each size, and `body` in the innermost. With no sizes that is in place.
pub(crate) fn for_each_point(b: &mut Builder<'_>, sizes: &MixedList, body: impl FnOnce(&mut Builder<'_>, &[Value])) {
    if sizes.is_empty() {
        return body(b, &[]);
    }
    let [zeros, ones] = [0, 1].map(|number| MixedList::repeat(arith::constant_index(b, number), sizes.len()));
    scf::loop_nest(b, zeros, sizes, ones, [], |b, point, _| body(b, point));
}

fn indices(b: &mut Builder<'_>, map: &AffineMap, point: &[Value]) -> Values {
    let index = |expr: &AffineExpr| {
        let used: Vec<usize> = (0..point.len()).filter(|&loop_| expr.uses_dim(loop_)).collect();
        let renumbered = (0..point.len()).map(|loop_| AffineExpr::dim(used.partition_point(|&it| it < loop_)));
        match (expr.as_dim(), expr.as_constant()) {
            (Some(loop_), _) => point[loop_],
            (_, Some(index)) => arith::constant_index(b, index),
            _ => {
                let map = AffineMap::new(used.len(), 0, [expr.replace(&renumbered.collect::<Vec<_>>(), &[])]);
                affine::apply(b, map, used.iter().map(|&loop_| point[loop_]).collect::<Values>())
            }
        }
    };
    map.results().iter().map(index).collect()
}

/// softmax(x) = exp(x - max) / sum(exp(x - max)), along each line. Taking off the maximum keeps `exp` from overflowing.
fn softmax_to_loops(op: SoftmaxOp, b: &mut Builder<'_>) -> Rewrite {
    let (input, output, axis) = (op.input(b), op.output(b), op.dimension(b) as usize);
    ensure!(b.type_of(input).is_memref() && b.type_of(output).is_memref(), "it works on tensors");
    let ty = b.type_of(input).element_or_self();
    ensure!(ty.is_float(), "its elements are not floats");
    let mut sizes: Vec<Mixed> = memref::sizes(b, input).into_iter().collect();
    let length = sizes.remove(axis).to_value(b);
    let [lowest, zero] = [f64::NEG_INFINITY, 0.0].map(|number| arith::constant_float(b, ty, number));
    let [first, step] = [0, 1].map(|number| arith::constant_index(b, number));
    for_each_point(b, &sizes.into_iter().collect(), |b, line| {
        let at = |i: Value| [&line[..axis], &[i], &line[axis..]].concat();
        let max = scf::for_loop(b, first, length, step, lowest, |b, i, max| {
            let x = memref::load(b, input, at(i));
            arith::maxnumf(b, max[0], x)
        });
        let sum = scf::for_loop(b, first, length, step, zero, |b, i, sum| {
            let x = memref::load(b, input, at(i));
            let shifted = arith::subf(b, x, max[0]);
            let power = math::exp(b, shifted);
            memref::store(b, power, output, at(i));
            arith::addf(b, sum[0], power)
        });
        scf::for_loop(b, first, length, step, [], |b, i, _| {
            let power = memref::load(b, output, at(i));
            let share = arith::divf(b, power, sum[0]);
            memref::store(b, share, output, at(i));
        });
    });
    b.erase(op);
    Ok(())
}
