//! Kernels, the ops inside them, and the ops with which a host launches them and manages a device's memory.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::{arith, gpu, memref};
//!
//! let mut ir = Ir::new();
//! let module = ods_core::builtin::module(&mut Builder::new(&mut ir), |b| {
//!     let (one, count) = (arith::constant_index(b, 1), arith::constant_index(b, 32));
//!     let (buffer, _) = gpu::alloc(b, Type::memref([32], Type::INDEX), None::<Type>, [], [], []);
//!     gpu::launch(b, [one, one, one], [count, one, one], |b, here| {
//!         let [x, _, _] = here.thread;
//!         memref::store(b, x, buffer, [x]);
//!     });
//! });
//! ir.verify(module)?;
//! # Ok::<(), Diagnostics>(())
//! ```

mod buffers;
mod function;
mod groups;
mod launch;
mod matrices;
mod memory;
mod modules;
mod simplify;
mod syntax;

use ods_core::MemoryEffects;
use ods_core::prelude::*;

use crate::support::result_sizes::ResultSizes;
pub use buffers::WORKGROUP_BUFFER_COUNT;
pub use function::{KERNEL, func, kernel};
pub use launch::{Coordinates, launch};
pub use modules::{CONTAINER_MODULE, module};
use syntax::*;

ods_core::include_dialect!("gpu");

impl AsyncOp {
    /// The token that stands for its work, unless the host waits for that.
    pub fn async_token(self, ir: &Ir) -> Option<Value> {
        ir.results(self).last().copied().filter(|&result| ir.type_of(result).is::<AsyncToken>())
    }
}
