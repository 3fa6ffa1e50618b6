//! The instructions, intrinsics, types and metadata of LLVM IR.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_llvm::llvm;
//!
//! let mut ir = Ir::new();
//! let module = ods_core::builtin::module(&mut Builder::new(&mut ir), |b| {
//!     llvm::func(b, "show_square", [Type::I32], |b, args| {
//!         let square = llvm::mul(b, args[0], args[0]);
//!         llvm::printf(b, "%d\n", [square]);
//!     });
//! });
//! ir.verify(module)?;
//! # Ok::<(), Diagnostics>(())
//! ```

mod attrs;
mod builders;
#[cfg(feature = "bytecode")]
mod bytecode;
pub(crate) mod debug_info;
pub(crate) mod dwarf;
mod effects;
mod fold;
mod infer;
mod inline;
mod layout;
mod parts;
mod slots;
mod structs;
mod syntax;
pub(crate) mod types;
mod verify;

use ods_core::slots::{Aggregate, Allocation, PartAccess, SlotAccess};
use ods_core::{CallLike, Callable, Choosing, MemoryEffects, Speculation};

pub use builders::*;
#[cfg(feature = "bytecode")]
pub use bytecode::LlvmEncoding;
pub(crate) use fold::{Bits, compute, normalized, zero_of};
pub(crate) use layout::layout_text;
pub use layout::{DataLayout, Extent};
pub use parts::Bundle;
pub(crate) use parts::{is_of_llvm, returned_by};
pub use structs::{fields_of, part_type};
use syntax::attrs::*;
use syntax::directives::*;
use syntax::types::{parse_inner_type, print_inner_type};
pub use types::{array_type, is_llvm_type, ptr, struct_type, void};
pub(crate) use verify::constants::{fits, leaves};

ods_core::include_dialect!("llvm");

/// The name under which a module has its target triple.
pub const TARGET_TRIPLE: &str = "llvm.target_triple";

/// The name under which a module has its data layout, as a string in LLVM's notation.
pub const DATA_LAYOUT: &str = "llvm.data_layout";

/// The attribute of a parameter that says how the memory behind a pointer is aligned.
const ALIGN: &str = "llvm.align";
