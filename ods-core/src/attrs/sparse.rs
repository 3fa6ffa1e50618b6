//! Constant tensors that list only the elements which are not zero.

use crate::shared::Shared;
use crate::{Check, DenseElementsAttr, Diagnostic, Type, bail};

/// Some elements of a shaped type, by their coordinates: `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SparseElementsAttr(Shared<(Type, DenseElementsAttr, DenseElementsAttr)>);

impl SparseElementsAttr {
    /// `values` is a list of N elements, and `indices` holds their coordinates in N rows of `i64`.
    /// For a type of rank 1, it may be a list as well.
    pub fn new(
        ty: Type,
        indices: DenseElementsAttr,
        values: DenseElementsAttr,
    ) -> Result<SparseElementsAttr, Diagnostic> {
        let Some(shape) = ty.shape().filter(|_| ty.has_static_shape()) else {
            bail!("sparse elements need a type with a static shape, found `{ty}`");
        };
        let Some(&[count]) = values.ty().shape() else {
            bail!("expected a 1-d tensor of sparse values, found `{}`", values.ty());
        };
        if Some(values.element_type()) != ty.element() {
            bail!("sparse values of `{}` do not fit `{ty}`", values.ty());
        }
        let has_a_row_for_each = match indices.ty().shape() {
            Some(&[rows, columns]) => rows == count && columns == shape.len() as i64,
            Some(&[rows]) => rows == count && shape.len() == 1,
            _ => false,
        };
        if !has_a_row_for_each || indices.element_type() != Type::I64 {
            bail!(
                "expected sparse indices of `{}` for values of `{}` in `{ty}`, found `{}`",
                Type::tensor([count, shape.len() as i64], Type::I64),
                values.ty(),
                indices.ty()
            );
        }
        check_bounds(ty, shape, &indices)?;
        Ok(SparseElementsAttr(Shared::new((ty, indices, values))))
    }

    /// The shaped type.
    pub fn ty(&self) -> Type {
        self.0.0
    }

    /// The coordinates of the listed elements, a row for each.
    pub fn indices(&self) -> &DenseElementsAttr {
        &self.0.1
    }

    /// The listed elements.
    pub fn values(&self) -> &DenseElementsAttr {
        &self.0.2
    }
}

fn check_bounds(ty: Type, shape: &[i64], indices: &DenseElementsAttr) -> Check {
    let distinct = if indices.is_splat() { shape.len() } else { indices.len() };
    for (position, (index, size)) in indices.iter().zip(shape.iter().cycle()).take(distinct).enumerate() {
        if !index.as_i64().is_some_and(|index| (0..*size).contains(&index)) {
            let row = position / shape.len();
            bail!("sparse index #{row} is not contained within the shape of `{ty}`");
        }
    }
    Ok(())
}
