//! Nests of loops over tensors and buffers, each as one op.
//!
//! An op reads its inputs and updates its outputs: a buffer in place, and a tensor as a new result. [`generic()`] spells
//! out its loops, maps and body. For a named op they follow from the formula in its docs. [`Structured`] reads them from
//! either.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::linalg::{self, IteratorType, Structured};
//! use ods_dialects::{arith, func};
//!
//! let mut ir = Ir::new();
//! let b = &mut Builder::new(&mut ir);
//! let matrix = Type::tensor([4, 4], Type::F32);
//! let function = func::func(b, "square", [matrix, matrix], |b, arguments| {
//!     let zero = arith::constant(b, 0.0_f32);
//!     let zeros = linalg::fill(b, zero, arguments[1]);
//!     let product = linalg::MatmulOp::builder([arguments[0], arguments[0]], zeros).build(b);
//!     let loops = linalg::StructuredOp::from(product).iterator_types(b);
//!     assert_eq!(loops, [IteratorType::Parallel, IteratorType::Parallel, IteratorType::Reduction]);
//!     product.result_tensors(b)
//! });
//! assert!(b.verify(function).is_ok());
//! ```

mod contraction;
mod formula;
mod functions;
mod generic;
mod named;
mod nests;
mod payload;
mod rearrange;
mod relayout;
mod simplify;
mod softmax;
mod structured;
mod syntax;
mod traps;
mod verify;
mod winograd;
#[doc(hidden)]
pub mod winograd_matrices;

pub use generic::generic;
pub use payload::{map, reduce};
pub use structured::Structured;

use crate::support::result_sizes::ResultSizes;
use named::{parse_stated_maps, print_stated_maps};

ods_core::include_dialect!("linalg");
