//! Values for the arguments of a function, so that any function can be folded and run.

use ods_core::DenseElementsAttr;
use ods_core::prelude::*;
use ods_dialects::sparse_tensor::is_sparse;
use ods_interp::{Datum, MemRef, Tensor};

/// A larger constant is a splat, and a larger argument is not made.
const MAX_ELEMENTS: i64 = 4096;

fn number(ty: Type, value: i64) -> Option<Attr> {
    match ty.complex_part() {
        Some(part) => Some(Attr::array([number(part, value)?, number(part, 1)?])),
        None if ty.is_float() => Some(Attr::float(ty, value as f64)),
        None => ty.is_integer_or_index().then(|| Attr::int(ty, value)),
    }
}

/// A constant of this type, of numbers from `first` on.
pub fn constant(ty: Type, first: i64) -> Option<Attr> {
    let Some(element) = ty.element() else { return number(ty, first) };
    let count = ty.element_count()?;
    let dense = if first % 2 == 0 && count <= MAX_ELEMENTS {
        let numbers: Option<Vec<_>> = (0..count).map(|at| number(element, first.wrapping_add(at % 3))).collect();
        DenseElementsAttr::from_attrs(ty, numbers?)
    } else {
        DenseElementsAttr::splat(ty, number(element, first)?)
    };
    dense.ok().map(Attr::from)
}

/// A value of this type. Each size that the type leaves open is `size`.
pub fn argument(ty: Type, value: i64, size: i64) -> Option<Datum> {
    let Some(element) = ty.element().filter(|_| !is_sparse(ty)) else { return number(ty, value).map(Datum::from) };
    let shape = ty.shape().unwrap_or(&[DYNAMIC; 2]).iter().map(|&it| if it == DYNAMIC { size } else { it });
    shape.clone().try_fold(1, i64::checked_mul).filter(|&count| count <= MAX_ELEMENTS)?;
    let shape: Vec<usize> = shape.map(|size| size as usize).collect();
    let tensor = Tensor::filled(&shape, element, &number(element, value)?.into()).ok()?;
    if ty.is_memref() { MemRef::from_tensor(&tensor).ok().map(Datum::from) } else { Some(tensor.into()) }
}
