//! The words of the definition language, each declared once: its spelling, its payload and its doc.
//!
//! This crate serves the other crates of ods. Users find its types in `ods_core::schema`.
//!
//! A word has two forms. In the generator's model it owns its payload, and Rust code is tokens. In a schema it is
//! `'static` data, and Rust code is a function pointer. Flags and indices are the same in both, so they are plain types
//! here. The rest is declared in the macros [`constraints!`], [`fields!`], [`formats!`], [`pieces!`], [`rows!`],
//! [`idioms!`] and [`rules!`], which hand each declaration to a macro of the caller's. That is how these all follow
//! from it:
//!
//! | What | Where |
//! |---|---|
//! | The schema's types | `ods-core/src/schema/vocabulary.rs` |
//! | The model's types, and the words for suggestions | `ods-gen/src/checked/vocabulary.rs` |
//! | Reading a constraint or a relation | `ods-gen/src/check/vocabulary.rs` |
//! | Writing the model as Rust | `ods-gen/src/emit/vocabulary.rs` |
//! | Loading the model at run time | `ods-cli/src/load/vocabulary.rs` |
//!
//! So a new word takes its declaration here, and its behaviour in `ods-core`.
//!
//! # Declarations
//!
//! ```text
//! enum Name {
//!     Variant(payload: Kind, ..) = "spelling" | "another",    // the payload and the spellings may be left out
//! } in schema {
//!     Variant(Type),                                          // what a name in a definition resolves to
//! } in model {
//!     Variant(Ref) = "spelling",                              // that name, which is read and converted by hand
//! }
//!
//! struct Name { field: Kind, }
//! sparse struct Name { field: Kind, }                         // generated code leaves out the fields that are empty
//! ```
//!
//! Each caller says what these kinds of payload are:
//!
//! | Kind | In a schema | In the model |
//! |---|---|---|
//! | `Text` | `&'static str` | `String` |
//! | `List<T>` | `&'static [T]` | `Vec<T>` |
//! | `Inner<T>` | `&'static T` | `Box<T>` |
//! | `TypeTest`, `AttrTest`, `TypeFunction`, `AttrMaker`, `RuleFunction` | A function | Its path |
//! | `OpCustom`, `DefCustom` | The two functions of a custom directive | Their paths and arguments |

mod constraints;
mod fields;
mod formats;
mod idioms;
mod pieces;
mod places;
mod rows;
mod rules;
mod traits;

pub use places::{Arity, Bounds, DefKind, FieldRef, Select, Sizing, Typed};
pub use traits::{Effects, Shorthands, Traits};

/// Hands every declaration to `$declare!`.
#[macro_export]
macro_rules! all {
    ($declare:ident) => {
        $crate::constraints!($declare);
        $crate::fields!($declare);
        $crate::formats!($declare);
        $crate::pieces!($declare);
        $crate::rows!($declare);
        $crate::idioms!($declare);
        $crate::rules!($declare);
    };
}
