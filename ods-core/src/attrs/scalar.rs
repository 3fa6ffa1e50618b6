//! One element of a dense attribute as bytes: little-endian, and rounded up to whole bytes.

use crate::{Attr, Check, FloatAttr, IntegerAttr, Type, TypeKind, bail};

/// The bytes that an element takes, if it is a number. A complex one is its two parts.
pub(super) fn size_of(ty: Type) -> Option<usize> {
    let real = |ty: Type| match ty.is_index() {
        true => Some(8),
        false => ty.width().map(|width| width.div_ceil(8) as usize),
    };
    match ty.complex_part() {
        Some(part) => real(part).map(|size| 2 * size),
        None => real(ty),
    }
}

/// The element that `bytes`, of the size of `ty`, hold.
pub(super) fn read(ty: Type, bytes: &[u8]) -> Attr {
    match ty.kind() {
        TypeKind::Complex(part) => {
            let (real, imaginary) = bytes.split_at(bytes.len() / 2);
            Attr::array([read(*part, real), read(*part, imaginary)])
        }
        TypeKind::Float(_) => {
            let mut bits = [0; 16];
            bits[..bytes.len()].copy_from_slice(bytes);
            FloatAttr::from_bits(ty, u128::from_le_bytes(bits)).into()
        }
        _ => IntegerAttr::from_le_bytes(ty, bytes).into(),
    }
}

/// Appends the bytes of `element`, which must have the type `ty`.
pub(super) fn write(ty: Type, element: &Attr, out: &mut Vec<u8>) -> Check {
    match (ty.kind(), element) {
        (TypeKind::Integer(_) | TypeKind::Index, Attr::Integer(int)) if int.ty() == ty => {
            int.write_le_bytes(out);
        }
        (TypeKind::Float(kind), Attr::Float(float)) if float.ty() == ty => {
            out.extend_from_slice(&float.bits().to_le_bytes()[..kind.width().div_ceil(8) as usize]);
        }
        (TypeKind::Complex(part), Attr::Array(parts)) if parts.len() == 2 => {
            write(*part, &parts[0], out)?;
            write(*part, &parts[1], out)?;
        }
        _ => {
            bail!("expected an element of type `{ty}`, found `{element}`");
        }
    }
    Ok(())
}

/// Clears the bits that fill up each number of `ty`, so that equal numbers have equal bytes.
pub(super) fn clear_padding(ty: Type, bytes: &mut [u8]) {
    let width = ty.complex_part().unwrap_or(ty).width().unwrap_or(64) as usize;
    if !width.is_multiple_of(8) {
        for number in bytes.chunks_exact_mut(width.div_ceil(8)) {
            number[width / 8] &= !(0xFF << (width % 8));
        }
    }
}
