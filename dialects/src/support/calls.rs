//! The interfaces that the inliner knows calls and functions by.

pub use ods_core::{CallLike, Callable};
