//! The rules, passes and interfaces of a `.td` file.

use proc_macro2::{Literal as Number, TokenStream};
use quote::{format_ident, quote};

use super::docs::{code, or};
use super::{Emit, Emitter, optional};
use crate::checked::{DefKind, Extras, ImportedInterface, Literal, OptionType, Pass, PassOption};

impl Emitter {
    pub(super) fn extras(&mut self, extras: &Extras) {
        if let Some(rules) = &extras.rules {
            let (core, rules) = (self.core.clone(), rules.emit(self));
            let attributes = self.attributes("The rules of the file, for `Patterns::add_rules`.");
            self.declarations.extend(quote! {
                #attributes
                pub static RULES: &[#core::schema::RewriteRule] = {
                    #[allow(unused_imports)]
                    use #core::{self as __c, __private as __p, schema as __s};
                    #rules
                };
            });
        }
        extras.passes.iter().for_each(|pass| self.pass(pass));
        extras.interfaces.iter().for_each(|interface| self.imported_interface(interface));
    }

    fn pass(&mut self, Pass { ident, name, summary, doc, anchor, options }: &Pass) {
        let fields: Vec<TokenStream> = options.iter().map(|option| self.option_field(option)).collect();
        let attributes = self.attributes(format!("The options of the pass {}.\n\n{doc}", code(name)).trim_end());
        self.declarations.extend(quote! {
            #attributes
            #[derive(::core::clone::Clone, ::core::fmt::Debug, ::core::cmp::PartialEq)]
            pub struct #ident { #(#fields,)* }
        });
        let members: Vec<_> = options.iter().map(|option| &option.ident).collect();
        let (defaults, reads) = (options.iter().map(default), options.iter().map(read));
        let (names, docs) = (options.iter().map(|it| &it.name), options.iter().map(|it| &it.doc));
        let anchor = optional(anchor.as_ref().map(|op| quote!(#op)));
        self.hidden.extend(quote! {
            impl ::core::default::Default for #ident {
                fn default() -> Self { Self { #(#members: #defaults),* } }
            }
            impl #ident {
                /// The name of the pass.
                pub const NAME: &'static str = #name;
                /// What the pass does.
                pub const SUMMARY: &'static str = #summary;
                /// The op that the pass runs on, if its record names one.
                pub const ANCHOR: ::core::option::Option<&'static str> = #anchor;

                /// The pass as the command line knows it. `make` makes it from its options.
                pub fn definition<P: __c::pass::Pass>(
                    make: impl ::core::ops::Fn(Self) -> P + ::core::marker::Send + ::core::marker::Sync + 'static,
                ) -> __c::pass::PassDef {
                    __c::pass::PassDef::made_by(Self::NAME, Self::SUMMARY, move |_given| {
                        ::core::result::Result::Ok(make(Self { #(#members: #reads),* }))
                    })
                    #(.option(#names, #docs))*
                }
            }
        });
    }

    /// The field of an option, after the enum of its choices if it has such.
    fn option_field(&mut self, option: &PassOption) -> TokenStream {
        let ty = match &option.ty {
            OptionType::Plain(name) => {
                let name = format_ident!("{name}");
                quote!(#name)
            }
            OptionType::Text => quote!(::std::string::String),
            OptionType::Choice(ident, choices) => {
                let attributes = self.attributes(&format!("The choices of {}.", code(&option.name)));
                let docs: Vec<_> = choices.iter().map(|it| self.doc(&or(&it.doc, code(&it.keyword)))).collect();
                let variants: Vec<_> = choices.iter().map(|it| &it.ident).collect();
                let keywords = choices.iter().map(|it| &it.keyword);
                self.declarations.extend(quote! {
                    #attributes
                    #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::cmp::PartialEq, ::core::cmp::Eq)]
                    pub enum #ident { #(#docs #variants,)* }
                });
                self.hidden.extend(quote! {
                    impl ::core::str::FromStr for #ident {
                        type Err = ();
                        fn from_str(text: &str) -> ::core::result::Result<Self, ()> {
                            match text {
                                #(#keywords => ::core::result::Result::Ok(Self::#variants),)*
                                _ => ::core::result::Result::Err(()),
                            }
                        }
                    }
                });
                quote!(#ident)
            }
        };
        let (doc, member) = (self.doc(&or(&option.doc, code(&option.name))), &option.ident);
        match (option.is_list, &option.default) {
            (true, _) => quote!(#doc pub #member: ::std::vec::Vec<#ty>),
            (false, None) => quote!(#doc pub #member: ::core::option::Option<#ty>),
            (false, Some(_)) => quote!(#doc pub #member: #ty),
        }
    }

    fn imported_interface(&mut self, ImportedInterface { ident, class, doc, of, members }: &ImportedInterface) {
        let attributes = self.attributes(format!("The interface {}.\n\n{doc}", code(class)).trim_end());
        self.declarations.extend(quote! {
            #attributes
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
            pub struct #ident;
        });
        let test = match of {
            None => quote! {
                (ir: &__c::Ir, op: impl ::core::convert::Into<__c::Op>) -> bool { ir.lists_interface(op, Self::CLASS) }
            },
            Some(DefKind::Type) => quote! {
                (ty: __c::Type) -> bool { ty.lists_interface(Self::CLASS) #(|| __s::TypeConstraint::Named(#members).admits(ty))* }
            },
            Some(DefKind::Attr) => quote! {
                (attr: &__c::Attr) -> bool { attr.lists_interface(Self::CLASS) #(|| __s::AttrConstraint::Named(#members).admits(attr))* }
            },
        };
        self.hidden.extend(quote! {
            impl #ident {
                /// Its class in C++.
                pub const CLASS: &'static str = #class;

                /// Whether the `.td` file of the argument lists this interface.
                pub fn is_on #test
            }
        });
    }
}

fn default(option: &PassOption) -> TokenStream {
    match (&option.default, &option.ty) {
        (Some(Literal::Int(place)), OptionType::Choice(ident, choices)) => {
            let variant = &choices[*place as usize].ident;
            quote!(#ident::#variant)
        }
        (Some(Literal::Int(value)), ty) => {
            let is_unsigned = matches!(ty, OptionType::Plain(name) if name.starts_with('u'));
            let value =
                if is_unsigned { Number::u64_unsuffixed(*value as u64) } else { Number::i64_unsuffixed(*value) };
            quote!(#value)
        }
        (Some(Literal::Float(value)), _) => {
            let value = Number::f64_unsuffixed(*value);
            quote!(#value)
        }
        (Some(Literal::Bool(value)), _) => quote!(#value),
        (Some(Literal::Str(text)), _) => quote!(::std::string::String::from(#text)),
        _ => quote!(::core::default::Default::default()),
    }
}

/// The value of an option in `_given`.
fn read(option: &PassOption) -> TokenStream {
    let (name, default) = (&option.name, default(option));
    match (&option.default, &option.ty) {
        _ if option.is_list => quote!(_given.list(#name)?),
        (None, _) => quote!(_given.get(#name)?),
        (Some(_), OptionType::Plain("bool")) => quote!(_given.flag(#name, #default)?),
        (Some(_), _) => quote!(_given.get(#name)?.unwrap_or_else(|| #default)),
    }
}
