//! Nested calls as Rust: all of `build!`, and the right side of a rule.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::syntax::{Number, Pick, Replacement};

pub(super) struct Nesting<'a> {
    pub core: &'a TokenStream,
    pub builder: TokenStream,
}

impl Nesting<'_> {
    pub fn expression(&self, replacement: &Replacement) -> TokenStream {
        match replacement {
            Replacement::Number(Number { tokens, .. }) | Replacement::Rust(tokens) | Replacement::Closure(tokens) => {
                tokens.clone()
            }
            Replacement::List(items) => {
                let items = items.iter().map(|item| self.expression(item));
                quote!([#(#items),*])
            }
            Replacement::Call(path, arguments, None) => self.call(path, arguments),
            Replacement::Call(path, arguments, Some(Pick { field, place })) => {
                let (Self { core, builder }, handle) = (self, super::handle(path));
                let (results, call) = (temporary(0), self.call(path, arguments));
                let place = place.as_ref().map(|place| quote!([#place]));
                quote!({
                    let #results = #call;
                    #core::__private::built_op::<#handle>(#builder, &#results).#field(#builder) #place
                })
            }
        }
    }

    /// Arguments are built before their call, as both need the builder.
    fn call(&self, path: &syn::Path, arguments: &[Replacement]) -> TokenStream {
        let builder = &self.builder;
        let arguments = match arguments {
            [Replacement::Rust(first), rest @ ..] if first.to_string() == builder.to_string() => rest,
            all => all,
        };
        let (mut statements, mut passed) = (Vec::new(), Vec::new());
        for (place, argument) in arguments.iter().enumerate() {
            let (name, value) = (temporary(place), self.expression(argument));
            // A closure gets the types of its parameters from the call that it stands in.
            if matches!(argument, Replacement::Closure(_) | Replacement::Number(_)) {
                passed.push(value);
            } else {
                statements.push(quote!(#[allow(unused_braces)] let #name = #value;));
                let name = Ident::new(&name.to_string(), name.span().located_at(argument.span()));
                passed.push(quote!(#name));
            }
        }
        quote!({ #(#statements)* #path(#builder, #(#passed),*) })
    }
}

fn temporary(place: usize) -> Ident {
    Ident::new(&format!("argument{place}"), Span::mixed_site())
}
