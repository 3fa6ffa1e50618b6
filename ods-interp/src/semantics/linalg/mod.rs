//! `linalg`.

mod lanes;
mod nest;
mod relayout;
mod softmax;
mod structured;
mod winograd;

use ods_core::prelude::*;
use ods_dialects::linalg::IndexOp;

use super::Table;
use crate::data::describe;
use crate::data::memory::{self, Claim};
use crate::{Step, Tensor};

pub(super) fn add_to(table: &mut Table) {
    table.rules.push(structured::rule);
    // The op around it sets its result.
    table.add(|_: IndexOp, _| Ok(Step::none()));
    table.add(relayout::pack).add(relayout::unpack).add(softmax::softmax);
    table.add(winograd::filter).add(winograd::input).add(winograd::output);
}

fn check_shape(found: &[usize], wanted: &[usize]) -> Check {
    ensure!(found == wanted, "expected the shape {}, found {}", describe(wanted), describe(found));
    Ok(())
}

fn floats(tensor: &Tensor) -> Result<(Vec<f64>, Claim), Diagnostic> {
    ensure!(tensor.element_type().is_float(), "it has no meaning for elements of {}", tensor.element_type());
    let (mut values, claim) = memory::reserve(tensor.len())?;
    values.extend(tensor.iter().filter_map(|element| element.as_f64()));
    Ok((values, claim))
}
