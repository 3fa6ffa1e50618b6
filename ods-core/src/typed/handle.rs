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

/// The traits of a handle, given references to its schemas. They compile faster than derived ones.
#[doc(hidden)]
#[macro_export]
macro_rules! __handle {
    ($handle:ident, $($schema:expr),+) => {
        impl $crate::OpHandle for $handle {
            const SCHEMAS: &'static [&'static $crate::schema::OpSchema] = &[$($schema),+];
            #[inline]
            fn __wrap(op: $crate::Op) -> Self {
                Self(op)
            }
            #[inline]
            fn __op(self) -> $crate::Op {
                self.0
            }
        }
        impl ::core::marker::Copy for $handle {}
        impl ::core::clone::Clone for $handle {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }
        impl ::core::cmp::Eq for $handle {}
        impl ::core::cmp::PartialEq for $handle {
            #[inline]
            fn eq(&self, other: &Self) -> ::core::primitive::bool {
                $crate::__private::is_same_op(self.0, other.0)
            }
        }
        impl ::core::hash::Hash for $handle {
            #[inline]
            fn hash<H: ::core::hash::Hasher>(&self, hasher: &mut H) {
                $crate::__private::hash_op(self.0, hasher)
            }
        }
        impl ::core::fmt::Debug for $handle {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::debug_handle(f, ::core::stringify!($handle), self.0)
            }
        }
    };
}

/// The traits of a builder, given the lifetime of its state and its generic parameters.
#[doc(hidden)]
#[macro_export]
macro_rules! __builder {
    ($builder:ident, $lifetime:lifetime $(, $generic:lifetime)?) => {
        impl $(<$generic>)? ::core::convert::From<$builder $(<$generic>)?> for $crate::OpState<$lifetime> {
            #[inline]
            fn from(builder: $builder $(<$generic>)?) -> Self {
                builder.0
            }
        }
        impl $(<$generic>)? ::core::fmt::Debug for $builder $(<$generic>)? {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::debug_builder(f, ::core::stringify!($builder), &self.0)
            }
        }
    };
}

/// A handle to an op with exactly one result. It converts into that [`Value`].
#[diagnostic::on_unimplemented(message = "`{Self}` is not an op with exactly one result")]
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

/// # Typed handles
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
