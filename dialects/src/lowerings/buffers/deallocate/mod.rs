//! `--buffer-deallocation-pipeline`.
//!
//! Each buffer has one owner at any time: the value that allocated it, or a value that it was handed on to. Whether the
//! latter owns its buffer may be known only at run time, so an `i1` travels with it. `aliases` finds the owners, `flags`
//! adds those `i1`s, and `release` frees each owner's buffer, or hands it on, where the owner goes out of use.

mod aliases;
mod expand;
mod flags;
mod lending;
mod release;

use ods_core::pass::{Pass, PassContext, PassDef};
use ods_core::prelude::*;
use ods_core::{OpMap, SymbolTables};

use super::calls::{CallGraph, entry_block, sort_graph};
use super::outline::Outline;
use crate::memref;
use aliases::{Aliases, Summary};

pub(super) fn definition() -> PassDef {
    PassDef::new("buffer-deallocation-pipeline", "Free each buffer once, after its last use", Deallocation)
}

/// Frees each buffer that a function allocates or is given by a call, unless the function returns it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Deallocation;

/// What the functions of one run share.
struct Module {
    calls: CallGraph,
    /// For each function that is done.
    summaries: OpMap<Summary>,
}

impl Pass for Deallocation {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassContext) -> Result<(), Diagnostics> {
        let mut module = Module { calls: CallGraph::new(ir, root), summaries: OpMap::new() };
        let mut tables = SymbolTables::new();
        for function in std::mem::take(&mut module.calls.functions) {
            if entry_block(ir, function).is_some() {
                // A function that is taken alone must keep to what its callers, out of sight, assume.
                let is_closed = function != root && !module.calls.is_open(function);
                let is_private = lending::is_private(ir, function);
                let public = lending::redirectable(ir, function, &module.calls).filter(|_| is_closed && !is_private);
                let summary = deallocate(ir, function, is_closed, is_private || public.is_some(), &module)?;
                if let Some((function, callers)) = public.filter(|_| !summary.lent.is_empty()) {
                    lending::hide(ir, function, &callers, &summary, &mut tables);
                }
                module.summaries.insert(function, summary);
            }
        }
        Ok(())
    }
}

fn deallocate(
    ir: &mut Ir,
    function: Op,
    is_closed: bool,
    may_lend: bool,
    module: &Module,
) -> Result<Summary, Diagnostic> {
    if !ir.descendants(function).any(|op| has_buffers(ir, op)) {
        return Ok(Summary::default());
    }
    sort_graph(ir, function);
    expand::lower_bufferization_ops(ir, function);
    let outline = Outline::pruned(ir, function, Type::is_memref);
    let aliases = Aliases::new(ir, &outline, module);
    let summary = aliases.summary(ir, function, &outline, is_closed, may_lend)?;
    for (_, op) in outline.ops() {
        if ir.cast::<memref::DeallocOp>(op).is_some_and(|op| aliases.is_managed(op.memref(ir))) {
            ir.erase(op);
        }
    }
    let reallocs =
        outline.ops().filter(|&(_, op)| ir.is_live(op)).filter_map(|(_, op)| ir.cast::<memref::ReallocOp>(op));
    let reallocs: Vec<_> = reallocs.filter(|&op| aliases.is_managed(op.into())).collect();
    let flags = flags::add(ir, &outline, &aliases)?;
    reallocs.into_iter().for_each(|op| expand::realloc(ir, op));

    // Ops have been built anew, so what is known of their values is found once more.
    let outline = Outline::new(ir, function, Type::is_memref);
    let aliases = Aliases::new(ir, &outline, module);
    release::release(ir, function, &outline, &aliases, &flags, &summary)?;
    Ok(summary)
}

/// Whether the op leaves its buffers to the program. A return then copies nothing, and a call's results are not freed.
fn is_manual(ir: &Ir, op: Op) -> bool {
    ir.attr(op, crate::bufferization::MANUAL_DEALLOCATION).is_some()
}

fn has_buffers(ir: &Ir, op: Op) -> bool {
    ir.operand_types(op).into_iter().chain(ir.result_types(op)).any(Type::is_memref)
}

fn refusal(ir: &Ir, op: Op, reason: &str) -> Diagnostic {
    Diagnostic::new(format!("cannot free the buffers at '{}': {reason}", ir.op_name(op))).at(ir.location(op))
}
