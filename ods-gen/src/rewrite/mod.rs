//! `rewrite!`: rules of nested ops, turned into pattern functions.
//!
//! The macro knows no op. It names handles and getters, and leaves it to the compiler to check them.

mod emit;
mod syntax;

use proc_macro2::TokenStream;
use syn::parse::Parser;

/// The functions for `$crate, rules`, or the first error.
pub fn expand_rewrite(input: TokenStream) -> TokenStream {
    let mut tokens = input.into_iter();
    let core: TokenStream = tokens.by_ref().take(1).collect();
    match syntax::rules.parse2(tokens.skip(1).collect()) {
        Ok(rules) => rules.iter().map(|rule| emit::rule(rule, &core)).collect(),
        Err(error) => error.into_compile_error(),
    }
}
