//! What several dialects share.

pub mod calls;
pub mod loops;
pub mod mixed;
pub mod reassociation;
pub mod result_sizes;
pub(crate) mod rewriting;
#[doc(hidden)]
pub mod sizes;
pub mod slice;

mod checks;
#[allow(unused_imports, reason = "which checks are used depends on the features")]
pub(crate) use checks::*;

mod shaped;
#[allow(unused_imports, reason = "what is used depends on the features")]
pub(crate) use shaped::*;

mod regions;
#[allow(unused_imports, reason = "which helpers are used depends on the features")]
pub(crate) use regions::*;
