//! `cf`.

use ods_core::prelude::*;
use ods_dialects::cf::{AssertOp, BranchOp, CondBranchOp, SwitchOp};
use rustc_hash::FxHashMap;

use super::{Compiled, Table};
use crate::{Compiler, Step};

pub(super) fn add_to(table: &mut Table) {
    table.add(assert).add(cond_branch).add(switch);
    table.add(|op: BranchOp, c| Ok(Step::branch([op.dest_operands(c)], |_| Ok(0))));
}

fn assert(op: AssertOp, c: &mut Compiler<'_>) -> Compiled {
    let (condition, message) = (c.slot(op.arg(c)), op.msg(c));
    Ok(Step::new(move |f| {
        ensure!(f.word(condition) != 0, "assertion failed: {message}");
        Ok(())
    }))
}

fn cond_branch(op: CondBranchOp, c: &mut Compiler<'_>) -> Compiled {
    let condition = c.slot(op.condition(c));
    Ok(Step::branch(
        [op.true_dest_operands(c), op.false_dest_operands(c)],
        move |f| Ok((f.word(condition) == 0).into()),
    ))
}

fn switch(op: SwitchOp, c: &mut Compiler<'_>) -> Compiled {
    let flag = c.slot(op.flag(c));
    let mut successors = FxHashMap::default();
    if let Some(values) = op.case_values(c) {
        // The default is the first successor, and of two equal cases the first counts.
        successors.extend(values.iter().enumerate().rev().map(|(case, value)| (value, case + 1)));
    }
    let arguments = std::iter::once(op.default_operands(c)).chain(op.case_operands(c));
    Ok(Step::branch(arguments, move |f| {
        Ok(f.get(flag).as_scalar().and_then(|it| successors.get(it)).map_or(0, |it| *it))
    }))
}
