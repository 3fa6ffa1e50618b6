//! Elements that lie in a buffer of bytes, laid out as LLVM does on a little-endian machine of 64 bits.

use ods_core::prelude::*;
use ods_core::{BigInt, FloatAttr, IntegerAttr};
use ods_dialects::compute::word;

use super::{Cells, Datum, Tensor, shape_of};

/// How many bytes apart the elements of this type lie, if it has a layout in bytes.
pub(super) fn size_of(ty: Type) -> Option<usize> {
    if let Some(part) = ty.complex_part() {
        return Some(2 * size_of(part)?);
    }
    if ty.is_vector() {
        let outer = ty.shape()?.iter().rev().skip(1);
        return outer.copied().try_fold(row_size(ty)?, |size, count| size.checked_mul(count as usize));
    }
    let bytes = word::width(ty).filter(|&width| width > 0)?.div_ceil(8) as usize;
    Some(if bytes <= 16 { bytes.next_power_of_two() } else { bytes.next_multiple_of(16) })
}

fn row_len(vector: Type) -> usize {
    vector.shape().and_then(<[i64]>::last).map_or(1, |&len| len as usize)
}

/// Each row of a vector is padded to a power of two.
fn row_size(vector: Type) -> Option<usize> {
    let width = word::width(vector.element()?).filter(|&width| width >= 8 && width.is_power_of_two())?;
    row_len(vector).checked_mul(width as usize / 8)?.checked_next_power_of_two()
}

/// Where each element of a vector that starts at `at` lies.
fn lanes(vector: Type, at: usize) -> impl Iterator<Item = usize> {
    let sizes = row_size(vector).zip(size_of(vector.element_or_self()));
    let ((row, lane), len) = (sizes.expect("the view has checked its type"), row_len(vector));
    (0..vector.element_count().unwrap_or(0) as usize).map(move |place| at + place / len * row + place % len * lane)
}

/// The bytes that a number is read from, without its padding.
fn places(number: Type, at: usize) -> std::ops::Range<usize> {
    at..at + word::width(number).unwrap_or(0).div_ceil(8) as usize
}

/// The value of type `ty` that starts at the byte `at`.
pub(super) fn read(bytes: &Cells, at: usize, ty: Type) -> Result<Datum, Diagnostic> {
    if let Some(part) = ty.complex_part() {
        let parts = [at, at + size_of(part).unwrap_or(0)].map(|at| read_number(bytes, at, part));
        return Ok(Attr::array(parts).into());
    }
    let Some(shape) = ty.shape() else { return Ok(read_number(bytes, at, ty).into()) };
    let element = ty.element_or_self();
    let numbers = lanes(ty, at).map(|at| read_number(bytes, at, element));
    Tensor::new(&shape_of(shape.iter().copied())?, element, numbers).map(Datum::from)
}

fn read_number(bytes: &Cells, at: usize, ty: Type) -> Attr {
    let digits = places(ty, at).map(|at| bytes.word(at) as u8);
    if ty.is_float() {
        return FloatAttr::from_bits(ty, digits.rev().fold(0, |bits, byte| bits << 8 | u128::from(byte))).into();
    }
    IntegerAttr::from_big(ty, BigInt::from_signed_bytes_le(&digits.collect::<List<u8>>())).into()
}

/// Writes `value`, which is of type `ty`, from the byte `at` on.
pub(super) fn write(bytes: &mut Cells, at: usize, ty: Type, value: &Datum) {
    match (value, ty.complex_part()) {
        (Datum::Tensor(vector), _) => {
            for (at, lane) in lanes(ty, at).zip(vector.iter()) {
                write(bytes, at, ty.element_or_self(), &lane);
            }
        }
        (Datum::Scalar(Attr::Array(parts)), Some(part)) => {
            for (place, number) in parts.iter().enumerate() {
                write_number(bytes, at + place * size_of(part).unwrap_or(0), part, number);
            }
        }
        (Datum::Scalar(number), _) => write_number(bytes, at, ty, number),
        _ => {}
    }
}

fn write_number(bytes: &mut Cells, at: usize, ty: Type, number: &Attr) {
    let digits = match number {
        Attr::Float(float) => float.bits().to_le_bytes().to_vec(),
        Attr::Integer(integer) => {
            let mask = (BigInt::from(1) << word::width(ty).unwrap_or(0)) - BigInt::from(1);
            (integer.to_big() & mask).to_bytes_le().1
        }
        _ => Vec::new(),
    };
    for (at, byte) in places(ty, at).zip(digits.into_iter().chain(std::iter::repeat(0))) {
        bytes.set_word(at, byte.into());
    }
}
