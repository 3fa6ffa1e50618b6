//! Spells out the ops that allocate or free as a part of something else.

use ods_core::prelude::*;

use super::manual::is_manual;
use super::release::same_buffer;
use crate::arith::{self, ToValue};
use crate::lowerings::buffers::memory::{self, before};
use crate::lowerings::buffers::outline::Outline;
use crate::{bufferization, memref, scf};

pub(super) fn lower_bufferization_ops(ir: &mut Ir, function: Op) {
    for (_, op) in Outline::new(ir, function, |_| false).ops() {
        if let Some(clone) = ir.cast::<bufferization::CloneOp>(op).filter(|_| !is_manual(ir, op)) {
            let (ty, input) = (ir.type_of(clone), clone.input(ir));
            let copy = memory::copy_as(&mut before(ir, op), ty, input);
            ir.replace(op, [copy]);
        } else if let Some(dealloc) = ir.cast(op) {
            lower_dealloc(&mut before(ir, op), dealloc);
        }
    }
}

/// A buffer is freed if its condition holds, it is not retained, and no earlier entry has freed it.
fn lower_dealloc(b: &mut Builder<'_>, op: bufferization::DeallocOp) {
    let listed: Vec<(Value, Value)> = op.memrefs(b).into_iter().zip(op.conditions(b)).collect();
    let (retained, no, yes) = (op.retained(b), arith::constant(b, false), arith::constant(b, true));
    let is_among = |b: &mut Builder<'_>, buffer: Value, others: &[(Value, Value)]| {
        others.iter().fold(no, |found, &(other, counts)| {
            let is_same = same_buffer(b, buffer, other);
            let is_match = arith::andi(b, is_same, counts);
            arith::ori(b, found, is_match)
        })
    };
    let results: Values = retained.iter().map(|&buffer| is_among(b, buffer, &listed)).collect();
    let mut spared: Vec<(Value, Value)> = retained.iter().map(|&buffer| (buffer, yes)).collect();
    for (buffer, condition) in listed {
        let is_spared = is_among(b, buffer, &spared);
        let goes = arith::select(b, is_spared, no, condition);
        scf::if_then(b, goes, |b| _ = memref::dealloc(b, buffer));
        spared.push((buffer, condition));
    }
    b.replace(op, results);
}

/// A new buffer that starts with the old one's elements. The old one is left to its owner.
pub(super) fn realloc(ir: &mut Ir, op: memref::ReallocOp) {
    let b = &mut before(ir, op.into());
    let (old, ty) = (op.source(b), b.type_of(op));
    let [had, has] = [memref::size(b, old, 0), op.mixed_sizes(b)[0]].map(|size| size.to_value(b));
    let new = memref::AllocOp::builder(ty, op.dynamic_result_size(b), []).alignment(op.alignment(b)).build(b).into();
    let kept = arith::minui(b, had, has);
    let [from, to] = [old, new].map(|buffer: Value| memref::subview(b, buffer, [0], [kept], [1]));
    memref::copy(b, from, to);
    b.replace(op, [new]);
}
