//! A dialect in other languages. Each is made from its schema, so any dialect has them: one of
//! derives, one that `build.rs` compiled, and one that was [loaded](crate::load).
//!
//! ```
//! use ods_core::Dialect;
//! # type Toy = ods_dialects::ub::UbDialect;
//!
//! let reference = ods_cli::export::markdown(Toy::SCHEMA);
//! assert!(reference.contains("### `ub.poison`"));
//!
//! let irdl = ods_cli::export::irdl(Toy::SCHEMA);
//! assert!(irdl.text.contains("irdl.operation @poison"));
//! ```

mod irdl;
mod irdl_constraints;
mod irdl_names;
mod markdown;
mod syntax;
mod wording;

pub(crate) use irdl::irdl_with;
pub use irdl::{Irdl, irdl};
pub use markdown::markdown;
pub(crate) use markdown::markdown_with;
