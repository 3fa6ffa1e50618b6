//! The way from a module to machine code, in memory or in an object file.

use std::collections::HashMap;

use cranelift_codegen::isa::{self, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_module::default_libcall_names;
use cranelift_object::{ObjectBuilder, ObjectModule};
use ods_core::Mapping;
use ods_core::builtin::ModuleOp;
use ods_core::pass::{PassManager, Pipeline};
use ods_core::prelude::*;
use ods_llvm::llvm::{AllocaOp, FuncOp, FunctionType, GlobalOp};
use ods_llvm::lower::{LowerToLlvm, to_buffers};

use crate::emit::{self, Imports};
use crate::legalize::{Legalize, link_print_functions};
use crate::loaded::{Code, External, product_functions};
use crate::{kernels, products, specialize};

/// Beside a function of more ops a call costs little, and a copy would have to be compiled too.
const MAX_INLINED_OPS: usize = 200;

/// Compiles a module of whatever `--lower-to-llvm` takes. The module stays as it is.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Compiler {
    /// The address and the type of each Rust function, by the name that the module declares.
    externals: HashMap<String, (usize, FunctionType)>,
    uses_blas: bool,
}

impl Compiler {
    /// A compiler whose code can call the C library and MLIR's print functions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives [loaded](Self::load) code a Rust function, for one that the module declares. The types must agree.
    pub fn external<F: External>(mut self, name: impl Into<String>, function: F) -> Self {
        self.externals.insert(name.into(), (function.address(), F::ty()));
        self
    }

    /// Lets an [object](Self::object) get its products of matrices from CBLAS, which it must then be linked to.
    pub fn blas(mut self, uses_blas: bool) -> Self {
        self.uses_blas = uses_blas;
        self
    }

    /// Compiles for this machine, into memory. Nothing runs yet.
    ///
    /// # Errors
    /// The module is invalid, has what native code does not support, or uses a symbol that is not found.
    pub fn load(&self, ir: &mut Ir, module: impl Into<Op>) -> Result<Code, Diagnostics> {
        let (module, isa) = (module.into(), finish(cranelift_native::builder().map_err(emit::failure)?, false)?);
        let functions = crate::loaded::signatures(ir, module);
        let externals = self.externals.clone().into_iter().chain(product_functions()).collect();
        with_copy(ir, module, |ir, copy| {
            specialize::narrow_arguments(ir, copy);
            to_buffers(ir, copy)?;
            products::call_library(ir, copy);
            self.legalize(ir, copy)?;
            Code::new(ir, copy, isa, functions, &externals)
        })
    }

    /// The bytes of an object file, for any CPU of this machine's kind or of `target`, such as `aarch64-apple-darwin`.
    ///
    /// # Errors
    /// The target is unknown, or the module is invalid or has what native code does not support.
    pub fn object(&self, ir: &mut Ir, module: impl Into<Op>, target: Option<&str>) -> Result<Vec<u8>, Diagnostics> {
        let builder =
            match target {
                None => cranelift_native::builder_with_options(false).map_err(emit::failure)?,
                Some(target) => target.parse().ok().and_then(|triple| isa::lookup(triple).ok()).ok_or_else(|| {
                    Diagnostic::new(format!("there is no back end for `{target}`. {SUPPORTED_TARGETS}"))
                })?,
            };
        let builder = ObjectBuilder::new(finish(builder, true)?, "module", default_libcall_names());
        let mut object = ObjectModule::new(builder.map_err(emit::failure)?);
        with_copy(ir, module.into(), |ir, copy| {
            specialize::narrow_arguments(ir, copy);
            to_buffers(ir, copy)?;
            if self.uses_blas {
                products::call_library(ir, copy);
                products::define_with_blas(ir, copy)?;
            }
            self.legalize(ir, copy)?;
            emit::module(ir, copy, &mut object, Imports::Linked)
        })?;
        Ok(object.finish().emit().map_err(emit::failure)?)
    }

    /// Takes a module that has only buffers to what the emitter takes.
    fn legalize(&self, ir: &mut Ir, module: Op) -> Result<(), Diagnostics> {
        kernels::outline(ir, module);
        let manager = PassManager::new().verify_each(false);
        manager.run(&Pipeline::new().pass("lower-to-llvm", LowerToLlvm::default()), ir, module)?;
        keep_large_functions(ir, module);
        manager.run(
            &ods_dialects::passes().pipeline(&optimizations(ir, module))?.pass("legalize-for-native", Legalize),
            ir,
            module,
        )?;
        Ok(link_print_functions(ir, module, |name| self.externals.contains_key(name))?)
    }
}

/// The passes that have anything to do. Cranelift itself removes common subexpressions and hoists out of loops.
fn optimizations(ir: &Ir, module: Op) -> String {
    // The limit bounds the time to compile.
    let mut passes = vec!["inline{canonicalize=false max-copied-ops=20000}"];
    if ir.descendants(module).any(|op| ir.is::<AllocaOp>(op)) {
        passes.push("llvm.func(sroa, mem2reg)");
    }
    // An initializer is folded so that it is numbers.
    if crate::members::<GlobalOp>(ir, module).iter().any(|it| ir.entry_block(it.initializer(ir)).is_some()) {
        passes.push("llvm.mlir.global(canonicalize)");
    }
    format!("builtin.module({})", passes.join(", "))
}

fn keep_large_functions(ir: &mut Ir, module: Op) {
    for function in crate::members::<FuncOp>(ir, module) {
        if !function.always_inline(ir) && ir.descendants(function).nth(MAX_INLINED_OPS).is_some() {
            function.set_no_inline(ir, true);
        }
    }
}

fn with_copy<T>(
    ir: &mut Ir,
    module: Op,
    compile: impl FnOnce(&mut Ir, Op) -> Result<T, Diagnostics>,
) -> Result<T, Diagnostics> {
    if !ir.is::<ModuleOp>(module) {
        return Err(Diagnostic::new("only a `builtin.module` can be compiled").at(ir.location(module)).into());
    }
    ir.verify(module)?;
    let copy = ir.clone_op(module, InsertionPoint::TopLevel, &mut Mapping::new());
    let outcome = compile(ir, copy);
    ir.erase(copy);
    outcome
}

const SUPPORTED_TARGETS: &str = "Native code is for x86-64 and AArch64, on Linux and macOS";

fn finish(builder: isa::Builder, is_for_linker: bool) -> Result<OwnedTargetIsa, Diagnostic> {
    let triple = builder.triple().to_string();
    // Other systems pass arguments in other ways.
    ensure!(
        !triple.contains("windows") && !triple.contains("uefi"),
        "cannot compile for `{triple}`. {SUPPORTED_TARGETS}"
    );
    let word = |is_on| if is_on { "true" } else { "false" };
    let mut flags = settings::builder();
    for (name, value) in [
        ("opt_level", "speed"),
        ("log2_min_function_alignment", "4"),
        ("is_pic", word(is_for_linker)),
        ("enable_verifier", word(cfg!(debug_assertions))),
        // For `i128` arguments, and for results that need more than the registers.
        ("enable_llvm_abi_extensions", "true"),
        ("enable_multi_ret_implicit_sret", "true"),
        // `va_start` finds the arguments through the frame pointer.
        ("preserve_frame_pointers", "true"),
        // A large frame must not reach past the stack's guard page.
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ] {
        flags.set(name, value).map_err(emit::failure)?;
    }
    builder.finish(settings::Flags::new(flags)).map_err(emit::failure)
}
