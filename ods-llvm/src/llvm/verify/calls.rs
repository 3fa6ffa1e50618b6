//! The rules of calls.

use ods_core::prelude::*;
use ods_core::{SymbolRefAttr, SymbolTables};

use super::function_around;
use crate::llvm::debug_info::subprogram_of;
use crate::llvm::*;

pub(in crate::llvm) fn bundles(op: BundledOp, ir: &Ir) -> Check {
    let (tags, bundles) = (op.op_bundle_tags(ir).map_or(0, |tags| tags.len()), op.bundle_operands(ir).len());
    ensure!(tags == bundles, "has {tags} tags for {bundles} operand bundles");
    Ok(())
}

pub(in crate::llvm) fn intrinsic_name(op: CallIntrinsicOp, ir: &Ir) -> Check {
    ensure!(op.intrin(ir).starts_with("llvm."), "should name an intrinsic, which starts with `llvm.`");
    Ok(())
}

pub(in crate::llvm) fn variadic_type(op: AnyCallOp, ir: &Ir) -> Check {
    if op.callee(ir).is_none() {
        let is_pointer = op.pointer(ir).is_some_and(|pointer| ir.type_of(pointer).is::<PointerType>());
        ensure!(is_pointer, "has no `callee`, so its first operand should be a pointer");
    }
    let Some(ty) = op.var_callee_type(ir).and_then(Type::cast::<FunctionType>) else { return Ok(()) };
    ensure!(ty.is_variadic, "should have a variadic type after `vararg`");
    matches_type(op, ir, &ty)
}

fn matches_type(op: AnyCallOp, ir: &Ir, ty: &FunctionType) -> Check {
    let (found, wanted) = (ir.types_of(&op.arguments(ir)), &ty.params);
    let fits = found.len() == wanted.len() || ty.is_variadic && found.len() > wanted.len();
    ensure!(fits, "has {} arguments, but its callee takes {}", found.len(), wanted.len());
    for (place, (found, wanted)) in found.iter().zip(wanted).enumerate() {
        ensure!(found == wanted, "has {found} as argument #{place}, but its callee takes {wanted}");
    }
    let result = op.result(ir).map(|result| ir.type_of(result));
    ensure!(result == ty.returned(), "gives {}, but its callee returns {}", result.unwrap_or_else(void), ty.result);
    Ok(())
}

pub(in crate::llvm) fn callee(op: CallOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    let Some(name) = op.callee(ir).map(SymbolRefAttr::flat) else { return Ok(()) };
    let symbol = tables.lookup(ir, op, &name);
    let ty = symbol.and_then(|symbol| match ir.cast::<FuncOp>(symbol) {
        Some(function) => Some(function.function_type(ir)),
        None if let Some(alias) = ir.cast::<AliasOp>(symbol) => alias.alias_type(ir).cast(),
        None => ir.cast::<IFuncOp>(symbol)?.i_func_type(ir).cast(),
    });
    let ty = ty.ok_or_else(|| format!("calls `{}`, which is not an 'llvm.func'", Attr::from(name)))?;
    ensure!(!ty.is_variadic || op.var_callee_type(ir).is_some(), "calls a variadic function, so it needs `vararg(..)`");
    matches_type(op.into(), ir, &ty)?;

    // Inlining would leave instructions of the callee with no place in the caller's source.
    let is_described = |function: FuncOp| !function.is_declaration(ir) && subprogram_of(ir, function).is_some();
    let needs_location = || {
        symbol.and_then(|symbol| ir.cast(symbol)).is_some_and(is_described)
            && function_around(ir, op).is_some_and(is_described)
    };
    ensure!(!ir.location(op).is_unknown() || !needs_location(), "needs a location, as both functions have debug info");
    Ok(())
}
