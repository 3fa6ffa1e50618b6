//! Rewrites, on tensors still, the ops that the analysis need not know.

use std::collections::HashSet;

use ods_core::builtin::UnrealizedConversionCastOp;
use ods_core::prelude::*;
use ods_core::schema::{Effects, Traits};
use ods_core::{CallLike, Mapping, ValueMap};

use super::plan::{has_sparse_tensors, has_tensors};
use super::{is_dense, ops, refusal, winograd};
use crate::bufferization::{self, AllocTensorOp, MaterializeInDestinationOp, ToBufferOp, ToTensorOp};
use crate::linalg::{self, IteratorType, Structured};
use crate::lowerings::buffers::calls::{entry_block, returns_from};
use crate::lowerings::buffers::memory::{self, at, before};
use crate::lowerings::buffers::outline::Outline;
use crate::support::buffers::Bufferizable;
use crate::support::loops::LoopLike;
use crate::{arith, memref, scf, tensor};

/// It is false if `owner` has no tensors, and then stays as it is.
pub(super) fn prepare(ir: &mut Ir, owner: Op) -> Result<bool, Diagnostic> {
    let outline = Outline::new(ir, owner, |_| false);
    let takes_tensors = |block: Block| ir.argument_types(block).into_iter().any(Type::is_tensor);
    let has_any = outline.ops().any(|(_, op)| has_tensors(ir, op)) || !outline.unreachable.is_empty();
    if !has_any && !entry_block(ir, owner).is_some_and(takes_tensors) {
        return Ok(false);
    }
    ir.erase_blocks(&outline.unreachable);
    for (_, op) in outline.ops() {
        if ir.is_live(op) && has_tensors(ir, op) && !has_sparse_tensors(ir, op) {
            simplify(&mut before(ir, op), op).map_err(|reason| refusal(ir, op, reason))?;
        }
    }
    take_snapshots(ir, owner);
    Ok(true)
}

fn simplify(b: &mut Builder<'_>, op: Op) -> Check {
    if let Some(mask) = b.cast(op) {
        ops::vector::bypass_mask(b, mask);
        return Ok(());
    }
    if b.interface::<dyn Bufferizable>(op).is_some() {
        return Ok(());
    }
    if let Some(op) = b.cast::<scf::ParallelOp>(op) {
        return scf::make_sequential(op, b);
    } else if let Some(op) = b.cast(op) {
        separate_reads(b, op);
    } else if let Some(op) = b.cast(op) {
        find_buffer(b, op)?;
    } else if let Some(op) = b.cast(op) {
        find_destination(b, op)?;
    } else if let Some(op) = b.cast(op) {
        convert_cast(b, op);
    } else if let Some(op) = b.cast(op) {
        winograd::filter(b, op)?;
    } else if let Some(op) = b.cast(op) {
        winograd::input(b, op)?;
    } else if let Some(op) = b.cast(op) {
        winograd::output(b, op)?;
    } else if let Some(op) = b.cast::<tensor::BitcastOp>(op) {
        let element = b.type_of(op).element_or_self();
        map_elements(b, op.into(), |b, elements| bitcast(b, element, elements[0]).into());
    } else if b.interface::<dyn Structured>(op).is_some() && !b.is::<linalg::StructuredOp>(op) {
        return crate::lowerings::linalg::generalize(op, b);
    } else if is_elementwise(b, op) {
        let tensors: Values = b.operands(op).into_iter().filter(|&it| b.type_of(it).is_tensor()).collect();
        map_elements(b, op, |b, elements| {
            let mut mapping = Mapping::new();
            mapping.map_all(&tensors, elements);
            let scalar = b.clone_op(op, &mut mapping);
            for result in b.results(scalar) {
                let element = b.type_of(result).element_or_self();
                b.set_type(result, element);
            }
            b.results(scalar)
        });
    }
    Ok(())
}

fn is_elementwise(ir: &Ir, op: Op) -> bool {
    let selects_each = ir.cast::<arith::SelectOp>(op).is_some_and(|op| ir.type_of(op.condition(ir)).is_tensor());
    let is_mapped = ir.operand_types(op).into_iter().any(Type::is_tensor) && ir.result_count(op) > 0;
    (selects_each || ir.schema(op).has(Traits::ELEMENTWISE)) && is_mapped && ir.region_count(op) == 0
}

/// `arith.bitcast` takes only integers without a sign.
fn bitcast(b: &mut Builder<'_>, ty: Type, value: Value) -> Value {
    let signless = |ty: Type| ty.width().filter(|_| ty.is_integer()).map_or(ty, Type::integer);
    let source = signless(b.type_of(value));
    let bits = relabel(b, source, value);
    let bits = arith::bitcast(b, signless(ty), bits);
    relabel(b, ty, bits)
}

fn relabel(b: &mut Builder<'_>, ty: Type, value: Value) -> Value {
    if b.type_of(value) == ty {
        value
    } else {
        UnrealizedConversionCastOp::builder([ty], [value]).build(b).outputs(b)[0]
    }
}

