//! `--lower-to-llvm`: every lowering in its order.

use std::cell::LazyCell;
use std::sync::LazyLock;

use ods_core::builtin::{ModuleOp, UnrealizedConversionCastOp};
use ods_core::pass::{Cse, Pass, PassContext, PassManager, Passes, ReconcileCasts};
use ods_core::prelude::*;
use ods_dialects::func::FuncOp;
use ods_dialects::lowerings::buffers::Deallocation;
use ods_dialects::lowerings::scf;
use ods_dialects::sparse_tensor::Encoding;
use rustc_hash::FxHashSet;

use super::passes::all_rules;
use super::rules::Rules;
use super::{memref, types};
use crate::llvm::{LlvmDialect, is_llvm_type};

/// The pipelines that turn tensors into buffers. Each runs if an op or a type of one of its dialects is there by then.
const TO_BUFFERS: &[Step] = &[
    (&["ml_program"], "convert-ml-program-to-memref"),
    (
        &["tosa"],
        "tosa-strip-quant-types, tosa-to-memref, tosa-to-scf, tosa-infer-shapes, tosa-to-linalg-named, \
         tosa-to-linalg, tosa-to-arith{include-apply-rescale}, tosa-to-tensor",
    ),
    (&["shape"], "convert-shape-to-std"),
    (&[SPARSE], "lower-affine, sparsification, sparse-tensor-codegen"),
    (&[DENSE, "bufferization"], "one-shot-bufferize{bufferize-function-boundaries}, buffer-deallocation-pipeline"),
];

/// The pipelines that leave only loops and numbers.
const TO_LOOPS: &[Step] = &[
    (&["linalg"], "convert-linalg-to-loops"),
    (&["affine"], "lower-affine"),
    (&["memref"], "convert-dma-to-loops"),
    (&["vector"], "convert-vector-to-scf"),
    (&["complex"], "convert-complex-to-standard"),
    (&["arith", "math", "vector"], "arith-expand{keep-common include-small-floats}"),
];

type Step = (&'static [&'static str], &'static str);

const DENSE: &str = "tensor";
const SPARSE: &str = "sparse_tensor";

/// `lower-to-llvm`: takes whatever the interpreter runs to the `llvm` dialect. An op that is left is an error.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LowerToLlvm;

impl Pass for LowerToLlvm {
    fn run(&self, ir: &mut Ir, module: Op, context: &mut PassContext) -> Result<(), Diagnostics> {
        if ir.descendants(module).all(|op| may_stay(ir, op)) {
            return Ok(());
        }
        to_buffers(ir, module)?;
        run_steps(TO_LOOPS, ir, module)?;

        // Loops go first, while their bounds are still known as constants.
        let mut branches = Rules::default();
        branches.is_strict = true;
        memref::add_rules_for_regions(&mut branches);
        scf::add_to_cf(&mut branches.conversion);
        branches.run(ir, module, context)?;

        // A user's lowering may build loops too.
        let mut rules = all_rules();
        rules.is_strict = true;
        scf::add_to_cf(&mut rules.conversion);
        rules.run(ir, module, context)?;
        ReconcileCasts::default().run(ir, module, context)?;
        check_all_lowered(ir, module)?;
        Cse::default().run(ir, module, context)
    }
}

/// The first steps of [`LowerToLlvm`], which turn tensors into buffers and leave `linalg` ops as they are.
///
/// # Errors
/// One of the steps fails.
pub fn to_buffers(ir: &mut Ir, module: Op) -> Result<(), Diagnostics> {
    Deallocation::sparing_memrefs(ir, module, |ir| run_steps(TO_BUFFERS, ir, module))
}

fn run_steps(steps: &[Step], ir: &mut Ir, module: Op) -> Result<(), Diagnostics> {
    static PASSES: LazyLock<Passes> = LazyLock::new(ods_dialects::passes);
    let (manager, mut present) = (PassManager::new().verify_each(false), dialects_in(ir, module));
    for (dialects, pipeline) in steps {
        if dialects.iter().any(|dialect| present.contains(dialect)) {
            manager.run(&PASSES.pipeline(&format!("builtin.module({pipeline})"))?, ir, module)?;
            present = dialects_in(ir, module);
        }
    }
    Ok(())
}

fn dialects_in(ir: &Ir, module: Op) -> FxHashSet<&'static str> {
    let (mut schemas, mut types) = (FxHashSet::default(), FxHashSet::default());
    for op in ir.descendants(module) {
        schemas.insert(ir.schema(op));
        types.extend(ir.result_types(op));
        if let Some(signature) = ir.cast::<FuncOp>(op).and_then(|function| function.function_type(ir).as_function()) {
            types.extend(signature.inputs().iter().chain(signature.results()).copied());
        }
    }
    let tensors = types.into_iter().filter(|ty| ty.is_tensor());
    let kinds =
        tensors.map(|ty| if ty.encoding().is_some_and(|it| it.cast::<Encoding>().is_some()) { SPARSE } else { DENSE });
    schemas.into_iter().map(|schema| schema.dialect_name()).chain(kinds).collect()
}

fn may_stay(ir: &Ir, op: Op) -> bool {
    ir.schema(op).dialect_name() == LlvmDialect::NAME || ir.is::<ModuleOp>(op)
}

fn check_all_lowered(ir: &Ir, module: Op) -> Result<(), Diagnostics> {
    let left = ir.descendants(module).filter(|&op| !may_stay(ir, op));
    let (casts, others): (Vec<Op>, _) = left.partition(|&op| ir.is::<UnrealizedConversionCastOp>(op));
    // The casts around an op that was not lowered say nothing new.
    let (mut errors, cx) = (Diagnostics::default(), LazyCell::new(super::Lowering::new));
    for &op in if others.is_empty() { &casts } else { &others } {
        let mut error = Diagnostic::new(format!("'{}' op has no lowering to llvm", ir.op_name(op)));
        let unheld = ir.operand_types(op).into_iter().chain(ir.result_types(op));
        if let Some(ty) = unheld.into_iter().find(|&ty| !is_llvm_type(cx.types.convert(ty))) {
            error = Diagnostic::new(format!("{}, and {}", error.message(), types::refusal(ty).message()));
        }
        errors.push(error.at(ir.location(op)));
    }
    errors.into_result()
}
