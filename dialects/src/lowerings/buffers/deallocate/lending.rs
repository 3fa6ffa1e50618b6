//! How a function returns a buffer that it may not own. A copy would do only for a caller that never counts on writing
//! to the original.
//!
//! A private function lends such a buffer. If it owns the buffer at times, it also returns an `i1` that says so. A
//! public function must give callers outside a buffer to free, so those in the module get a private one of their own.

use ods_core::prelude::*;
use ods_core::schema::{Arity, ValueField};
use ods_core::{DictionaryAttr, SymbolTables};

use super::aliases::Summary;
use super::manual::is_manual_result;
use crate::func::{self, CallOp, FuncOp};
use crate::lowerings::buffers::calls::{
    CallGraph, result_attrs, returns_from, set_result_attrs, set_signature, signature,
};
use crate::lowerings::buffers::memory::{self, at};
use crate::scf;

pub(super) fn is_private(ir: &Ir, function: Op) -> bool {
    ir.attr(function, FuncOp::SYM_VISIBILITY).is_some_and(|it| it.as_str() == Some("private"))
}

/// Whether the function has calls, and they can be pointed elsewhere.
pub(super) fn is_redirectable(ir: &Ir, function: Op, calls: &CallGraph) -> bool {
    let mut callers = calls.callers(ir, function).peekable();
    ir.is::<FuncOp>(function) && callers.peek().is_some() && callers.all(|call| ir.is::<CallOp>(call))
}

/// Whether the function can return more values, and its calls can take them.
pub(super) fn has_room_for_flags(ir: &Ir, function: Op, calls: &CallGraph) -> bool {
    let ends_in_list = |fields: &[ValueField]| fields.last().is_some_and(|field| field.arity == Arity::Variadic);
    let blocks = ir.regions(function).into_iter().flat_map(|region| ir.blocks(region));
    let mut returns = blocks.filter_map(|block| ir.terminator(block)).filter(|&op| returns_from(ir, op, function));
    signature(ir, function).is_some()
        && returns.all(|op| ends_in_list(ir.schema(op).operands))
        && calls.callers(ir, function).all(|call| ends_in_list(ir.schema(call).results))
}

/// Adds `count` results of the type `i1` to the function and its calls. Its returns get theirs later.
pub(super) fn add_flags(ir: &mut Ir, function: Op, count: usize, calls: &mut CallGraph) {
    let Some((inputs, mut results)) = signature(ir, function).filter(|_| count > 0) else { return };
    let (old_count, flags) = (results.len(), std::iter::repeat_n(Type::I1, count));
    results.extend(flags.clone());
    set_signature(ir, function, inputs, results);
    resize_result_attrs(ir, function, old_count + count);
    for call in calls.callers(ir, function).collect::<Vec<_>>() {
        let mut lists: Vec<Types> = ir.result_types(call).into_iter().map(Types::from).collect();
        lists[old_count - 1].extend(flags.clone());
        let wider = Builder::new(ir).rebuild_lists(call, &lists);
        resize_result_attrs(ir, wider, old_count + count);
        let results = ir.results(wider);
        ir.replace(call, &results[..old_count]);
        calls.note_call(wider, function);
    }
}

fn resize_result_attrs(ir: &mut Ir, op: Op, count: usize) {
    let mut attrs = result_attrs(ir, op);
    attrs.resize(count, DictionaryAttr::default());
    set_result_attrs(ir, op, attrs);
}

/// Makes `function` private, under another name, if it lends a result that a caller outside would free. A new function
/// takes its place, which calls it and copies what it lends.
pub(super) fn hide(ir: &mut Ir, function: FuncOp, calls: &CallGraph, summary: &Summary, tables: &mut SymbolTables) {
    let count = function.return_types(ir).len() - summary.flagged.len();
    let is_copied = |&place: &usize| summary.lent.contains_key(&place) && !is_manual_result(ir, function.into(), place);
    let copied: Vec<usize> = (0..count).filter(is_copied).collect();
    let Some(table) = ir.parent_op(function).filter(|_| !copied.is_empty()) else { return };
    let callers: Vec<CallOp> = calls.callers(ir, function.into()).filter_map(|call| ir.cast(call)).collect();

    let (name, b) = (function.sym_name(ir), &mut at(ir, InsertionPoint::After(function.into()), function.into()));
    let hidden = tables.table(b, table).unique_name(&format!("{name}_lending"));
    let ty = Type::function(function.argument_types(b), &function.return_types(b)[..count]);
    let public = FuncOp::builder(name, ty).sym_visibility(function.sym_visibility(b));
    let public = public.arg_attrs(function.arg_attrs(b)).res_attrs(function.res_attrs(b)).build(b);
    resize_result_attrs(b, public.into(), count);
    b.inherit_attrs(public, function);
    b.set_discardable_attrs(function, Default::default());
    function.set_sym_name(b, hidden.clone());
    function.set_sym_visibility(b, Some("private".to_owned()));
    tables.table(b, table).insert(b, function);
    callers.iter().for_each(|call| call.set_callee(b, hidden.clone()));
    b.build_block(public.body(b), public.argument_types(b), |b, arguments| {
        let mut results = function.call(b, arguments);
        for place in copied {
            let (buffer, flag) = (results[place], summary.flag_of(place, &results));
            results[place] = match flag {
                Some(flag) => copy_unless(b, flag, buffer),
                None => memory::copy_as(b, b.type_of(buffer), buffer),
            };
        }
        func::return_(b, &results[..count]);
    });
}

pub(super) fn copy_unless(b: &mut Builder<'_>, is_owned: Value, buffer: Value) -> Value {
    let ty = b.type_of(buffer);
    scf::if_else(b, is_owned, |_| buffer, |b| memory::copy_as(b, ty, buffer))[0]
}
