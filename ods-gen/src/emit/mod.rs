//! Writes the checked model as Rust. Nothing here can fail.
//!
//! An item becomes one static schema and wrappers of one line. All but the public declarations
//! stand in an anonymous `const`, where `__c` is `ods_core`, `__s` its schemas and `__p` its
//! private module.

mod accessors;
mod builder;
mod common;
mod constraint;
mod def;
mod dialect;
mod directive;
mod docs;
mod enums;
#[cfg(feature = "toml")]
mod extras;
mod op;
mod schema;
mod signature;
mod sparse;
mod stand_in;
mod tables;
mod vocabulary;

use std::collections::BTreeSet;
use std::collections::btree_map::{BTreeMap, Entry};

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use self::sparse::Sparse;
pub(crate) use self::vocabulary::Emit;
use crate::checked::Owner;

pub(crate) struct Emitter {
    /// The path of `ods_core`.
    core: TokenStream,
    visibility: TokenStream,
    /// Whether the user declared the struct or enum, so that it is not written here.
    is_derive: bool,
    declarations: TokenStream,
    hidden: TokenStream,
    /// The Rust types of the attributes or parameters of the item whose format is being written.
    attr_types: Vec<TokenStream>,
    checked_signatures: BTreeSet<String>,
    /// The values that may be shared, by their text: a number for each, and whether it has its constant yet.
    shared: BTreeMap<String, (usize, bool)>,
    /// The ops of the file, by the names of their structs.
    own_ops: BTreeMap<String, tables::OwnOp>,
}

impl Emitter {
    pub fn new(core: TokenStream, visibility: TokenStream, is_derive: bool) -> Self {
        Self {
            core,
            visibility,
            is_derive,
            declarations: quote!(),
            hidden: quote!(),
            attr_types: Vec::new(),
            checked_signatures: BTreeSet::new(),
            shared: BTreeMap::new(),
            own_ops: BTreeMap::new(),
        }
    }

    pub fn finish(self) -> TokenStream {
        let Self { core, declarations, hidden, .. } = self;
        quote! {
            #declarations
            #[allow(dead_code, unused_imports, non_snake_case, non_upper_case_globals, clippy::all, clippy::pedantic, rustdoc::all)]
            const _: () = {
                use #core::{self as __c, __private as __p, schema as __s};
                #hidden
            };
        }
    }

    /// What each public declaration starts with.
    fn attributes(&self, doc: &str) -> TokenStream {
        let doc = self.doc(doc);
        quote! {
            #doc
            #[allow(dead_code, non_camel_case_types, non_snake_case, clippy::all, clippy::pedantic, rustdoc::all)]
        }
    }

    /// A reference to `value`. The ops of a file have much in common, so what comes up again is put in a constant.
    fn share(&mut self, ty: &TokenStream, value: &TokenStream) -> TokenStream {
        if self.is_derive {
            return quote!(&#value);
        }
        let next = self.shared.len();
        match self.shared.entry(value.to_string()) {
            Entry::Vacant(first) => {
                first.insert((next, false));
                quote!(&#value)
            }
            Entry::Occupied(mut again) => {
                let (number, is_declared) = again.get_mut();
                let name = format_ident!("__SHARED_{number}");
                if !std::mem::replace(is_declared, true) {
                    self.hidden.extend(quote!(const #name: &#ty = &#value;));
                }
                quote!(#name)
            }
        }
    }

    /// Checks a fact about another item when the user's crate compiles, and points at `place`.
    fn assert(&mut self, place: &TokenStream, condition: &TokenStream, message: &str) {
        let span = place.clone().into_iter().last().map_or_else(proc_macro2::Span::call_site, |token| token.span());
        self.hidden.extend(quote_spanned!(span=> const _: () = ::core::assert!(#condition, "{}", #message);));
    }

    /// Ties a derived item to its dialect, and gives the function that compiles only if the dialect lists the item.
    fn tie(&mut self, ident: &Ident, owner: &Owner) -> Option<TokenStream> {
        let dialect = self.is_derive.then_some(&owner.path)?;
        self.hidden.extend(quote!(impl __p::BelongsTo<#dialect> for #ident {}));
        Some(quote_spanned!(ident.span()=> __p::assert_listed::<#dialect, #ident>))
    }

    /// Ties an item to its dialect, both ways.
    fn membership(&mut self, ident: &Ident, owner: &Owner) {
        if let Some(check) = self.tie(ident, owner) {
            self.hidden.extend(quote!(const _: () = #check();));
        }
    }
}

/// The name of a dialect, as a constant expression.
fn dialect_name(owner: &Owner) -> TokenStream {
    let path = &owner.path;
    owner.name.as_ref().map_or_else(|| quote!(<#path as __c::Dialect>::NAME), |name| quote!(#name))
}

/// The static that holds the schema of the item of this name.
fn schema_static(ident: &Ident) -> Ident {
    format_ident!("__SCHEMA_{}", ident, span = proc_macro2::Span::call_site())
}

fn word(name: &str) -> Ident {
    Ident::new(name, proc_macro2::Span::call_site())
}

fn index(value: usize) -> proc_macro2::Literal {
    proc_macro2::Literal::usize_unsuffixed(value)
}

fn optional(value: Option<TokenStream>) -> TokenStream {
    value.map_or_else(|| quote!(::core::option::Option::None), |value| quote!(::core::option::Option::Some(#value)))
}

/// A call of a user's function, whose mistakes are reported at its path.
fn call(function: &TokenStream, arguments: &TokenStream) -> TokenStream {
    let span = function.clone().into_iter().last().map_or_else(proc_macro2::Span::call_site, |token| token.span());
    let arguments = arguments.clone().into_iter().map(|mut token| {
        token.set_span(token.span().located_at(span));
        token
    });
    quote_spanned!(span=> #function(#(#arguments)*))
}

/// An entry of an item's table of interfaces. `object` is an `Option` of the item, made from `__it`.
fn interface(path: &TokenStream, subject: &TokenStream, object: &TokenStream) -> TokenStream {
    // A missing `impl` is then reported where the trait is named.
    let span = path.clone().into_iter().last().map_or_else(proc_macro2::Span::call_site, |token| token.span());
    let boxed = quote_spanned!(span=> ::std::boxed::Box::new(#object?));
    quote! {
        __s::Interface(&((|__it| ::core::option::Option::Some(#boxed))
            as fn(&#subject) -> ::core::option::Option<::std::boxed::Box<dyn #path>>))
    }
}

/// The entry of an interface that a `.td` file lists.
fn listed_interface(class: &str) -> TokenStream {
    quote!(__s::Interface(&__s::ListedInterface(#class)))
}
