//! Constants in LLVM's types.

use ods_core::prelude::*;
use ods_core::{DenseElementsAttr, FloatAttr, IntegerAttr, SparseElementsAttr};

use super::Lowering;
use crate::llvm::{self, ConstantOp};

/// The same bits, with LLVM's type for each number. An `index` is then an `i64`, and an `f8` an `i8`.
pub(super) fn retyped(cx: &Lowering, value: &Attr) -> Result<Attr, Diagnostic> {
    Ok(match value {
        Attr::Integer(integer) => IntegerAttr::from_big(cx.ty(integer.ty())?, integer.to_big()).into(),
        Attr::Float(float) => match cx.ty(float.ty())? {
            ty if ty.is_integer() => IntegerAttr::from_big(ty, float.bits().into()).into(),
            _ => value.clone(),
        },
        Attr::Array(parts) => Attr::array(parts.iter().map(|part| retyped(cx, part)).collect::<Result<Vec<_>, _>>()?),
        Attr::SparseElements(sparse) => {
            let values = retyped_elements(cx, sparse.values())?;
            SparseElementsAttr::new(sparse.ty().with_element(values.element_type()), sparse.indices().clone(), values)?
                .into()
        }
        _ => match DenseElementsAttr::from_attr(value) {
            Some(dense) => retyped_elements(cx, &dense)?.into(),
            None => value.clone(),
        },
    })
}

fn retyped_elements(cx: &Lowering, dense: &DenseElementsAttr) -> Result<DenseElementsAttr, Diagnostic> {
    let old = dense.element_type();
    let new = match old.complex_part() {
        Some(part) => Type::complex(cx.ty(part)?),
        None => cx.ty(old)?,
    };
    let ty = dense.ty().with_element(new);
    match dense.splat_value() {
        _ if new == old => Ok(dense.clone()),
        Some(value) => DenseElementsAttr::splat(ty, retyped(cx, &value)?),
        None => {
            DenseElementsAttr::from_attrs(ty, dense.iter().map(|it| retyped(cx, &it)).collect::<Result<Vec<_>, _>>()?)
        }
    }
}

/// Replaces an op by the constant `value`.
pub(super) fn replace_by(op: Op, value: &Attr, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (ty, mut value) = (cx.ty(b.result_types(op)[0])?, retyped(cx, value)?);
    // A vector of no dimension has become one of a single lane.
    if let Some(dense) = DenseElementsAttr::from_attr(&value).filter(|_| ty.is_vector()) {
        value = dense.reshape(ty)?.into();
    }
    let constant: Value = ConstantOp::builder(ty, value).build(b).into();
    cx.replace(b, op, constant)
}

/// A small number in the type of `neighbour`, which is a number or a vector of LLVM.
pub(super) fn like(b: &mut Builder<'_>, neighbour: Value, number: i32) -> Value {
    let ty = b.type_of(neighbour);
    let element = ty.element_or_self();
    let scalar = if element.is_float() {
        FloatAttr::new(element, number.into()).into()
    } else {
        Attr::int(element, number.into())
    };
    let splat =
        ty.is_vector().then(|| DenseElementsAttr::splat(ty, scalar.clone()).expect("it has the element's type"));
    llvm::constant(b, splat.map_or(scalar, Attr::from))
}
