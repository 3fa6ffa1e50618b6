//! The rules that constraints cannot state.

pub(super) mod calls;
pub(super) mod constants;
pub(super) mod control;
pub(super) mod functions;
pub(super) mod memory;
pub(super) mod symbols;
pub(super) mod values;

use ods_core::prelude::*;

use super::{DATA_LAYOUT, FuncOp};

pub(super) fn module_attr(_: Op, _: &Ir, name: &str, value: &Attr) -> Check {
    ensure!(name != DATA_LAYOUT || matches!(value, Attr::String(_)), "should have a string as its `{name}`");
    Ok(())
}

fn function_around(ir: &Ir, op: impl Into<Op>) -> Option<FuncOp> {
    ir.ancestors(op.into()).find_map(|outer| ir.cast(outer))
}
