//! From legal `llvm` ops to Cranelift's instructions and data.

mod abi;
mod arithmetic;
mod body;
mod calls;
mod image;
mod memory;
mod switch;
mod variadic;

use std::collections::HashMap;

use cranelift_codegen::ir as cl;
use cranelift_frontend::FunctionBuilderContext;
use cranelift_module::{DataDescription, DataId, FuncId, Linkage as Scope, Module};
use ods_core::SymbolTable;
use ods_core::prelude::*;
use ods_llvm::llvm::*;

use crate::layout::Layout;
use abi::{Platform, Prototype};
use image::Image;

/// Memory is mapped in pages, which are at least this large.
const MAX_ALIGNMENT: u64 = 4096;

/// Who finds the symbols that a module only declares.
#[derive(Clone, Copy)]
pub(crate) enum Imports<'a> {
    Linked,
    Loaded {
        /// Says why a declaration cannot be resolved.
        resolve: &'a dyn Fn(Op) -> Check,
        /// Whether a name is that of a Rust function, and not the C library's.
        is_given: &'a dyn Fn(&str) -> bool,
    },
}

#[derive(Clone, Copy)]
enum Symbol {
    Function(FuncId),
    Data(DataId),
}

/// A module on its way into Cranelift's.
struct Unit<'a> {
    ir: &'a Ir,
    layout: Layout,
    platform: Platform,
    table: SymbolTable,
    imports: Imports<'a>,
    output: &'a mut dyn Module,
    /// A symbol is declared when it is first used, so that an unused declaration need not be found.
    symbols: HashMap<Op, Symbol>,
    /// The stubs for variadic calls, by the size of the arguments on the stack.
    stubs: HashMap<u32, FuncId>,
}

pub(crate) fn failure(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("cannot compile: {error}"))
}

fn unsupported(ir: &Ir, op: Op) -> Diagnostic {
    Diagnostic::new(format!("'{}' op is not supported in native code", ir.op_name(op)))
}

pub(crate) fn module(ir: &Ir, module: Op, output: &mut dyn Module, imports: Imports<'_>) -> Result<(), Diagnostics> {
    let (layout, table) = (Layout::of(ir, module)?, SymbolTable::new(ir, module));
    let platform = Platform::of(output.isa());
    platform.check_module(ir, module).map_err(|error| error.at(ir.location(module)))?;
    let mut unit =
        Unit { ir, layout, platform, table, imports, output, symbols: HashMap::new(), stubs: HashMap::new() };
    let (mut context, mut scratch) = (unit.output.make_context(), FunctionBuilderContext::new());
    let mut errors = Diagnostics::default();
    for op in crate::children(ir, module) {
        let outcome = match () {
            () if is_declaration(ir, op) || has_no_code(ir, op) => Ok(()),
            () if let Some(function) = ir.cast::<FuncOp>(op) => {
                unit.define_function(function, &mut context, &mut scratch)
            }
            () if let Some(global) = ir.cast::<GlobalOp>(op) => unit.define_global(global),
            () => Err(unsupported(ir, op)),
        };
        if let Err(error) = outcome {
            errors.push(error.or_at(ir.location(op)));
            scratch = FunctionBuilderContext::new();
        }
    }
    errors.into_result()
}

fn is_declaration(ir: &Ir, op: Op) -> bool {
    ir.cast::<FuncOp>(op).is_some_and(|op| op.is_declaration(ir))
        || ir.cast::<GlobalOp>(op).is_some_and(|op| {
            op.is_declaration(ir) && op.linkage(ir) != Linkage::Common && scope_of(op.linkage(ir)) != Scope::Local
        })
}

fn has_no_code(ir: &Ir, op: Op) -> bool {
    is!(ir, op, ComdatOp | ModuleFlagsOp | LinkerOptionsOp)
        || ir.cast::<GlobalOp>(op).is_some_and(|op| op.section(ir).as_deref() == Some("llvm.metadata"))
}

fn scope_of(linkage: Linkage) -> Scope {
    match linkage {
        Linkage::External => Scope::Export,
        Linkage::Internal | Linkage::Private | Linkage::AvailableExternally => Scope::Local,
        _ => Scope::Preemptible,
    }
}

