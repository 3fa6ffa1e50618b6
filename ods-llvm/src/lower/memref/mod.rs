//! `memref` to `llvm`.

mod access;
mod allocation;
mod copy;
pub(super) mod unranked;
mod views;

use ods_core::prelude::*;

use super::Lowering;
use super::rules::Rules;

pub(super) fn add_rules(rules: &mut Rules) {
    add_rules_for_regions(rules);
    access::add_rules(rules);
    allocation::add_rules(rules);
    views::add_rules(rules);
    rules.add(copy::copy);
}

/// The ops whose single block must be gone before a loop in it can become branches.
pub(super) fn add_rules_for_regions(rules: &mut Rules) {
    rules.add(allocation::alloca_scope).add(access::generic_atomic_rmw);
}

/// The list with each of its values as an `i64`.
fn lowered(b: &mut Builder<'_>, cx: &Lowering, list: &MixedList) -> MixedList {
    list.iter().map(|&entry| entry.as_dynamic().map_or(entry, |value| cx.types.value(b, value).into())).collect()
}
