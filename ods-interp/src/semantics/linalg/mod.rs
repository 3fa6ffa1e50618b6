//! `linalg`.

mod lanes;
mod structured;

use ods_dialects::linalg::IndexOp;

use super::Table;
use crate::Step;

pub(super) fn add_to(table: &mut Table) {
    table.rules.push(structured::rule);
    // The op around it sets its result.
    table.add(|_: IndexOp, _| Ok(Step::none()));
}
