//! The names that the crate being compiled has for ours, which its `Cargo.toml` may have changed.

use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::{Span, TokenStream};
use quote::quote;

use crate::names;

/// The absolute path of one of our packages, in the crate that Cargo is compiling.
pub(crate) fn crate_path(package: &str) -> TokenStream {
    let name = match crate_name(package) {
        Ok(FoundCrate::Name(name)) => name,
        // `ods-core` has its usual name for itself too, and without Cargo no other is known.
        Ok(FoundCrate::Itself) | Err(_) => package.to_owned(),
    };
    let name = names::ident(&name, Span::call_site());
    quote!(::#name)
}
