//! What several dialects share.

pub mod mixed;
