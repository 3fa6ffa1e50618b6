//! Front ends: each reads one kind of definition into the model.

pub(crate) mod derive;
#[cfg(feature = "toml")]
pub(crate) mod toml;
