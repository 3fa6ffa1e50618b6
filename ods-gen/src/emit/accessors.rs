//! The methods of a typed handle: a getter for each field, and setters.

use proc_macro2::TokenStream;
use quote::quote;

use super::docs::{code, or};
use super::{Emitter, index};
use crate::checked::{Arity, AttrField, FieldRef, Op, Presence};
use crate::names;

/// A parameter's type, and how the value that is stored is made from the parameter.
pub(super) struct Input {
    pub ty: TokenStream,
    pub value: TokenStream,
}

impl Input {
    fn plain(ty: TokenStream, name: &impl quote::ToTokens) -> Self {
        Self { ty, value: quote!(#name) }
    }

    pub fn converted(ty: &TokenStream, name: &impl quote::ToTokens) -> Self {
        Self { ty: quote!(impl ::core::convert::Into<#ty>), value: quote!(::core::convert::Into::<#ty>::into(#name)) }
    }

    /// Its value is a slice of the `item`s, of which there are so many.
    pub fn slice(arity: Arity, item: &TokenStream, name: &impl quote::ToTokens, core: &TokenStream) -> Self {
        let list = quote!(#core::List<#item>);
        let (Self { ty, value }, wrap): (_, fn(TokenStream) -> TokenStream) = match arity {
            Arity::Single => (Self::converted(item, name), |value| quote!(&[#value])),
            Arity::Optional => (Self::optional(item, name, core), |value| quote!(#value.as_slice())),
            Arity::Variadic => (Self::converted(&list, name), |value| quote!(&#value)),
            Arity::Nested { .. } => {
                let ty = quote!(impl ::core::iter::IntoIterator<Item = impl ::core::convert::Into<#list>>);
                (Self::plain(ty, name), |value| quote!(&__p::lists(#value)))
            }
        };
        Self { ty, value: wrap(value) }
    }

    /// Its value is a reference to a `MixedList`.
    pub fn mixed(name: &impl quote::ToTokens, core: &TokenStream) -> Self {
        let Self { ty, value } = Self::converted(&quote!(#core::MixedList), name);
        Self { ty, value: quote!(&#value) }
    }

    fn optional(ty: &TokenStream, name: &impl quote::ToTokens, core: &TokenStream) -> Self {
        Self {
            ty: quote!(impl #core::IntoOptional<#ty>),
            value: quote!(#core::IntoOptional::<#ty>::into_optional(#name)),
        }
    }

    /// Its value is an `Option` of the attribute's plain value.
    pub fn attr(field: &AttrField, name: &impl quote::ToTokens, core: &TokenStream) -> Self {
        let ty = &field.rust_type;
        if field.is_option() {
            return Self::optional(ty, name, core);
        }
        // Numbers and enums are taken as they are, so that a literal needs no suffix.
        let head = syn::parse2(ty.clone()).ok().and_then(|ty| Some(crate::check::rust_type::head(&ty)?.0));
        let converts = matches!(head.as_deref(), Some("String" | "Vec" | "Attr" | "StringAttr" | "Flags"));
        let Self { ty, value } = if converts { Self::converted(ty, name) } else { Self::plain(ty.clone(), name) };
        Self { ty, value: quote!(::core::option::Option::Some(#value)) }
    }
}

pub(super) fn arity_of(variadic: bool) -> Arity {
    if variadic { Arity::Variadic } else { Arity::Single }
}

/// What the field is, in a few words: "the `lhs` operand".
pub(super) fn describe(op: &Op, field: FieldRef) -> String {
    let kind = match field {
        FieldRef::Operand(_) if op.is_mixed(field) => "list",
        FieldRef::Operand(_) => "operand",
        FieldRef::Result(_) => "result",
        FieldRef::Attr(_) => "attribute",
        FieldRef::Region(_) => "region",
        FieldRef::Successor(_) => "successor",
    };
    let plural = if matches!(shape(op, field).0, Arity::Single | Arity::Optional) { "" } else { "s" };
    format!("{} {kind}{plural}", code(&names::unescaped(&op.names(field).1.ident)))
}

/// How many items a field has, and the name of their type in `ods_core`.
pub(super) fn shape(op: &Op, field: FieldRef) -> (Arity, TokenStream) {
    match field {
        FieldRef::Operand(_) if op.is_mixed(field) => (Arity::Single, quote!(MixedList)),
        FieldRef::Operand(at) => (op.operands[at].arity, quote!(Value)),
        FieldRef::Result(at) => (op.results[at].arity, quote!(Value)),
        FieldRef::Region(at) => (arity_of(op.regions[at].variadic), quote!(Region)),
        FieldRef::Successor(at) => (arity_of(op.successors[at].variadic), quote!(Block)),
        FieldRef::Attr(at) => (if op.attrs[at].is_option() { Arity::Optional } else { Arity::Single }, quote!()),
    }
}

impl Emitter {
    /// The type of a field, with `list` for its lists: `List` in a getter and `Vec` in the struct.
    pub(super) fn field_type(&self, op: &Op, field: FieldRef, list: &TokenStream) -> TokenStream {
        let (core, (arity, item)) = (&self.core, shape(op, field));
        let item = if let FieldRef::Attr(at) = field { op.attrs[at].rust_type.clone() } else { quote!(#core::#item) };
        match arity {
            Arity::Single => item,
            Arity::Optional => quote!(::core::option::Option<#item>),
            Arity::Variadic => quote!(#list<#item>),
            Arity::Nested { .. } => quote!(::std::vec::Vec<#list<#item>>),
        }
    }

    /// The field's value in the declared struct.
    pub(super) fn field_value(op: &Op, field: FieldRef) -> TokenStream {
        let getter = &op.names(field).1.ident;
        let value = quote!(Self::#getter(self, ir));
        match shape(op, field).0 {
            Arity::Single | Arity::Optional => value,
            Arity::Variadic => quote!(::core::convert::From::from(#value)),
            Arity::Nested { .. } => quote!(__p::to_vecs(#value)),
        }
    }

    pub(super) fn accessors(&self, op: &Op, field: FieldRef) -> TokenStream {
        self.accessors_with(op, field, false)
    }

    /// With `is_found_by_name`, they serve ops that have this attribute at different places.
    pub(super) fn accessors_with(&self, op: &Op, field: FieldRef, is_found_by_name: bool) -> TokenStream {
        let rust = op.names(field).1;
        let (getter, what) = (&rust.ident, describe(op, field));
        let doc = self.doc(&or(&rust.doc, format!("The {what}.")));
        let ty = self.field_type(op, field, &quote!(__c::List));
        let (read, at) = match (field, shape(op, field).0) {
            (FieldRef::Operand(at), _) if op.is_mixed(field) => (quote!(__c::Ir::mixed_field), at),
            (FieldRef::Operand(at), Arity::Single) => (quote!(__p::operand), at),
            (FieldRef::Operand(at), Arity::Optional) => (quote!(__p::optional_operand), at),
            (FieldRef::Operand(at), Arity::Variadic) => (quote!(__c::Ir::operand_field), at),
            (FieldRef::Operand(at), Arity::Nested { .. }) => (quote!(__c::Ir::operand_field_lists), at),
            (FieldRef::Result(at), Arity::Single) => (quote!(__p::result), at),
            (FieldRef::Result(at), Arity::Optional) => (quote!(__p::optional_result), at),
            (FieldRef::Result(at), _) => (quote!(__c::Ir::result_field), at),
            (FieldRef::Attr(at), Arity::Single) => (quote!(__c::Ir::attr_field_value), at),
            (FieldRef::Attr(at), _) => (quote!(__p::optional_attr), at),
            (FieldRef::Region(at), Arity::Single) => (quote!(__c::Ir::region), at),
            (FieldRef::Region(at), _) => (quote!(__c::Ir::region_field), at),
            (FieldRef::Successor(at), Arity::Single) => (quote!(__p::successor), at),
            (FieldRef::Successor(at), _) => (quote!(__c::Ir::successor_field), at),
        };
        let name = op.names(field).0;
        let (find, place) = match is_found_by_name {
            true => (quote!(let __at = __p::attr_place(ir, self.0, #name);), quote!(__at)),
            false => (quote!(), quote::ToTokens::into_token_stream(index(at))),
        };
        let before_change = if is_found_by_name { quote!(let ir = ir.as_mut(); #find) } else { quote!() };
        let changers = self.changers(op, field, &before_change, &place);
        quote! {
            #doc
            #[inline]
            #[track_caller]
            pub fn #getter(self, ir: &__c::Ir) -> #ty { #find #read(ir, self.0, #place) }
            #changers
        }
    }

    /// The setter of a field, and for an attribute its name and any remover.
    fn changers(&self, op: &Op, field: FieldRef, find: &TokenStream, place: &TokenStream) -> TokenStream {
        let (core, getter, what) = (&self.core, &op.names(field).1.ident, describe(op, field));
        let (arity, item) = shape(op, field);
        let slice = || Input::slice(arity, &quote!(__c::#item), &quote!(value), core);
        let (write, at, input) = match field {
            FieldRef::Operand(at) if op.is_mixed(field) => {
                (quote!(__c::Ir::set_mixed_field), at, Input::mixed(&quote!(value), core))
            }
            FieldRef::Operand(at) if matches!(arity, Arity::Nested { .. }) => {
                (quote!(__c::Ir::set_operand_field_lists), at, slice())
            }
            FieldRef::Operand(at) if arity == Arity::Single => {
                (quote!(__p::set_operand), at, Input { value: quote!(value), ..slice() })
            }
            FieldRef::Operand(at) => (quote!(__c::Ir::set_operand_field), at, slice()),
            FieldRef::Successor(at) => (quote!(__c::Ir::set_successor_field), at, slice()),
            FieldRef::Attr(at) => (quote!(__p::set_attr), at, Input::attr(&op.attrs[at], &quote!(value), core)),
            FieldRef::Result(_) | FieldRef::Region(_) => return quote!(),
        };
        let Input { ty, value } = input;
        let target = if find.is_empty() { quote!(ir.as_mut()) } else { quote!(ir) };
        let (setter, doc) = (names::joined("set_", getter, ""), self.doc(&format!("Sets the {what}.")));
        let ir = quote!(ir: &mut impl ::core::convert::AsMut<__c::Ir>);
        let mut methods = quote! {
            #doc
            #[inline]
            #[track_caller]
            pub fn #setter(self, #ir, value: #ty) { #find #write(#target, self.0, #place, #value) }
        };
        let FieldRef::Attr(_) = field else { return methods };
        let (constant, name, doc) =
            (names::attr_constant(getter), &op.attrs[at].name, self.doc(&format!("The name of the {what}.")));
        methods.extend(quote!(#doc pub const #constant: &'static str = #name;));
        let effect = match op.attrs[at].presence {
            Presence::Required => return methods,
            Presence::Optional => "",
            Presence::Default(_) | Presence::Fallback(_) => ", which then has its default value",
        };
        let (remover, doc) = (names::joined("remove_", getter, ""), self.doc(&format!("Removes the {what}{effect}.")));
        methods.extend(quote! {
            #doc
            #[inline]
            #[track_caller]
            pub fn #remover(self, #ir) { #find #target.set_attr_field(self.0, #place, ::core::option::Option::None) }
        });
        methods
    }
}
