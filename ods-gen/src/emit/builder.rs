//! The builder of an op, and its short form.
//!
//! What must be given is a parameter: result types that cannot be inferred, then operands and
//! attributes as declared, then successors. All else is a setter.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::accessors::{Input, describe, place_of};
use super::docs::{code, or};
use super::{Emitter, index};
use crate::checked::{Arity, FieldRef, Inference, Op, Presence};

/// Something that a builder can be told.
struct Slot {
    field: FieldRef,
    name: Ident,
    ty: TokenStream,
    /// The function that stores it, and its arguments after the `OpState`.
    store: TokenStream,
    arguments: TokenStream,
    is_parameter: bool,
}

impl Emitter {
    fn slot(&self, op: &Op, field: FieldRef) -> Option<Slot> {
        let name =
            if let FieldRef::Result(at) = field { op.result_type_ident(at) } else { op.names(field).1.ident.clone() };
        let is_parameter = match field {
            FieldRef::Result(at) => matches!(op.results[at].inference, Inference::Given),
            FieldRef::Operand(at) => op.operands[at].arity != Arity::Optional,
            FieldRef::Attr(at) => matches!(op.attrs[at].presence, Presence::Required),
            FieldRef::Successor(_) => true,
            FieldRef::Region(_) => return None,
        };
        let (input, at) = (Input::of(op, field, &self.core), place_of(field));
        let (store, arguments) = (input.function("give"), quote!(#at, #name));
        Some(Slot { field, name, ty: input.ty, store, arguments, is_parameter })
    }

    /// Writes the builder, and gives the handle's `builder` function.
    pub(super) fn builder(&mut self, op: &Op) -> TokenStream {
        let (core, visibility, handle, builder) = (&self.core, &self.visibility, &op.handle, &op.builder);
        let (mut parameters, mut others, mut successors, mut setters) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for slot in op.order.iter().filter_map(|&field| self.slot(op, field)) {
            match slot.field {
                _ if !slot.is_parameter => setters.push(slot),
                FieldRef::Result(_) => parameters.push(slot),
                FieldRef::Successor(_) => successors.push(slot),
                _ => others.push(slot),
            }
        }
        parameters.append(&mut others);
        parameters.append(&mut successors);
        // Only a builder that holds closures borrows anything.
        let (generics, lifetime) =
            if op.regions.is_empty() { (quote!(), quote!('static)) } else { (quote!(<'a>), quote!('a)) };

        let setters = setters.iter().map(|Slot { field, name, ty, store, arguments, .. }| {
            let what = describe(op, *field);
            let doc = match field {
                FieldRef::Result(_) => format!("Sets the type of the {what}, in place of the inferred one."),
                _ => format!("Sets the {what}.\n\n{}", op.names(*field).1.doc),
            };
            let doc = self.doc(&doc);
            quote!(#doc #[inline] pub fn #name(mut self, #name: #ty) -> Self { #store(&mut self.0, #arguments); self })
        });
        let bodies = op.regions.iter().enumerate().map(|(at, region)| {
            let action = if region.variadic { "Adds a region to the" } else { "Fills the" };
            let what = describe(op, FieldRef::Region(at));
            let doc = self.doc(&format!(
                "{action} {what}, with one block. `fill` gets its arguments, which have these types.\n\n{}",
                region.rust.doc
            ));
            let (name, at) = (&region.rust.ident, index(at));
            quote! {
                #doc
                #[inline]
                pub fn #name(
                    mut self,
                    arguments: impl ::core::convert::Into<__c::Types>,
                    fill: impl ::core::ops::FnOnce(&mut __c::Builder<'_>, &[__c::Value]) + 'a,
                ) -> Self { __p::give_body(&mut self.0, #at, arguments, fill); self }
            }
        });
        let generic = (!op.regions.is_empty()).then(|| quote!(, 'a));
        let implementation = quote! {
            impl #generics #builder #generics {
                #(#setters)*
                #(#bodies)*
                /// Builds the op where `b` points.
                #[inline]
                #[track_caller]
                pub fn build(self, b: &mut __c::Builder<'_>) -> #handle { #handle(__p::build_op(self.0, b)) }
            }
            __p::builder!(#builder, #lifetime #generic);
        };
        let attributes = self.attributes(&format!("A builder of {}.", code(&handle.to_string())));
        let declaration = quote! {
            #attributes
            #[must_use = "nothing is built until `build` is called"]
            #visibility struct #builder #generics(#core::OpState<#lifetime>);
        };
        let short_form = self.short_form(op, &parameters);
        let alias = op.short_form.as_ref().or(op.own_short_form.as_ref()).map(crate::names::handle_alias);
        let alias = alias.map(|alias| {
            quote! {
                #[doc(hidden)]
                #[allow(dead_code, non_camel_case_types)]
                #visibility type #alias = #handle;
            }
        });
        self.declarations.extend([declaration, quote!(#alias), short_form]);
        self.hidden.extend(implementation);

        let (signature, schema) = (signature(&parameters), self.schema_of(op));
        let stores = parameters.iter().map(|Slot { store, arguments, .. }| quote!(#store(&mut __state, #arguments)));
        let mutable = (!parameters.is_empty()).then(|| quote!(mut));
        quote! {
            /// Starts to build one. What is optional is set on the builder.
            #[inline]
            pub fn builder #generics(#signature) -> #builder #generics {
                let #mutable __state = __p::start(#schema);
                #(#stores;)*
                #builder(__state)
            }
        }
    }

    fn short_form(&self, op: &Op, parameters: &[Slot]) -> TokenStream {
        let Some(function) = &op.short_form else { return quote!() };
        let (core, visibility, handle) = (&self.core, &self.visibility, &op.handle);
        let b = free_name("b", parameters);
        let results = (0..op.results.len()).map(FieldRef::Result);
        let types = results.map(|field| self.field_type(op, field, &quote!(#core::List)));
        let getters = op.results.iter().map(|result| &result.rust.ident);
        let names = parameters.iter().map(|slot| &slot.name);
        let state = quote!(#handle::builder(#(#names),*).0);
        let built = || quote!(#handle(#core::__private::build_op(#state, #b)));
        let (ty, body) = match &op.results[..] {
            [] => (quote!(#handle), built()),
            [only] if only.arity == Arity::Single => {
                (quote!(#core::Value), quote!(#core::__private::build_value(#state, #b)))
            }
            results => {
                let (op, types, values) = (built(), quote!(#(#types),*), quote!(#(#handle::#getters(__op, #b)),*));
                let (ty, value) =
                    if results.len() == 1 { (types, values) } else { (quote!((#types)), quote!((#values))) };
                (ty, quote!(let __op = #op; #value))
            }
        };
        let attributes = self.attributes(&or(&op.doc, format!("Builds a {} op.", code(&op.name))));
        let singles = single_operands(op, parameters);
        // Where there are several, each may be a number, which takes its type from another.
        let operand = if singles.len() > 1 { quote!(IntoOperand) } else { quote!(IntoValue) };
        let signature = parameters.iter().map(|Slot { name, ty, .. }| match singles.iter().any(|it| it.1 == name) {
            true => quote!(#name: impl #core::#operand),
            false => quote!(#name: #ty),
        });
        let numbers = (singles.len() > 1).then(|| {
            let (places, names): (Vec<_>, Vec<_>) = singles.iter().map(|&(at, name)| (index(at), name)).unzip();
            let given = quote!([#((#places, #core::IntoOperand::into_operand(#names))),*]);
            quote!(let [#(#names),*] = #core::__private::operands(#b, #handle::SCHEMA, #given);)
        });
        let plain = quote! {
            #attributes
            #[inline]
            #[track_caller]
            #visibility fn #function(#b: &mut #core::Builder<'_>, #(#signature),*) -> #ty {
                #numbers
                #body
            }
        };
        match op.idioms.function.as_ref().filter(|idiom| !idiom.is_loose) {
            Some(idiom) => self.function_builder(op, function, FieldRef::Attr(idiom.ty), parameters),
            None => plain,
        }
    }

    /// The short form of a function. It takes the types of the arguments and a closure, in place of the function's type.
    fn function_builder(&self, op: &Op, function: &Ident, ty: FieldRef, parameters: &[Slot]) -> TokenStream {
        let (core, visibility, handle) = (&self.core, &self.visibility, &op.handle);
        let [b, inputs, body] = ["b", "inputs", "body"].map(|name| free_name(name, parameters));
        let given = parameters.iter().filter(|slot| slot.field != ty).map(|Slot { name, ty, .. }| quote!(#name: #ty));
        let arguments = parameters.iter().map(|Slot { field, name, .. }| match *field == ty {
            true => quote!(#core::Type::NONE),
            false => quote!(#name),
        });
        let what =
            format!("Builds a {} op of one block, which returns the values that `{body}` gives.", code(&op.name));
        let attributes = self.attributes(format!("{what}\n\n{}", op.doc).trim_end());
        quote! {
            #attributes
            #[track_caller]
            #visibility fn #function<__R: #core::BodyResult>(
                #b: &mut #core::Builder<'_>,
                #(#given,)*
                #inputs: impl ::core::convert::Into<#core::Types>,
                #body: impl ::core::ops::FnOnce(&mut #core::Builder<'_>, &[#core::Value]) -> __R,
            ) -> #core::Built<__R, #handle> {
                let __state = ::core::convert::From::from(#handle::builder(#(#arguments),*));
                #core::__private::define_function(#b, __state, ::core::convert::Into::into(#inputs), #body)
            }
        }
    }
}

/// The parameters that are one operand each, with the places of their fields.
fn single_operands<'a>(op: &Op, parameters: &'a [Slot]) -> Vec<(usize, &'a Ident)> {
    let singles = parameters.iter().filter_map(|slot| match slot.field {
        FieldRef::Operand(at) if op.operands[at].arity == Arity::Single && !op.is_mixed(slot.field) => {
            Some((at, &slot.name))
        }
        _ => None,
    });
    singles.collect()
}

/// `name`, with underscores after it until no parameter has it.
fn free_name(name: &str, parameters: &[Slot]) -> Ident {
    let mut ident = format_ident!("{name}");
    while parameters.iter().any(|slot| slot.name == ident) {
        ident = format_ident!("{ident}_");
    }
    ident
}

fn signature(parameters: &[Slot]) -> TokenStream {
    let parameters = parameters.iter().map(|Slot { name, ty, .. }| quote!(#name: #ty));
    quote!(#(#parameters),*)
}
