//! The struct that a ranked memref becomes: `(allocated, aligned, offset, [sizes], [strides])`.

use ods_core::prelude::*;

use super::words::{advance, product, sum, word};
use crate::llvm::{self, InsertValueOp};

const ALLOCATED: i64 = 0;
const ALIGNED: i64 = 1;
pub(super) const OFFSET: i64 = 2;
const SIZES: i64 = 3;
const STRIDES: i64 = 4;

/// A ranked memref after its lowering. What its type says is given as a number, and the rest as an `i64`.
#[derive(Clone, Copy, Debug)]
pub struct Descriptor {
    pub(super) packed: Value,
    pub(super) ty: Type,
    pub(super) element: Type,
}

/// What a descriptor holds.
pub(super) struct Parts {
    pub allocated: Value,
    pub aligned: Value,
    pub offset: Mixed,
    pub sizes: MixedList,
    pub strides: MixedList,
}

impl Descriptor {
    /// The pointer that frees the buffer.
    pub fn allocated(self, b: &mut Builder<'_>) -> Value {
        field(b, self.packed, &[ALLOCATED])
    }

    /// The pointer that the offset counts from.
    pub fn aligned(self, b: &mut Builder<'_>) -> Value {
        field(b, self.packed, &[ALIGNED])
    }

    /// How many elements lie before the first.
    pub fn offset(self, b: &mut Builder<'_>) -> Mixed {
        self.entry(b, self.layout().1, &[OFFSET])
    }

    /// The size of each dimension.
    pub fn sizes(self, b: &mut Builder<'_>) -> MixedList {
        self.list(b, self.ty.shape().unwrap_or_default(), SIZES)
    }

    /// For each dimension, how many elements lie between neighbours.
    pub fn strides(self, b: &mut Builder<'_>) -> MixedList {
        self.list(b, &self.layout().0, STRIDES)
    }

    /// The address of the element at these indices, which are `i64`s. Missing ones are zero.
    pub fn address(self, b: &mut Builder<'_>, indices: &[Value]) -> Value {
        let (aligned, mut position) = (self.aligned(b), self.offset(b));
        for ((dim, stride), &index) in (0..).zip(self.layout().0).zip(indices) {
            let stride = self.entry(b, stride, &[STRIDES, dim]);
            let distance = product(b, index.into(), stride);
            position = sum(b, position, distance);
        }
        advance(b, self.element, aligned, position)
    }

    pub(super) fn parts(self, b: &mut Builder<'_>) -> Parts {
        let (allocated, aligned) = (self.allocated(b), self.aligned(b));
        Parts { allocated, aligned, offset: self.offset(b), sizes: self.sizes(b), strides: self.strides(b) }
    }

    fn layout(self) -> (Vec<i64>, i64) {
        self.ty.strides_and_offset().expect("it was converted, so it has strides")
    }

    fn entry(self, b: &mut Builder<'_>, stated: i64, position: &[i64]) -> Mixed {
        if stated == DYNAMIC { field(b, self.packed, position).into() } else { stated.into() }
    }

    fn list(self, b: &mut Builder<'_>, stated: &[i64], list: i64) -> MixedList {
        (0..).zip(stated).map(|(dim, &stated)| self.entry(b, stated, &[list, dim])).collect()
    }
}

impl Parts {
    /// The descriptor, whose type is `ty`.
    pub fn pack(&self, b: &mut Builder<'_>, ty: Type) -> Value {
        let numbers = [self.offset].into_iter().chain(self.sizes.iter().chain(&self.strides).copied());
        let words: Values = numbers.map(|number| word(b, number)).collect();
        pack(b, ty, &[&[self.allocated, self.aligned], &words[..]].concat())
    }
}

/// Where each scalar of a struct is, in order. That is also their order as arguments of a function.
pub(super) fn leaves(ty: Type) -> Vec<(Vec<i64>, Type)> {
    let mut leaves = Vec::new();
    for (place, field) in (0..).zip(llvm::fields_of(ty).unwrap_or_default()) {
        match field.cast::<llvm::ArrayType>() {
            Some(array) => leaves.extend((0..array.len as i64).map(|index| (vec![place, index], array.element))),
            None => leaves.push((vec![place], field)),
        }
    }
    leaves
}

/// The descriptor of type `ty` that has these [`leaves`].
pub(super) fn pack(b: &mut Builder<'_>, ty: Type, values: &[Value]) -> Value {
    let empty = llvm::poison(b, ty);
    leaves(ty).into_iter().zip(values).fold(empty, |packed, ((at, _), &value)| llvm::insertvalue(b, packed, value, at))
}

pub(super) fn unpack(b: &mut Builder<'_>, packed: Value) -> Values {
    leaves(b.type_of(packed)).into_iter().map(|(position, _)| field(b, packed, &position)).collect()
}

/// A scalar of a small struct. If the struct was just put together, that takes no op.
pub(super) fn field(b: &mut Builder<'_>, packed: Value, position: &[i64]) -> Value {
    // More than a descriptor of a usual rank takes, and few enough to keep a long chain linear.
    const SEARCHED: usize = 32;
    let insertions = std::iter::successors(b.defined_by::<InsertValueOp>(packed), |op| b.defined_by(op.container(b)));
    let overlaps = |op: &InsertValueOp| op.position(b).iter().zip(position).all(|(x, y)| x == y);
    match insertions.take(SEARCHED).find(overlaps) {
        Some(op) if op.position(b) == position => op.value(b),
        _ => llvm::extractvalue(b, packed, position),
    }
}
