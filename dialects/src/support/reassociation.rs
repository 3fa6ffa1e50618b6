//! Reshapes that merge or split neighbouring dimensions.
//!
//! A reassociation such as `[[0, 1], [2]]` has a group for each dimension of the collapsed type, which lists the
//! dimensions of the expanded type that it stands for.

#![allow(dead_code, reason = "what is used depends on the features")]

use ods_core::prelude::*;

use super::mixed::verify_mixed_list;
use super::result_sizes::Size;
use super::sizes;

/// The reassociation whose groups have these lengths: `[2, 1]` gives `[[0, 1], [2]]`.
pub fn groups_of(lengths: impl IntoIterator<Item = usize>) -> Vec<Vec<i64>> {
    let mut dims = 0..;
    lengths.into_iter().map(|length| dims.by_ref().take(length).collect()).collect()
}

/// The shape that `expanded` collapses to, or why `groups` do not divide it.
pub fn collapsed_shape(expanded: &[i64], groups: &[Vec<i64>]) -> Result<Vec<i64>, Diagnostic> {
    ensure!(groups.iter().all(|group| !group.is_empty()), "has an empty group in its reassociation");
    let rank = expanded.len();
    ensure!(
        groups.is_empty() || groups.iter().flatten().copied().eq(0..rank as i64),
        "should list the {rank} expanded dimensions in order, but has the reassociation {groups:?}"
    );
    let size = |group: &Vec<i64>| {
        let members = group.iter().map(|&dim| expanded[dim as usize]);
        if members.clone().any(|size| size == DYNAMIC) { DYNAMIC } else { members.fold(1, sizes::product) }
    };
    Ok(groups.iter().map(size).collect())
}

/// The reassociation that collapses one static shape to another, if there is one.
pub fn groups_between(expanded: &[i64], collapsed: &[i64]) -> Option<Vec<Vec<i64>>> {
    if expanded.iter().chain(collapsed).any(|&size| size <= 0) {
        return None;
    }
    let mut rest = expanded.iter();
    let length = |&size: &i64| {
        let mut products = rest.by_ref().scan(1, |product, &factor| {
            *product = sizes::product(*product, factor);
            Some(*product)
        });
        Some(products.position(|product| product == size)? + 1)
    };
    let mut lengths = collapsed.iter().map(length).collect::<Option<Vec<_>>>()?;
    if let Some(last) = lengths.last_mut() {
        *last += rest.len();
    }
    rest.all(|&size| size == 1).then(|| groups_of(lengths))
}

/// The reassociation that collapses by `first`, and then by `second`.
pub(crate) fn compose(first: &[Vec<i64>], second: &[Vec<i64>]) -> Vec<Vec<i64>> {
    groups_of(second.iter().map(|group| group.iter().map(|&dim| first[dim as usize].len()).sum()))
}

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
pub(crate) fn verify_output_shape(values: &[Value], statics: &[i64], result: Type) -> Check {
    let (rank, found) = (result.rank().unwrap_or_default(), statics.len());
    ensure!(found == rank, "should have {rank} sizes in its output shape, but has {found}");
    verify_mixed_list("sizes", values, statics)
}
