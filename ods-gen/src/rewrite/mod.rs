//! `rewrite!` and `build!`: nested ops, turned into pattern functions and into calls.
//!
//! The macros know no op. They name handles, getters and short forms, and leave it to the compiler to check them.

mod emit;
mod nested;
mod syntax;

use proc_macro2::TokenStream;
use syn::Path;
use syn::parse::Parser;

use crate::names;

/// The functions for `$crate, rules`, or the first error.
pub fn expand_rewrite(input: TokenStream) -> TokenStream {
    let (core, rules) = split_core(input);
    match syntax::rules.parse2(rules) {
        Ok(rules) => rules.iter().map(|rule| emit::rule(rule, &core)).collect(),
        Err(error) => error.into_compile_error(),
    }
}

/// The expression for `$crate, builder, ops`, or the first error.
pub fn expand_build(input: TokenStream) -> TokenStream {
    let (core, formula) = split_core(input);
    match syntax::formula.parse2(formula) {
        Ok((builder, ops)) => nested::Nesting { core: &core, builder }.expression(&ops),
        Err(error) => error.into_compile_error(),
    }
}

fn split_core(input: TokenStream) -> (TokenStream, TokenStream) {
    let mut tokens = input.into_iter();
    (tokens.by_ref().take(1).collect(), tokens.skip(1).collect())
}

/// Whether the path is that of a short form, and not of a handle.
fn is_short_form(path: &Path) -> bool {
    let name = path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
    !name.starts_with(char::is_uppercase) && !name.ends_with("Op")
}

/// The type of the handle: the path itself, or the alias that stands beside a short form.
fn handle(path: &Path) -> Path {
    let mut handle = path.clone();
    if let Some(last) = handle.segments.last_mut().filter(|_| is_short_form(path)) {
        last.ident = names::handle_alias(&last.ident);
    }
    handle
}
