//! The sizes of an op's results, in terms of its operands.

use ods_core::prelude::*;

use super::mixed::Mixed;

/// Where the size of a dimension comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Size {
    /// It is this number or value.
    Is(Mixed),
    /// It is that of this dimension of another tensor or memref.
    Of(Value, usize),
}

/// The interface of an op whose operands tell the sizes of its results. With it, `--canonicalize` answers a
/// `tensor.dim` or `memref.dim` of a result without the op.
pub trait ResultSizes {
    /// The size of a dimension that `result` has, if that is known.
    fn result_size(&self, ir: &Ir, result: Value, dim: usize) -> Option<Size>;
}
