//! `bufferization`, and the ops of `arith`, `scf` and `ub` that do more than hand tensors on.

use ods_core::prelude::*;

use super::super::boundary::given_away;
use super::super::rewrite::common_type;
use super::{Rewritten, Table, each_tensor};
use crate::bufferization::{AllocTensorOp, DeallocTensorOp, MaterializeInDestinationOp, ToBufferOp, ToTensorOp};
use crate::lowerings::buffers::memory::{self, plain};
use crate::support::buffers::Access;
use crate::support::loops::LoopLike;
use crate::{arith, memref, scf, tensor, ub};

pub(super) fn add_to(table: &mut Table) {
    table.add_reader(alloc_tensor).add_reader(to_tensor).add_reader(poison);
    table.add(|op: DeallocTensorOp, ir| each_tensor(ir, op.into(), Access::shape()), |_, _| Ok(Values::new()));
    table.add(to_buffer_access, to_buffer).add(materialize_accesses, materialize);
    table.add(|op: arith::SelectOp, _| vec![Access::view(op); 2], select);
    table.add(|op: scf::ForallOp, ir| op.results(ir).into_iter().map(Access::update).collect(), forall);
}

fn alloc_tensor(op: AllocTensorOp, b: &mut Builder<'_>) -> Rewritten {
    let space = op.memory_space(b).or_else(|| b.type_of(op.copy(b)?).memory_space().cloned());
    let ty = plain(b.type_of(op)).with_memory_space(space);
    if let Some(original) = op.copy(b) {
        return Ok(memory::copy_as(b, ty, original).into());
    }
    ensure!(ty.is_ranked(), "its rank is not known");
    let sizes = op.mixed_sizes(b);
    Ok(memory::alloc(b, ty, &sizes).into())
}

fn to_tensor(op: ToTensorOp, b: &mut Builder<'_>) -> Rewritten {
    let (buffer, ty) = (op.buffer(b), b.type_of(op.buffer(b)));
    let is_strided = !ty.is_ranked() || ty.strides_and_offset().is_some();
    Ok(if is_strided { buffer } else { memory::copy_of(b, buffer) }.into())
}

fn to_buffer_access(op: ToBufferOp, ir: &Ir) -> Vec<Access> {
    each_tensor(ir, op.into(), Access { writes: !op.read_only(ir), ..given_away() })
}

fn to_buffer(op: ToBufferOp, b: &mut Builder<'_>) -> Rewritten {
    let (ty, buffer) = (b.type_of(op), op.tensor(b));
    ensure!(ty.is_memref(), "{ty} is no memref");
    Ok(memory::fit(b, ty, buffer).into())
}

fn materialize_accesses(op: MaterializeInDestinationOp, ir: &Ir) -> Vec<Access> {
    let order = ir.type_of(op.source(ir)).rank().map(AffineMap::identity);
    let accesses = [Access::read()].into_iter().chain(op.result(ir).map(Access::overwrite));
    accesses.map(|access| Access { order: order.clone(), ..access }).collect()
}

fn materialize(op: MaterializeInDestinationOp, b: &mut Builder<'_>) -> Rewritten {
    let (source, dest) = (op.source(b), op.dest(b));
    if source != dest {
        memref::copy(b, source, dest);
    }
    Ok(op.result(b).map(|_| dest).into())
}

/// Any buffer will do.
fn poison(op: ub::PoisonOp, b: &mut Builder<'_>) -> Rewritten {
    let ty = plain(b.type_of(op));
    let ranked = ty.with_shape(ty.shape().unwrap_or_default());
    let buffer = memory::alloc(b, ranked, &MixedList::repeat(0, ty.rank().unwrap_or(0)));
    Ok(memory::cast(b, ty, buffer).into())
}

fn select(op: arith::SelectOp, b: &mut Builder<'_>) -> Rewritten {
    let (condition, choices) = (op.condition(b), [op.true_value(b), op.false_value(b)]);
    let ty = common_type(&b.types_of(&choices), false).ok_or("it has no choices")?;
    let [if_true, if_false] = choices.map(|choice| memory::fit(b, ty, choice));
    Ok(arith::select(b, condition, if_true, if_false).into())
}

/// The iterations write to the buffers of the loop's operands, so the new loop shares nothing.
fn forall(op: scf::ForallOp, b: &mut Builder<'_>) -> Rewritten {
    let (outputs, shared) = (op.outputs(b), op.carried_arguments(b));
    let is_known = |write: Op| b.is::<tensor::ParallelInsertSliceOp>(write);
    ensure!(b.descendants(op.in_parallel_op(b)).all(is_known), "it writes by another op than a slice's insertion");
    shared.iter().zip(&outputs).for_each(|(&argument, &buffer)| b.replace_all_uses(argument, buffer));
    b.erase_arguments(&shared);
    op.set_outputs(b, []);
    super::rebuild_on_buffers(b, op.into());
    Ok(outputs)
}
