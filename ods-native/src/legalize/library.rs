//! Adds what rewritten ops call to the module: declarations for the C library, and the functions of `runtime.mlir`.

use std::collections::BTreeMap;

use ods_core::prelude::*;
use ods_core::{Mapping, SymbolTable};
use ods_llvm::llvm::{self, CallOp, FuncOp, FunctionType, LlvmDialect};

const RUNTIME: &str = include_str!("runtime.mlir");

/// How the names of the runtime's own functions and strings start.
const RESERVED: &str = "__ods_";

/// The functions that were called, each with its type and the place of the first call.
#[derive(Default)]
pub(super) struct Library(BTreeMap<String, (FunctionType, Location)>);

impl Library {
    pub fn call(&mut self, b: &mut Builder<'_>, name: &str, result: Type, arguments: &[Value]) -> Value {
        self.build(b, name, result, arguments).expect("it has a result")
    }

    pub fn call_for_effect(&mut self, b: &mut Builder<'_>, name: &str, arguments: &[Value]) {
        self.build(b, name, llvm::void(), arguments);
    }

    fn build(&mut self, b: &mut Builder<'_>, name: &str, result: Type, arguments: &[Value]) -> Option<Value> {
        let (ty, no_bundles) = (FunctionType::new(result, b.types_of(arguments)), <[Values; 0]>::default());
        let call = CallOp::builder(ty.returned(), arguments, no_bundles).callee(name).build(b);
        self.0.entry(name.into()).or_insert_with(|| (ty, b.location(call)));
        call.result(b)
    }

    pub fn add_to(self, ir: &mut Ir, module: Op) -> Check {
        let mut linker = Linker::new(ir, module);
        let outcome = self.0.into_iter().try_for_each(|(name, (ty, location))| {
            let added = if name.starts_with(RESERVED) { linker.link(ir, &name) } else { linker.declare(ir, &name, ty) };
            added.map_err(|error| error.at(location))
        });
        linker.finish(ir);
        outcome
    }
}

/// Gives a body to each of MLIR's print functions that the module declares, unless the caller has one for it.
pub(crate) fn link_print_functions(ir: &mut Ir, module: Op, is_given: impl Fn(&str) -> bool) -> Check {
    let mut linker = Linker::new(ir, module);
    let outcome = crate::members::<FuncOp>(ir, module).into_iter().try_for_each(|function| {
        let (name, location) = (function.sym_name(ir), ir.location(function));
        if !function.is_declaration(ir) || !name.starts_with("print") || is_given(&name) {
            return Ok(());
        }
        let ours = linker.find(ir, &name).and_then(|op| ir.cast::<FuncOp>(op));
        if ours.is_none_or(|ours| ours.is_declaration(ir) || ours.function_type(ir) != function.function_type(ir)) {
            return Ok(());
        }
        linker.symbols.erase(ir, function);
        linker.link(ir, &name).map_err(|error| error.at(location))
    });
    linker.finish(ir);
    outcome
}

struct Linker {
    symbols: SymbolTable,
    /// It is read when it is first needed.
    runtime: Option<SymbolTable>,
}

impl Linker {
    fn new(ir: &Ir, module: Op) -> Self {
        Self { symbols: SymbolTable::new(ir, module), runtime: None }
    }

    fn find(&mut self, ir: &mut Ir, name: &str) -> Option<Op> {
        let read = || {
            let module = ir.parse(&Registry::new().with::<LlvmDialect>(), RUNTIME).expect("the runtime is valid");
            SymbolTable::new(ir, module)
        };
        self.runtime.get_or_insert_with(read).get(name)
    }

    fn declare(&mut self, ir: &mut Ir, name: &str, ty: FunctionType) -> Check {
        let Some(own) = self.symbols.get(name) else {
            let location = ir.location(self.symbols.op());
            let declaration = Builder::new(ir).with_location(location, |b| llvm::declare(b, name, ty));
            self.symbols.insert(ir, declaration);
            return Ok(());
        };
        let fits = ir.cast::<FuncOp>(own).is_some_and(|own| own.is_declaration(ir) && own.function_type(ir) == ty);
        ensure!(fits, "native code needs the C library's `{name}` here, so rename the module's own");
        Ok(())
    }

    /// Copies a symbol of the runtime into the module, with all that it refers to.
    fn link(&mut self, ir: &mut Ir, name: &str) -> Check {
        let original = self.find(ir, name).expect("the runtime has what is asked of it");
        let type_of = |op| ir.cast::<FuncOp>(op).map(|function| function.function_type(ir));
        if let Some(own) = self.symbols.get(name) {
            ensure!(
                type_of(own) == type_of(original),
                "native code needs `{name}` here, but the module gives it another type"
            );
            return Ok(());
        }
        let copy = ir.clone_op(original, InsertionPoint::TopLevel, &mut Mapping::new());
        let (copy, location) = (self.symbols.insert(ir, copy), ir.location(self.symbols.op()));
        for op in ir.descendants(copy).chain([copy]).collect::<Vec<_>>() {
            ir.set_location(op, location.clone());
            for reference in ir.symbol_references(op) {
                self.link(ir, reference.root())?;
            }
        }
        Ok(())
    }

    fn finish(self, ir: &mut Ir) {
        if let Some(runtime) = self.runtime {
            ir.erase(runtime.op());
        }
    }
}
