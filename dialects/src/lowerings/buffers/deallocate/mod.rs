//! `--buffer-deallocation-pipeline`.
//!
//! Each buffer has one owner at any time: the value that allocated it, or a value that it was handed on to. Whether the
//! latter owns its buffer may be known only at run time, so an `i1` travels with it. `aliases` finds the owners, `flags`
//! adds those `i1`s, and `release` frees each owner's buffer, or hands it on, where the owner goes out of use.

mod aliases;
mod expand;
mod flags;
mod lending;
mod manual;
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

/// What the callers of a function can be told about its results.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Convention {
    /// Nothing, so they free each result.
    Fixed,
    /// That they never own a result.
    Lending,
    /// Also, by a flag, whether they own it this time.
    Flagging,
}

impl Pass for Deallocation {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassContext) -> Result<(), Diagnostics> {
        let mut module = Module { calls: CallGraph::new(ir, root), summaries: OpMap::new() };
        let mut functions = std::mem::take(&mut module.calls.functions);
        functions.retain(|&function| entry_block(ir, function).is_some());
        let conventions: Vec<Convention> = functions.iter().map(|&it| module.convention(ir, it, root)).collect();

        // Some calls of a recursive function are done before its body, so they assume all that flags allow.
        for (&function, &convention) in functions.iter().zip(&conventions) {
            if convention == Convention::Flagging && module.calls.is_open(function) {
                let summary = Summary::assumed(ir, function);
                lending::add_flags(ir, function, summary.flagged.len(), &mut module.calls);
                module.summaries.insert(function, summary);
            }
        }
        let mut tables = SymbolTables::new();
        for (function, convention) in functions.into_iter().zip(conventions) {
            let is_closed = function != root && !module.calls.is_open(function);
            let summary = deallocate(ir, function, is_closed, convention, &mut module)?;
            if let Some(public) = ir.cast(function).filter(|_| !lending::is_private(ir, function)) {
                lending::hide(ir, public, &module.calls, &summary, &mut tables);
            }
            module.summaries.insert(function, summary);
        }
        Ok(())
    }
}

impl Module {
    fn convention(&self, ir: &Ir, function: Op, root: Op) -> Convention {
        // A function that is taken alone must keep to what its callers, out of sight, assume.
        let is_in_sight = function != root && !self.calls.is_exposed(function);
        if !is_in_sight || !(lending::is_private(ir, function) || lending::is_redirectable(ir, function, &self.calls)) {
            Convention::Fixed
        } else if lending::has_room_for_flags(ir, function, &self.calls) {
            Convention::Flagging
        } else if self.calls.is_open(function) {
            Convention::Fixed
        } else {
            Convention::Lending
        }
    }
}

fn deallocate(
    ir: &mut Ir,
    function: Op,
    is_closed: bool,
    convention: Convention,
    module: &mut Module,
) -> Result<Summary, Diagnostic> {
    let assumed = module.summaries.get(function).cloned();
    if !ir.descendants(function).any(|op| has_buffers(ir, op)) {
        return Ok(assumed.unwrap_or_default());
    }
    sort_graph(ir, function);
    expand::lower_bufferization_ops(ir, function);
    let outline = Outline::pruned(ir, function, Type::is_memref);
    let aliases = Aliases::new(ir, &outline, module);
    let taken = aliases.taken_arguments(ir, function, is_closed)?;
    let summary = match assumed {
        Some(assumed) => Summary { taken, ..assumed },
        None => {
            let summary = Summary { taken, ..aliases.results(ir, function, &outline, convention) };
            lending::add_flags(ir, function, summary.flagged.len(), &mut module.calls);
            summary
        }
    };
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

fn has_buffers(ir: &Ir, op: Op) -> bool {
    ir.operand_types(op).into_iter().chain(ir.result_types(op)).any(Type::is_memref)
}

fn refusal(ir: &Ir, op: Op, reason: &str) -> Diagnostic {
    Diagnostic::new(format!("cannot free the buffers at '{}': {reason}", ir.op_name(op))).at(ir.location(op))
}
