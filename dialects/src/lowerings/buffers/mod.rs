//! From tensors to buffers, and freeing those.
//!
//! ```
//! use ods_core::pass::{PassManager, Pipeline};
//! use ods_core::prelude::*;
//! use ods_dialects::lowerings::buffers::{Deallocation, Layouts, OneShotBufferize};
//!
//! let mut ir = Ir::new();
//! let text = "func.func @first(%x: f32, %i: index) -> f32 {
//!     %all = tensor.splat %x : tensor<4xf32>
//!     %one = tensor.extract %all[%i] : tensor<4xf32>
//!     return %one : f32
//! }";
//! let module = ir.parse(&ods_dialects::registry(), text)?;
//! let bufferize = OneShotBufferize::across_functions(Layouts::Identity);
//! let pipeline = Pipeline::new().pass("bufferize", bufferize).pass("deallocate", Deallocation::default());
//! PassManager::new().run(&pipeline, &mut ir, module)?;
//! assert!(ir.display(module).to_string().contains("memref.dealloc"));
//! # Ok::<(), Diagnostics>(())
//! ```

mod bufferize;
mod calls;
mod deallocate;
mod memory;
mod outline;

use ods_core::pass::Passes;

pub use bufferize::{Layouts, OneShotBufferize};
pub use deallocate::Deallocation;

pub(super) fn register(passes: &mut Passes) {
    passes.add(bufferize::definition()).add(deallocate::definition());
}
