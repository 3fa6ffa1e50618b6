//! The rules of the ops that store a [`Slice`].

use ods_core::prelude::*;

use crate::support::slice::{Slice, dropped_dims};

impl Slice {
    /// Each list has the right length, and no offset or size is negative.
    pub(crate) fn verify_lists(&self, offset_count: usize, rank: usize) -> Check {
        for (what, list, wanted) in
            [("offsets", &self.offsets, offset_count), ("sizes", &self.sizes, rank), ("strides", &self.strides, rank)]
        {
            ensure!(list.len() == wanted, "should have {wanted} {what}, but has {}", list.len());
        }
        for (what, list) in [("offset", &self.offsets), ("size", &self.sizes)] {
            if let Some(number) = list.iter().filter_map(|entry| entry.as_static()).find(|&number| number < 0) {
                bail!("has the negative {what} {number}");
            }
        }
        Ok(())
    }

    /// As far as is known, it lies within `whole`.
    pub(crate) fn verify_within(&self, whole: Type) -> Check {
        let shape = whole.shape().unwrap_or_default();
        self.verify_lists(shape.len(), shape.len())?;
        for (dim, &limit) in shape.iter().enumerate().filter(|&(_, &limit)| limit != DYNAMIC) {
            let Mixed::Static(offset) = self.offsets[dim] else { continue };
            ensure!(offset < limit, "starts at {offset} in dimension {dim}, which is outside {whole}");
            if let (Mixed::Static(size), Mixed::Static(stride)) = (self.sizes[dim], self.strides[dim]) {
                let last = i128::from(offset) + i128::from(size - 1) * i128::from(stride);
                ensure!(last < limit.into(), "reaches {last} in dimension {dim}, which is outside {whole}");
            }
        }
        Ok(())
    }

    /// It lies within `whole`, and `part` has its sizes but for some that are 1.
    pub(crate) fn verify_between(&self, whole: Type, part: Type) -> Check {
        self.verify_within(whole)?;
        super::same_element(whole, part)?;
        let sizes = self.sizes.statics();
        ensure!(
            dropped_dims(&sizes, part.shape().unwrap_or_default()).is_some(),
            "has a slice of type {part}, which should have the shape of {}, less any dimensions of size 1",
            Type::tensor(&sizes, Type::I1).with_element(part.element_or_self())
        );
        Ok(())
    }
}
