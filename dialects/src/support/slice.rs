//! Parts of tensors and memrefs, given by an offset, a size and a stride for each dimension.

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
}

/// For each of `sizes`, whether `reduced` leaves it out. `None` if it is more than sizes of 1 that differ.
#[doc(hidden)]
pub fn dropped_dims(sizes: &[i64], reduced: &[i64]) -> Option<Vec<bool>> {
    let mut kept = reduced.iter().peekable();
    let is_left_out =
        |size: &i64| if kept.next_if_eq(&size).is_some() { Some(false) } else { (*size == 1).then_some(true) };
    let mask = sizes.iter().map(is_left_out).collect::<Option<_>>()?;
    kept.peek().is_none().then_some(mask)
}