/// A cast between tensors of integers that differ in their sign is one of each element.
fn convert_cast(b: &mut Builder<'_>, op: UnrealizedConversionCastOp) {
    let (&[input], &[output]) = (&op.inputs(b)[..], &op.outputs(b)[..]) else { return };
    let (from, to) = (b.type_of(input), b.type_of(output));
    if !from.is_tensor() || !to.is_tensor() || !from.compatible_shapes(to) {
        return;
    }
    let elements = [from, to].map(Type::element_or_self);
    let bits = elements.map(|ty| ty.is_integer_or_index().then(|| ty.width().unwrap_or(64)));
    if elements[0] == elements[1] {
        let same = cast(b, to, input);
        b.replace(op, [same]);
    } else if bits[0].is_some() && bits[0] == bits[1] {
        map_elements(b, op.into(), |b, it| relabel(b, elements[1], it[0]).into());
    }
}

fn cast(b: &mut Builder<'_>, ty: Type, value: Value) -> Value {
    if b.type_of(value) == ty { value } else { tensor::cast(b, ty, value) }
}

/// Replaces `op` by a `linalg.generic` on its tensors, which have one shape.
fn map_elements(b: &mut Builder<'_>, op: Op, body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Values) {
    let mut inputs: Values = b.operands(op).into_iter().filter(|&it| b.type_of(it).is_tensor()).collect();
    let ranked = b.types_of(&inputs).into_iter().chain(b.result_types(op)).find(|ty| ty.is_ranked());
    let shapes = ranked.is_none().then(|| shape_and_count(b, inputs[0]));
    let shape = ranked.and_then(Type::shape).unwrap_or(&[DYNAMIC]);
    for input in inputs.iter_mut() {
        let ty = Type::tensor(shape, b.type_of(*input).element_or_self());
        *input = match shapes {
            Some((_, count)) => tensor::reshape(b, ty, *input, count),
            None => cast(b, ty, *input),
        };
    }
    // An operand that nothing else uses spares an allocation. The arguments of functions are left to their callers.
    let is_spare = |ir: &Ir, input: Value| {
        let is_computed = ir.defined_by::<linalg::StructuredOp>(input).is_some();
        let is_carried = ir.defining_op(input).is_none()
            && ir.parent_op(input).is_some_and(|parent| ir.interface::<dyn LoopLike>(parent).is_some());
        (is_computed || is_carried) && ir.has_one_use(input)
    };
    let (mut inits, types) = (Values::new(), b.result_types(op));
    for ty in &types {
        let ty = Type::tensor(shape, ty.element_or_self());
        let spare = inputs.iter().copied().find(|&it| b.type_of(it) == ty && !inits.contains(&it) && is_spare(b, it));
        inits.push(spare.unwrap_or_else(|| {
            let sizes = tensor::sizes(b, inputs[0]);
            tensor::empty(b, sizes, ty.element_or_self())
        }));
    }
    let (count, maps) = (inputs.len(), vec![AffineMap::identity(shape.len()); inputs.len() + inits.len()]);
    let loops = IteratorType::each(shape.len(), |_| false);
    let mut results = linalg::generic(b, inputs, inits, maps, loops, |b, elements| body(b, &elements[..count]));
    for (result, ty) in results.iter_mut().zip(types) {
        *result = match shapes {
            Some((sizes, _)) => tensor::reshape(b, ty, *result, sizes),
            None => cast(b, ty, *result),
        };
    }
    b.replace(op, results);
}

/// The sizes of an unranked tensor, and a list of just their product.
fn shape_and_count(b: &mut Builder<'_>, unranked: Value) -> (Value, Value) {
    let (rank, one) = (tensor::rank(b, unranked), arith::constant_index(b, 1));
    let sizes = tensor::generate(b, [rank], Type::INDEX, |b, dim| tensor::dim(b, unranked, dim[0]));
    let count = scf::for_loop(b, 0, rank, one, [one], |b, dim, count| {
        let size = tensor::dim(b, unranked, dim);
        arith::muli(b, count[0], size)
    });
    (sizes, tensor::from_elements(b, Type::tensor([1], Type::INDEX), count))
}

/// Each iteration sees a shared tensor as it was at the start. Only the slice that it writes itself is safe to read in
/// the shared buffer, so all else is read from the loop's operand.
fn separate_reads(ir: &mut Ir, op: scf::ForallOp) {
    let (end, mut written) = (op.in_parallel_op(ir), HashSet::new());
    for write in ir.descendants(end).filter_map(|write| ir.cast::<tensor::ParallelInsertSliceOp>(write)) {
        written.insert((write.dest(ir), write.slice(ir).with_constants(ir)));
    }
    for (shared, start) in op.carried_arguments(ir).into_iter().zip(op.outputs(ir)) {
        for write in ir.users(shared).into_iter().filter_map(|it| ir.cast(it)).collect::<Vec<_>>() {
            if tensor::ParallelInsertSliceOp::source(write, ir) == shared {
                write.set_source(ir, start);
            }
        }
        ir.replace_uses_if(shared, start, |ir, user| {
            let own =
                ir.cast::<tensor::ExtractSliceOp>(user.op).map(|read| (shared, read.slice(ir).with_constants(ir)));
            ir.parent_op(user.op) != Some(end.into()) && !own.is_some_and(|own| written.contains(&own))
        });
    }
}

