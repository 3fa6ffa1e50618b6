//! The strided layout of a memref.

use std::sync::Arc;

/// `strided<[4, 1], offset: ?>`. Strides and the offset count elements, and may be
/// [`DYNAMIC`](crate::DYNAMIC).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StridedLayoutAttr(Arc<(Box<[i64]>, i64)>);

impl StridedLayoutAttr {
    /// A layout with a stride for each dimension.
    pub fn new(strides: impl AsRef<[i64]>, offset: i64) -> StridedLayoutAttr {
        StridedLayoutAttr(Arc::new((strides.as_ref().into(), offset)))
    }

    /// The distance between neighbours in each dimension.
    pub fn strides(&self) -> &[i64] {
        &self.0.0
    }

    /// The position of the first element.
    pub fn offset(&self) -> i64 {
        self.0.1
    }
}
