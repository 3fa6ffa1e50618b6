//! `bufferization`. A tensor and the buffer made of it are copies of each other.

use ods_dialects::bufferization::*;
use ods_dialects::support::mixed::MixedList;

use super::tensor::{produce, zeroed};
use super::{Compiled, Table, values};
use crate::data::describe;
use crate::{Compiler, MemRef, Step};

pub(super) fn add_to(table: &mut Table) {
    table.add(alloc_tensor).add(materialize).add(dealloc);
    table.add(|_: DeallocTensorOp, _| Ok(Step::none()));
    table.add(|op: ToTensorOp, c| {
        let buffer = c.slot(op.buffer(c));
        produce(op.into(), c, move |f| f.memref(buffer)?.to_tensor())
    });
    table.add(|op: ToBufferOp, c| {
        let tensor = c.slot(op.tensor(c));
        produce(op.into(), c, move |f| MemRef::from_tensor(f.tensor(tensor)?))
    });
    table.add(|op: CloneOp, c| {
        let input = c.slot(op.input(c));
        produce(op.into(), c, move |f| MemRef::from_tensor(&f.memref(input)?.to_tensor()?))
    });
}

fn alloc_tensor(op: AllocTensorOp, c: &mut Compiler<'_>) -> Compiled {
    match op.copy(c) {
        Some(original) => values::forward(original, op.into(), c),
        None => zeroed(&MixedList::join(&op.dynamic_sizes(c), c.type_of(op).shape().unwrap_or_default()), op.into(), c),
    }
}

fn materialize(op: MaterializeInDestinationOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, dest) = (c.slot(op.source(c)), c.slot(op.dest(c)));
    let Some(result) = op.result(c) else { return Ok(Step::new(move |f| f.memref(dest)?.assign(f.tensor(source)?))) };
    produce(result, c, move |f| {
        let (from, to) = (f.tensor(source)?.shape(), f.tensor(dest)?.shape());
        ods_core::ensure!(from == to, "cannot put the shape {} in place of {}", describe(from), describe(to));
        f.take_tensor(source)
    })
}

/// Frees each buffer that has a true condition, unless it is retained. A result says whether its buffer had one.
fn dealloc(op: DeallocOp, c: &mut Compiler<'_>) -> Compiled {
    let (memrefs, conditions) = (c.slots(op.memrefs(c)), c.slots(op.conditions(c)));
    let (retained, results) = (c.slots(op.retained(c)), c.slots(op.updated_conditions(c)));
    Ok(Step::new(move |f| {
        let owned = memrefs.iter().zip(&conditions).filter(|(_, condition)| f.word(**condition) != 0);
        let mut owned = owned.map(|(&memref, _)| f.memref(memref).cloned()).collect::<Result<Vec<_>, _>>()?;
        let retained = retained.iter().map(|&memref| f.memref(memref).cloned()).collect::<Result<Vec<_>, _>>()?;
        let is_among = |memref: &MemRef, others: &[MemRef]| others.iter().any(|other| other.shares_buffer(memref));
        results.iter().zip(&retained).for_each(|(&result, memref)| f.set(result, is_among(memref, &owned)));
        while let Some(memref) = owned.pop() {
            if !is_among(&memref, &retained) && !is_among(&memref, &owned) {
                memref.free()?;
            }
        }
        Ok(())
    }))
}
