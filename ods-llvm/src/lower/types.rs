//! The type of LLVM that each type becomes.

use std::sync::Mutex;

use ods_core::prelude::*;
use ods_core::rewrite::TypeConverter;
use rustc_hash::FxHashMap;

use crate::llvm::types::is_real;
use crate::llvm::{PointerType, array_type, is_llvm_type, ptr, struct_type};

/// The interface of a type that `--convert-to-llvm` can convert.
pub trait ToLlvmType {
    /// The type of LLVM that holds its values. `types` converts the types inside it.
    fn to_llvm(&self, types: &TypeConverter) -> Option<Type>;
}

/// A type that LLVM cannot hold stays as it is.
pub(super) fn converter() -> TypeConverter {
    let known = Mutex::new(FxHashMap::default());
    TypeConverter::new().with(move |ty, types| {
        if ty.is_signless() || ty == Type::F32 || ty == Type::F64 {
            return Some(ty);
        }
        let known = || known.lock().expect("nothing panics under the lock");
        let earlier = known().get(&ty).copied();
        earlier.or_else(|| {
            let converted = convert(ty, types).unwrap_or(ty);
            known().insert(ty, converted);
            Some(converted)
        })
    })
}

fn convert(ty: Type, types: &TypeConverter) -> Option<Type> {
    let inner = |ty: Type| Some(types.convert(ty)).filter(|&ty| is_llvm_type(ty));
    match ty.kind() {
        TypeKind::Index => Some(Type::I64),
        TypeKind::Float(_) if is_real(ty) => Some(ty),
        // LLVM can store such a float, but not compute with it.
        TypeKind::Integer(_) | TypeKind::Float(_) => ty.width().map(Type::integer),
        TypeKind::Function(_) => Some(ptr()),
        _ if ty.is_complex() => inner(ty.complex_part()?).map(|part| struct_type([part, part])),
        _ if ty.is_vector() => vector(ty, inner(ty.element()?)?),
        _ if ty.is_memref() => inner(ty.element()?).and_then(|_| descriptor(ty)),
        _ => ty.interface::<dyn ToLlvmType>()?.to_llvm(types),
    }
}

/// LLVM's vectors have one dimension, so the outer ones are arrays.
fn vector(ty: Type, element: Type) -> Option<Type> {
    let Some((&lanes, outer)) = ty.shape()?.split_last() else { return Some(Type::vector([1], element)) };
    let is_scalable = |dim: usize| ty.scalable_dims().get(dim) == Some(&true);
    let row = Type::scalable_vector([lanes], [is_scalable(outer.len())], element);
    (!(0..outer.len()).any(is_scalable))
        .then(|| outer.iter().rev().fold(row, |inner, &size| array_type(size as u64, inner)))
}

fn descriptor(memref: Type) -> Option<Type> {
    let pointer = pointer_into(memref)?;
    let Some(rank) = memref.rank() else { return Some(struct_type([Type::I64, ptr()])) };
    memref.strides_and_offset()?;
    let list = array_type(rank as u64, Type::I64);
    let fields = [pointer, pointer, Type::I64, list, list];
    Some(struct_type(&fields[..if rank == 0 { 3 } else { 5 }]))
}

/// The type of a pointer to the elements of a memref, if its memory space is a number.
pub(super) fn pointer_into(memref: Type) -> Option<Type> {
    let Some(space) = memref.memory_space() else { return Some(ptr()) };
    Some(PointerType { address_space: space.as_i64()?.try_into().ok()? }.into())
}

/// Why `ty`, which was not converted, has no type in LLVM.
pub(super) fn refusal(ty: Type) -> Diagnostic {
    let reason = match ty {
        _ if ty.is_tensor() => "a tensor must first become a buffer",
        _ if ty.is_memref() && pointer_into(ty).is_none() => "its memory space is not a number",
        _ if ty.is_memref() && ty.is_ranked() && ty.strides_and_offset().is_none() => "its layout has no strides",
        _ if ty.is_scalable() => "only the last dimension of a vector can be scalable there",
        _ if ty.is_shaped() => "its elements have none",
        _ => "it lacks the interface `ToLlvmType`",
    };
    Diagnostic::new(format!("{ty} has no type in LLVM: {reason}"))
}
