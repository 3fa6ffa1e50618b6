//! Which types LLVM has, and short ways to make them.

use std::collections::HashSet;
use std::sync::LazyLock;

use ods_core::FloatKind;
use ods_core::prelude::*;

use super::{
    ArrayType, FunctionType, LabelType, LlvmDialect, MetadataType, PointerType, PpcFp128Type, StructType, TargetType,
    TokenType, VoidType,
};

/// `!llvm.ptr`: a pointer into the default address space.
pub fn ptr() -> Type {
    static POINTER: LazyLock<Type> = LazyLock::new(|| PointerType { address_space: 0 }.into());
    *POINTER
}

/// `!llvm.void`.
pub fn void() -> Type {
    VoidType.into()
}

/// `!llvm.array<len x element>`.
pub fn array_type(len: u64, element: impl Into<Type>) -> Type {
    ArrayType { len, element: element.into() }.into()
}

/// `!llvm.struct<(fields)>`. [`StructType`] makes those that have a name or are packed.
pub fn struct_type(fields: impl Into<Types>) -> Type {
    StructType::new(fields).into()
}

impl FunctionType {
    /// The type of a function that takes just these parameters. `result` may be [`void`].
    pub fn new(result: impl Into<Type>, params: impl Into<Types>) -> Self {
        Self { result: result.into(), params: params.into().into(), is_variadic: false }
    }

    /// The same, but it takes any arguments after its parameters.
    #[must_use]
    pub fn variadic(self) -> Self {
        Self { is_variadic: true, ..self }
    }

    /// Its result, unless that is `void`.
    pub fn returned(&self) -> Option<Type> {
        Some(self.result).filter(|result| !result.is::<VoidType>())
    }
}

impl TargetType {
    /// Whether it has a zero, and can be the type of a global.
    pub(crate) fn has_zero(&self) -> bool {
        self.name.starts_with("spirv.")
    }

    /// Whether it can be loaded and stored.
    pub(crate) fn has_size(&self) -> bool {
        self.has_zero() || self.name == "aarch64.svcount"
    }
}

/// Whether LLVM has this kind of type. The types inside it are not looked at.
pub fn is_llvm_type(ty: Type) -> bool {
    match ty.kind() {
        TypeKind::Integer(_) => ty.is_signless(),
        TypeKind::Float(_) => is_real(ty),
        TypeKind::Vector(vector) => vector.shape.len() == 1,
        TypeKind::Dialect(instance) => [LlvmDialect::NAME, "ptr"].contains(&instance.schema().dialect),
        TypeKind::Opaque(opaque) => opaque.dialect == "ptr",
        _ => false,
    }
}

pub(crate) fn is_real(ty: Type) -> bool {
    use FloatKind::{BF16, F16, F32, F64, F80, F128};
    matches!(ty.as_float(), Some(F16 | BF16 | F32 | F64 | F80 | F128)) || ty.is::<PpcFp128Type>()
}

/// The types that `ty` is written with.
pub(super) fn inner_types(ty: Type) -> Vec<Type> {
    if let Some(array) = ty.cast::<ArrayType>() {
        vec![array.element]
    } else if let Some(function) = ty.cast::<FunctionType>() {
        function.params.into_iter().chain([function.result]).collect()
    } else if let Some(record) = ty.cast::<StructType>() {
        record.body.unwrap_or_default()
    } else {
        ty.cast::<TargetType>().map_or_else(|| ty.element().into_iter().collect(), |target| target.types)
    }
}

/// Whether `test` holds for `ty` or a type inside it. What is shared is tested once.
pub(crate) fn any_inside(ty: Type, test: impl Fn(Type) -> bool) -> bool {
    if test(ty) {
        return true;
    }
    let (mut pending, mut seen) = (inner_types(ty), HashSet::new());
    while let Some(inner) = pending.pop() {
        if test(inner) {
            return true;
        }
        pending.extend(inner_types(inner).into_iter().filter(|&ty| seen.insert(ty)));
    }
    false
}

/// Whether LLVM has this type and all inside it.
pub(super) fn is_wholly_llvm(ty: Type) -> bool {
    !any_inside(ty, |inner| !is_llvm_type(inner))
}

/// Whether a value of this type can be part of another, or stand in a global.
pub(super) fn is_storable(ty: Type) -> bool {
    !(ty.is::<VoidType>() || ty.is::<LabelType>() || ty.is::<MetadataType>() || ty.is::<TokenType>())
}

pub(super) fn is_sized(ty: Type) -> bool {
    let lacks_size = || {
        ty.is::<VoidType>()
            || ty.is::<FunctionType>()
            || ty.cast::<StructType>().is_some_and(|record| record.body.is_none())
            || ty.cast::<TargetType>().is_some_and(|target| !target.has_size())
    };
    ty.is_opaque() || is_llvm_type(ty) && !lacks_size()
}

fn verify_element(ty: Type) -> Check {
    ensure!(is_storable(ty) && !ty.is::<FunctionType>(), "an array or a struct cannot hold {ty}");
    Ok(())
}

pub(super) fn verify_array(array: &ArrayType) -> Check {
    verify_element(array.element)
}

pub(super) fn verify_struct(record: &StructType) -> Check {
    ensure!(record.name.is_some() || record.body.is_some(), "a struct with no body needs a name");
    ensure!(!record.is_reference || record.body.is_none(), "a reference to a struct has no body");
    record.body.iter().flatten().copied().try_for_each(verify_element)
}

pub(super) fn verify_function(function: &FunctionType) -> Check {
    let result = function.result;
    ensure!(
        !(result.is::<FunctionType>() || result.is::<MetadataType>() || result.is::<LabelType>()),
        "a function cannot return {result}"
    );
    for param in &function.params {
        ensure!(!(param.is::<VoidType>() || param.is::<FunctionType>()), "a function cannot take {param}");
    }
    Ok(())
}
