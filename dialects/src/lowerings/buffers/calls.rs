//! Who calls whom.

use std::collections::HashSet;

use ods_core::prelude::*;
use ods_core::{CallLike, Callable, DictionaryAttr, OpMap, SymbolTables, Walk};

use super::outline::is_function;
use crate::func::FuncOp;
use crate::support::graphs::running_order;

#[derive(Default)]
pub(super) struct CallGraph {
    /// Each function comes after those that it calls, unless they are open.
    pub functions: Vec<Op>,
    callees: OpMap<Op>,
    callers: OpMap<Vec<Op>>,
    /// The functions that are opaque or are used as values.
    exposed: HashSet<Op>,
    /// At least one function of each cycle.
    recursive: HashSet<Op>,
}

impl CallGraph {
    /// The graph of `root` and the functions in it.
    pub fn new(ir: &Ir, root: Op) -> Self {
        let mut graph = Self::default();
        let (mut all, mut tables, mut called) = (Vec::new(), SymbolTables::new(), OpMap::new());
        ir.walk(root, |op| all.extend((op == root || is_function(ir, op)).then_some(op)));
        for &owner in &all {
            let is_opaque = ir.interface::<dyn Callable>(owner).is_some_and(|function| function.is_opaque(ir));
            graph.exposed.extend(is_opaque.then_some(owner));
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
                graph.recursive.insert(function);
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
                    self.note_call(op, callee);
                    callees.push(callee);
                }
                None => self.exposed.extend(ir.symbol_references(op).iter().filter_map(|it| tables.lookup(ir, op, it))),
            }
            Walk::Continue
        });
        callees
    }

    pub fn note_call(&mut self, call: Op, callee: Op) {
        self.callees.insert(call, callee);
        self.callers.get_or_insert_with(callee, Vec::new).push(call);
    }

    pub fn callee(&self, call: Op) -> Option<Op> {
        self.callees.get(call).copied()
    }

    /// The calls of a function, but for those that were erased.
    pub fn callers<'a>(&'a self, ir: &'a Ir, function: Op) -> impl Iterator<Item = Op> + 'a {
        self.callers.get(function).into_iter().flatten().copied().filter(|&call| ir.is_live(call))
    }

    /// Whether some caller cannot know what the function does, because it is recursive, opaque or used as a value.
    /// Such a function keeps to a fixed convention.
    pub fn is_open(&self, function: Op) -> bool {
        self.recursive.contains(&function) || self.is_exposed(function)
    }

    /// Whether the function may be reached, or replaced, in another way than by the calls that name it.
    pub fn is_exposed(&self, function: Op) -> bool {
        self.exposed.contains(&function)
    }
}

pub(super) fn signature(ir: &Ir, function: Op) -> Option<(Types, Types)> {
    let field = ir.schema(function).idioms.function.as_ref()?.ty;
    let ty = ir.attr_field_value::<Type>(function, field).as_function()?;
    Some((ty.inputs().into(), ty.results().into()))
}

pub(super) fn set_signature(ir: &mut Ir, function: Op, inputs: Types, results: Types) {
    if let Some(fields) = &ir.schema(function).idioms.function {
        ir.set_attr_field(function, fields.ty, Some(Attr::Type(Type::function(inputs, results))));
    }
}

/// The attributes of each result of a function or a call, or none at all.
pub(super) fn result_attrs(ir: &Ir, op: Op) -> Vec<DictionaryAttr> {
    let attrs = result_attrs_field(ir, op).and_then(|field| ir.attr_field(op, field));
    attrs.and_then(|attrs| Vec::from_attr(&attrs)).unwrap_or_default()
}

pub(super) fn set_result_attrs(ir: &mut Ir, op: Op, attrs: Vec<DictionaryAttr>) {
    if let Some(field) = result_attrs_field(ir, op) {
        let says_something = attrs.iter().any(|attrs| !attrs.is_empty());
        let list = says_something.then(|| Attr::Array(attrs.into_iter().map(Attr::from).collect()));
        ir.set_attr_field(op, field, list);
    }
}

fn result_attrs_field(ir: &Ir, op: Op) -> Option<usize> {
    let schema = ir.schema(op);
    schema.idioms.function.as_ref().map(|function| function.res_attrs).or_else(|| schema.attr_index(FuncOp::RES_ATTRS))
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
