//! Typed handles: an [`Op`] that is known to be of one kind.

use crate::schema::OpSchema;
use crate::{Ir, Op, Value};

/// A typed handle, such as `AddOp`. It converts into [`Op`](struct@Op), and [`Ir::cast`] converts back.
///
/// Generated code implements it.
pub trait OpHandle: Copy + 'static {
    /// The ops that it can stand for: one, or each member of a family.
    const SCHEMAS: &'static [&'static OpSchema];

    #[doc(hidden)]
    fn __wrap(op: Op) -> Self;

    #[doc(hidden)]
    fn __op(self) -> Op;
}

/// A handle to an op with exactly one result. It converts into that [`Value`].
pub trait OneResult: OpHandle {}

impl<H: OpHandle> From<H> for Op {
    #[inline]
    fn from(handle: H) -> Op {
        handle.__op()
    }
}

impl<H: OneResult> From<H> for Value {
    #[inline]
    fn from(handle: H) -> Value {
        handle.__op().first_result()
    }
}

impl Ir {
    /// The typed handle of `op`, if it is of that kind.
    #[inline]
    #[track_caller]
    pub fn cast<H: OpHandle>(&self, op: impl Into<Op>) -> Option<H> {
        let op = op.into();
        H::SCHEMAS.contains(&self.schema(op)).then(|| H::__wrap(op))
    }

    /// Whether `op` is of this kind.
    #[inline]
    #[track_caller]
    pub fn is<H: OpHandle>(&self, op: impl Into<Op>) -> bool {
        self.cast::<H>(op).is_some()
    }

    /// The op that defines `value`, if it is of this kind.
    #[inline]
    #[track_caller]
    pub fn defined_by<H: OpHandle>(&self, value: impl Into<Value>) -> Option<H> {
        self.cast(self.defining_op(value)?)
    }
}
