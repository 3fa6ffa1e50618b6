//! Folds an op whose operands are all constants.

use ods_core::DenseElementsAttr;
use ods_core::prelude::*;
use ods_core::schema::{Fold, Folded};

use super::{Compute, Kernel};

/// A few characters can ask for an integer of megabytes, whose quotients and powers take minutes.
const MAX_FOLDED_WIDTH: u32 = 8192;

/// A cast to a wide integer makes each byte of a constant up to a thousand.
const MAX_WIDE_ELEMENTS: usize = 4096;

pub(crate) fn is_narrow_enough(ty: Type) -> bool {
    let element = ty.element_or_self();
    element.complex_part().unwrap_or(element).width().is_none_or(|width| width <= MAX_FOLDED_WIDTH)
}

/// The results of an op that has [`Compute`], if all its operands are constant numbers or dense elements and no
/// element of a result is undefined. Integers of over 8,192 bits are not folded, nor is a result with over 4,096
/// elements of over 128 bits, unless it is a splat.
pub fn fold(op: Op, ir: &Ir) -> Fold {
    let inputs = ir.operands(op).into_iter().map(|operand| numbers(ir, operand)).collect::<Option<List<Attr>>>()?;
    ir.operand_types(op).into_iter().chain(ir.result_types(op)).all(is_narrow_enough).then_some(())?;
    let kernels = ir.interface::<dyn Compute>(op)?.kernels(ir);
    kernels.iter().zip(ir.result_types(op)).map(|(kernel, ty)| result(kernel, &inputs, ty).map(Folded::Attr)).collect()
}

fn numbers(ir: &Ir, value: Value) -> Option<Attr> {
    let constant = ir.constant(value)?;
    match &constant {
        Attr::Integer(_) | Attr::Float(_) => Some(constant),
        Attr::Array(_) if ir.type_of(value).is_complex() => Some(constant),
        Attr::DenseElements(elements) if !elements.holds_strings() => Some(constant),
        _ => None,
    }
}

fn result(kernel: &Kernel, inputs: &[Attr], ty: Type) -> Option<Attr> {
    let dense = || inputs.iter().filter_map(|it| if let Attr::DenseElements(dense) = it { Some(dense) } else { None });
    let at = |index: usize| {
        let element = |input: &Attr| if let Attr::DenseElements(all) = input { all.get(index) } else { input.clone() };
        kernel.apply(&inputs.iter().map(element).collect::<List<Attr>>()).ok()
    };
    if !ty.is_shaped() {
        return at(0);
    }
    let elements = match dense().find(|elements| !elements.is_splat()) {
        None => DenseElementsAttr::splat(ty, at(0)?),
        Some(first) if first.len() > MAX_WIDE_ELEMENTS && ty.element()?.width() > Some(128) => return None,
        Some(first) if dense().any(|other| other.len() != first.len()) => return None,
        Some(first) => DenseElementsAttr::from_attrs(ty, (0..first.len()).map(at).collect::<Option<Vec<_>>>()?),
    };
    elements.ok().map(Attr::from)
}
