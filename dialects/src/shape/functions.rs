//! Shape functions, and the libraries that hold them.

use std::collections::HashSet;

use ods_core::prelude::*;
use ods_core::schema::Traits;
use ods_core::{DictionaryAttr, SymbolRefAttr, SymbolTables};

use super::{FuncOp, FunctionLibraryOp};

/// The name of the attribute with which a symbol table names its [`FunctionLibraryOp`], or a list of them.
pub const LIBRARIES: &str = "shape.lib";

impl FunctionLibraryOp {
    /// The function that gives the result shapes of `op`.
    pub fn shape_function(self, ir: &Ir, op: impl Into<Op>) -> Option<FuncOp> {
        let name = self.mapping(ir).get(ir.op_name(op))?.cast()?;
        ir.cast(find(self.into(), ir, &name, &mut SymbolTables::new())?)
    }
}

/// The symbol that `reference` names inside `table`.
fn find(table: Op, ir: &Ir, reference: &SymbolRefAttr, tables: &mut SymbolTables) -> Option<Op> {
    let mut path = std::iter::once(reference.root()).chain(reference.nested().iter().map(String::as_str));
    path.try_fold(table, |op, name| ir.schema(op).has(Traits::SYMBOL_TABLE).then(|| tables.table(ir, op).get(name))?)
}

pub(super) fn verify_attr(op: Op, ir: &Ir, name: &str, value: &Attr) -> Check {
    if name != LIBRARIES {
        return Ok(());
    }
    ensure!(ir.schema(op).has(Traits::SYMBOL_TABLE), "has `{name}`, but is no symbol table");
    let (mut tables, mut mapped) = (SymbolTables::new(), HashSet::new());
    for item in value.as_array().unwrap_or(std::slice::from_ref(value)) {
        let Attr::SymbolRef(reference) = item else { bail!("should have symbols in `{name}`, but has {item}") };
        let library = find(op, ir, reference, &mut tables).and_then(|symbol| ir.cast::<FunctionLibraryOp>(symbol));
        let Some(library) = library else { bail!("has {item} in `{name}`, which is no library of shape functions") };
        // The library may not have been verified yet.
        let mapping = ir.attr(library, FunctionLibraryOp::MAPPING).and_then(|it| it.cast::<DictionaryAttr>());
        for (key, _) in mapping.unwrap_or_default().iter() {
            ensure!(mapped.insert(key), "has two shape functions for `{key}` in its libraries");
        }
    }
    Ok(())
}
