//! Ops that change what the ops in their regions compute.

use crate::{Ir, Op};

/// The interface of an op that changes what the ops directly in its regions compute, as `vector.mask` does. Those are
/// not folded, canonicalized, or merged with ops outside their block.
pub trait Masking {}

/// # Masked ops
impl Ir {
    /// Whether `op` stands directly in a [`Masking`] op.
    #[track_caller]
    pub fn is_masked(&self, op: impl Into<Op>) -> bool {
        self.parent_op(op.into()).is_some_and(|parent| self.interface::<dyn Masking>(parent).is_some())
    }
}
