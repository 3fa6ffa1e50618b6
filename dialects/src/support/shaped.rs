//! Verifier rules and queries that ops on tensors and on memrefs have in common.

#![allow(dead_code, unused_macros, unused_imports, reason = "what is used depends on the features")]

use ods_core::prelude::*;

/// The sizes of a value of a ranked type. Any other has none.
pub(crate) fn shape_of(ir: &Ir, value: impl Into<Value>) -> &'static [i64] {
    ir.type_of(value).shape().unwrap_or_default()
}

/// `shape`, if a type can have it.
pub(crate) fn checked_shape(shape: &[i64]) -> Result<&[i64], Diagnostic> {
    if let Some(size) = shape.iter().find(|&&size| size < 0 && size != DYNAMIC) {
        bail!("would have the negative size {size}");
    }
    Ok(shape)
}

/// Whether `ty` is ranked, and has each size that `other`, which is compatible with it, has.
pub(crate) fn knows_shape_of(ty: Type, other: Type) -> bool {
    let knows = |(&own, &size): (&i64, &i64)| own == size || size == DYNAMIC;
    ty.shape().is_some_and(|own| own.iter().zip(other.shape().unwrap_or_default()).all(knows))
}

/// The two shaped types hold the same elements.
pub(crate) fn same_element(first: Type, second: Type) -> Check {
    ensure!(first.element() == second.element(), "should have one element type in {first} and {second}");
    Ok(())
}

/// There is an index for each dimension of `shaped`.
pub(crate) fn index_per_dim(indices: &[Value], shaped: Type) -> Check {
    let (rank, found) = (shaped.rank().unwrap_or_default(), indices.len());
    ensure!(found == rank, "should have {rank} indices into {shaped}, but has {found}");
    Ok(())
}

/// There is a value for each `?` of `shaped`.
pub(crate) fn size_per_dynamic_dim(sizes: &[Value], shaped: Type) -> Check {
    let (wanted, found) = (shaped.dynamic_dim_count(), sizes.len());
    ensure!(found == wanted, "should have {wanted} dynamic sizes for {shaped}, but has {found}");
    Ok(())
}

/// `shape`, a list of sizes, has one for each dimension of `result`, if that is ranked.
pub(crate) fn shape_operand_fits(shape: Type, result: Type) -> Check {
    let Some(rank) = result.rank() else { return Ok(()) };
    ensure!(shape.shape() == Some(&[rank as i64]), "should have a shape of {rank} sizes for {result}, but has {shape}");
    Ok(())
}

/// The dimension of `source` that `index` names, if it is a constant and `source` has that dimension.
pub(crate) fn constant_dim(ir: &Ir, source: Value, index: Value) -> Option<usize> {
    usize::try_from(ir.constant(index)?.as_i64()?).ok().filter(|&dim| dim < shape_of(ir, source).len())
}

/// Gives each of these ops, whose field holds the sizes for the `?`s of its result, a getter of all sizes.
macro_rules! result_sizes {
    ($($handle:ty: $field:ident),*) => {$(
        impl $handle {
            /// The size of each dimension of the result.
            pub fn mixed_sizes(self, ir: &Ir) -> $crate::support::mixed::MixedList {
                $crate::support::mixed::MixedList::join(&self.$field(ir), $crate::support::shape_of(ir, self))
            }
        }
    )*};
}

/// Defines `dim`, `size` and `sizes` for the `DimOp` in scope, and its folder and patterns.
macro_rules! dimension_queries {
    () => {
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
            match $crate::support::shape_of(b, source).get(index) {
                Some(&size) if size != DYNAMIC => size.into(),
                _ => dim(b, source, index).into(),
            }
        }

        /// The [`size`] of each dimension of a ranked `source`.
        #[track_caller]
        pub fn sizes(b: &mut Builder<'_>, source: impl Into<Value>) -> $crate::support::mixed::MixedList {
            let (source, mut sizes) = (source.into(), $crate::support::mixed::MixedList::default());
            for index in 0..$crate::support::shape_of(b, source).len() {
                sizes.push(size(b, source, index));
            }
            sizes
        }

        impl DimOp {
            /// The dimension that it asks for, if that is a constant and the source is known to have it.
            pub fn constant_index(self, ir: &Ir) -> Option<usize> {
                $crate::support::constant_dim(ir, self.source(ir), self.index(ir))
            }
        }

        fn fold_dim(op: DimOp, ir: &Ir) -> Option<Attr> {
            let size = $crate::support::shape_of(ir, op.source(ir))[op.constant_index(ir)?];
            (size != DYNAMIC).then(|| Attr::int(Type::INDEX, size))
        }

        fn dim_of_result(op: DimOp, b: &mut Builder<'_>) -> Rewrite {
            $crate::support::result_sizes::replace_dim(b, op.into(), op.source(b), op.constant_index(b))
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

pub(crate) use {dimension_queries, result_sizes};
