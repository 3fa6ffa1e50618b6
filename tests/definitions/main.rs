//! The definition language, through its three front ends and the loader.

mod chosen;
mod export;
mod json_schema;
mod language;
mod mistakes;
mod other_crate;
mod overlay;
#[cfg(unix)]
mod rebuilds;
mod recursive;
mod tablegen;
