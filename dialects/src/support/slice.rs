//! Parts of tensors and memrefs, given by an offset, a size and a stride for each dimension.

#![allow(dead_code, unused_macros, unused_imports, reason = "what is used depends on the features")]

use ods_core::prelude::*;

use super::mixed::{Mixed, MixedList};

/// In each dimension, `size` elements that start at `offset` and are `stride` apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Slice {
    /// Where it starts.
    pub offsets: MixedList,
    /// How many elements it has.
    pub sizes: MixedList,
    /// How far apart they are.
    pub strides: MixedList,
}

impl Slice {
    /// The slice of these three lists.
    pub fn new(offsets: impl Into<MixedList>, sizes: impl Into<MixedList>, strides: impl Into<MixedList>) -> Self {
        Self { offsets: offsets.into(), sizes: sizes.into(), strides: strides.into() }
    }

    /// A slice whose strides are all 1.
    pub fn contiguous(offsets: impl Into<MixedList>, sizes: impl Into<MixedList>) -> Self {
        let sizes = sizes.into();
        let strides = MixedList::repeat(1, sizes.len());
        Self::new(offsets, sizes, strides)
    }

    /// Whether it is known to be all of something of this shape.
    pub fn covers(&self, shape: &[i64]) -> bool {
        let all_are = |list: &MixedList, number| list.iter().all(|&entry| entry == Mixed::Static(number));
        !shape.contains(&DYNAMIC)
            && self.sizes.statics() == shape
            && all_are(&self.offsets, 0)
            && all_are(&self.strides, 1)
    }

    /// The same slice, with a number for each value that is a constant and not negative.
    #[must_use]
    pub fn with_constants(&self, ir: &Ir) -> Self {
        Self::new(self.offsets.with_constants(ir), self.sizes.with_constants(ir), self.strides.with_constants(ir))
    }

    /// The sizes of the dimensions that are not `dropped`.
    pub fn kept_sizes(&self, dropped: &[bool]) -> MixedList {
        self.sizes.iter().zip(dropped).filter_map(|(&size, is_dropped)| (!is_dropped).then_some(size)).collect()
    }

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

/// For each of `sizes`, whether `reduced` leaves it out. `None` if it is more than sizes of 1 that differ.
#[doc(hidden)]
pub fn dropped_dims(sizes: &[i64], reduced: &[i64]) -> Option<Vec<bool>> {
    left_out(sizes, reduced, |&size| size == 1)
}

/// For each of `all`, whether `kept` leaves it out, which it may only do where `may_go`.
pub(crate) fn left_out<T: PartialEq>(all: &[T], kept: &[T], may_go: impl Fn(&T) -> bool) -> Option<Vec<bool>> {
    let mut kept = kept.iter().peekable();
    let is_left_out = |item| if kept.next_if_eq(&item).is_some() { Some(false) } else { may_go(item).then_some(true) };
    let mask = all.iter().map(is_left_out).collect::<Option<_>>()?;
    kept.peek().is_none().then_some(mask)
}

/// Gives the handles of ops that store a slice in six fields the means to treat those as one.
macro_rules! slice_fields {
    ($($handle:ty),*) => {$(
        impl $handle {
            /// Its offsets, sizes and strides, both static and dynamic.
            pub fn slice(self, ir: &Ir) -> $crate::support::slice::Slice {
                use $crate::support::mixed::MixedList;
                $crate::support::slice::Slice {
                    offsets: MixedList::join(&self.offsets(ir), &self.static_offsets(ir)),
                    sizes: MixedList::join(&self.sizes(ir), &self.static_sizes(ir)),
                    strides: MixedList::join(&self.strides(ir), &self.static_strides(ir)),
                }
            }

            /// Its slice, once the values are known to match the static lists.
            #[allow(dead_code)]
            pub(crate) fn checked_slice(self, ir: &Ir) -> Result<$crate::support::slice::Slice, Diagnostic> {
                use $crate::support::mixed::verify_mixed_list;
                verify_mixed_list("offsets", &self.offsets(ir), &self.static_offsets(ir))?;
                verify_mixed_list("sizes", &self.sizes(ir), &self.static_sizes(ir))?;
                verify_mixed_list("strides", &self.strides(ir), &self.static_strides(ir))?;
                Ok(self.slice(ir))
            }
        }
    )*};
}

/// Calls the `builder` of such an op with its first parameters, and then the six fields of a slice.
macro_rules! slice_builder {
    ($handle:ty, $($first:expr),*; $slice:expr) => {{
        let $crate::support::slice::Slice { offsets, sizes, strides } = $slice;
        let values = (offsets.values(), sizes.values(), strides.values());
        <$handle>::builder($($first,)* values.0, values.1, values.2, offsets.statics(), sizes.statics(), strides.statics())
    }};
}

pub(crate) use {slice_builder, slice_fields};
