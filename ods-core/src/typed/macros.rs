//! The macros that go with definitions, beside the derives.

/// Pulls in the dialect of this name, which `ods_gen::Build` compiled in `build.rs`.
///
/// It usually has a module to itself, as in `mod toy { ods_core::include_dialect!("toy"); }`. The Rust functions that
/// the definition names are looked up in that module.
#[macro_export]
macro_rules! include_dialect {
    ($name:literal) => {
        ::core::include!(::core::concat!(::core::env!("OUT_DIR"), "/", $name, ".ods.rs"));
    };
}

/// A type constraint as a constant, which definitions can share as `is(NAME)`.
///
/// ```
/// use ods_core::{Type, schema::TypeConstraint, type_constraint};
///
/// const MATRIX: TypeConstraint = type_constraint!(tensor(float) & rank(2));
/// assert!(MATRIX.admits(Type::tensor([2, 3], Type::F32)));
/// assert!(!MATRIX.admits(Type::F32));
/// ```
#[macro_export]
macro_rules! type_constraint {
    ($($constraint:tt)+) => { $crate::__private::type_constraint!($crate, $($constraint)+) };
}

/// An attribute constraint as a constant, as [`type_constraint!`] is for types.
#[macro_export]
macro_rules! attr_constraint {
    ($($constraint:tt)+) => { $crate::__private::attr_constraint!($crate, $($constraint)+) };
}
