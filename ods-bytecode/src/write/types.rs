//! Builtin types.

use ods_core::Signedness;
use ods_core::prelude::*;

use super::Writer;
use crate::format::FLOATS;
use crate::format::ty::*;

/// Gives `None` for those that are stored as text, such as the floats of 8 bits.
pub(super) fn write(ty: Type, w: &mut Writer<'_, '_>) -> Option<()> {
    match ty.kind() {
        TypeKind::Integer(integer) => {
            let sign = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned]
                .iter()
                .position(|it| *it == integer.signedness)?;
            w.unsigned(INTEGER).unsigned(u64::from(integer.width) << 2 | sign as u64)
        }
        TypeKind::Index => w.unsigned(INDEX),
        TypeKind::None => w.unsigned(NONE),
        TypeKind::Float(kind) => w.unsigned(FLOATS.iter().find(|it| it.1 == *kind)?.0),
        TypeKind::Complex(part) => w.unsigned(COMPLEX).ty(*part),
        TypeKind::Tuple(types) => w.unsigned(TUPLE).list(types, |w, &ty| w.ty(ty)),
        TypeKind::Function(function) => {
            w.unsigned(FUNCTION).list(function.inputs(), |w, &ty| w.ty(ty)).list(function.results(), |w, &ty| w.ty(ty))
        }
        _ if ty.is_shaped() => return shaped(ty, w),
        _ => return None,
    };
    Some(())
}

fn shaped(ty: Type, w: &mut Writer<'_, '_>) -> Option<()> {
    let (shape, attr) = (ty.shape(), ty.encoding().or(ty.memory_space()));
    w.unsigned(match (ty.kind(), shape.is_some(), attr.is_some()) {
        (TypeKind::Vector(_), ..) if ty.is_scalable() => SCALABLE_VECTOR,
        (TypeKind::Vector(_), ..) => VECTOR,
        (TypeKind::Tensor(_), true, true) => ENCODED_TENSOR,
        (TypeKind::Tensor(_), true, false) => TENSOR,
        (TypeKind::Tensor(_), false, _) => UNRANKED_TENSOR,
        (_, true, true) => MEMREF_IN_SPACE,
        (_, true, false) => MEMREF,
        (_, false, true) => UNRANKED_MEMREF_IN_SPACE,
        (_, false, false) => UNRANKED_MEMREF,
    });
    if let Some(attr) = attr {
        w.attr(attr);
    }
    if ty.is_scalable() {
        w.list(ty.scalable_dims(), |w, &is_scalable| w.bool(is_scalable));
    }
    if let Some(shape) = shape {
        w.list(shape, |w, &size| w.signed(size));
    }
    w.ty(ty.element()?);
    if let Some(shape) = shape.filter(|_| ty.is_memref()) {
        w.attr(&ty.layout().cloned().unwrap_or_else(|| AffineMap::identity(shape.len()).into()));
    }
    Some(())
}
