//! Folders and canonicalization patterns.

use ods_core::prelude::*;

use super::{
    BroadcastOp, CopyOp, FillOp, IndexOp, IteratorType, PackOp, RelayoutOp, Structured, StructuredOp, TransposeOp,
    UnPackOp, broadcast, fill, transpose,
};
use crate::shapes::shape_of;
use crate::tensor;

/// A loop of one step is always at 0.
pub(super) fn only_step(op: IndexOp, ir: &Ir) -> Option<Attr> {
    let sizes = ir.interface::<dyn Structured>(ir.parent_op(op)?)?.static_loop_sizes(ir);
    (sizes.get(op.dim(ir) as usize) == Some(&1)).then(|| Attr::int(Type::INDEX, 0))
}

/// A result has the sizes of its init. Asking that may leave the op unused.
pub(super) fn measure_init(op: StructuredOp, b: &mut Builder<'_>) -> Rewrite {
    for result in b.results(op) {
        let dims = users::<tensor::DimOp>(b, result);
        // Going one op back at a time would take a sweep for each op of a chain.
        if !dims.is_empty()
            && let Some((first_init, _)) = b.end_of_chain((result, ToInit), |it, _| Some((init_of(b, it)?, ToInit)))
        {
            for dim in dims {
                dim.set_source(b, first_init);
            }
        }
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ToInit;

fn init_of(ir: &Ir, result: Value) -> Option<Value> {
    let op = ir.defined_by::<StructuredOp>(result)?;
    ir.results(op).into_iter().zip(op.inits(ir)).find_map(|(it, init)| (it == result).then_some(init))
}

fn users<H: OpHandle>(ir: &Ir, value: Value) -> Vec<H> {
    ir.users(value).into_iter().filter_map(|user| ir.cast(user)).collect()
}

/// An op that only yields elements of its operands, each to where it was read, gives those operands.
pub(super) fn forward(op: StructuredOp, b: &mut Builder<'_>) -> Rewrite {
    let (body, maps) = (op.body(b), op.indexing_maps(b));
    ensure!(b.first_op(body) == b.last_op(body), "its body computes something");
    ensure!(!op.iterator_types(b).contains(&IteratorType::Reduction), "it reduces");
    ensure!(maps.iter().all(|map| map.is_permutation() && *map == maps[0]), "it moves elements");
    let (operands, elements) = (op.operands(b), b.arguments(body));
    let mut sources = Values::new();
    for (element, init) in op.yielded(b).into_iter().zip(op.inits(b)) {
        let Some(place) = elements.iter().position(|&it| it == element) else { bail!("it yields an outer value") };
        let (source, ty) = (operands[place], b.type_of(init));
        ensure!(source == init || ty.is_tensor() && b.type_of(source) == ty, "it has to copy");
        sources.extend(ty.is_tensor().then_some(source));
    }
    b.replace(op, sources);
    Ok(())
}

/// A copy of a tensor asks for another buffer, so only one onto itself is dropped.
pub(super) fn copy_onto_itself(op: CopyOp, b: &mut Builder<'_>) -> Rewrite {
    ensure!(op.inputs(b) == op.outputs(b), "it copies to another place");
    forward(op.into(), b)
}

/// Each element that is read from a filled tensor is the value.
pub(super) fn extract_from_fill(op: FillOp, b: &mut Builder<'_>) -> Rewrite {
    for filled in op.result_tensors(b) {
        for extract in users::<tensor::ExtractOp>(b, filled) {
            b.replace(extract, op.inputs(b));
        }
    }
    Ok(())
}

/// To reshape a filled tensor is to fill the reshaped one.
pub(super) fn reshape_before_fill(op: FillOp, b: &mut Builder<'_>) -> Rewrite {
    let Some(&filled) = op.result_tensors(b).first() else { bail!("it fills a buffer") };
    let reshapes = users::<tensor::RegroupOp>(b, filled);
    ensure!(!reshapes.is_empty(), "nothing reshapes it");
    for reshape in reshapes {
        let mut mapping = ods_core::Mapping::new();
        mapping.map(filled, op.outputs(b)[0]);
        b.set_point(InsertionPoint::Before(reshape.into()));
        let reshaped = b.clone_op(reshape, &mut mapping);
        let refilled = fill(b, op.inputs(b), b.results(reshaped));
        if let Some(new) = b.defining_op(refilled[0]) {
            b.inherit_attrs(new, op);
        }
        b.replace(reshape, refilled);
    }
    Ok(())
}

/// To copy, transpose or broadcast a filled tensor is to fill.
pub(super) fn fill_instead(op: StructuredOp, b: &mut Builder<'_>) -> Rewrite {
    let Some(source) = b.defined_by::<FillOp>(op.inputs(b)[0]) else { bail!("its input is not filled") };
    ensure!(op.yielded(b)[0] == b.argument(op.body(b), 0), "it converts the elements");
    let filled = fill(b, source.inputs(b), op.inits(b));
    b.replace(op, filled);
    Ok(())
}

pub(super) fn compose_transposes(outer: TransposeOp, b: &mut Builder<'_>) -> Rewrite {
    let Some(inner) = b.defined_by::<TransposeOp>(outer.input(b)) else { bail!("its input is not transposed") };
    let first = inner.permutation(b);
    let both: Vec<i64> = outer.permutation(b).into_iter().map(|dimension| first[dimension as usize]).collect();
    let transposed = transpose(b, inner.input(b), outer.init(b), both);
    b.replace(outer, transposed);
    Ok(())
}

pub(super) fn compose_broadcasts(outer: BroadcastOp, b: &mut Builder<'_>) -> Rewrite {
    let Some(inner) = b.defined_by::<BroadcastOp>(outer.input(b)) else { bail!("its input is not broadcast") };
    let (mut added, rank) = (outer.dimensions(b), b.type_of(outer.init(b)).rank().unwrap_or(0));
    let kept: Vec<i64> = (0..rank as i64).filter(|dimension| !added.contains(dimension)).collect();
    added.extend(inner.dimensions(b).into_iter().map(|dimension| kept[dimension as usize]));
    added.sort_unstable();
    let repeated = broadcast(b, inner.input(b), outer.init(b), added);
    b.replace(outer, repeated);
    Ok(())
}

/// Packing and unpacking undo each other, unless padding or dynamic sizes could tell the ends apart.
pub(super) fn undo_relayout(outer: RelayoutOp, ir: &Ir) -> Option<Value> {
    let inner = ir.defined_by::<RelayoutOp>(outer.source(ir))?;
    let layout = |op: RelayoutOp| (op.inner_dims_pos(ir), op.outer_order(ir), op.tiles(ir));
    let is_undone = match ir.cast::<PackOp>(outer) {
        Some(pack) => ir.is::<UnPackOp>(inner) && pack.padding_value(ir).is_none(),
        // The destination says how much of the last tile is unpacked, whether or not that was padded.
        None => {
            let keeps_size = |dim: i64| has_size_of(ir, outer.dest(ir), inner.source(ir), dim as usize);
            ir.is::<PackOp>(inner) && outer.inner_dims_pos(ir).into_iter().all(keeps_size)
        }
    };
    (is_undone && layout(inner) == layout(outer)).then(|| inner.source(ir))
}

/// Whether `dest` is known to be as long as `source` in the dimension `dim`.
fn has_size_of(ir: &Ir, dest: Value, source: Value, dim: usize) -> bool {
    let size = shape_of(ir, dest)[dim];
    if size != DYNAMIC {
        return shape_of(ir, source).get(dim) == Some(&size);
    }
    let given = ir.defined_by::<tensor::EmptyOp>(dest).and_then(|empty| empty.mixed_sizes(ir)[dim].as_dynamic());
    let measured = given.and_then(|size| ir.defined_by::<tensor::DimOp>(size));
    dest == source || measured.is_some_and(|it| it.source(ir) == source && it.constant_index(ir) == Some(dim))
}
