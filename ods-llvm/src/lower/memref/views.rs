//! The ops that read a descriptor, or make another for the same buffer.

use ods_core::prelude::*;
use ods_dialects::lowerings::strided;
use ods_dialects::memref::*;

use super::lowered;
use super::unranked::{self, Unranked};
use crate::llvm::{self, ICmpPredicate};
use crate::lower::Lowering;
use crate::lower::descriptor::Parts;
use crate::lower::loops::for_loop;
use crate::lower::rules::Rules;
use crate::lower::types::pointer_into;
use crate::lower::words::{advance, in_space, resize, row_major, word};

pub(super) fn add_rules(rules: &mut Rules) {
    rules.add(rank).add(dim).add(pointer).add(metadata);
    rules.add(cast).add(memory_space_cast).add(reinterpret_cast).add(reshape).add(view);
    rules.add(|op: AssumeAlignmentOp, b, _| forward(op.into(), op.memref(b).into(), b));
    rules.add(|op: DistinctObjectsOp, b, _| forward(op.into(), op.operands(b), b));
    rules.add(|op, b, _| strided::subview(op, b)).add(|op, b, _| strided::transpose(op, b));
    rules.add(|op, b, _| strided::expand_shape(op, b)).add(|op, b, _| strided::collapse_shape(op, b));
}

/// The op only states a fact about these values.
fn forward(op: Op, values: Values, b: &mut Builder<'_>) -> Rewrite {
    b.replace(op, values);
    Ok(())
}

fn replace_by(op: Op, parts: &Parts, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let descriptor = parts.pack(b, cx.ty(b.result_types(op)[0])?);
    cx.replace(b, op, descriptor)
}

fn rank(op: RankOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let rank = match b.type_of(op.memref(b)).rank() {
        Some(rank) => word(b, rank as i64),
        None => Unranked::of_any(b, cx, op.memref(b))?.rank,
    };
    cx.replace(b, op, rank)
}

fn dim(op: DimOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (source, index) = (op.source(b), cx.value(b, op.index(b))?);
    if !b.type_of(source).is_ranked() {
        let address = Unranked::of_any(b, cx, source)?.size_address(b, index);
        let size = llvm::load(b, Type::I64, address);
        return cx.replace(b, op, size);
    }
    let sizes = cx.memref(b, source)?.sizes(b);
    let known =
        [index, op.index(b)].into_iter().find_map(|it| sizes.get(usize::try_from(b.constant(it)?.as_i64()?).ok()?));
    let mut size = word(b, *known.unwrap_or(&sizes[0]));
    for (dim, &other) in (0..).zip(&sizes).skip(1).filter(|_| known.is_none()) {
        let (dim, other) = (word(b, dim), word(b, other));
        let is_wanted = llvm::icmp(b, ICmpPredicate::Eq, index, dim);
        size = llvm::select(b, is_wanted, other, size);
    }
    cx.replace(b, op, size)
}

fn pointer(op: ExtractAlignedPointerAsIndexOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let [_, aligned] = unranked::pointers(b, cx, op.source(b))?;
    let address = llvm::ptrtoint(b, Type::I64, aligned);
    cx.replace(b, op, address)
}

fn metadata(op: ExtractStridedMetadataOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let parts = cx.memref(b, op.source(b))?.parts(b);
    let base = Parts { offset: 0.into(), sizes: MixedList::default(), strides: MixedList::default(), ..parts };
    let mut results = Values::from(base.pack(b, cx.ty(b.type_of(op.base_buffer(b)))?));
    results.extend([&parts.offset].into_iter().chain(&parts.sizes).chain(&parts.strides).map(|&it| word(b, it)));
    cx.replace(b, op, results)
}

fn cast(op: CastOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (source, ty) = (op.source(b), cx.ty(b.type_of(op))?);
    let descriptor = match (b.type_of(source).is_ranked(), b.type_of(op).is_ranked()) {
        (true, false) => Unranked::of_any(b, cx, source)?.pack(b),
        (false, true) => {
            let fields = Unranked::of_any(b, cx, source)?.fields;
            llvm::load(b, ty, fields)
        }
        _ => cx.value(b, source)?,
    };
    cx.replace(b, op, descriptor)
}

