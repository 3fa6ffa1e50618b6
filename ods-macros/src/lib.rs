//! The macros of ods. Use them through `ods-core`, which documents them.

use ods_gen::macros::{Derive, expand_constraint, expand_derive, expand_rewrite};
use proc_macro::TokenStream;

/// Declares a dialect.
#[proc_macro_derive(Dialect, attributes(dialect))]
pub fn derive_dialect(input: TokenStream) -> TokenStream {
    expand_derive(Derive::Dialect, input.into()).into()
}

/// Declares an op.
#[proc_macro_derive(Op, attributes(op, operand, result, attr, region, successor))]
pub fn derive_op(input: TokenStream) -> TokenStream {
    expand_derive(Derive::Op, input.into()).into()
}

/// Declares a type.
#[proc_macro_derive(Type, attributes(ty, param))]
pub fn derive_type(input: TokenStream) -> TokenStream {
    expand_derive(Derive::Type, input.into()).into()
}

/// Declares an attribute.
#[proc_macro_derive(Attr, attributes(attr, param))]
pub fn derive_attr(input: TokenStream) -> TokenStream {
    expand_derive(Derive::Attr, input.into()).into()
}

/// Declares an enum or a set of flags.
#[proc_macro_derive(Enum, attributes(attr))]
pub fn derive_enum(input: TokenStream) -> TokenStream {
    expand_derive(Derive::Enum, input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn type_constraint(input: TokenStream) -> TokenStream {
    expand_constraint(true, input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn attr_constraint(input: TokenStream) -> TokenStream {
    expand_constraint(false, input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn rewrite(input: TokenStream) -> TokenStream {
    expand_rewrite(input.into()).into()
}
