//! What generated code stands on: typed handles, plain values for attributes, and interfaces.

mod access;
mod attr_value;
mod common;
mod defs;
pub(crate) mod fields;
mod flags;
mod handle;
mod interface;
mod literal;
mod macros;
pub(crate) mod numbers;
pub(crate) mod private;

pub use attr_value::{AttrValue, IntoOptional};
pub use defs::{AttrDef, Dialect, Enum, TypeDef};
pub use flags::Flags;
pub use handle::{OneResult, OpHandle};
pub use interface::{attach_attr_interface, attach_op_interface, attach_type_interface};
pub use numbers::{IntoOperand, IntoValue};
