//! Reshapes that merge or split neighbouring dimensions.
//!
//! A reassociation such as `[[0, 1], [2]]` has a group for each dimension of the collapsed type, which lists the
//! dimensions of the expanded type that it stands for.

use ods_core::prelude::*;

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
