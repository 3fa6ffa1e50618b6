//! Vectors of any rank, whose sizes are fixed or scale with the hardware.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::vector::{self, CombiningKind};
//! use ods_dialects::arith;
//!
//! let mut ir = Ir::new();
//! let b = &mut Builder::new(&mut ir);
//! let half = arith::constant(b, 0.5_f32);
//! let matrix = vector::broadcast(b, Type::vector([2, 4], Type::F32), half);
//! let columns = vector::transpose(b, matrix, [1, 0]);
//! let column = vector::extract(b, columns, [3]);
//! assert_eq!(b.type_of(column), Type::vector([2], Type::F32));
//! let sum = vector::reduction(b, CombiningKind::Add, column);
//! assert_eq!(b.type_of(sum), Type::F32);
//! ```

mod contraction;
mod dims;
mod elements;
mod masks;
mod memory;
mod outer_product;
mod reductions;
mod shapes;
mod slices;
mod transfer;
mod traps;

use ods_core::prelude::*;
use ods_core::{Masking, MemoryEffects, Speculation};

pub use elements::POISON_INDEX;
pub use masks::{Maskable, mask};
pub use transfer::{transfer_read, transfer_write};

use crate::arith::ScaleOfVectors;
use crate::compute::float::float;
use crate::compute::{Compute, computes};

ods_core::include_dialect!("vector");

impl ScaleOfVectors for VectorScaleOp {}

computes! {
    FMAOp => float!(|x, y, z| x.mul_add(y, z));
}

/// Prints a number or a vector, and ends the line.
#[track_caller]
pub fn print(b: &mut Builder<'_>, source: impl Into<Value>) -> PrintOp {
    PrintOp::builder().source(source.into()).build(b)
}

/// Prints a string as it is.
#[track_caller]
pub fn print_str(b: &mut Builder<'_>, text: &str) -> PrintOp {
    PrintOp::builder().string_literal(text).build(b)
}

fn verify_print(op: PrintOp, ir: &Ir) -> Check {
    let has_more = op.source(ir).is_some() || op.punctuation(ir) != PrintPunctuation::Newline;
    ensure!(!has_more || op.string_literal(ir).is_none(), "cannot print a value or punctuation with a string");
    Ok(())
}

fn materialize(b: &mut Builder<'_>, value: &Attr, ty: Type) -> Option<Value> {
    crate::ub::materialize(b, value, ty).or_else(|| crate::arith::materialize(b, value, ty))
}
