//! Which attributes are constants of which types.

use std::collections::HashSet;

use ods_core::prelude::*;

use crate::llvm::*;

pub(in crate::llvm) fn constant(op: ConstantOp, ir: &Ir) -> Check {
    fits(&op.value(ir), ir.type_of(op))
}

pub(in crate::llvm) fn zero(op: ZeroOp, ir: &Ir) -> Check {
    let ty = ir.type_of(op);
    ensure!(ty.cast::<TargetType>().is_none_or(|it| it.has_size()), "has the type {ty}, which has no zero");
    Ok(())
}

pub(crate) fn fits(value: &Attr, ty: Type) -> Check {
    match value {
        Attr::String(text) => string(text.bytes(), ty),
        Attr::Integer(_) | Attr::Float(_) => number(value.ty().unwrap_or(Type::NONE), ty),
        Attr::DenseElements(_) | Attr::SparseElements(_) | Attr::DenseResource(_) => elements(value, ty),
        Attr::Array(_) => aggregate(value, ty, &mut HashSet::new()),
        _ => bail!("should have a number, a string, elements or an array as its value"),
    }
}

pub(super) fn string(bytes: &[u8], ty: Type) -> Check {
    let wanted = array_type(bytes.len() as u64, Type::I8);
    ensure!(ty == wanted, "should have the type {wanted} of its string, but has {ty}");
    Ok(())
}

/// An integer is cut or widened to any other. A float may also stand for its bits.
fn number(own: Type, ty: Type) -> Check {
    let fits = if own.is_float() { own == ty || ty.is_integer() && ty.width() == own.width() } else { ty.is_integer() };
    ensure!(fits, "has a value of type {own}, which cannot be a {ty}");
    Ok(())
}

/// The type inside all arrays and vectors, and how many of it there are.
pub(crate) fn leaves(mut ty: Type) -> (Type, u64) {
    let mut count = 1_u64;
    while let Some(array) = ty.cast::<ArrayType>() {
        (ty, count) = (array.element, count.saturating_mul(array.len));
    }
    let lanes = ty.shape().unwrap_or_default().iter().fold(count, |count, &size| count.saturating_mul(size as u64));
    (ty.element_or_self(), lanes)
}

fn elements(value: &Attr, ty: Type) -> Check {
    ensure!(ty.is_vector() || ty.is::<ArrayType>(), "should be a vector or an array to hold elements, but is {ty}");
    let ((leaf, wanted), own) = (leaves(ty), value.ty().unwrap_or(Type::NONE));
    if types::any_inside(ty, Type::is_scalable) {
        let is_splat = value.as_dense_elements().is_some_and(|it| it.is_splat());
        ensure!(is_splat, "is scalable, so all its elements should be equal");
    } else {
        let found = leaves(own).1;
        ensure!(found == wanted, "has {found} elements, but its type has {wanted}");
    }
    // A complex number is a struct of its parts, which translation checks.
    if own.element_or_self().is_complex() { Ok(()) } else { number(own.element_or_self(), leaf) }
}

/// Structs of numbers, in arrays of any depth. `seen` keeps shared parts from being checked again.
fn aggregate(value: &Attr, ty: Type, seen: &mut HashSet<(Attr, Type)>) -> Check {
    let is_blank = value.cast() == Some(ZeroAttr) || value.cast() == Some(UndefAttr);
    if is_blank || !seen.insert((value.clone(), ty)) {
        return Ok(());
    }
    let parts = value.as_array().ok_or_else(|| format!("should have an array of values for {ty}"))?;
    if let Some(array) = ty.cast::<ArrayType>() {
        ensure!(parts.len() as u64 == array.len, "has {} values for {ty}", parts.len());
        return ods_core::grow(|| parts.iter().try_for_each(|part| aggregate(part, array.element, seen)));
    }
    let fields = fields_of(ty).ok_or_else(|| format!("has an array of values for {ty}, which is not a struct"))?;
    ensure!(parts.len() == fields.len(), "has {} values for {ty}", parts.len());
    for (part, field) in parts.iter().zip(fields) {
        let is_number = matches!(part, Attr::Integer(_) | Attr::Float(_));
        ensure!(is_number && part.ty() == Some(field), "should have a number of type {field} for that field of {ty}");
    }
    Ok(())
}
