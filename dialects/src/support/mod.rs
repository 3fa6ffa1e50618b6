//! What several dialects share.

pub mod mixed;

mod checks;
#[allow(unused_imports, reason = "which checks are used depends on the features")]
pub(crate) use checks::*;
