//! The globals of `ml_program` that hold tensors become those of `memref`.

use ods_core::prelude::*;
use ods_core::{OpMap, SymbolTables};

use super::{is_dense, refusal, without_encoding};
use crate::bufferization::{self, ToTensorOp};
use crate::lowerings::buffers::memory::{before, plain};
use crate::ml_program::{AnyLoadOp, AnyStoreOp, Extern, GlobalLoadGraphOp, GlobalOp, GlobalStoreGraphOp};
use crate::{memref, ml_program, tensor};

pub(super) fn convert(ir: &mut Ir, root: Op, alignment: Option<i64>) -> Check {
    let is_of_tensors = |&op: &Op| ir.cast::<GlobalOp>(op).is_some_and(|global| is_dense(global.type_(ir)));
    let globals: Vec<Op> = ir.descendants(root).filter(is_of_tensors).collect();
    if globals.is_empty() {
        return Ok(());
    }
    let (mut tables, mut users) = (SymbolTables::new(), OpMap::<Vec<Op>>::new());
    for op in ir.descendants(root) {
        let name =
            ir.cast::<AnyLoadOp>(op).map(|it| it.global(ir)).or_else(|| Some(ir.cast::<AnyStoreOp>(op)?.global(ir)));
        let find = |name| std::iter::once(op).chain(ir.ancestors(op)).find_map(|from| tables.lookup(ir, from, &name));
        if let Some(global) = name.and_then(find) {
            users.get_or_insert_with(global, Vec::new).push(op);
        }
    }
    for op in globals {
        let Some(global) = ir.cast(op) else { continue };
        let buffer = declare(&mut before(ir, op), global, alignment).map_err(|reason| refusal(ir, op, reason))?;
        for user in users.remove(op).unwrap_or_default() {
            access(&mut before(ir, user), user, buffer).map_err(|reason| refusal(ir, user, reason))?;
        }
        ir.erase(op);
    }
    Ok(())
}

fn declare(b: &mut Builder<'_>, op: GlobalOp, alignment: Option<i64>) -> Result<memref::GlobalOp, Diagnostic> {
    let (value, is_mutable) = (op.value(b), op.is_mutable(b));
    let ty = value.as_ref().and_then(Attr::ty).filter(|_| !is_mutable).unwrap_or(op.type_(b));
    ensure!(ty.has_static_shape(), "a global buffer has one size, and that of {ty} is not known");
    let initial = match value {
        None => Some(Attr::Unit),
        Some(value) if value.cast::<Extern>().is_some() => None,
        Some(value) => Some(without_encoding(&value)?),
    };
    let visibility = b.attr(op, memref::GlobalOp::SYM_VISIBILITY).and_then(|it| it.as_str().map(str::to_owned));
    let global = memref::GlobalOp::builder(op.sym_name(b), plain(ty)).sym_visibility(visibility).constant(!is_mutable);
    Ok(global.initial_value(initial).alignment(alignment).build(b))
}

/// A load from a mutable global is not `restrict`, so it becomes a copy if a store may follow.
fn access(b: &mut Builder<'_>, op: Op, global: memref::GlobalOp) -> Check {
    ensure!(b.nearest_symbol_table(op) == b.parent_op(global), "a global buffer can only be used in its own module");
    // The ops of a graph stand in order by now, so a token has nothing left to say.
    let is_ordered = b.is::<GlobalLoadGraphOp>(op) || b.is::<GlobalStoreGraphOp>(op);
    let (buffer, token) = (global.get(b), is_ordered.then(|| ml_program::token(b)));
    if let Some(store) = b.cast::<AnyStoreOp>(op) {
        bufferization::materialize_in_destination(b, store.value(b), buffer);
        b.replace(op, token);
    } else {
        let (ty, elements) = (b.result_types(op)[0], ToTensorOp::builder(buffer).restrict(global.constant(b)).build(b));
        let loaded = if b.type_of(elements) == ty { elements.into() } else { tensor::cast(b, ty, elements) };
        b.replace(op, [loaded].into_iter().chain(token).collect::<Values>());
    }
    Ok(())
}
