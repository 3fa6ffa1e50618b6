//! Arithmetic on sizes, offsets and strides. Each is a number or an `i64`, and what is known builds no op.

use ods_core::prelude::*;

use crate::llvm;

pub(super) fn word(b: &mut Builder<'_>, entry: impl Into<Mixed>) -> Value {
    match entry.into() {
        Mixed::Static(number) => llvm::constant(b, number),
        Mixed::Dynamic(value) => value,
    }
}

pub(super) fn sum(b: &mut Builder<'_>, x: Mixed, y: Mixed) -> Mixed {
    match (x, y) {
        (Mixed::Static(x), Mixed::Static(y)) => x.wrapping_add(y).into(),
        (Mixed::Static(0), other) | (other, Mixed::Static(0)) => other,
        _ => {
            let (x, y) = (word(b, x), word(b, y));
            llvm::add(b, x, y).into()
        }
    }
}

pub(super) fn product(b: &mut Builder<'_>, x: Mixed, y: Mixed) -> Mixed {
    match (x, y) {
        (Mixed::Static(x), Mixed::Static(y)) => x.wrapping_mul(y).into(),
        (Mixed::Static(0), _) | (_, Mixed::Static(0)) => 0.into(),
        (Mixed::Static(1), other) | (other, Mixed::Static(1)) => other,
        _ => {
            let (x, y) = (word(b, x), word(b, y));
            llvm::mul(b, x, y).into()
        }
    }
}

/// The strides of a row-major buffer of these sizes, and the number of its elements.
pub(super) fn row_major(b: &mut Builder<'_>, sizes: &[Mixed]) -> (MixedList, Mixed) {
    let (mut strides, mut count) = (MixedList::repeat(1, sizes.len()), Mixed::Static(1));
    for (stride, &size) in strides.iter_mut().zip(sizes).rev() {
        *stride = count;
        count = product(b, count, size);
    }
    (strides, count)
}

/// The distance in bytes from one element of an array to the next.
pub(super) fn size_of(b: &mut Builder<'_>, ty: Type) -> Mixed {
    match ty.width() {
        Some(1..=8) => 1.into(),
        Some(width @ (16 | 32 | 64)) => i64::from(width / 8).into(),
        // The target decides how other types are padded.
        _ => {
            let null = llvm::zero(b, llvm::ptr());
            let second = llvm::getelementptr(b, ty, null, [1]);
            llvm::ptrtoint(b, Type::I64, second).into()
        }
    }
}

/// The address `count` elements after `pointer`.
pub(super) fn advance(b: &mut Builder<'_>, element: Type, pointer: Value, count: impl Into<Mixed>) -> Value {
    match count.into() {
        Mixed::Static(0) => pointer,
        count => llvm::getelementptr(b, element, pointer, [count]),
    }
}

/// An integer, or a vector of them, at another width.
pub(super) fn resize(b: &mut Builder<'_>, value: Value, ty: Type, is_signed: bool) -> Value {
    let width = |ty: Type| ty.element_or_self().width();
    match width(b.type_of(value)).cmp(&width(ty)) {
        std::cmp::Ordering::Equal => value,
        std::cmp::Ordering::Greater => llvm::trunc(b, ty, value),
        std::cmp::Ordering::Less if is_signed => llvm::sext(b, ty, value),
        std::cmp::Ordering::Less => llvm::zext(b, ty, value),
    }
}

/// A pointer into another address space.
pub(super) fn in_space(b: &mut Builder<'_>, pointer: Value, ty: Type) -> Value {
    if b.type_of(pointer) == ty { pointer } else { llvm::addrspacecast(b, ty, pointer) }
}
