//! Dimensions whose sizes keep their scalability as they are moved, and the widths of elements.

use ods_core::prelude::*;

/// A dimension of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Dim {
    pub size: i64,
    pub is_scalable: bool,
}

impl Dim {
    pub const ONE: Dim = Dim { size: 1, is_scalable: false };
}

impl std::fmt::Display for Dim {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.is_scalable { write!(f, "[{}]", self.size) } else { write!(f, "{}", self.size) }
    }
}

/// The dimensions of a vector. Any other type has none.
pub(super) fn dims(ty: Type) -> List<Dim> {
    sizes(ty).iter().zip(ty.scalable_dims()).map(|(&size, &is_scalable)| Dim { size, is_scalable }).collect()
}

/// The sizes of a ranked type. Any other type has none.
pub(super) fn sizes(ty: Type) -> &'static [i64] {
    ty.shape().unwrap_or_default()
}

pub(super) fn vector_of(dims: &[Dim], element: Type) -> Type {
    let (sizes, scalable): (Vec<i64>, Vec<bool>) = dims.iter().map(|dim| (dim.size, dim.is_scalable)).unzip();
    Type::scalable_vector(sizes, scalable, element)
}

/// What is left of `whole` with only these dimensions: with none, a scalar.
pub(super) fn part_of(whole: Type, dims: &[Dim]) -> Type {
    let element = whole.element_or_self();
    if dims.is_empty() { element } else { vector_of(dims, element) }
}

/// The bits of a scalar, or of the last dimension of a vector. Those of a dialect's type are not known.
pub(super) fn row_bits(ty: Type) -> Option<i128> {
    if ty.is_vector() {
        let length = sizes(ty).last().copied().unwrap_or(1);
        return row_bits(ty.element()?)?.checked_mul(length.into());
    }
    match ty.complex_part() {
        // The second part starts at the alignment of its type.
        Some(part) => part.width().map(|bits| (bits.div_ceil(8).next_power_of_two() * 8 + bits).into()),
        None if ty.is_index() => Some(64),
        None => ty.width().map(i128::from),
    }
}
