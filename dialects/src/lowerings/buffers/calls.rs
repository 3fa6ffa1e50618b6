//! Who calls whom.

use std::collections::HashSet;

use ods_core::prelude::*;
use ods_core::{CallLike, Callable, OpMap, SymbolTables, Walk};

use super::outline::is_function;
use crate::support::graphs::running_order;

pub(super) struct CallGraph {
    /// Each function comes after those that it calls, unless they are open.
    pub functions: Vec<Op>,
    callees: OpMap<Op>,
    callers: OpMap<Vec<Op>>,
    open: HashSet<Op>,
}

impl CallGraph {
    /// The graph of `root` and the functions in it.
    pub fn new(ir: &Ir, root: Op) -> Self {
        let mut graph =
            Self { functions: Vec::new(), callees: OpMap::new(), callers: OpMap::new(), open: HashSet::new() };
        let (mut all, mut tables, mut called) = (Vec::new(), SymbolTables::new(), OpMap::new());
        ir.walk(root, |op| all.extend((op == root || is_function(ir, op)).then_some(op)));
        for &owner in &all {
            let is_opaque = ir.interface::<dyn Callable>(owner).is_some_and(|function| function.is_opaque(ir));
            graph.open.extend(is_opaque.then_some(owner));
            called.insert(owner, graph.note_references(ir, owner, &mut tables));
        }
        let (mut started, mut finished) = (HashSet::new(), HashSet::new());
        let mut pending: Vec<(Op, bool)> = all.into_iter().rev().map(|function| (function, false)).collect();
        while let Some((function, has_callees)) = pending.pop() {
            let Some(callees) = called.get(function) else { continue };
            if has_callees {
                finished.insert(function);
                graph.functions.extend(is_function(ir, function).then_some(function));
            } else if started.insert(function) {
                pending.push((function, true));
                pending.extend(callees.iter().map(|&callee| (callee, false)));
            } else if !finished.contains(&function) {
                graph.open.insert(function);
            }
        }
        graph
    }

    /// Gives the functions that `owner` calls.
    fn note_references(&mut self, ir: &Ir, owner: Op, tables: &mut SymbolTables) -> Vec<Op> {
        let mut callees = Vec::new();
        ir.walk(owner, |op| {
            if op != owner && is_function(ir, op) {
                return Walk::Skip;
            }
            let call = ir.interface::<dyn CallLike>(op);
            match call.and_then(|call| tables.lookup(ir, op, &call.called(ir))) {
                Some(callee) => {
                    self.callees.insert(op, callee);
                    self.callers.get_or_insert_with(callee, Vec::new).push(op);
                    callees.push(callee);
                }
                None => self.open.extend(ir.symbol_references(op).iter().filter_map(|it| tables.lookup(ir, op, it))),
            }
            Walk::Continue
        });
        callees
    }

    pub fn callee(&self, call: Op) -> Option<Op> {
        self.callees.get(call).copied()
    }

    /// The calls of a function that is not open. They stay as they are until it is done, since callees go first.
    pub fn callers(&self, function: Op) -> &[Op] {
        self.callers.get(function).map_or(&[], Vec::as_slice)
    }

    /// Whether some caller cannot know what the function does, because it is recursive, opaque or used as a value.
    /// Such a function keeps to a fixed convention.
    pub fn is_open(&self, function: Op) -> bool {
        self.open.contains(&function)
    }
}

pub(super) fn entry_block(ir: &Ir, function: Op) -> Option<Block> {
    ir.entry_block(ir.interface::<dyn Callable>(function)?.called_region(ir))
}

/// If the body of `function` is a graph, puts its ops in the order in which they run. Ops on buffers depend on that.
pub(super) fn sort_graph(ir: &mut Ir, function: Op) {
    let is_graph = |&block: &Block| ir.parent_region(block).is_some_and(|region| ir.is_graph_region(region));
    let Some(block) = entry_block(ir, function).filter(is_graph) else { return };
    let end = ir.terminator(block);
    for op in running_order(ir, block).into_iter().flatten().filter(|&op| Some(op) != end) {
        ir.move_op(op, end.map_or(InsertionPoint::End(block), InsertionPoint::Before));
    }
}

/// Whether `op` leaves `function`.
pub(super) fn returns_from(ir: &Ir, op: Op, function: Op) -> bool {
    ir.handed_on(op).is_some() && ir.parent_op(op) == Some(function) && is_function(ir, function)
}

/// The place of the first argument among the operands of a call.
pub(super) fn first_argument(ir: &Ir, call: Op) -> Option<usize> {
    Some(ir.operand_field_range(call, ir.schema(call).idioms.call.as_ref()?.args).start)
}
