//! `bufferization`. A tensor that is made of a buffer has the elements of that moment, and remembers the buffer.

use ods_core::prelude::*;
use ods_dialects::bufferization::*;

use super::tensor::{produce, zeroed};
use super::{Compiled, Table};
use crate::data::{Home, describe};
use crate::{Compiler, Datum, MemRef, Step};

pub(super) fn add_to(table: &mut Table) {
    table.add(alloc_tensor).add(to_tensor).add(to_buffer).add(materialize).add(dealloc);
    table.add(|_: DeallocTensorOp, _| Ok(Step::none()));
    table.add(|op: CloneOp, c| {
        let (input, ty) = (c.slot(op.input(c)), c.type_of(op));
        produce(op.into(), c, move |f| MemRef::of_type(&f.memref(input)?.to_tensor()?, ty))
    });
}

fn to_tensor(op: ToTensorOp, c: &mut Compiler<'_>) -> Compiled {
    let (buffer, is_writable) = (c.slot(op.buffer(c)), op.may_be_written(c));
    produce(op.into(), c, move |f| {
        let buffer = f.memref(buffer)?.clone();
        Ok(buffer.to_tensor()?.with_home(Some(Home { buffer, is_writable })))
    })
}

/// The buffer that the tensor came from, if that can have the result's type and uses, and else a copy.
fn to_buffer(op: ToBufferOp, c: &mut Compiler<'_>) -> Compiled {
    let (tensor, ty, is_read_only) = (c.slot(op.tensor(c)), c.type_of(op), op.read_only(c));
    let origin = c.defined_by::<ToTensorOp>(op.tensor(c)).map(|it| c.type_of(it.buffer(c)));
    let may_share = origin.is_none_or(|origin| is_surely(origin, ty));
    produce(op.into(), c, move |f| {
        let tensor = f.tensor(tensor)?;
        match tensor
            .home()
            .filter(|home| may_share && (home.is_writable || is_read_only) && home.buffer.layout().fits(ty))
        {
            Some(home) => Ok(home.buffer.clone()),
            None => MemRef::of_type(tensor, ty),
        }
    })
}

/// Whether the type `from` promises all that `to` does of a buffer's place. Compiled code copies if it does not.
fn is_surely(from: Type, to: Type) -> bool {
    let numbers = |ty: Type| ty.strides_and_offset().map(|(strides, offset)| [strides, vec![offset]].concat());
    let keeps_layout = numbers(from).zip(numbers(to)).is_none_or(|(known, wanted)| {
        known.iter().zip(wanted).all(|(&known, wanted)| wanted == DYNAMIC || known == wanted)
    });
    from.memory_space() == to.memory_space() && keeps_layout
}

fn alloc_tensor(op: AllocTensorOp, c: &mut Compiler<'_>) -> Compiled {
    match op.copy(c) {
        Some(original) => {
            let original = c.slot(original);
            produce(op.into(), c, move |f| match f.take(original) {
                Datum::Tensor(tensor) => Ok(tensor.with_home(None).into()),
                other => Ok(other),
            })
        }
        None => zeroed(&op.mixed_sizes(c), op.into(), c),
    }
}

fn materialize(op: MaterializeInDestinationOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, dest) = (c.slot(op.source(c)), c.slot(op.dest(c)));
    let Some(result) = op.result(c) else { return Ok(Step::new(move |f| f.memref(dest)?.assign(f.tensor(source)?))) };
    produce(result, c, move |f| {
        let (from, to) = (f.tensor(source)?.shape(), f.tensor(dest)?.shape());
        ensure!(from == to, "cannot put the shape {} in place of {}", describe(from), describe(to));
        let home = f.tensor(dest)?.home().filter(|home| home.is_writable).cloned();
        if let Some(home) = &home {
            home.buffer.assign(f.tensor(source)?)?;
        }
        Ok(f.take_tensor(source)?.with_home(home))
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
