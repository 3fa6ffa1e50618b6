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

/// Implements [`ResultSizes`]: `listed` for ops with `mixed_sizes`, `like` for ops with the shape of an operand.
#[cfg(any(feature = "tensor", feature = "memref"))]
macro_rules! sizes_are {
    (listed: $($handle:ty),*) => {$(
        $crate::support::result_sizes::sizes_are!($handle: |op, ir, dim| op.mixed_sizes(ir).get(dim).copied().map(Size::Is));
    )*};
    (like: $($handle:ty: $operand:ident),*) => {$(
        $crate::support::result_sizes::sizes_are!($handle: |op, ir, dim| Some(Size::Of(op.$operand(ir), dim)));
    )*};
    ($handle:ty: |$op:ident, $ir:ident, $dim:ident| $size:expr) => {
        impl ResultSizes for $handle {
            fn result_size(&self, $ir: &Ir, _: Value, $dim: usize) -> Option<Size> {
                let $op = *self;
                $size
            }
        }
    };
}
#[cfg(any(feature = "tensor", feature = "memref"))]
pub(crate) use sizes_are;

/// Replaces `op`, which asks for dimension `dim` of `source`, with what the ops that lead to `source` know.
#[cfg(any(feature = "tensor", feature = "memref"))]
pub(crate) fn replace_dim(b: &mut Builder<'_>, op: Op, source: Value, dim: Option<usize>) -> Rewrite {
    /// A rewrite for each op of a long chain would use up the driver's limit. In a graph region a chain may not end.
    const MAX_STEPS: usize = 256;
    let size_of = |value: Value, dim| b.interface::<dyn ResultSizes>(b.defining_op(value)?)?.result_size(b, value, dim);
    let earlier = |size: &Size| match *size {
        Size::Of(other, dim) if super::shape_of(b, other).get(dim) == Some(&DYNAMIC) => size_of(other, dim),
        _ => None,
    };
    let size = std::iter::successors(dim.and_then(|dim| size_of(source, dim)), earlier).take(MAX_STEPS).last();
    let value = match size.ok_or("the size is not known")? {
        Size::Is(size) => size.to_value(b),
        #[cfg(feature = "tensor")]
        Size::Of(other, dim) if b.type_of(other).is_tensor() => crate::tensor::dim(b, other, dim),
        #[cfg(feature = "memref")]
        Size::Of(other, dim) if b.type_of(other).is_memref() => crate::memref::dim(b, other, dim),
        Size::Of(other, _) => bail!("no op gives the sizes of {}", b.type_of(other)),
    };
    b.replace(op, [value]);
    Ok(())
}
