//! A declared type or attribute: a struct of its parameters, and its schema.

use proc_macro2::TokenStream;
use quote::quote;

use super::docs::{code, or};
use super::{Emit, Emitter, call, dialect_name, index, interface, optional, schema_static};
use crate::checked::{Alias, Def, DefKind, DefSyntax};

impl Emitter {
    pub fn def(&mut self, def: &Def) {
        let (ident, schema) = (&def.ident, schema_static(&def.ident));
        if !self.is_derive {
            self.def_struct(def);
        }
        self.membership(ident, &def.owner);
        let members: Vec<_> = def.params.iter().map(|param| &param.rust.member).collect();
        let places: Vec<_> = (0..def.params.len()).map(index).collect();
        let reads =
            def.params.iter().map(|param| if param.is_option() { quote!(optional_param) } else { quote!(param) });
        let values = def.params.iter().zip(&members).map(|(param, member)| match param.is_option() {
            true => quote!(self.#member),
            false => optional(Some(quote!(self.#member))),
        });
        let (def_trait, as_attr) = match def.kind {
            DefKind::Type => (quote!(__c::TypeDef), type_as_attr(def)),
            DefKind::Attr => (quote!(__c::AttrDef), attr_as_attr(def)),
        };
        let value = self.def_schema(def, &def_trait);
        self.hidden.extend(quote! {
            static #schema: __s::DefSchema = #value;
            impl #def_trait for #ident {
                const SCHEMA: &'static __s::DefSchema = &#schema;
                fn __from_instance(_instance: &__c::reflect::Instance) -> ::core::option::Option<Self> {
                    ::core::option::Option::Some(Self { #(#members: __p::#reads(_instance, #places)?),* })
                }
                fn __into_instance(self) -> __c::reflect::Instance {
                    __c::reflect::Instance::new(&#schema, [#(__p::store_param(&#schema, #places, #values)),*])
                }
            }
            #as_attr
            impl ::core::convert::From<#ident> for __c::Attr {
                fn from(value: #ident) -> Self { Self::of(value) }
            }
        });
    }

    fn def_struct(&mut self, def: &Def) {
        let fields = def.params.iter().map(|param| {
            let (doc, member, ty) = (
                self.doc(&or(&param.rust.doc, format!("The {} parameter.", code(&param.name)))),
                &param.rust.member,
                &param.rust_type,
            );
            if param.is_option() {
                quote!(#doc pub #member: ::core::option::Option<#ty>)
            } else {
                quote!(#doc pub #member: #ty)
            }
        });
        let body = if def.params.is_empty() { quote!(;) } else { quote!({ #(#fields,)* }) };
        let noun = if def.kind == DefKind::Type { "type" } else { "attribute" };
        let (ident, attributes) =
            (&def.ident, self.attributes(&or(&def.doc, format!("The {} {noun}.", code(&def.name)))));
        self.declarations.extend(quote! {
            #attributes
            #[derive(::core::clone::Clone, ::core::fmt::Debug, ::core::cmp::PartialEq)]
            pub struct #ident #body
        });
    }

    fn def_schema(&mut self, def: &Def, def_trait: &TokenStream) -> TokenStream {
        let Def { name, ident, doc, .. } = def;
        let this = quote!(<#ident as #def_trait>::__from_instance(__it));
        let kind = def.kind.emit(self);
        let params: Vec<_> = def.params.iter().map(|param| self.attr_field(param, true)).collect();
        let syntax = match &def.syntax {
            DefSyntax::Format(format) => {
                self.attr_types = def.params.iter().map(|param| param.rust_type.clone()).collect();
                let format = format.emit(self);
                quote!(Format(&#format))
            }
            DefSyntax::Custom { parse, print } => {
                let (parse, print) = (call(parse, &quote!(__parser)), call(print, &quote!(&__this, __printer)));
                quote! {
                    Custom {
                        parse: |__parser| #parse.map(<#ident as #def_trait>::__into_instance),
                        print: |__it, __printer| if let ::core::option::Option::Some(__this) = #this { #print },
                    }
                }
            }
        };
        let verify = def.verify.as_ref().map(|path| call(path, &quote!(&__this)));
        let verify = optional(verify.map(|call| quote!(|__it| { let __this = #this.ok_or("has a parameter that its Rust type cannot hold")?; #call })));
        let alias = match &def.alias {
            Alias::None => quote!(None),
            Alias::Fixed(alias) => quote!(Fixed(#alias)),
            Alias::Computed(path) => {
                let call = call(path, &quote!(&__this));
                quote!(Computed(|__it| { let __this = #this?; #call }))
            }
        };
        let (dialect, rust_name) = (dialect_name(&def.owner), ident.to_string());
        let self_type = def.self_type.emit(self);
        let interfaces = def.interfaces.iter().map(|path| interface(path, &quote!(__c::reflect::Instance), &this));
        let interfaces = interfaces.chain(def.listed_interfaces.iter().map(|class| super::listed_interface(class)));
        quote! {
            __s::DefSchema {
                kind: #kind,
                dialect: #dialect,
                name: #name,
                rust_name: #rust_name,
                doc: #doc,
                params: &[#(#params),*],
                self_type: #self_type,
                syntax: __s::DefSyntax::#syntax,
                verify: #verify,
                alias: __s::Alias::#alias,
                interfaces: &[#(#interfaces),*],
            }
        }
    }
}

fn type_as_attr(def: &Def) -> TokenStream {
    let (ident, schema) = (&def.ident, schema_static(&def.ident));
    quote! {
        impl __c::AttrValue for #ident {
            const CONSTRAINT: __s::AttrConstraint = __s::AttrConstraint::Type(&__s::TypeConstraint::Def(&#schema));
            fn into_attr(self, _: &__s::AttrConstraint) -> __c::Attr { __c::Attr::Type(::core::convert::From::from(self)) }
            fn from_attr(attr: &__c::Attr) -> ::core::option::Option<Self> { attr.as_type()?.cast() }
        }
    }
}

fn attr_as_attr(def: &Def) -> TokenStream {
    let (ident, schema) = (&def.ident, schema_static(&def.ident));
    quote! {
        impl __c::AttrValue for #ident {
            const CONSTRAINT: __s::AttrConstraint = __s::AttrConstraint::Def(&#schema);
            fn into_attr(self, _: &__s::AttrConstraint) -> __c::Attr { __c::Attr::Dialect(__c::AttrDef::__into_instance(self)) }
            fn from_attr(attr: &__c::Attr) -> ::core::option::Option<Self> { __c::AttrDef::__from_instance(__p::instance_of(attr, &#schema)?) }
        }
        impl __p::DeclaredAttr for #ident {
            const ENTRY: __s::DialectAttr = __s::DialectAttr::Def(&#schema);
        }
    }
}
