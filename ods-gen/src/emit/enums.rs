//! A declared enum or set of flags.

use quote::quote;

use super::docs::{code, or};
use super::{Emit, Emitter, dialect_name, optional, schema_static};
use crate::checked::{Enum, EnumStorage, TypeConstraint};

impl Emitter {
    pub fn enumeration(&mut self, def: &Enum) {
        let Enum { name, ident, doc, .. } = def;
        if !self.is_derive {
            self.enum_declaration(def);
        }
        self.membership(ident, &def.owner);
        let (schema, dialect, rust_name) = (schema_static(ident), dialect_name(&def.owner), ident.to_string());
        let variants: Vec<_> = def.cases.iter().map(|case| &case.ident).collect();
        let (names, keywords) = (variants.iter().map(ToString::to_string), def.cases.iter().map(|case| &case.keyword));
        let separator = optional(def.separator.as_ref().map(|separator| quote!(#separator)));
        let storage = match &def.storage {
            EnumStorage::Angled => quote!(Angled),
            EnumStorage::Bare => quote!(Bare),
            EnumStorage::Integer(ty) => {
                let ty = TypeConstraint::Scalar(ty.clone()).emit(self);
                quote!(Integer(&#ty))
            }
        };
        let as_value = match def.separator {
            Some(_) => quote! {
                impl<__R: ::core::convert::Into<__c::Flags<#ident>>> ::core::ops::BitOr<__R> for #ident {
                    type Output = __c::Flags<#ident>;
                    fn bitor(self, other: __R) -> __c::Flags<#ident> { <__c::Flags<#ident> as ::core::convert::From<#ident>>::from(self) | other }
                }
            },
            None => quote! {
                impl __c::AttrValue for #ident {
                    const CONSTRAINT: __s::AttrConstraint = __s::AttrConstraint::Enum(&#schema);
                    fn into_attr(self, _: &__s::AttrConstraint) -> __c::Attr { #schema.attr(self as u64) }
                    fn from_attr(attr: &__c::Attr) -> ::core::option::Option<Self> { __c::Enum::from_value(#schema.value_of(attr)?) }
                }
            },
        };
        let docs = def.cases.iter().map(|case| &case.doc);
        self.hidden.extend(quote! {
            static #schema: __s::EnumSchema = __s::EnumSchema {
                dialect: #dialect,
                name: #name,
                rust_name: #rust_name,
                doc: #doc,
                cases: &[#(__s::EnumCase { name: #names, keyword: #keywords, doc: #docs, value: #ident::#variants as u64 }),*],
                separator: #separator,
                storage: __s::EnumStorage::#storage,
            };
            impl __c::Enum for #ident {
                const SCHEMA: &'static __s::EnumSchema = &#schema;
                const CASES: &'static [Self] = &[#(#ident::#variants),*];
                #[inline]
                fn value(self) -> u64 { self as u64 }
            }
            impl __p::DeclaredAttr for #ident {
                const ENTRY: __s::DialectAttr = __s::DialectAttr::Enum(&#schema);
            }
            impl ::core::convert::From<#ident> for __c::Attr {
                fn from(case: #ident) -> Self { #schema.attr(case as u64) }
            }
            #as_value
        });
    }

    fn enum_declaration(&mut self, def: &Enum) {
        let variants = def.cases.iter().map(|case| {
            let (doc, ident) = (self.doc(&or(&case.doc, code(&case.keyword))), &case.ident);
            let value = proc_macro2::Literal::u64_unsuffixed(case.value.unwrap_or_default());
            quote!(#doc #ident = #value)
        });
        let (ident, attributes) =
            (&def.ident, self.attributes(&or(&def.doc, format!("The cases of {}.", code(&def.name)))));
        let declaration = quote! {
            #attributes
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash)]
            #[repr(u64)]
            #[non_exhaustive]
            pub enum #ident { #(#variants,)* }
        };
        self.declarations.extend(declaration);
    }
}
