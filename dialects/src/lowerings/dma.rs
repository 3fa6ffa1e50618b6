//! `--convert-dma-to-loops`: for targets with no DMA engine, a copy is complete as soon as it starts.

use ods_core::prelude::*;
use ods_core::rewrite::Conversion;

use super::indices::{array, for_range, ix, load, point_at, position_of, store};
use crate::memref::{self, DmaStartOp, DmaTransfer, DmaWaitOp, Element};

/// The pass `convert-dma-to-loops`, which leaves no `memref.dma_start` and no `memref.dma_wait`.
pub fn to_loops() -> Conversion {
    let mut conversion = Conversion::new();
    conversion.illegal::<DmaStartOp>().add(start).illegal::<DmaWaitOp>().add(wait);
    conversion
}

/// All elements are read before any is written, as the two buffers may be one.
fn start(op: DmaStartOp, b: &mut Builder<'_>) -> Rewrite {
    let DmaTransfer { source, target, count, stride, .. } = op.transfer(b)?;
    let [from, to] = [&source, &target].map(|end| b.type_of(end.memref));
    let element = from.element_or_self();
    ensure!(element == to.element_or_self(), "it cannot copy the elements of {from} to {to}");
    // The runs are in the slower memory, whose space has the lower number.
    let space = |ty: Type| ty.memory_space().and_then(Attr::as_i64).unwrap_or(0);
    let (read_runs, written_runs) = if space(from) <= space(to) { (stride, None) } else { (None, stride) };

    let moved = array(b, count, element);
    walk(b, &source, count, read_runs, |b, step, indices| {
        let value = memref::load(b, source.memref, indices);
        store(b, value, moved, step);
    });
    walk(b, &target, count, written_runs, |b, step, indices| {
        let value = load(b, moved, step);
        memref::store(b, value, target.memref, indices);
    });
    memref::dealloc(b, moved);
    b.erase(op);
    Ok(())
}

/// Visits `count` elements from `first` on, in row-major order. `runs` says how far apart runs start, and their length.
fn walk(
    b: &mut Builder<'_>,
    first: &Element,
    count: Value,
    runs: Option<(Value, Value)>,
    visit: impl FnOnce(&mut Builder<'_>, Value, Values),
) {
    let sizes = memref::sizes(b, first.memref);
    let start = position_of(&first.indices, &sizes).mixed(b);
    for_range(b, 0, count, |b, step| {
        let offset = runs.map_or(ix(step), |(stride, run)| ix(step) / run * stride + ix(step) % run);
        let indices = point_at(b, offset + start, &sizes);
        visit(b, step, indices);
    });
}

fn wait(op: DmaWaitOp, b: &mut Builder<'_>) -> Rewrite {
    b.erase(op);
    Ok(())
}
