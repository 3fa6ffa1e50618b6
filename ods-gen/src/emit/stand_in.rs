//! Just enough for a derived item with mistakes that the items around it report nothing more about it.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Emitter;
use crate::front::derive::Derive;

impl Emitter {
    pub fn stand_in(&mut self, kind: Derive, ident: &Ident) {
        let name = ident.to_string();
        let mut implement = |interface: TokenStream, items: TokenStream| {
            self.hidden.extend(quote!(impl #interface for #ident { #items }));
        };
        let never = quote!(::core::unreachable!());
        let instances = quote! {
            const SCHEMA: &'static __s::DefSchema = &__p::STAND_IN_DEF;
            fn __from_instance(_: &__c::reflect::Instance) -> ::core::option::Option<Self> { #never }
            fn __into_instance(self) -> __c::reflect::Instance { #never }
        };
        match kind {
            Derive::Dialect => {
                let schema = quote!(
                    const SCHEMA: &'static __s::DialectSchema = &__s::DialectSchema::EMPTY;
                );
                implement(quote!(__c::Dialect), quote!(const NAME: &'static str = ""; #schema));
            }
            Derive::Op => {
                let schema = quote!(
                    const SCHEMA: &'static __s::OpSchema = &__s::OpSchema::EMPTY;
                );
                implement(quote!(__p::Declared), quote!(const NAME: &'static str = #name; #schema));
            }
            Derive::Type => implement(quote!(__c::TypeDef), instances),
            Derive::Attr => implement(quote!(__c::AttrDef), instances),
            Derive::Enum => {}
        }
        if matches!(kind, Derive::Attr | Derive::Enum) {
            let entry = quote!(
                const ENTRY: __s::DialectAttr = __s::DialectAttr::Def(&__p::STAND_IN_DEF);
            );
            implement(quote!(__p::DeclaredAttr), entry);
        }
        if matches!(kind, Derive::Type | Derive::Attr | Derive::Enum) {
            let items = quote! {
                const CONSTRAINT: __s::AttrConstraint = __s::AttrConstraint::Any;
                fn into_attr(self, _: &__s::AttrConstraint) -> __c::Attr { #never }
                fn from_attr(_: &__c::Attr) -> ::core::option::Option<Self> { #never }
            };
            implement(quote!(__c::AttrValue), items);
        }
        let tie = if kind == Derive::Dialect { quote!(Lists) } else { quote!(BelongsTo) };
        self.hidden.extend(quote!(impl<__Other> __p::#tie<__Other> for #ident {}));
    }
}
