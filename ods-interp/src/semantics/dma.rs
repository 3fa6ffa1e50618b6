//! The DMA ops of `memref` and `affine`. A copy is complete as soon as it starts.

use ods_core::prelude::*;
use ods_dialects::affine::{self, Applied};
use ods_dialects::memref;

use super::affine::Formula;
use super::{Compiled, Table};
use crate::data::{Layout, describe, element_count};
use crate::{Compiler, Frame, MemRef, Slot, Step, Tensor};

pub(super) fn add_to(table: &mut Table) {
    table.add(|op: affine::DmaStartOp, c| start(op.transfer(c)?, c));
    table.add(|op: affine::DmaWaitOp, c| wait(op.awaited(c)?.0, c));
    table.add(|op: memref::DmaStartOp, c| {
        let memref::DmaTransfer { source, target, count, tag, stride } = op.transfer(c)?;
        let [source, target, tag] = [source, target, tag].map(|it| element(it.memref, it.indices));
        start(affine::DmaTransfer { source, target, tag, count, stride }, c)
    });
    table.add(|op: memref::DmaWaitOp, c| wait(element(op.tag_mem_ref(c), op.tag_indices(c)), c));
}

fn element(memref: Value, indices: Values) -> affine::Element {
    let map = AffineMap::new(indices.len(), 0, (0..indices.len()).map(AffineExpr::dim));
    affine::Element::new(memref, Applied::new(map, indices))
}

/// An element of a buffer, at which a copy starts or which is its tag.
struct Start {
    memref: Slot,
    subscripts: Formula,
}

impl Start {
    fn new(element: affine::Element, c: &mut Compiler<'_>) -> Self {
        Self { memref: c.slot(element.memref), subscripts: Formula::new(element.subscripts, c) }
    }

    fn check(&self, f: &Frame<'_>) -> Check {
        f.memref(self.memref)?.load(self.subscripts.results(f)?).map(drop)
    }

    /// The indices of `count` elements from this one on, which go in row-major order through runs that are `stride` apart.
    fn walk(
        &self,
        f: &Frame<'_>,
        count: i64,
        (stride, run): (i64, i64),
    ) -> Result<impl Iterator<Item = List<i64>> + use<>, Diagnostic> {
        self.check(f)?;
        let Layout { shape, strides, .. } = Layout::row_major(f.memref(self.memref)?.shape());
        let len = i64::try_from(element_count(&shape)?).map_err(|_| "the buffer has too many elements")?;
        let first: i64 = self.subscripts.results(f)?.iter().zip(&strides).map(|(index, stride)| index * stride).sum();
        let position =
            move |step: i64| i128::from(first) + i128::from(step / run) * i128::from(stride) + i128::from(step % run);
        let is_inside = [run - 1, count - run, count - 1].map(position).iter().all(|it| (0..len.into()).contains(it));
        ensure!(is_inside, "a copy of {count} elements is out of bounds of the shape {}", describe(&shape));
        Ok((0..count).map(move |step| {
            shape.iter().zip(&strides).map(|(&size, stride)| position(step) as i64 / stride % size as i64).collect()
        }))
    }

    /// A memory space of a lower number is slower.
    fn space(&self) -> i64 {
        self.memref.ty().memory_space().and_then(Attr::as_i64).unwrap_or(0)
    }
}

fn start(transfer: affine::DmaTransfer, c: &mut Compiler<'_>) -> Compiled {
    let [source, target, tag] = [transfer.source, transfer.target, transfer.tag].map(|it| Start::new(it, c));
    let (count, stride) = (c.slot(transfer.count), transfer.stride.map(|(stride, run)| (c.slot(stride), c.slot(run))));
    let [from, to] = [&source, &target].map(|end| end.memref.ty().element_or_self());
    ensure!(from == to, "cannot copy elements of {from} to a buffer of {to}");
    Ok(Step::new(move |f| {
        tag.check(f)?;
        let count = f.index(count);
        ensure!(count >= 0, "the number of elements {count} is negative");
        if count == 0 {
            return Ok(());
        }
        let whole = (count, count);
        let runs = stride.map_or(whole, |(stride, run)| (f.index(stride), f.index(run)));
        ensure!(runs.1 > 0 && count % runs.1 == 0, "{count} elements are no whole number of runs of {}", runs.1);
        // The runs are in the slower memory.
        let (read, written) = if source.space() <= target.space() { (runs, whole) } else { (whole, runs) };
        let (read, written) = (source.walk(f, count, read)?, target.walk(f, count, written)?);
        copy(f.memref(source.memref)?, read, f.memref(target.memref)?, written, count as usize)
    }))
}

/// Reads all elements before it writes any, as the two buffers may be one.
fn copy(
    source: &MemRef,
    read: impl Iterator<Item = List<i64>>,
    target: &MemRef,
    written: impl Iterator<Item = List<i64>>,
    count: usize,
) -> Check {
    let mut moved = Tensor::zeroed(&[count], source.element_type())?;
    for (position, indices) in read.enumerate() {
        moved.set(position, &source.load(indices)?)?;
    }
    written.zip(moved.iter()).try_for_each(|(indices, element)| target.store(indices, &element))
}

fn wait(tag: affine::Element, c: &mut Compiler<'_>) -> Compiled {
    let tag = Start::new(tag, c);
    Ok(Step::new(move |f| tag.check(f)))
}
