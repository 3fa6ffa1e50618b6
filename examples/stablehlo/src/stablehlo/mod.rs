//! The bindings, and the functions that `build.rs` names.

mod conv;
mod verify;

use ods_core::prelude::*;
use ods_core::schema::NameHints;

ods_core::include_dialect!("stablehlo");

fn constant_value(op: ConstantOp, ir: &Ir) -> Option<Attr> {
    Some(op.value(ir))
}

fn name_constant(op: ConstantOp, ir: &Ir, names: &mut NameHints) {
    let is_integer = ir.type_of(op.output(ir)).element().is_some_and(Type::is_integer);
    names.value(op.output(ir), if is_integer { "c" } else { "cst" });
}

fn name_loop_values(op: WhileOp, ir: &Ir, names: &mut NameHints) {
    let blocks = [op.cond(ir), op.body(ir)].into_iter().filter_map(|region| ir.entry_block(region));
    for argument in blocks.flat_map(|block| ir.arguments(block)) {
        names.value(argument, "iterArg");
    }
}
