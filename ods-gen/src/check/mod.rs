//! The one checker: from the model to the checked model.
//!
//! It always gives a result, with something harmless in place of each mistake, so that checking
//! carries on. Only a result with no errors is emitted.

mod attr_constraint;
mod def;
mod dialect;
mod enums;
mod field;
#[cfg(feature = "toml")]
mod file;
mod flow;
mod idioms;
mod inference;
mod kinds;
mod links;
mod op;
#[cfg(feature = "toml")]
mod rules;
mod rust_names;
pub(crate) mod rust_type;
mod scope;
mod settings;
#[cfg(feature = "toml")]
mod templates;
mod traits;
mod type_constraint;
mod vocabulary;

pub(crate) use def::check_def;
#[cfg(feature = "tablegen")]
pub(crate) use def::limit_of_def_format;
pub(crate) use dialect::check_header;
pub(crate) use enums::check_enum;
#[cfg(feature = "toml")]
pub(crate) use file::check_file;
pub(crate) use op::check_op;
#[cfg(feature = "toml")]
pub(crate) use rules::{check_rule, leave_out_uninferable_rules};
pub(crate) use scope::Checker;
#[cfg(feature = "tablegen")]
pub(crate) use templates::flatten;
