//! Turns the definition of a dialect into Rust.
//!
//! Use [`Build`] in a `build.rs`. The derives of `ods-core` run the same checker and emitter.
//!
//! ```
//! let definition = r#"
//! [dialect]
//! name = "toy"
//!
//! [ops.negate]
//! operands = { input = "float" }
//! results = { output = "same(input)" }
//! "#;
//! let generated = ods_gen::Build::new().text("toy.toml", definition).generate()?;
//! assert_eq!(generated[0].ops, ["toy.negate"]);
//! assert!(generated[0].rust.contains("pub struct NegateOp("));
//! # Ok::<(), ods_gen::Error>(())
//! ```

#[cfg(feature = "toml")]
mod build;
mod check;
#[doc(hidden)]
pub mod checked;
mod emit;
mod errors;
mod expand;
mod format;
mod front;
#[cfg(feature = "toml")]
mod layout;
mod manifest;
mod model;
mod names;
#[cfg(feature = "toml")]
mod out_dir;
#[cfg(feature = "toml")]
mod report;
mod rewrite;
#[cfg(feature = "toml")]
mod selection;
mod source;
mod term;

#[cfg(feature = "toml")]
pub use build::{Build, Generated};
#[cfg(feature = "toml")]
pub use report::{Error, Unchecked};

/// For the test that holds this table against `ods-dialects`.
#[cfg(feature = "tablegen")]
#[doc(hidden)]
pub use front::tablegen::{BUNDLED_CLASSES, Bundled};

/// The entry points of `ods-macros`.
#[doc(hidden)]
pub mod macros {
    pub use crate::expand::{expand_constraint, expand_derive};
    pub use crate::front::derive::Derive;
    pub use crate::rewrite::{expand_build, expand_rewrite};
}
