//! Making, copying and casting buffers.

use ods_core::StridedLayoutAttr;
use ods_core::prelude::*;

use crate::arith::ToValue;
use crate::{arith, memref, scf};

/// The contiguous buffer for a tensor, or for the elements of another buffer.
pub(super) fn plain(ty: Type) -> Type {
    let unranked = Type::unranked_memref(ty.element_or_self());
    ty.shape().map_or(unranked, |shape| unranked.with_shape(shape)).with_memory_space(ty.memory_space().cloned())
}

/// As [`plain`], but with the layout that every strided buffer can be cast to.
pub(super) fn loose(ty: Type) -> Type {
    let any_layout = |rank| Attr::from(StridedLayoutAttr::new(vec![DYNAMIC; rank], DYNAMIC));
    ty.rank().map_or(plain(ty), |rank| plain(ty).with_layout(any_layout(rank)))
}

/// A new buffer of the type `ty`. Of `sizes`, it takes those that the type lacks.
pub(super) fn alloc(b: &mut Builder<'_>, ty: Type, sizes: &MixedList) -> Value {
    let mut dynamic = Values::new();
    for (&known, &size) in ty.shape().unwrap_or_default().iter().zip(sizes) {
        dynamic.extend((known == DYNAMIC).then(|| size.to_value(b)));
    }
    memref::AllocOp::builder(ty, dynamic, []).build(b).into()
}

/// The sizes of a ranked buffer. Asking its allocation spares one that is needed for nothing else.
pub(super) fn sizes(b: &mut Builder<'_>, buffer: Value) -> MixedList {
    match b.defined_by::<memref::AllocOp>(buffer) {
        Some(alloc) => alloc.mixed_sizes(b),
        None => memref::sizes(b, buffer),
    }
}

/// A new contiguous buffer with the sizes of `like`.
pub(super) fn alloc_like(b: &mut Builder<'_>, like: Value) -> Value {
    alloc_as(b, plain(b.type_of(like)), like)
}

fn alloc_as(b: &mut Builder<'_>, ty: Type, like: Value) -> Value {
    if ty.is_ranked() {
        let sizes = sizes(b, like);
        return alloc(b, ty, &sizes);
    }
    let (rank, one) = (memref::rank(b, like), arith::constant_index(b, 1));
    let shape = memref::alloc(b, [rank], Type::INDEX);
    let count = scf::for_loop(b, 0, rank, one, [one], |b, dim, count| {
        let size = memref::dim(b, like, dim);
        memref::store(b, size, shape, [dim]);
        arith::muli(b, count[0], size)
    });
    let flat = alloc(b, ty.with_shape([DYNAMIC]), &[count[0]].into());
    memref::reshape(b, ty, flat, shape)
}

/// A contiguous copy.
pub(super) fn copy_of(b: &mut Builder<'_>, buffer: Value) -> Value {
    let copy = alloc_like(b, buffer);
    memref::copy(b, buffer, copy);
    copy
}

/// `buffer`, or a contiguous copy if it may have gaps.
pub(super) fn contiguous(b: &mut Builder<'_>, buffer: Value) -> Value {
    let ty = b.type_of(buffer);
    if ty.is_ranked() && ty.has_identity_layout() { buffer } else { copy_of(b, buffer) }
}

pub(super) fn cast(b: &mut Builder<'_>, ty: Type, buffer: Value) -> Value {
    if b.type_of(buffer) == ty { buffer } else { memref::cast(b, ty, buffer) }
}

/// Whether each buffer of the type `from` has the layout and the memory space of `to`, if it has the shape.
pub(super) fn fits(from: Type, to: Type) -> bool {
    let numbers = |ty: Type| ty.strides_and_offset().map(|(strides, offset)| [strides, vec![offset]].concat());
    let keeps_layout = match (numbers(from), numbers(to)) {
        _ if !to.is_ranked() || from.is_ranked() && from.layout() == to.layout() => true,
        // A `?` among the strides of the identity is not just any number.
        (Some(_), Some(wanted)) if to.has_identity_layout() && wanted.contains(&DYNAMIC) => false,
        (Some(known), Some(wanted)) => known.iter().zip(wanted).all(|(&it, wanted)| wanted == DYNAMIC || it == wanted),
        _ => false,
    };
    from.memory_space() == to.memory_space() && keeps_layout
}

/// `buffer` as a value of the type `ty`, by a cast if that is sure to hold, and else by a copy.
pub(super) fn fit(b: &mut Builder<'_>, ty: Type, buffer: Value) -> Value {
    if fits(b.type_of(buffer), ty) { cast(b, ty, buffer) } else { copy_as(b, ty, buffer) }
}

/// A copy of the type `ty`, whatever layout that has.
pub(super) fn copy_as(b: &mut Builder<'_>, ty: Type, buffer: Value) -> Value {
    let copy = match ty.strides_and_offset().filter(|_| !fits(plain(ty), ty)) {
        Some((strides, offset)) => alloc_strided(b, ty, &strides, offset, buffer),
        None if ty.is_ranked() && !fits(plain(ty), ty) => alloc_as(b, ty, buffer),
        None => alloc_as(b, plain(ty), buffer),
    };
    memref::copy(b, buffer, copy);
    cast(b, ty, copy)
}

/// A view with these strides of a new, flat buffer that is long enough. Each `?` steps over all other elements.
fn alloc_strided(b: &mut Builder<'_>, ty: Type, strides: &[i64], offset: i64, like: Value) -> Value {
    let sizes = sizes(b, like).refined_by(ty.shape().unwrap_or_default());
    let (zero, one) = (arith::constant_index(b, 0), arith::constant_index(b, 1));
    let (mut length, mut behind, mut steps) = (one, zero, MixedList::repeat(0, strides.len()));
    let (open, stated): (Vec<usize>, Vec<usize>) = (0..strides.len()).rev().partition(|&dim| strides[dim] == DYNAMIC);
    for dim in stated.into_iter().chain(open) {
        steps[dim] = if strides[dim] == DYNAMIC { length.into() } else { strides[dim].into() };
        let distance = if strides[dim] == DYNAMIC { length } else { arith::constant_index(b, strides[dim].abs()) };
        let size = sizes[dim].to_value(b);
        let at_least_one = arith::maxsi(b, size, one);
        let last = arith::subi(b, at_least_one, one);
        let reach = arith::muli(b, last, distance);
        length = arith::addi(b, length, reach);
        if strides[dim] != DYNAMIC && strides[dim] < 0 {
            behind = arith::addi(b, behind, reach);
        }
    }
    let start = if offset == DYNAMIC { Mixed::from(behind) } else { offset.into() };
    let gap = start.to_value(b);
    let total = arith::addi(b, gap, length);
    let flat = alloc(b, plain(ty).with_shape([DYNAMIC]), &[total].into());
    memref::reinterpret_cast(b, flat, start, sizes, steps)
}

/// A builder for the ops that stand in for `op`.
pub(super) fn before(ir: &mut Ir, op: Op) -> Builder<'_> {
    at(ir, InsertionPoint::Before(op), op)
}

/// A builder for ops that get the location of `origin`.
pub(super) fn at(ir: &mut Ir, point: InsertionPoint, origin: Op) -> Builder<'_> {
    let location = ir.location(origin);
    let mut b = Builder::at(ir, point);
    b.set_current_location(location);
    b
}
