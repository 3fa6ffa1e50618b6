//! The Tensor Operator Set Architecture: the whole-tensor ops of neural networks.
//!
//! Builders infer result types from the operands' shapes. Where the specification allows several
//! element types they take the usual one, and the builder's `output_type` sets another.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::tosa;
//!
//! let mut ir = Ir::new();
//! let b = &mut Builder::new(&mut ir);
//! let images = tosa::constant_float(b, Type::tensor([2, 8, 8, 3], Type::F32), 1.0);
//! let pooled = tosa::max_pool2d(b, images, [2, 2], [2, 2], [0; 4]);
//! let rows = tosa::const_shape(b, [2, -1]);
//! let flat = tosa::reshape(b, pooled, rows);
//! assert_eq!(b.type_of(flat), Type::tensor([2, 48], Type::F32));
//! ```
//!
//! As in MLIR, the verifier lets much pass that the specification forbids, such as a `matmul` of
//! matrices that do not fit. Inference is stricter, and gives such an op no type.

mod control;
mod conversion;
mod convolution;
mod data;
pub(crate) mod elements;
mod elementwise;
mod gathering;
mod layout;
mod pool;
mod product;
mod reduction;
mod resize;
pub(crate) mod shapes;
mod simplify;
mod sizes;

use ods_core::prelude::*;

pub use control::{cond_if, while_loop};
pub use conversion::{cast, cast_from_block_scaled, cast_to_block_scaled};
pub use data::{constant_float, constant_int, variable};
use data::{parse_variable_type, print_variable_type};
pub use elements::storage_type;
pub use shapes::const_shape;

ods_core::include_dialect!("tosa");

/// What an `infer` function gives.
type Inferred = Result<Types, Diagnostic>;
