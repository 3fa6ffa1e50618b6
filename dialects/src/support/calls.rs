//! The interfaces that the inliner knows calls and functions by.

use ods_core::SymbolRefAttr;
use ods_core::prelude::*;

/// The interface of an op that runs a [`Callable`]. Its results are what that returns.
pub trait CallLike {
    /// The symbol that it calls.
    fn called(&self, ir: &Ir) -> SymbolRefAttr;

    /// What it passes.
    fn passed(&self, ir: &Ir) -> Values;

    /// Whether the body of the callee may take its place.
    fn may_inline(&self, _ir: &Ir) -> bool {
        true
    }
}

/// The interface of a symbol that can be called. It must be `isolated`, and return through `return_like` terminators.
pub trait Callable {
    /// Its body, which has no block in a declaration.
    fn called_region(&self, ir: &Ir) -> Region;

    /// Whether its body may take the place of a call.
    fn may_inline(&self, _ir: &Ir) -> bool {
        true
    }
}
