//! Reading bytecode.

mod attrs;
mod cursor;
mod directory;
mod fields;
mod later;
mod ops;
mod reader;
mod resources;
mod sections;
mod tables;
mod types;

use std::io::BufRead;

use ods_core::builtin::ModuleOp;
use ods_core::exchange::{self, OpParts};
use ods_core::prelude::*;

use crate::Bytecode;
use crate::format::section;
pub use reader::Reader;
use sections::File;
use tables::Tables;

pub(crate) fn module(
    codec: &Bytecode,
    ir: &mut Ir,
    registry: &Registry,
    whole_file: &Location,
    source: &mut dyn BufRead,
) -> Result<Op, Diagnostic> {
    let file = File::read(source)?;
    let (tables, op_names) = Tables::new(codec, registry, &file)?;
    let foreign = resources::read(&tables, &file)?;

    let wrapper =
        exchange::create(ir, ModuleOp::SCHEMA, InsertionPoint::TopLevel, whole_file.clone(), OpParts::default());
    let region = ir.add_region(wrapper);
    let read = file.required(section::IR).and_then(|section| ops::read(&tables, &op_names, section, ir, region));
    let block = read.inspect_err(|_| ir.erase(wrapper))?;
    let module = exchange::unwrap_module(ir, wrapper, block);
    upgrade(&tables, ir, registry, module).inspect_err(|_| ir.erase(module))?;
    exchange::keep_foreign_resources(ir, module, resources::with_those_named_in_text(&tables, foreign));
    Ok(module)
}

fn upgrade(tables: &Tables<'_>, ir: &mut Ir, registry: &Registry, module: Op) -> Check {
    for dialect in &tables.dialects {
        let Some(encoding) = dialect.encoding.filter(|_| dialect.is_old()) else { continue };
        encoding.upgrade(ir, module, &dialect.version)?;
        let is_gone = |&op: &Op| !ir.schema(op).registered && ir.schema(op).dialect_name() == dialect.name;
        let is_closed = registry.dialect(&dialect.name).is_some_and(|schema| !schema.open_ops);
        if let Some(op) = ir.descendants(module).find(is_gone).filter(|_| is_closed) {
            let message = format!("`{}` no longer has '{}', and its upgrade left it", dialect.name, ir.op_name(op));
            return Err(Diagnostic::new(message).at(ir.location(op)));
        }
    }
    Ok(())
}
