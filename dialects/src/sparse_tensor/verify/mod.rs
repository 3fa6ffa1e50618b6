//! The rules of the ops that their constraints do not state.

mod regions;
mod storage;
mod tensors;

use ods_core::prelude::*;

pub(super) use regions::*;
pub(super) use storage::*;
pub(super) use tensors::*;

use super::Encoding;

pub(super) fn has_level(encoding: &Encoding, level: usize) -> Check {
    let rank = encoding.lvl_rank();
    ensure!(level < rank, "asks for level {level}, but there are only {rank}");
    Ok(())
}

fn constant(value: Value, ir: &Ir) -> Option<i64> {
    ir.constant(value)?.as_i64()
}
