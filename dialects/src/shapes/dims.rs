//! The sizes of tensors and memrefs: asking for one, and answering from the op that defines the value.

use ods_core::prelude::*;

use crate::arith::ToValue;
use crate::support::result_sizes::{ResultSizes, Size};

/// A kind of shaped type whose dialect has a `dim` op. [`dimension_queries`] implements it.
///
/// The size of a tensor may be that of a memref, and the reverse. With this, neither dialect imports the other.
pub(crate) trait Measured {
    /// Builds the op that gives the size of dimension `index` of `source`.
    fn dim(b: &mut Builder<'_>, source: Value, index: usize) -> Value;
}

/// What `tensor.dim` measures.
#[cfg(feature = "tensor")]
pub(crate) enum Tensors {}

/// What `memref.dim` measures.
#[cfg(feature = "memref")]
pub(crate) enum MemRefs {}

/// For a pattern: the list with its constants as numbers, or a reason to decline if that changes nothing.
pub(crate) fn more_static(ir: &Ir, list: &MixedList) -> Result<MixedList, Diagnostic> {
    Some(list.with_constants(ir)).filter(|new| new != list).ok_or_else(|| "no dynamic size is a constant".into())
}

/// The dimension of `source` that `index` names, if it is a constant and `source` has that dimension.
pub(crate) fn constant_dim(ir: &Ir, source: Value, index: Value) -> Option<usize> {
    usize::try_from(ir.constant(index)?.as_i64()?).ok().filter(|&dim| dim < super::shape_of(ir, source).len())
}

/// Replaces `op`, which asks for dimension `dim` of `source`, with what the ops that lead to `source` know.
pub(crate) fn replace_dim(b: &mut Builder<'_>, op: Op, source: Value, dim: Option<usize>) -> Rewrite {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    struct Dim(usize);

    let size_of = |value: Value, dim| b.interface::<dyn ResultSizes>(b.defining_op(value)?)?.result_size(b, value, dim);
    let earlier = |value: Value, Dim(dim)| match size_of(value, dim)? {
        Size::Of(other, dim) if super::shape_of(b, other).get(dim) == Some(&DYNAMIC) => {
            size_of(other, dim).map(|_| (other, Dim(dim)))
        }
        _ => None,
    };
    let first = dim.and_then(|dim| b.end_of_chain((source, Dim(dim)), earlier));
    let size = first.and_then(|(value, Dim(dim))| size_of(value, dim));
    let value = match size.ok_or("the size is not known")? {
        Size::Is(size) => size.to_value(b),
        #[cfg(feature = "tensor")]
        Size::Of(other, dim) if b.type_of(other).is_tensor() => Tensors::dim(b, other, dim),
        #[cfg(feature = "memref")]
        Size::Of(other, dim) if b.type_of(other).is_memref() => MemRefs::dim(b, other, dim),
        Size::Of(other, _) => bail!("no op gives the sizes of {}", b.type_of(other)),
    };
    b.replace(op, [value]);
    Ok(())
}

/// Implements [`ResultSizes`]: `listed` for ops with `mixed_sizes`, `like` for ops with the shape of an operand.
macro_rules! sizes_are {
    (listed: $($handle:ty),*) => {$(
        $crate::shapes::dims::sizes_are!($handle: |op, ir, dim| op.mixed_sizes(ir).get(dim).copied().map(Size::Is));
    )*};
    (like: $($handle:ty: $operand:ident),*) => {$(
        $crate::shapes::dims::sizes_are!($handle: |op, ir, dim| Some(Size::Of(op.$operand(ir), dim)));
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

/// The sizes of `ty`, with `dynamic` in the places of its `?`s.
pub(crate) fn all_sizes(ty: Type, dynamic: &[Value]) -> MixedList {
    MixedList::join(dynamic, ty.shape().unwrap_or_default())
}

/// Gives each of these ops, whose field holds the sizes for the `?`s of its result, a getter of all sizes.
macro_rules! result_sizes {
    ($($handle:ty: $field:ident),*) => {$(
        impl $handle {
            /// The size of each dimension of the result. One that the op is not given stays [`DYNAMIC`].
            pub fn mixed_sizes(self, ir: &Ir) -> $crate::support::mixed::MixedList {
                $crate::shapes::dims::all_sizes(ir.type_of(self), &Values::from(self.$field(ir)))
            }
        }
    )*};
}

/// Defines `dim`, `size` and `sizes` for the `DimOp` in scope, and its folder and patterns.
/// `$kind` is what the op measures.
macro_rules! dimension_queries {
    ($kind:ident) => {
        impl $crate::shapes::dims::Measured for $crate::shapes::dims::$kind {
            fn dim(b: &mut Builder<'_>, source: Value, index: usize) -> Value {
                dim(b, source, index)
            }
        }

        /// The size of one dimension of `source`, as a value. `index` is a number or a value.
        #[track_caller]
        pub fn dim(
            b: &mut Builder<'_>,
            source: impl Into<Value>,
            index: impl Into<$crate::support::mixed::Mixed>,
        ) -> Value {
            let index = index.into().to_value(b);
            DimOp::builder(source, index).build(b).into()
        }

        /// The size of one dimension of `source`: a number if its type has one, and else a new [`dim`].
        #[track_caller]
        pub fn size(b: &mut Builder<'_>, source: impl Into<Value>, index: usize) -> $crate::support::mixed::Mixed {
            let source = source.into();
            match $crate::shapes::shape_of(b, source).get(index) {
                Some(&size) if size != DYNAMIC => size.into(),
                _ => dim(b, source, index).into(),
            }
        }

        /// The [`size`] of each dimension of a ranked `source`.
        #[track_caller]
        pub fn sizes(b: &mut Builder<'_>, source: impl Into<Value>) -> $crate::support::mixed::MixedList {
            let (source, mut sizes) = (source.into(), $crate::support::mixed::MixedList::default());
            for index in 0..$crate::shapes::shape_of(b, source).len() {
                sizes.push(size(b, source, index));
            }
            sizes
        }

        impl DimOp {
            /// The dimension that it asks for, if that is a constant and the source is known to have it.
            pub fn constant_index(self, ir: &Ir) -> Option<usize> {
                $crate::shapes::dims::constant_dim(ir, self.source(ir), self.index(ir))
            }
        }

        fn fold_dim(op: DimOp, ir: &Ir) -> Option<Attr> {
            let size = $crate::shapes::shape_of(ir, op.source(ir))[op.constant_index(ir)?];
            (size != DYNAMIC).then(|| Attr::int(Type::INDEX, size))
        }

        fn dim_of_result(op: DimOp, b: &mut Builder<'_>) -> Rewrite {
            $crate::shapes::dims::replace_dim(b, op.into(), op.source(b), op.constant_index(b))
        }

        fn dim_of_cast(op: DimOp, b: &mut Builder<'_>) -> Rewrite {
            let source = b.defined_by::<CastOp>(op.source(b)).ok_or("its operand is no cast")?.source(b);
            ensure!(b.type_of(source).rank() != Some(0), "the cast is from rank 0");
            op.set_source(b, source);
            Ok(())
        }

        impl Speculation for DimOp {
            fn is_speculatable(&self, ir: &Ir) -> bool {
                self.constant_index(ir).is_some()
            }
        }
    };
}

pub(crate) use {dimension_queries, result_sizes, sizes_are};
