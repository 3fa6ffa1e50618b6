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
//!
//! It needs none of the default features, which are `bytecode`, `dialects`, `interpreter`, `llvm` and `tablegen`.
//!
//! [`load`] reads a definition at run time, as `--dialect` does, and [`export`] writes a dialect in other notations.
//!
//! ```
//! use ods_cli::load::{self, Build};
//! use ods_core::{Ir, Registry};
//!
//! let definition = r#"
//! dialect.name = "toy"
//! ops.halt = { attrs = { code = "i32" }, format = "$code attr-dict" }
//! "#;
//! let (mut ir, mut registry) = (Ir::new(), Registry::new());
//! load::dialects(Build::new().text("toy.toml", definition), &mut registry)?;
//! let module = ir.parse(&registry, r#""toy.halt"() <{code = 3 : i32}> : () -> ()"#)?;
//! assert_eq!(ir.display(module).to_string(), "module {\n  toy.halt 3\n}\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arguments;
mod bundled;
mod bytecode;
mod command;
#[cfg(feature = "native")]
mod compile;
mod definitions;
mod excerpt;
pub mod export;
mod generate;
mod input;
pub mod load;
mod opt;
mod output;
mod report;
#[cfg(feature = "interpreter")]
mod run;
#[cfg(feature = "llvm")]
mod translate;

pub use command::main;
pub use opt::Opt;
