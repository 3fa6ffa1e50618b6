//! Arithmetic on sizes, offsets and strides. Each is a number or an `i64`, and what is known builds no op.

use ods_core::prelude::*;
use ods_dialects::arith::MixedOps;

use crate::llvm;

const WORDS: MixedOps = MixedOps {
    constant: |b, number| llvm::constant(b, number),
    add: |b, x, y| llvm::add(b, x, y),
    mul: |b, x, y| llvm::mul(b, x, y),
};

pub(super) fn word(b: &mut Builder<'_>, entry: impl Into<Mixed>) -> Value {
    WORDS.value(b, entry.into())
}

pub(super) fn sum(b: &mut Builder<'_>, x: Mixed, y: Mixed) -> Mixed {
    WORDS.sum(b, x, y)
}

pub(super) fn product(b: &mut Builder<'_>, x: Mixed, y: Mixed) -> Mixed {
    WORDS.product(b, x, y)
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
