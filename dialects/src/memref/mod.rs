//! Allocating, viewing, reading and writing buffers.
//!
//! Sizes and offsets are lists of numbers and values, and the layouts of views follow from them.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::support::mixed::mixed;
//! use ods_dialects::{arith, memref};
//!
//! let mut ir = Ir::new();
//! let b = &mut Builder::new(&mut ir);
//! let n = arith::constant_index(b, 8);
//! let matrix = memref::alloc(b, mixed![n, 4], Type::F32);
//! let tile = memref::subview(b, matrix, [1, 2], [2, 2], [1, 1]);
//! assert_eq!(b.type_of(tile).to_string(), "memref<2x2xf32, strided<[4, 1], offset: 6>>");
//! ```

mod builders;
mod canonicalize;
mod dma;
mod infer;
mod slots;
mod syntax;
mod traps;
mod verify;

use ods_core::Speculation;
use ods_core::prelude::*;
use ods_core::slots::{Aggregate, Allocation, PartAccess, SlotAccess};

use crate::arith::ToValue;
use crate::shapes::dims::{dimension_queries, result_sizes};
use crate::support::result_sizes::{ResultSizes, Size};
use syntax::*;

pub use builders::*;
#[cfg(feature = "affine")]
pub(crate) use canonicalize::uncast;
pub use dma::{DmaTransfer, Element, dma_start};

ods_core::include_dialect!("memref");

result_sizes!(AllocOp: dynamic_sizes, AllocaOp: dynamic_sizes, AnyAllocOp: dynamic_sizes, ViewOp: sizes);
result_sizes!(ReallocOp: dynamic_result_size);
dimension_queries!(MemRefs);

impl SubViewOp {
    /// For each dimension of the source, whether the result leaves it out. `None` if the op does not verify.
    pub fn dropped_dims(self, ir: &Ir) -> Option<Vec<bool>> {
        infer::dropped_dims(infer::subview(self, ir).ok()?[0], ir.type_of(self))
    }
}
