//! Evaluation by substitution. An expression is computed as soon as its operands allow, and
//! otherwise kept until a template argument, a loop variable or a field is put into it.
//!
//! The order of that work is visible: anonymous records are numbered as they are made. So it follows
//! the order of `llvm-tblgen`, even where another would do.

mod convert;
mod dags;
mod lists;
mod numbers;
mod operators;
mod records;
mod resolve;
mod strings;

pub(crate) use self::operators::{Call, Context};
pub(crate) use self::records::Argument;
pub(crate) use self::resolve::Resolver;
