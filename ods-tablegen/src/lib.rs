//! The TableGen language of LLVM 22, in Rust: text goes in, and records come out.
//!
//! It reads the whole language, needs no LLVM, and gives the records that `llvm-tblgen` gives, down
//! to the names of anonymous ones. It knows nothing of what the records mean.
//!
//! ```
//! use ods_tablegen::Loader;
//!
//! let text = r#"
//!     def ins;
//!     def F32;
//!     class Op<string name> {
//!       string opName = "toy." # name;
//!       dag arguments = (ins F32:$lhs, F32:$rhs);
//!     }
//!     foreach name = ["add", "mul"] in
//!       def !toupper(name) : Op<name>;
//! "#;
//! let records = Loader::new().include("include").load_text("toy.td", text)?;
//!
//! let ops: Vec<_> = records.derived_from("Op").filter_map(|op| op.string("opName")).collect();
//! assert_eq!(ops, ["toy.add", "toy.mul"]);
//!
//! let arguments = records.get("ADD").unwrap().field("arguments").unwrap();
//! let dag = arguments.value().as_dag().unwrap();
//! assert_eq!(dag.args().filter_map(|arg| arg.name).collect::<Vec<_>>(), ["lhs", "rhs"]);
//! assert_eq!(arguments.span().to_string(), "toy.td:6:23");
//! # Ok::<(), ods_tablegen::Error>(())
//! ```
//!
//! Start at [`Loader`]. The views that [`Records`] hands out are `Copy`, and borrow from it.
//!
//! # Errors
//!
//! Loading stops at the first mistake. The [`Error`] has its file, line and column, and notes for
//! the classes, loops, multiclasses and includes that led there.
//!
//! ```
//! let text = "class Ratio<int n> { int r = !div(60, n); }\ndef Bad : Ratio<0>;";
//! let error = ods_tablegen::Loader::new().load_text("ratio.td", text).unwrap_err();
//! assert_eq!(error.to_string(), "\
//! ratio.td:1:30: error: division by zero
//! class Ratio<int n> { int r = !div(60, n); }
//!                              ^
//! ratio.td:2:11: note: while instantiating class `Ratio`");
//! ```
//!
//! # Limits
//!
//! Passing a limit is an error with a position. Work is counted, not timed, so every machine accepts
//! the same files. A load runs on a thread of its own, so the caller's stack size does not matter.
//! The figures are in `docs/limits.md` of the repository.
//!
//! # Differences from `llvm-tblgen`
//!
//! - An include is also looked for beside the file that includes it, after the include folders.
//! - Strings are UTF-8, so a `!substr` that splits a character is an error.
//! - `!match` and `!instances` take POSIX extended regular expressions without back-references.
//! - Some operands of the wrong type are errors even where the result is never used.
//! - `!subst` of the empty string is an error, where `llvm-tblgen` does not finish.
//! - A few things with one clear meaning are accepted that it refuses, such as `let list = [] in`.
//! - There are no warnings, and [`dump`](Records::dumps) collects its messages instead of printing.

mod api;
mod error;
mod eval;
mod lexer;
mod limits;
mod loc;
mod parser;
mod source;
mod store;

pub use api::{Dag, DagArg, Error, Field, List, Loader, Record, Records, Unresolved, Value};
pub use source::{SourceFile, Span};