impl Unit<'_> {
    fn find(&self, name: &str) -> Result<Op, Diagnostic> {
        self.table.get(name).ok_or_else(|| format!("the module has no symbol `{name}`").into())
    }

    fn symbol(&mut self, op: Op) -> Result<Symbol, Diagnostic> {
        if let Some(&known) = self.symbols.get(&op) {
            return Ok(known);
        }
        let (ir, function, global) = (self.ir, self.ir.cast::<FuncOp>(op), self.ir.cast::<GlobalOp>(op));
        let linkage = function.map(|it| it.linkage(ir)).or(global.map(|it| it.linkage(ir)));
        let (linkage, name) = (linkage.ok_or_else(|| unsupported(ir, op))?, ir.symbol_name(op).unwrap_or_default());
        ensure!(!name.is_empty() && !name.contains('\0'), "{name:?} cannot be the name of a symbol");
        let scope = match self.imports {
            _ if !is_declaration(ir, op) || linkage == Linkage::ExternWeak => scope_of(linkage),
            Imports::Linked => Scope::Import,
            Imports::Loaded { resolve, .. } => resolve(op).map(|()| Scope::Import)?,
        };
        let is_hidden = ir.cast::<LinkedOp>(op).is_some_and(|op| op.visibility(ir) == Visibility::Hidden);
        let is_private = function.is_some_and(|it| it.sym_visibility(ir).as_deref() == Some("private"));
        let scope = match scope {
            Scope::Export if is_private => Scope::Local,
            Scope::Export if is_hidden => Scope::Hidden,
            _ => scope,
        };
        let symbol = if let Some(function) = function {
            let signature = Prototype::of_function(ir, function).signature(self)?;
            Symbol::Function(self.output.declare_function(&name, scope, &signature).map_err(failure)?)
        } else {
            ensure!(!global.is_some_and(|it| it.thread_local(ir)), "native code has no thread-local globals");
            let is_writable = !global.is_some_and(|it| it.constant(ir));
            Symbol::Data(self.output.declare_data(&name, scope, is_writable, false).map_err(failure)?)
        };
        self.symbols.insert(op, symbol);
        Ok(symbol)
    }

    /// In memory, code and data may land too far apart for a relative address.
    fn is_near(&self) -> bool {
        matches!(self.imports, Imports::Linked)
    }

    fn function_ref(&mut self, id: FuncId, user: &mut cl::Function) -> cl::FuncRef {
        let reference = self.output.declare_func_in_func(id, user);
        user.dfg.ext_funcs[reference].colocated &= self.is_near();
        reference
    }

    fn data_ref(&mut self, id: DataId, user: &mut cl::Function) -> cl::GlobalValue {
        let reference = self.output.declare_data_in_func(id, user);
        if let cl::GlobalValueData::Symbol { colocated, .. } = &mut user.global_values[reference] {
            *colocated &= self.is_near();
        }
        reference
    }

    fn define_function(
        &mut self,
        function: FuncOp,
        context: &mut cranelift_codegen::Context,
        scratch: &mut FunctionBuilderContext,
    ) -> Check {
        let Symbol::Function(id) = self.symbol(function.into())? else { unreachable!("it is a function") };
        self.output.clear_context(context);
        context.func.signature = self.output.declarations().get_function_decl(id).signature.clone();
        body::build(self, function, &mut context.func, scratch)?;
        self.output.define_function(id, context).map_err(|error| failure(format_args!("{error:?}")))
    }

    fn define_global(&mut self, global: GlobalOp) -> Check {
        let Symbol::Data(id) = self.symbol(global.into())? else { unreachable!("it is a global") };
        let (ir, ty) = (self.ir, global.global_type(self.ir));
        ensure!(global.linkage(ir) != Linkage::Appending, "native code has no globals of `appending` linkage");
        let extent = self.layout.extent(ty)?;
        let alignment = global.alignment(ir).map_or(1, |it| it as u64).max(extent.alignment).next_power_of_two();
        ensure!(alignment <= MAX_ALIGNMENT, "a global cannot be aligned to more than {MAX_ALIGNMENT} bytes");
        let mut image = Image::new(ir, &self.layout, ty)?;
        let end = ir.entry_block(global.initializer(ir)).and_then(|block| ir.last_op(block));
        if let Some(value) = end.and_then(|end| ir.cast::<ReturnOp>(end)?.arg(ir)) {
            image.write_value(value, 0)?;
        } else if let Some(value) = global.value(ir) {
            image.write_attr(&value, ty, 0)?;
        }

        let (Image { bytes, addresses, .. }, mut data) = (image, DataDescription::new());
        data.set_align(alignment);
        // Zeros alone take no room in a file. Each global has a byte, so that it has an address of its own.
        match bytes.is_empty() && addresses.is_empty() {
            true => data.define_zeroinit(extent.size.max(1) as usize),
            false => {
                let mut bytes = bytes;
                bytes.resize(extent.size as usize, 0);
                data.define(bytes.into());
            }
        }
        for (offset, (name, addend)) in addresses {
            match self.symbol(self.find(&name)?)? {
                Symbol::Function(function) => {
                    ensure!(addend == 0, "a global cannot point into the middle of `{name}`");
                    let function = self.output.declare_func_in_data(function, &mut data);
                    data.write_function_addr(offset as u32, function);
                }
                Symbol::Data(other) => {
                    let other = self.output.declare_data_in_data(other, &mut data);
                    data.write_data_addr(offset as u32, other, addend);
                }
            }
        }
        self.output.define_data(id, &data).map_err(failure)
    }
}
