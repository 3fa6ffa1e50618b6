//! The bindings, and the functions that `build.rs` names.

use ods_core::prelude::*;
use ods_core::syntax::{Parsed, Parser, Printer};

ods_core::include_dialect!("llvm");

fn parse_type(p: &mut Parser) -> Parsed<Type> {
    p.ty()
}

fn print_type(p: &mut Printer, ty: Type) {
    p.ty(ty);
}

/// `i32, f32, ...)`: the types of a function's parameters, and whether it takes more.
fn parse_params(p: &mut Parser) -> Parsed<(Vec<Type>, bool)> {
    let mut params = Vec::new();
    while !p.at(")") && !p.at("...") {
        params.push(p.ty()?);
        if !p.eat(",") {
            break;
        }
    }
    let takes_more = p.eat("...");
    p.expect(")")?;
    Ok((params, takes_more))
}

fn print_params(p: &mut Printer, params: Vec<Type>, takes_more: bool) {
    p.types(&params);
    if takes_more {
        p.text(if params.is_empty() { "..." } else { ", ..." });
    }
    p.text(")");
}

fn is_flat_vector(ty: Type) -> bool {
    ty.is_vector() && ty.rank() == Some(1)
}

fn verify_return(op: ReturnOp, ir: &Ir) -> Check {
    let function = ir.parent_op(op).and_then(|parent| ir.cast::<LLVMFuncOp>(parent));
    let signature = function.and_then(|function| function.function_type(ir).cast::<LLVMFunctionType>());
    if let Some((signature, value)) = signature.zip(op.arg(ir)) {
        ensure!(ir.type_of(value) == signature.return_type, "should return {}", signature.return_type);
    }
    Ok(())
}
