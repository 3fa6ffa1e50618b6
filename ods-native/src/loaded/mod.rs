//! Machine code in this process. All `unsafe` of ods is in this folder.
//!
//! Rust calls each function through a small wrapper, which loads the arguments from one array of words and stores the
//! results in another. So one Rust type of function pointer serves every signature.

#![allow(unsafe_code, reason = "running machine code cannot be checked by Rust")]

mod arrays;
mod products;
mod program;
mod symbols;
mod typed;

use std::cell::RefCell;
use std::collections::HashMap;
use std::mem::ManuallyDrop;
use std::sync::Arc;

use cranelift_codegen::ir::{self as cl, AbiParam, InstBuilder, MemFlagsData, types};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, FuncOrDataId, Module, default_libcall_names};
use ods_core::prelude::*;
use ods_llvm::llvm::{self, FunctionType};

use crate::emit::{self, Imports, failure};
pub use arrays::Array;
pub(crate) use products::product_functions;
pub use program::Ending;
use symbols::Symbols;
pub use typed::{External, Function, Parameter, Parameters, Returned, Returns, Scalar};

/// A function as it was before it was lowered.
#[derive(Clone, Debug)]
pub(crate) struct Signature {
    inputs: Vec<Type>,
    results: Vec<Type>,
    is_of_llvm: bool,
    location: Location,
}

pub(crate) fn signatures(ir: &Ir, module: Op) -> HashMap<String, Signature> {
    let signature = |op: Op| {
        let (inputs, results) = match ir.cast::<llvm::FuncOp>(op).map(|it| it.function_type(ir)) {
            Some(ty) => (ty.params.to_vec(), ty.returned().into_iter().collect()),
            None => {
                let field = &ir.schema(op).attrs[ir.schema(op).idioms.function.as_ref()?.ty];
                let ty = ir.attr(op, field.name)?.as_type()?.as_function()?;
                (ty.inputs().to_vec(), ty.results().to_vec())
            }
        };
        let is_of_llvm = ir.is::<llvm::FuncOp>(op);
        Some((ir.symbol_name(op)?, Signature { inputs, results, is_of_llvm, location: ir.location(op) }))
    };
    crate::children(ir, module).into_iter().filter_map(signature).collect()
}

/// A compiled module in memory. Its code and its globals are freed when it is dropped.
pub struct Code {
    /// Wrappers are added as functions are asked for.
    jit: ManuallyDrop<RefCell<JITModule>>,
    wrappers: RefCell<HashMap<FuncId, Wrapper>>,
    functions: HashMap<String, Signature>,
}

impl std::fmt::Debug for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Code").finish_non_exhaustive()
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        // SAFETY: the field is not used again, and each `Function` borrows `self`, so none is left to run the code.
        unsafe { ManuallyDrop::take(&mut self.jit).into_inner().free_memory() }
    }
}

#[derive(Clone, Copy)]
struct Wrapper {
    entry: unsafe extern "C" fn(*const u64, *mut u64),
    result_count: usize,
}

impl Wrapper {
    /// # Safety
    /// The code is not freed, there is a word for each parameter, and the function is sound for these arguments.
    unsafe fn call(self, arguments: &[u64]) -> Vec<u64> {
        let mut results = vec![0; self.result_count];
        // SAFETY: `results` has a word for each result, and the caller promises the rest.
        unsafe { (self.entry)(arguments.as_ptr(), results.as_mut_ptr()) };
        results
    }
}

impl Code {
    pub(crate) fn new(
        ir: &Ir,
        module: Op,
        isa: OwnedTargetIsa,
        functions: HashMap<String, Signature>,
        externals: &HashMap<String, (usize, FunctionType)>,
    ) -> Result<Self, Diagnostics> {
        let (symbols, mut builder) =
            (Arc::new(Symbols::new(externals)), JITBuilder::with_isa(isa, default_libcall_names()));
        let shared = Arc::clone(&symbols);
        builder.symbol_lookup_fn(Box::new(move |name| shared.address(name)));
        let jit = ManuallyDrop::new(RefCell::new(JITModule::new(builder)));
        let mut code = Self { jit, wrappers: RefCell::default(), functions };
        let (resolve, is_given) = (&|op| symbols.check(ir, op), &|name: &str| externals.contains_key(name));
        emit::module(ir, module, code.jit.get_mut(), Imports::Loaded { resolve, is_given })?;
        code.jit.get_mut().finalize_definitions().map_err(failure)?;
        Ok(code)
    }

    fn signature(&self, name: &str) -> Result<&Signature, Diagnostic> {
        self.functions.get(name).ok_or_else(|| format!("there is no function `{name}`").into())
    }

    /// The wrapper of a function that Rust passes `count` words to.
    fn wrapper(&self, name: &str, count: usize) -> Result<Wrapper, Diagnostic> {
        let jit = &mut *self.jit.borrow_mut();
        let defined = match jit.get_name(name) {
            Some(FuncOrDataId::Func(id)) => {
                Some(id).filter(|&id| jit.declarations().get_function_decl(id).linkage.is_definable())
            }
            _ => None,
        };
        let id = defined
            .ok_or_else(|| format!("`{name}` has no code: it is only declared, or is private and was inlined"))?;
        let signature = jit.declarations().get_function_decl(id).signature.clone();
        ensure!(
            signature.params.len() == count,
            "`{name}` cannot be called from Rust, as it takes more than its type says"
        );
        if let Some(&known) = self.wrappers.borrow().get(&id) {
            return Ok(known);
        }
        let (mut context, mut scratch) = (jit.make_context(), FunctionBuilderContext::new());
        context.func.signature.params = vec![AbiParam::new(types::I64); 2];
        build_wrapper(jit, id, &signature, FunctionBuilder::new(&mut context.func, &mut scratch));
        let own = jit.declare_anonymous_function(&context.func.signature).map_err(failure)?;
        jit.define_function(own, &mut context).map_err(failure)?;
        jit.finalize_definitions().map_err(failure)?;
        // SAFETY: the wrapper was just compiled, with the C convention and two pointers as its parameters.
        let entry = unsafe {
            std::mem::transmute::<*const u8, unsafe extern "C" fn(*const u64, *mut u64)>(
                jit.get_finalized_function(own),
            )
        };
        let wrapper = Wrapper { entry, result_count: signature.returns.len() };
        self.wrappers.borrow_mut().insert(id, wrapper);
        Ok(wrapper)
    }
}

fn build_wrapper(jit: &mut JITModule, id: FuncId, signature: &cl::Signature, mut f: FunctionBuilder<'_>) {
    let (entry, flags) = (f.create_block(), MemFlagsData::trusted());
    f.append_block_params_for_function_params(entry);
    f.switch_to_block(entry);
    let [inputs, outputs] = [0, 1].map(|place| f.block_params(entry)[place]);
    let offsets = || (0..).step_by(8);
    let load = |(offset, param): (i32, &AbiParam)| f.ins().load(param.value_type, flags, inputs, offset);
    let arguments: Vec<_> = offsets().zip(&signature.params).map(load).collect();
    let callee = jit.declare_func_in_func(id, f.func);
    f.func.dfg.ext_funcs[callee].colocated = false;
    let call = f.ins().call(callee, &arguments);
    for (offset, result) in offsets().zip(f.inst_results(call).to_vec()) {
        f.ins().store(flags, result, outputs, offset);
    }
    f.ins().return_(&[]);
    f.seal_all_blocks();
    f.finalize(jit.target_config());
}
