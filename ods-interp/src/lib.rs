//! Runs IR.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::{arith, func};
//! use ods_interp::Interpreter;
//!
//! let mut ir = Ir::new();
//! let module = ods_core::builtin::module(&mut Builder::new(&mut ir), |b| {
//!     func::func(b, "square", [Type::I32], |b, x| arith::muli(b, x[0], x[0]));
//! });
//! let results = Interpreter::new(&ir, module)?.call("square", [7_i32.into()])?;
//! assert_eq!(results[0].as_i64(), Some(49));
//! # Ok::<(), ods_core::Diagnostics>(())
//! ```
//!
//! Each function is resolved once into [`Slot`]s, where its values live, and [`Step`]s, which read and write them.
//! Your own op runs if it has the interface [`Interpret`], or [`Compute`](ods_dialects::compute::Compute).

mod data;
mod engine;
mod interpreter;
mod semantics;

pub use data::{Datum, Function, MemRef, SparseTensor, Tensor};
pub use engine::{Body, Compiler, Frame, Interpret, Slot, Step};
pub use interpreter::Interpreter;
