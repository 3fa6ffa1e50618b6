//! The outline of a machine-learning program: its functions, its graphs and its global state.
//!
//! ```
//! use ods_core::SymbolRefAttr;
//! use ods_core::prelude::*;
//! use ods_dialects::ml_program::{self, GlobalOp};
//!
//! let mut ir = Ir::new();
//! let module = ods_core::builtin::module(&mut Builder::new(&mut ir), |b| {
//!     GlobalOp::builder("last", Type::F32).is_mutable(true).build(b);
//!     ml_program::func(b, "exchange", [Type::F32], |b, args| {
//!         let old = ml_program::global_load(b, Type::F32, SymbolRefAttr::flat("last"));
//!         ml_program::global_store(b, SymbolRefAttr::flat("last"), args[0]);
//!         [old]
//!     });
//! });
//! ir.verify(module)?;
//! assert!(ir.display(module).to_string().contains("%last = ml_program.global_load @last : f32"));
//! # Ok::<(), Diagnostics>(())
//! ```

use ods_core::SymbolTables;
use ods_core::prelude::*;
use ods_core::schema::NameHints;
use ods_core::syntax::{OpParser, OpPrinter, Parsed, Parser, Printer};

ods_core::include_dialect!("ml_program");

fn verify_global(op: GlobalOp, ir: &Ir) -> Check {
    ensure!(op.is_mutable(ir) || op.value(ir).is_some(), "is not mutable, so it should have an initial value");
    Ok(())
}

fn refers_to_mutable(op: impl Into<Op>, ir: &Ir, tables: &mut SymbolTables) -> bool {
    tables.global(ir, op).and_then(|global| ir.cast::<GlobalOp>(global)).is_some_and(|global| global.is_mutable(ir))
}

fn verify_mutable(op: AnyStoreOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    ensure!(refers_to_mutable(op, ir, tables), "sets `{}`, which is not mutable", Attr::from(op.global(ir)));
    Ok(())
}

fn verify_immutable(op: GlobalLoadConstOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    ensure!(
        !refers_to_mutable(op, ir, tables),
        "takes `{}` for a constant, but it is mutable",
        Attr::from(op.global(ir))
    );
    Ok(())
}

fn name_after_global(op: AnyLoadOp, ir: &Ir, names: &mut NameHints) {
    names.value(op.result(ir), op.global(ir).leaf().to_owned());
}

/// Unlike `visibility(..)`, this always has a keyword.
fn parse_visibility(p: &mut OpParser<'_>) -> Parsed<Option<String>> {
    match ["public", "private", "nested"].into_iter().find(|keyword| p.eat(keyword)) {
        Some(keyword) => Ok(Some(keyword.to_owned())),
        None => Err(p.expected("'public', 'private' or 'nested'")),
    }
}

fn print_visibility(p: &mut OpPrinter<'_>, visibility: Option<String>) {
    p.text(visibility.as_deref().unwrap_or("public"));
}

/// Front ends also write `#ml_program.extern<type>`. As in MLIR, only a type after a colon is the attribute's.
fn parse_extern(p: &mut Parser<'_>) -> Parsed<Extern> {
    if p.eat("<") {
        p.ty()?;
        p.expect(">")?;
    }
    Ok(Extern { type_: Type::NONE })
}

fn print_extern(_: &Extern, _: &mut Printer) {}
