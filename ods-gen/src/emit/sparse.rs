//! Struct literals. What has its usual value is left out, to compile fast.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::{Emit, Emitter, optional, word};

/// A struct literal that takes the other fields from the struct's `EMPTY`.
pub(super) struct Sparse {
    name: Ident,
    fields: Vec<TokenStream>,
}

impl Sparse {
    pub fn new(name: &str) -> Self {
        Self { name: word(name), fields: Vec::new() }
    }

    pub fn set(&mut self, field: &str, value: impl ToTokens) -> &mut Self {
        let field = word(field);
        self.fields.push(quote!(#field: #value));
        self
    }

    pub fn set_some(&mut self, field: &str, value: Option<impl ToTokens>) -> &mut Self {
        if let Some(value) = value { self.set(field, value) } else { self }
    }

    /// Sets a field that is an `Option`.
    pub fn option(&mut self, field: &str, value: Option<TokenStream>) -> &mut Self {
        self.set_some(field, value.map(|value| optional(Some(value))))
    }

    pub fn text(&mut self, field: &str, text: &str) -> &mut Self {
        self.set_some(field, (!text.is_empty()).then_some(text))
    }

    pub fn list(&mut self, field: &str, items: impl IntoIterator<Item = TokenStream>) -> &mut Self {
        self.list_of(field, &mut items.into_iter())
    }

    /// It is not generic, so that it is compiled once.
    fn list_of(&mut self, field: &str, items: &mut dyn Iterator<Item = TokenStream>) -> &mut Self {
        let items: Vec<TokenStream> = items.collect();
        self.set_some(field, (!items.is_empty()).then(|| quote!(&[#(#items),*])))
    }

    /// Sets a field to a part of the model, unless that is the usual value.
    pub fn part(&mut self, field: &str, value: &dyn Emit, e: &mut Emitter) -> &mut Self {
        if value.is_left_out() { self } else { self.set(field, value.emit(e)) }
    }

    pub fn is_empty(&self) -> bool {
        self.fields.is_empty()
    }

    /// The literal of a struct that has no `EMPTY`, and whose fields are all set.
    pub fn finish_whole(&self) -> TokenStream {
        let Self { name, fields } = self;
        quote!(__s::#name { #(#fields),* })
    }

    pub fn finish(&self) -> TokenStream {
        let Self { name, fields } = self;
        quote!(__s::#name { #(#fields,)* ..__s::#name::EMPTY })
    }
}
