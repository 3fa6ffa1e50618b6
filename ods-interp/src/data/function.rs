//! Functions as values.

use ods_core::prelude::*;

/// A function that [`Frame::call`](crate::Frame::call) can call. It only has a meaning for the interpreter that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Function(pub(crate) Op, pub(crate) usize);
