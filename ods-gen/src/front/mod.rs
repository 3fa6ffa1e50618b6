//! Front ends: each reads one kind of definition into the model.

pub(crate) mod derive;
#[cfg(feature = "tablegen")]
pub(crate) mod tablegen;
#[cfg(feature = "toml")]
pub(crate) mod toml;
