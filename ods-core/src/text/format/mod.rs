//! The one interpreter of assembly formats, for ops, types, attributes and enums.
//!
//! It prints what the code that `mlir-tblgen` generates would print, with one exception: where
//! that text would lose something or read back as something else, this prints a longer form.

mod attrs;
mod def;
mod enums;
mod items;
mod lists;
mod op;
pub mod signature;

pub(crate) use attrs::is_set;
pub use def::{ReadParams, WriteParams};
pub(crate) use def::{check_rows, parse_def, print_def};
pub(crate) use enums::{parse_enum_attr, print_enum_attr};
pub use op::{ReadOp, WriteOp};
pub(crate) use op::{argument_names, can_spell, parse_op, parse_plain_op, print_op};
