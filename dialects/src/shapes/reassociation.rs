//! The rules and the sizes of the ops that merge or split dimensions by a [reassociation](crate::support::reassociation).

use ods_core::prelude::*;

use crate::support::reassociation::collapsed_shape;
use crate::support::result_sizes::Size;

/// The size of a group of dimensions of `source`, if all but one of them are 1.
pub(crate) fn collapsed_size(ir: &Ir, source: Value, group: &[i64]) -> Option<Size> {
    let mut dims = group.iter().map(|&dim| dim as usize).filter(|&dim| super::shape_of(ir, source)[dim] != 1);
    dims.next().filter(|_| dims.next().is_none()).map(|dim| Size::Of(source, dim))
}

/// `groups` collapse the shape of `expanded` to that of `collapsed`, and the elements are the same.
pub(crate) fn verify_groups(expanded: Type, collapsed: Type, groups: &[Vec<i64>]) -> Check {
    super::same_element(expanded, collapsed)?;
    let shape = collapsed_shape(expanded.shape().unwrap_or_default(), groups)?;
    ensure!(
        collapsed.shape() == Some(&shape),
        "has the collapsed type {collapsed}, but its reassociation makes {} of {expanded}",
        Type::tensor(&shape, Type::I1).with_element(expanded.element_or_self())
    );
    Ok(())
}

/// An expansion states each size of its result.
pub(crate) fn verify_output_shape(sizes: &[Mixed], result: Type) -> Check {
    let (rank, found) = (result.rank().unwrap_or_default(), sizes.len());
    ensure!(found == rank, "should have {rank} sizes in its output shape, but has {found}");
    Ok(())
}
