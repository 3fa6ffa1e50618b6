//! Making, slicing and reshaping tensors.
//!
//! Sizes and offsets are lists of numbers and values, and result types follow from them.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::support::mixed::mixed;
//! use ods_dialects::{arith, tensor};
//!
//! let mut ir = Ir::new();
//! let b = &mut Builder::new(&mut ir);
//! let n = arith::constant_index(b, 8);
//! let matrix = tensor::empty(b, mixed![n, 4], Type::F32);
//! let column = tensor::extract_slice(b, matrix, [0, 2], mixed![n, 1], [1, 1]);
//! let flat = tensor::collapse_shape(b, column, [vec![0, 1]]);
//! assert_eq!(b.type_of(flat).to_string(), "tensor<?xf32>");
//! ```

mod builders;
mod canonicalize;
mod fold;
mod infer;
mod traps;
mod verify;

use ods_core::Speculation;
use ods_core::prelude::*;

use crate::arith::ToValue;
use crate::control::terminator_of;
use crate::shapes::dims::{dimension_queries, result_sizes};
use crate::support::loops::ParallelCombining;
use crate::support::result_sizes::{ResultSizes, Size};

pub use builders::*;

ods_core::include_dialect!("tensor");

result_sizes!(EmptyOp: dynamic_sizes, SplatOp: dynamic_sizes, GenerateOp: dynamic_extents);
dimension_queries!(Tensors);

impl PadOp {
    /// The value of all new elements, if it is one that is defined outside the region.
    pub fn padding_value(self, ir: &Ir) -> Option<Value> {
        yielded(ir, self.region(ir)).filter(|&value| !ir.contains(self.region(ir), value))
    }
}

fn yielded(ir: &Ir, body: Region) -> Option<Value> {
    terminator_of::<YieldOp>(ir, body).map(|end| end.value(ir))
}

impl ParallelCombining for ParallelInsertSliceOp {
    fn destinations(&self, ir: &Ir) -> Values {
        self.dest(ir).into()
    }

    fn build_sequential(&self, b: &mut Builder<'_>, tensors: &[Value]) -> Option<Values> {
        let insert = InsertSliceOp::of_slice(self.source(b), *tensors.first()?, self.slice(b)).build(b);
        b.inherit_attrs(insert, *self);
        Some(Value::from(insert).into())
    }
}