fn memory_space_cast(op: MemorySpaceCastOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (source, ty) = (op.source(b), b.type_of(op));
    cx.ty(ty)?;
    let space = pointer_into(ty).unwrap_or_else(llvm::ptr);
    let [allocated, aligned] = unranked::pointers(b, cx, source)?.map(|pointer| in_space(b, pointer, space));
    if ty.is_ranked() {
        let parts = Parts { allocated, aligned, ..cx.memref(b, source)?.parts(b) };
        return replace_by(op.into(), &parts, b, cx);
    }
    let copy = Unranked::of_any(b, cx, source)?.duplicate(b);
    copy.set_pointers(b, [allocated, aligned]);
    let descriptor = copy.pack(b);
    cx.replace(b, op, descriptor)
}

fn reinterpret_cast(op: ReinterpretCastOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let [allocated, aligned] = unranked::pointers(b, cx, op.source(b))?;
    let [offsets, sizes, strides] = [op.offsets(b), op.sizes(b), op.strides(b)].map(|list| lowered(b, cx, &list));
    replace_by(op.into(), &Parts { allocated, aligned, offset: offsets[0], sizes, strides }, b, cx)
}

fn view(op: ViewOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (source, shift) = (cx.memref(b, op.source(b))?, cx.value(b, op.byte_shift(b))?);
    let (allocated, start, sizes) = (source.allocated(b), source.aligned(b), lowered(b, cx, &op.mixed_sizes(b)));
    let (aligned, (strides, _)) = (advance(b, Type::I8, start, shift), row_major(b, &sizes));
    replace_by(op.into(), &Parts { allocated, aligned, offset: 0.into(), sizes, strides }, b, cx)
}

fn reshape(op: ReshapeOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (ty, shape) = (b.type_of(op), cx.memref(b, op.shape(b))?);
    let [allocated, aligned] = unranked::pointers(b, cx, op.source(b))?;
    let Some(stated) = ty.shape() else {
        let (source, rank) = (Unranked::of_any(b, cx, op.source(b))?, shape.sizes(b)[0]);
        let (rank, offset) = (word(b, rank), source.offset_address(b));
        let result = Unranked::on_stack(b, rank);
        let (offset, slot) = (llvm::load(b, Type::I64, offset), result.offset_address(b));
        result.set_pointers(b, [allocated, aligned]);
        llvm::store(b, offset, slot);
        let (first, element) = (shape.address(b, &[]), shape.element);
        cx.call_helper(b, &format!("reshape_{element}"), None, [rank, result.fields, first], move |b, it| {
            fill_row_major(b, Unranked { rank: it[0], fields: it[1] }, it[2], element);
            None
        });
        let descriptor = result.pack(b);
        return cx.replace(b, op, descriptor);
    };
    let size = |(dim, &stated): (i64, &i64)| {
        if stated != DYNAMIC {
            return Mixed::from(stated);
        }
        let dim = word(b, dim);
        let address = shape.address(b, &[dim]);
        read_size(b, shape.element, address).into()
    };
    let sizes: MixedList = (0..).zip(stated).map(size).collect();
    let (strides, _) = row_major(b, &sizes);
    replace_by(op.into(), &Parts { allocated, aligned, offset: 0.into(), sizes, strides }, b, cx)
}

fn read_size(b: &mut Builder<'_>, ty: Type, address: Value) -> Value {
    let size = llvm::load(b, ty, address);
    resize(b, size, Type::I64, true)
}

/// Writes the sizes that lie at `sizes` into a descriptor, with their strides.
fn fill_row_major(b: &mut Builder<'_>, result: Unranked, sizes: Value, element: Type) {
    let one = word(b, 1);
    let last = llvm::sub(b, result.rank, one);
    for_loop(b, result.rank, &[one], |b, from_end, stride| {
        let dim = llvm::sub(b, last, from_end);
        let address = advance(b, element, sizes, dim);
        let size = read_size(b, element, address);
        let (size_slot, stride_slot) = (result.size_address(b, dim), result.stride_address(b, dim));
        llvm::store(b, size, size_slot);
        llvm::store(b, stride[0], stride_slot);
        llvm::mul(b, stride[0], size).into()
    });
}
