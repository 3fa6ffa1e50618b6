//! The globals of `ml_program`. Its tokens only order the ops of a graph, so they have no value.

use std::cell::RefCell;

use ods_core::prelude::*;
use ods_dialects::ml_program::{AnyLoadOp, AnyStoreOp, Extern, GlobalOp, TokenOp};

use super::{Compiled, Table, values};
use crate::{Compiler, Datum, Step};

pub(super) fn add_to(table: &mut Table) {
    table.add(load).add(store).add(|_: TokenOp, _| Ok(Step::none()));
}

/// What a global holds, or why it cannot be read until it is set.
type Contents = RefCell<Result<Datum, Diagnostic>>;

fn initial_value(ir: &Ir, global: GlobalOp) -> Result<Datum, Diagnostic> {
    let name = global.sym_name(ir);
    match global.value(ir) {
        None => match Datum::zero(global.type_(ir))? {
            Datum::Undefined => bail!("`@{name}` is read before it is set"),
            zero => Ok(zero),
        },
        Some(value) if value.cast::<Extern>().is_some() => bail!("`@{name}` is defined elsewhere"),
        Some(value) => values::of_attr(value).unwrap_or_else(|| bail!("`@{name}` starts as no number and no elements")),
    }
}

/// The [`Contents`] of the global that the op refers to, which all such ops share.
fn shared_contents(c: &mut Compiler<'_>) -> Result<Datum, Diagnostic> {
    let ir = c.ir();
    c.referenced_global(|global| {
        let global = ir.cast(global).ok_or("the symbol is no global")?;
        Ok(Datum::other(Contents::new(initial_value(ir, global))))
    })
}

fn contents(shared: &Datum) -> &Contents {
    shared.as_other().expect("`shared_contents` made it")
}

fn load(op: AnyLoadOp, c: &mut Compiler<'_>) -> Compiled {
    let (global, result) = (shared_contents(c)?, c.slot(op.result(c)));
    Ok(Step::new(move |f| f.set_checked(result, contents(&global).borrow().clone()?)))
}

fn store(op: AnyStoreOp, c: &mut Compiler<'_>) -> Compiled {
    let (global, value) = (shared_contents(c)?, c.slot(op.value(c)));
    Ok(Step::new(move |f| {
        *contents(&global).borrow_mut() = Ok(f.take(value));
        Ok(())
    }))
}
