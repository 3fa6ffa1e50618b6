//! A compiler for Toy, the small language of tensors that MLIR's tutorial describes.
//!
//! [`parse`] reads source text into the [`toy`] dialect. [`specialize`] inlines every call and works out each shape,
//! and [`lower`] turns the tensors into buffers and `affine` loops.

mod lexer;
mod loops;
mod parser;
mod shapes;
pub mod toy;

use ods_core::pass::{Canonicalize, Cse, PassManager, Pipeline};
use ods_core::prelude::*;
use ods_dialects::lowerings::inline::Inline;

pub use parser::parse;

/// Leaves only `main`, with no call, no struct and no unknown shape.
pub fn specialize(ir: &mut Ir, module: Op) -> Result<(), Diagnostics> {
    let pipeline = Pipeline::new().pass("inline", Inline::default()).pass("infer-shapes", shapes::infer);
    PassManager::new().run(&then_simplify(pipeline), ir, module)
}

/// Replaces all of `toy` by the bundled dialects.
pub fn lower(ir: &mut Ir, module: Op) -> Result<(), Diagnostics> {
    let pipeline = Pipeline::new().pass("toy-to-affine", loops::to_affine());
    PassManager::new().run(&then_simplify(pipeline), ir, module)
}

fn then_simplify(pipeline: Pipeline) -> Pipeline {
    pipeline.pass("canonicalize", Canonicalize::default()).pass("cse", Cse::default())
}
