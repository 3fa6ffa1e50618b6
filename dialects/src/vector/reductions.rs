//! The ops that combine the elements of one vector.

use ods_core::prelude::*;

use super::dims::{Dim, dims, part_of, sizes};
use super::{CombiningKind, Maskable, MultiDimReductionOp, ReductionOp, ScanOp};

impl CombiningKind {
    /// Whether it can combine two scalars of this type.
    pub fn combines(self, ty: Type) -> bool {
        use CombiningKind::*;
        match self {
            Add | Mul => ty.is_integer_or_index() || ty.is_float(),
            Minui | Minsi | Maxui | Maxsi | And | Or | Xor => ty.is_integer_or_index(),
            Minnumf | Maxnumf | Minimumf | Maximumf => ty.is_float(),
        }
    }
}

/// `kind` can combine the scalar `ty`, or the elements of the vector `ty`.
pub(super) fn check_kind(kind: CombiningKind, ty: Type) -> Check {
    let element = if ty.is_vector() { ty.element_or_self() } else { ty };
    ensure!(kind.combines(element), "cannot combine {element} by `{}`", kind.keyword());
    Ok(())
}

/// The dimensions of `ty` but for those at `places`.
fn dims_without(ty: Type, places: &[i64]) -> List<Dim> {
    dims(ty).into_iter().zip(0..).filter(|(_, place)| !places.contains(place)).map(|(dim, _)| dim).collect()
}

pub(super) fn verify_reduction(op: ReductionOp, ir: &Ir) -> Check {
    check_kind(op.kind(ir), ir.type_of(op))
}

pub(super) fn verify_multi_reduction(op: MultiDimReductionOp, ir: &Ir) -> Check {
    let (source, result, reduced) = (ir.type_of(op.source(ir)), ir.type_of(op), op.reduction_dims(ir));
    let wanted = part_of(source, &dims_without(source, &reduced));
    ensure!(result == wanted, "should give {wanted}, which is {source} without {reduced:?}, but gives {result}");
    Ok(())
}

pub(super) fn verify_scan(op: ScanOp, ir: &Ir) -> Check {
    let (source, initial, place) = (ir.type_of(op.source(ir)), ir.type_of(op.initial_value(ir)), op.reduction_dim(ir));
    let kept = dims_without(source, &[place]);
    ensure!(kept.len() < sizes(source).len(), "scans dimension {place}, which {source} does not have");
    ensure!(
        kept.iter().map(|dim| &dim.size).eq(sizes(initial)),
        "should have an initial value with the sizes of {source} but for dimension {place}, but has {initial}"
    );
    check_kind(op.kind(ir), source)
}

impl Maskable for ReductionOp {
    fn mask_type(&self, ir: &Ir) -> Type {
        ir.type_of(self.vector(ir)).with_element(Type::I1)
    }
}

impl Maskable for MultiDimReductionOp {
    fn mask_type(&self, ir: &Ir) -> Type {
        ir.type_of(self.source(ir)).with_element(Type::I1)
    }
}
