//! `linalg`.

use ods_core::prelude::*;

use super::tensor::fill;
use super::{Rewritten, Table, rebuild_on_buffers};
use crate::arith::{self, ToValues};
use crate::linalg::{PackOp, RelayoutOp, SoftmaxOp, Structured, StructuredOp};
use crate::lowerings::buffers::memory;
use crate::lowerings::linalg::for_each_point;
use crate::memref;
use crate::support::buffers::Access;

pub(super) fn add_to(table: &mut Table) {
    table.add(structured_accesses, structured).add(softmax_accesses, softmax);
    table.add(|op: RelayoutOp, _| vec![Access::read(), Access::overwrite(op)], relayout);
}

fn structured_accesses(op: StructuredOp, ir: &Ir) -> Vec<Access> {
    let (inputs, elements, maps) = (op.inputs(ir).len(), ir.arguments(op.body(ir)), op.indexing_maps(ir));
    let (mut results, mut accesses) = (ir.results(op).into_iter(), Vec::new());
    for (place, (operand, map)) in op.operands(ir).into_iter().zip(maps).enumerate() {
        if !ir.type_of(operand).is_tensor() {
            continue;
        }
        // With a permutation as its map, each step has an element of its own, and none is left out.
        let (is_used, order) = (ir.has_uses(elements[place]), map.is_permutation().then_some(map));
        let access = match (place >= inputs).then(|| results.next()).flatten() {
            Some(result) if is_used || order.is_none() => Access::update(result),
            Some(result) => Access::overwrite(result),
            None if is_used => Access::read(),
            None => Access::shape(),
        };
        accesses.push(Access { order, ..access });
    }
    accesses
}

fn structured(op: StructuredOp, b: &mut Builder<'_>) -> Rewritten {
    let inits = op.inits(b);
    let results = b.result_count(op);
    ensure!(results == 0 || results == inits.len(), "it writes both tensors and buffers");
    rebuild_on_buffers(b, op.into());
    Ok(inits.into_iter().take(results).collect())
}

fn softmax_accesses(op: SoftmaxOp, ir: &Ir) -> Vec<Access> {
    let input = ir.type_of(op.input(ir)).is_tensor().then(Access::read);
    input.into_iter().chain(op.result(ir).into_iter().map(Access::overwrite)).collect()
}

fn softmax(op: SoftmaxOp, b: &mut Builder<'_>) -> Rewritten {
    rebuild_on_buffers(b, op.into());
    Ok(op.result(b).into_iter().map(|_| op.output(b)).collect())
}

/// Each element of the plain buffer is at `index / tile` in the outer dimensions, and at `index % tile` in the tiles.
fn relayout(op: RelayoutOp, b: &mut Builder<'_>) -> Rewritten {
    let ((plain, packed), pack) = (op.plain_and_packed(b), b.cast::<PackOp>(op));
    let [from, to] = [op.source(b), op.dest(b)].map(|buffer| b.type_of(buffer).element_or_self());
    ensure!(from == to, "it cannot convert {from} to {to}");
    if let Some(padding) = pack.and_then(|pack| pack.padding_value(b)) {
        fill(b, padding, packed);
    }
    let (tiles, sizes) = (op.tiles(b).to_values(b), memory::sizes(b, plain));
    for_each_point(b, &sizes, |b, point| {
        let (mut outer, mut inner) = (point.to_vec(), Values::new());
        for (dim, tile) in op.inner_dims_pos(b).into_iter().map(|dim| dim as usize).zip(tiles) {
            outer[dim] = arith::divui(b, point[dim], tile);
            inner.push(arith::remui(b, point[dim], tile));
        }
        let tiled: Values = op.outer_order(b).into_iter().map(|dim| outer[dim]).chain(inner).collect();
        let (from, to) = if pack.is_some() { (point, &tiled[..]) } else { (&tiled[..], point) };
        let element = memref::load(b, op.source(b), from);
        memref::store(b, element, op.dest(b), to);
    });
    Ok(op.dest(b).into())
}
