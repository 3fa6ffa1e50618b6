//! The `ods` command, and a library that gives your own dialects the same command.
//!
//! This is a whole `opt` tool, with every flag of `ods opt`:
//!
//! ```no_run
//! use ods_core::Registry;
//! # type Toy = ods_core::builtin::BuiltinDialect;
//!
//! fn main() -> std::process::ExitCode {
//!     let mut registry = Registry::new();
//!     registry.add::<Toy>();
//!     ods_cli::Opt::new(registry).main()
//! }
//! ```

mod arguments;
mod command;
mod definitions;
pub mod export;
mod generate;
mod input;
pub mod load;
mod opt;
mod output;
mod report;
mod run;

pub use command::main;
pub use opt::Opt;
