//! A model's function often has an open batch size, and is called with tensors of known sizes. TOSA's ops on open sizes
//! lower to several times the code, since each may have to broadcast. So the function is given the sizes of its calls.

use ods_core::prelude::*;
use ods_dialects::func::{CallOp, FuncOp};
use ods_dialects::tensor::{self, CastOp};
use ods_dialects::tosa::TosaDialect;
use rustc_hash::FxHashMap;

/// Narrows each argument of a private function that all calls cast from one type, if TOSA's ops use it.
pub(crate) fn narrow_arguments(ir: &mut Ir, module: Op) {
    let mut functions = crate::members::<FuncOp>(ir, module);
    functions.retain(|&function| {
        let arguments = ir.entry_block(function.body(ir)).map(|entry| ir.arguments(entry)).unwrap_or_default();
        function.sym_visibility(ir).as_deref() == Some("private")
            && arguments.into_iter().flat_map(|it| ir.users(it)).any(|user| takes_any_sizes(ir, user))
    });
    if functions.is_empty() {
        return;
    }
    let mut users = FxHashMap::<String, Vec<Op>>::default();
    for op in ir.descendants(module) {
        ir.symbol_references(op).iter().for_each(|it| users.entry(it.root().into()).or_default().push(op));
    }
    for function in functions {
        let users = users.remove(&function.sym_name(ir)).unwrap_or_default();
        let as_call = |op| ir.cast::<CallOp>(op).filter(|call| call.callee(ir) == function.sym_name(ir));
        if let Some(calls) = users.into_iter().map(as_call).collect::<Option<Vec<_>>>() {
            narrow(&mut Builder::new(ir), function, &calls);
        }
    }
}

/// Whether `--tosa-infer-shapes` fits the op's results to a narrower operand.
fn takes_any_sizes(ir: &Ir, op: Op) -> bool {
    ir.schema(op).dialect_name() == TosaDialect::NAME && ir.region_count(op) == 0 && ir.result_count(op) > 0
}

fn narrow(b: &mut Builder<'_>, function: FuncOp, calls: &[CallOp]) {
    let entry = b.entry_block(function.body(b)).expect("it has arguments that are used");
    let mut passed: Vec<Values> = calls.iter().map(|call| call.operands(b)).collect();
    for (place, argument) in b.arguments(entry).into_iter().enumerate() {
        let source = |passed: &Values| Some(b.defined_by::<CastOp>(passed[place])?.source(b));
        let Some(sources) = passed.iter().map(source).collect::<Option<Values>>() else { continue };
        let is_common = |&ty: &Type| ty.has_static_shape() && sources.iter().all(|&it| b.type_of(it) == ty);
        let Some(narrow) = sources.first().map(|&it| b.type_of(it)).filter(is_common) else { continue };
        passed.iter_mut().zip(sources).for_each(|(passed, source)| passed[place] = source);

        let (wide, others) = (b.type_of(argument), b.uses(argument).filter(|it| !takes_any_sizes(b, it.op)));
        let others: Vec<_> = others.collect();
        b.set_type(argument, narrow);
        b.set_point(InsertionPoint::Start(entry));
        b.set_current_location(b.location(function));
        let as_before = tensor::cast(b, wide, argument);
        others.into_iter().for_each(|it| b.set_operand(it.op, it.index, as_before));
    }
    calls.iter().zip(passed).for_each(|(call, passed)| call.set_operands(b, passed));
    let ty = Type::function(b.argument_types(entry), function.return_types(b));
    function.set_function_type(b, ty);
}
