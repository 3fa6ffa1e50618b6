//! Loops, conditions and memory accesses whose indices are affine functions.
//!
//! Bounds and subscripts are an [`Applied`] map, which numbers, values and lists of them convert into. Bodies are
//! closures, as in `scf`.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::{affine, func};
//!
//! let mut ir = Ir::new();
//! let b = &mut Builder::new(&mut ir);
//! let shift = func::func(b, "shift", [Type::memref([8], Type::F32)], |b, args| {
//!     affine::for_loop(b, 0, 7, 1, [], |b, i, _| {
//!         let next = AffineMap::new(1, 0, [AffineExpr::dim(0) + 1]);
//!         let element = affine::load(b, args[0], (next, [i]));
//!         affine::store(b, element, args[0], [i]);
//!     });
//! });
//! assert!(b.display(shift).to_string().contains("affine.load %arg0[%arg1 + 1] : memref<8xf32>"));
//! ```

mod applied;
mod builders;
mod choices;
mod digits;
mod dma;
mod loop_syntax;
mod loops;
mod scope;
mod simplify;
mod syntax;
mod traps;
mod verify;

use ods_core::prelude::*;
use ods_core::{MemoryEffects, Speculation};

pub use applied::Applied;
pub use builders::*;
pub use digits::{join_digits, split_index};
#[cfg(feature = "common")]
pub(crate) use dma::DMA_MAPS;
pub use dma::{DmaTransfer, Element, dma_start, dma_wait};
pub use scope::Scope;

use crate::control::{rewriting, terminator_operands};
use crate::support::loops::LoopLike;

ods_core::include_dialect!("affine");

impl EvaluationOp {
    /// Its map and operands.
    pub fn applied(self, ir: &Ir) -> Applied {
        Applied::new(self.map(ir), self.operands(ir))
    }
}

/// The interface of the ops that touch a memref at the results of an affine map.
pub trait Access {
    /// The memref.
    fn accessed(&self, ir: &Ir) -> Value;

    /// Where in the memref it is.
    fn subscripts(&self, ir: &Ir) -> Applied;

    /// Makes it touch this place of this memref.
    fn redirect(&self, b: &mut Builder<'_>, memref: Value, subscripts: Applied);
}

macro_rules! accesses {
    ($($handle:ty),*) => {$(
        impl Access for $handle {
            fn accessed(&self, ir: &Ir) -> Value {
                self.memref(ir)
            }

            fn subscripts(&self, ir: &Ir) -> Applied {
                Applied::new(self.map(ir), self.indices(ir))
            }

            fn redirect(&self, b: &mut Builder<'_>, memref: Value, subscripts: Applied) {
                self.set_memref(b, memref);
                self.set_map(b, subscripts.map);
                self.set_indices(b, subscripts.operands);
            }
        }
    )*};
}
accesses!(LoadOp, StoreOp, VectorLoadOp, VectorStoreOp, PrefetchOp);

impl IfOp {
    /// The left side of each constraint of its condition, with its operands.
    pub fn constrained(self, ir: &Ir) -> Applied {
        let set = self.condition(ir);
        let sides = set.constraints().iter().map(|constraint| constraint.expr.clone());
        Applied::new(AffineMap::new(set.dim_count(), set.symbol_count(), sides), self.operands(ir))
    }
}

fn yielded_types(op: Op, ir: &Ir) -> Result<Types, Diagnostic> {
    Ok(ir.regions(op).first().map(|&body| ir.types_of(&terminator_operands(ir, body))).unwrap_or_default())
}