/// The same view of the buffer that `tensor` was made of, if it is no more than a view of a `to_tensor`.
fn home_of(b: &mut Builder<'_>, tensor: Value, will_write: bool) -> Result<Option<Value>, Diagnostic> {
    let (mut views, mut origin) = (Vec::new(), tensor);
    while let Some((view, source)) = b.defining_op(origin).and_then(|op| Some((op, ops::tensor::viewed(b, op)?))) {
        views.push((view, source));
        origin = source;
    }
    let origin = b.defined_by::<ToTensorOp>(origin).filter(|op| !will_write || op.may_be_written(b));
    let Some(mut buffer) = origin.map(|op| op.buffer(b)).filter(|&it| b.type_of(it).is_memref()) else {
        return Ok(None);
    };
    for (view, source) in views.into_iter().rev() {
        let mut mapping = Mapping::new();
        mapping.map(source, buffer);
        let on_buffer = b.clone_op(view, &mut mapping);
        buffer = ops::tensor::build_view(b, on_buffer)?;
        b.erase(on_buffer);
    }
    Ok(Some(buffer))
}

fn erase_unused_views(b: &mut Builder<'_>, mut tensor: Value) {
    while let Some(view) = b.defining_op(tensor).filter(|&op| b.is_unused(op)) {
        let Some(source) = ops::tensor::viewed(b, view) else { return };
        b.erase(view);
        tensor = source;
    }
}

fn find_buffer(b: &mut Builder<'_>, op: ToBufferOp) -> Check {
    let (tensor, ty, will_write) = (op.tensor(b), b.type_of(op), !op.read_only(b));
    if let Some(home) = home_of(b, tensor, will_write)?.filter(|&home| memory::fits(b.type_of(home), ty)) {
        let home = memory::cast(b, ty, home);
        b.replace(op, [home]);
        erase_unused_views(b, tensor);
    }
    Ok(())
}

fn find_destination(b: &mut Builder<'_>, op: MaterializeInDestinationOp) -> Check {
    let (source, dest) = (op.source(b), op.dest(b));
    if let Some(home) = home_of(b, dest, true)? {
        bufferization::materialize_in_destination(b, source, home);
        let result = ToTensorOp::builder(home).result_type(b.type_of(dest)).build(b);
        b.replace(op, [Value::from(result)]);
        erase_unused_views(b, dest);
    }
    Ok(())
}

/// A `to_tensor` has the elements of that moment. So it becomes a copy if its buffer may change afterwards.
fn take_snapshots(ir: &mut Ir, owner: Op) {
    let outline = Outline::new(ir, owner, |_| false);
    if !outline.ops().any(|(_, op)| ir.is::<ToTensorOp>(op)) {
        return;
    }
    let (mut any_may_change, mut changed, mut private) = (false, ValueMap::new(), ValueMap::new());
    for (_, op) in outline.ops().rev() {
        if let Some(op) = ir.cast::<ToTensorOp>(op).filter(|&op| is_dense(ir.type_of(op))) {
            let buffer = op.buffer(ir);
            let is_alone = op.restrict(ir) || *private.get_or_insert_with(buffer, || has_no_alias(ir, buffer));
            if ir.is_unused(op) {
                ir.erase(op);
            } else if changed.contains(buffer) || any_may_change && !is_alone {
                let b = &mut at(ir, InsertionPoint::After(op.into()), op.into());
                let snapshot = AllocTensorOp::builder(b.type_of(op), []).copy(Value::from(op)).build(b);
                b.replace_uses_if(op, snapshot, |_, user| user.op != snapshot.into());
            }
            continue;
        }
        let buffers: Values = ir.operands(op).into_iter().filter(|&it| ir.type_of(it).is_memref()).collect();
        let writes = !buffers.is_empty() && ir.may_have_effect(op, Effects::WRITE | Effects::FREE);
        if writes {
            buffers.into_iter().for_each(|buffer| _ = changed.insert(buffer, ()));
        }
        let leaves = ir.interface::<dyn CallLike>(op).is_some() || ir.is::<crate::func::CallIndirectOp>(op);
        any_may_change |= writes || leaves || returns_from(ir, op, owner) && has_tensors(ir, op);
    }
}

/// Whether `buffer` is an allocation that can be reached by no other value.
fn has_no_alias(ir: &Ir, buffer: Value) -> bool {
    let only_touches = |user: Op| {
        let is_stored = ir.cast::<memref::StoreOp>(user).is_some_and(|store| store.value(ir) == buffer);
        let passes_it =
            ir.schema(user).has(Traits::TERMINATOR) || ir.result_types(user).iter().any(|ty| ty.is_memref());
        !is_stored && !passes_it && ir.effects(user).is_some()
    };
    ir.defined_by::<memref::AllocOp>(buffer).is_some() && ir.users(buffer).into_iter().all(only_touches)
}
