//! Each section measures one kind of work, and gives its tables.

pub mod command;
pub mod compile;
pub mod ir;
pub mod native;
pub mod passes;
pub mod scaling;
pub mod tablegen;
