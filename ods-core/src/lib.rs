//! An MLIR-compatible IR with schemas, a verifier and MLIR's text format.

// The derives name this crate, and `builtin` uses them.
extern crate self as ods_core;

mod affine;
mod attrs;
pub mod builtin;
mod debug;
mod diagnostic;
mod intern;
mod ir;
mod list;
mod location;
mod name;
pub mod pass;
mod registry;
pub mod rewrite;
pub mod schema;
mod semantics;
mod shared;
mod state;
#[cfg(test)]
mod test_support;
mod text;
mod typed;
mod types;
mod verify;

pub use affine::*;

pub use attrs::*;

pub use diagnostic::{Check, Diagnostic, Diagnostics, Rewrite, Severity};

pub use ir::*;

pub use list::{List, ListItems, Types, Values};

pub use location::*;

pub use name::Name;

pub use ods_macros::{Attr, Dialect, Enum, Op, Type};

pub use registry::Registry;
pub use semantics::*;
pub use state::OpState;

pub use text::*;

pub use typed::*;

pub use types::*;

/// What nearly every user needs.
pub mod prelude {
    pub use crate::{
        AffineExpr, AffineMap, Attr, AttrValue, Block, Builder, Check, DYNAMIC, Diagnostic, Diagnostics, Dialect, Enum,
        Flags, InsertionPoint, Ir, List, Location, Op, OpHandle, Region, Registry, Rewrite, Type, TypeKind, Types,
        Value, Values, bail, ensure, rewrite,
    };
}

#[doc(hidden)]
pub mod __private {
    pub use crate::typed::private::*;
}

/// The deepest nesting of regions, types, attributes or expressions that is read from text.
pub const MAX_NESTING: usize = 4096;

/// Runs `work`, on a new piece of stack if little is left. Every recursion on the input calls it.
#[inline]
pub(crate) fn grow<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(128 * 1024, 2 * 1024 * 1024, work)
}
