//! A public function gives its caller buffers to free, and so must copy those that it does not own. Its callers in the
//! module need no copy, and may count on writing to the original. So they get a private function of their own.

use ods_core::SymbolTables;
use ods_core::prelude::*;

use super::aliases::Summary;
use crate::func::{self, CallOp, FuncOp};
use crate::lowerings::buffers::calls::CallGraph;
use crate::lowerings::buffers::memory::{self, at};

pub(super) fn is_private(ir: &Ir, function: Op) -> bool {
    ir.attr(function, FuncOp::SYM_VISIBILITY).is_some_and(|it| it.as_str() == Some("private"))
}

/// The function and its calls, if it has any and they can be pointed elsewhere.
pub(super) fn redirectable(ir: &Ir, function: Op, calls: &CallGraph) -> Option<(FuncOp, Vec<CallOp>)> {
    let callers = calls.callers(function).iter().map(|&call| ir.cast(call)).collect::<Option<Vec<_>>>()?;
    ir.cast(function).filter(|_| !callers.is_empty()).map(|function| (function, callers))
}

/// Makes `function` private, under another name. A new one takes its place, which calls it and copies what it lends.
pub(super) fn hide(ir: &mut Ir, function: FuncOp, callers: &[CallOp], summary: &Summary, tables: &mut SymbolTables) {
    let Some(table) = ir.parent_op(function) else { return };
    let (name, b) = (function.sym_name(ir), &mut at(ir, InsertionPoint::After(function.into()), function.into()));
    let hidden = tables.table(b, table).unique_name(&format!("{name}_lending"));
    let public = FuncOp::builder(name, function.function_type(b)).sym_visibility(function.sym_visibility(b));
    let public = public.arg_attrs(function.arg_attrs(b)).res_attrs(function.res_attrs(b)).build(b);
    b.inherit_attrs(public, function);
    b.set_discardable_attrs(function, Default::default());
    function.set_sym_name(b, hidden.clone());
    function.set_sym_visibility(b, Some("private".to_owned()));
    tables.table(b, table).insert(b, function);
    callers.iter().for_each(|call| call.set_callee(b, hidden.clone()));
    b.build_block(public.body(b), public.argument_types(b), |b, arguments| {
        let mut results = function.call(b, arguments);
        for (_, result) in results.iter_mut().enumerate().filter(|(place, _)| summary.lent.contains_key(place)) {
            let ty = b.type_of(*result);
            *result = memory::copy_as(b, ty, *result);
        }
        func::return_(b, results);
    });
}
