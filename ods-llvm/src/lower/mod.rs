//! The conversions to the [`llvm`](crate::llvm) dialect, with MLIR's layouts and calling convention.
//!
//! ```
//! use ods_core::pass::{PassManager, Pipeline};
//! use ods_core::prelude::*;
//! use ods_llvm::lower::LowerToLlvm;
//!
//! let text = "func.func @twice(%x: f32) -> f32 { %0 = arith.addf %x, %x : f32  return %0 : f32 }";
//! let mut ir = Ir::new();
//! let module = ir.parse(&ods_dialects::registry(), text)?;
//! PassManager::new().run(&Pipeline::new().pass("lower-to-llvm", LowerToLlvm::default()), &mut ir, module)?;
//! assert!(ods_llvm::to_llvm_ir(&ir, module)?.contains("fadd float"));
//! # Ok::<(), Diagnostics>(())
//! ```

mod arith;
mod cf;
mod complex;
mod constants;
mod context;
mod descriptor;
mod elementwise;
mod func;
mod index;
mod libm;
mod loops;
mod math;
mod memref;
mod passes;
mod print;
mod road;
mod rules;
mod symbols;
mod types;
mod vector;
mod words;

pub use context::{Lowering, ToLlvm};
pub use descriptor::Descriptor;
pub use passes::{ConvertToLlvm, with_passes};
pub use road::{LowerToLlvm, to_buffers};
pub use types::ToLlvmType;
