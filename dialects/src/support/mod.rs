//! What several dialects share.
