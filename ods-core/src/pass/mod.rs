//! Passes, and pipelines of them.
//!
//! ```
//! use ods_core::pass::{PassContext, PassDef, PassManager, Passes};
//! use ods_core::prelude::*;
//!
//! let mut passes = Passes::new();
//! passes.add(PassDef::new("mark", "Marks the op.", |ir: &mut Ir, op: Op, _: &mut PassContext| {
//!     ir.set_attr(op, "toy.seen", Attr::Unit);
//!     Ok(())
//! }));
//! let pipeline = passes.pipeline("builtin.module(cse, builtin.module(mark))")?;
//!
//! let mut ir = Ir::new();
//! let module = ir.parse(&Registry::new(), "module { module @inner {} }")?;
//! PassManager::new().run(&pipeline, &mut ir, module)?;
//! assert!(ir.display(module).to_string().contains("module @inner attributes {toy.seen}"));
//! # Ok::<(), ods_core::Diagnostics>(())
//! ```

mod context;
mod cse;
mod definition;
mod dumps;
pub(crate) mod equivalence;
mod manager;
mod op_graph;
mod options;
mod pipeline;
mod standard;
mod strip_debuginfo;
mod symbol_dce;
mod text;

pub use context::{Analysis, PassContext};
pub use definition::{Pass, PassDef, Passes};
pub use manager::{Event, PassManager};
pub use op_graph::ViewOpGraph;
pub use options::PassOptions;
pub use pipeline::Pipeline;
pub use standard::{Canonicalize, Cse, Mem2Reg, ReconcileCasts, RemoveDeadValues, Sccp, Sroa, SymbolDce};
pub use strip_debuginfo::StripDebugInfo;
