//! A stack buffer lives until its function returns. Inlined, it lives until the caller does, so a call that repeats
//! would leave one behind each time.
//!
//! Such a call stays. Putting the body in a `memref.alloca_scope` would keep its loops from becoming branches.

#![allow(unused_variables, reason = "without their features there are no such ops")]

use std::collections::{HashMap, HashSet};

use ods_core::Walk;
use ods_core::prelude::*;
use ods_core::schema::Effects;

use super::body_of;

/// Whether `function` may allocate something that only its return frees.
pub(super) fn is_used_by(ir: &Ir, function: Op) -> bool {
    let mut is_used = false;
    ir.walk(function, |op| {
        is_used = may_take_stack(ir, op);
        if is_used {
            return Walk::Stop;
        }
        let has_own_frame = op != function && body_of(ir, op).is_some() || frees_stack(ir, op);
        if has_own_frame { Walk::Skip } else { Walk::Continue }
    });
    is_used
}

/// A definition does not say where its op allocates, so only the bundled ops are known to use the heap.
fn may_take_stack(ir: &Ir, op: Op) -> bool {
    let schema = ir.schema(op);
    let declared = schema.results.iter().chain(schema.operands).fold(schema.effects, |all, field| all | field.effects);
    let computed = ir.interface::<dyn ods_core::MemoryEffects>(op).and_then(|it| it.effects(ir));
    let effects = computed.map_or(declared, |all| all.iter().fold(Effects::NONE, |all, effect| all | effect.kind));
    effects.contains(Effects::ALLOCATE) && !takes_heap(ir, op)
}

fn takes_heap(ir: &Ir, op: Op) -> bool {
    #[cfg(feature = "memref")]
    if ir.is::<crate::memref::AllocOp>(op) || ir.is::<crate::memref::ReallocOp>(op) {
        return true;
    }
    #[cfg(feature = "bufferization")]
    if ir.is::<crate::bufferization::AllocTensorOp>(op) || ir.is::<crate::bufferization::CloneOp>(op) {
        return true;
    }
    false
}

/// Loops have the trait `allocation_scope` too, but their lowerings free nothing.
fn frees_stack(ir: &Ir, op: Op) -> bool {
    #[cfg(feature = "memref")]
    if ir.is::<crate::memref::AllocaScopeOp>(op) {
        return true;
    }
    false
}

fn runs_regions_once(ir: &Ir, op: Op) -> bool {
    #[cfg(feature = "scf")]
    if ir.is::<crate::scf::IfOp>(op)
        || ir.is::<crate::scf::IndexSwitchOp>(op)
        || ir.is::<crate::scf::ExecuteRegionOp>(op)
    {
        return true;
    }
    #[cfg(feature = "affine")]
    if ir.is::<crate::affine::IfOp>(op) {
        return true;
    }
    false
}

/// The ops in `function` that may run again before the stack is freed.
pub(super) fn repeated_ops(ir: &Ir, function: Op) -> HashSet<Op> {
    let mut repeated = HashSet::new();
    ir.walk(function, |op| {
        let starts_afresh = op == function || frees_stack(ir, op);
        let repeats =
            !starts_afresh && ir.region_count(op) > 0 && (repeated.contains(&op) || !runs_regions_once(ir, op));
        for region in ir.regions(op) {
            let blocks = if repeats { ir.blocks(region).collect() } else { blocks_in_loops(ir, region) };
            repeated.extend(blocks.into_iter().flat_map(|block| ir.ops(block)));
        }
    });
    repeated
}

/// The blocks that a branch backwards spans. Each block on a cycle is one of them.
fn blocks_in_loops(ir: &Ir, region: Region) -> Vec<Block> {
    let blocks: Vec<Block> = ir.blocks(region).collect();
    let places: HashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
    let (mut spanned, mut earliest) = (Vec::new(), usize::MAX);
    for (place, &block) in blocks.iter().enumerate().rev() {
        let successors = ir.last_op(block).into_iter().flat_map(|end| ir.successors(end));
        earliest = successors.map(|target| places[&target]).fold(earliest, usize::min);
        if earliest <= place {
            spanned.push(block);
        }
    }
    spanned
}
