//! From `-O1` on, clang turns a table of strings into one of distances from the table, which `llvm.load.relative` reads.
//! Cranelift cannot put a distance between two symbols into data, so such a table gets its addresses back.

use std::collections::HashMap;

use ods_core::prelude::*;
use ods_llvm::llvm::{self, *};

/// Leaves a table as it is if anything else uses it.
pub(super) fn make_absolute(ir: &mut Ir, module: Op) {
    let tables = crate::members::<GlobalOp>(ir, module).into_iter().filter_map(|it| Some((it, entries(ir, it)?)));
    let tables: Vec<_> = tables.collect();
    if tables.is_empty() {
        return;
    }
    let mut addresses = HashMap::<String, Vec<AddressOfOp>>::new();
    for address in ir.descendants(module).filter_map(|op| ir.cast::<AddressOfOp>(op)) {
        addresses.entry(address.global_name(ir)).or_default().push(address);
    }
    let b = &mut Builder::new(ir);
    for (table, entries) in tables {
        let outside = addresses.remove(&table.sym_name(b)).into_iter().flatten();
        let users = outside.filter(|&it| b.parent_op(it) != Some(table.into())).flat_map(|it| b.users(Value::from(it)));
        let Some(loads) = users.map(|user| as_relative_load(b, user)).collect::<Option<Vec<_>>>() else { continue };
        for (load, [start, offset]) in loads {
            b.set_point(InsertionPoint::Before(load));
            b.set_current_location(b.location(load));
            // The offset counts bytes, and each entry is now twice as long.
            let place = llvm::getelementptr(b, Type::I16, start, [offset]);
            let address = llvm::load(b, ptr(), place);
            b.replace(load, [address]);
        }
        let (end, ty) = (initializer_end(b, table).expect("it has entries"), array_type(entries.len() as u64, ptr()));
        b.set_point(InsertionPoint::Before(end.into()));
        b.set_current_location(b.location(table));
        let empty = llvm::poison(b, ty);
        let whole = entries.into_iter().fold(empty, |whole, (at, target)| llvm::insertvalue(b, whole, target, at));
        llvm::return_(b, [whole]);
        b.erase(end);
        table.set_global_type(b, ty);
    }
}

fn initializer_end(ir: &Ir, global: GlobalOp) -> Option<ReturnOp> {
    ir.cast(ir.last_op(ir.entry_block(global.initializer(ir))?)?)
}

/// The position and the target of each entry, if `global` is a table of distances that no other module sees.
fn entries(ir: &Ir, global: GlobalOp) -> Option<Vec<(Vec<i64>, Value)>> {
    let last = ir.defined_by::<InsertValueOp>(initializer_end(ir, global)?.arg(ir)?);
    let entry = |insert: InsertValueOp| {
        let distance = ir.defined_by::<SubOp>(ir.defined_by::<TruncOp>(insert.value(ir))?.arg(ir))?;
        let [target, start] = [distance.lhs(ir), distance.rhs(ir)].map(|it| ir.defined_by::<PtrToIntOp>(it));
        let is_from_table = ir.defined_by::<AddressOfOp>(start?.arg(ir))?.global_name(ir) == global.sym_name(ir);
        is_from_table.then_some((insert.position(ir), target?.arg(ir)))
    };
    let insertions = std::iter::successors(last, |insert| ir.defined_by(insert.container(ir)));
    let mut entries = insertions.map(entry).collect::<Option<Vec<_>>>()?;
    entries.reverse();
    let is_own = matches!(global.linkage(ir), Linkage::Private | Linkage::Internal);
    (is_own && global.global_type(ir) == array_type(entries.len() as u64, Type::I32)).then_some(entries)
}

/// The op, its table and its offset.
fn as_relative_load(ir: &Ir, op: Op) -> Option<(Op, [Value; 2])> {
    let call = ir.cast::<CallIntrinsicOp>(op).filter(|call| call.intrin(ir).starts_with("llvm.load.relative"))?;
    let arguments = <[Value; 2]>::try_from(&call.args(ir)[..]).ok()?;
    (ir.type_of(arguments[1]).is_integer() && ir.result_types(op)[..] == [ptr()]).then_some((op, arguments))
}
