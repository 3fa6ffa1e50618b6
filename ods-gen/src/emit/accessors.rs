//! The methods of a typed handle: a getter for each field, and setters.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::docs::{code, or};
use super::{Emitter, index, word};
use crate::checked::{Arity, AttrField, FieldRef, Op, Presence};
use crate::names;

/// How a builder or a setter takes a field.
pub(super) struct Input {
    /// The type of the parameter.
    pub ty: TokenStream,
    /// How the name of the library's function ends.
    kind: String,
    /// The type arguments of that function.
    turbofish: Option<TokenStream>,
}

impl Input {
    /// `core` is the path of `ods_core` where the parameter stands. A result is given by its type.
    pub fn of(op: &Op, field: FieldRef, core: &TokenStream) -> Self {
        if let FieldRef::Attr(at) = field {
            return Self::attr(&op.attrs[at], core);
        }
        let (arity, item) = shape(op, field);
        let item = if let FieldRef::Result(_) = field { word("Type") } else { word(item) };
        let ty = match arity {
            Arity::Single => quote!(impl ::core::convert::Into<#core::#item>),
            Arity::Optional => quote!(impl #core::IntoOptional<#core::#item>),
            Arity::Variadic => quote!(impl ::core::convert::Into<#core::List<#core::#item>>),
            Arity::Nested { .. } => {
                quote!(impl ::core::iter::IntoIterator<Item = impl ::core::convert::Into<#core::List<#core::#item>>>)
            }
        };
        Self { ty, kind: kind_of(op, field), turbofish: None }
    }

    fn attr(field: &AttrField, core: &TokenStream) -> Self {
        let ty = &field.rust_type;
        let generic = |kind: &str, bound| Self { ty: bound, kind: kind.to_owned(), turbofish: Some(quote!(::<#ty>)) };
        if field.is_option() {
            return generic("optional_attr", quote!(impl #core::IntoOptional<#ty>));
        }
        // Numbers and enums are taken as they are, so that a literal needs no suffix.
        let head = syn::parse2(ty.clone()).ok().and_then(|ty| Some(crate::check::rust_type::head(&ty)?.0));
        match head.as_deref() {
            Some("String" | "Vec" | "Attr" | "StringAttr" | "Flags") => {
                generic("converted_attr", quote!(impl ::core::convert::Into<#ty>))
            }
            _ => Self { ty: ty.clone(), kind: "attr".to_owned(), turbofish: None },
        }
    }

    /// The library's function that does `verb` with the parameter.
    pub fn function(&self, verb: &str) -> TokenStream {
        let (name, turbofish) = (word(&format!("{verb}_{}", self.kind)), &self.turbofish);
        quote!(__p::#name #turbofish)
    }
}

/// The name of the library's getter for a field, in `ods_core`'s `typed::access`.
fn kind_of(op: &Op, field: FieldRef) -> String {
    let noun = match field {
        FieldRef::Operand(_) if op.is_mixed(field) => "mixed",
        FieldRef::Operand(_) => "operand",
        FieldRef::Result(_) => "result",
        FieldRef::Attr(_) => "attr",
        FieldRef::Region(_) => "region",
        FieldRef::Successor(_) => "successor",
    };
    match shape(op, field).0 {
        Arity::Single => noun.to_owned(),
        Arity::Optional => format!("optional_{noun}"),
        Arity::Variadic => format!("{noun}_list"),
        Arity::Nested { .. } => format!("{noun}_lists"),
    }
}

/// The place of a field among those of its kind, as a literal.
pub(super) fn place_of(field: FieldRef) -> Literal {
    let (FieldRef::Operand(at)
    | FieldRef::Result(at)
    | FieldRef::Attr(at)
    | FieldRef::Region(at)
    | FieldRef::Successor(at)) = field;
    index(at)
}

fn arity_of(variadic: bool) -> Arity {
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
pub(super) fn shape(op: &Op, field: FieldRef) -> (Arity, &'static str) {
    match field {
        FieldRef::Operand(_) if op.is_mixed(field) => (Arity::Single, "MixedList"),
        FieldRef::Operand(at) => (op.operands[at].arity, "Value"),
        FieldRef::Result(at) => (op.results[at].arity, "Value"),
        FieldRef::Region(at) => (arity_of(op.regions[at].variadic), "Region"),
        FieldRef::Successor(at) => (arity_of(op.successors[at].variadic), "Block"),
        FieldRef::Attr(at) => (if op.attrs[at].is_option() { Arity::Optional } else { Arity::Single }, ""),
    }
}

impl Emitter {
    /// The type of a field, with `list` for its lists: `List` in a getter and `Vec` in the struct.
    pub(super) fn field_type(&self, op: &Op, field: FieldRef, list: &TokenStream) -> TokenStream {
        let (core, (arity, item)) = (&self.core, shape(op, field));
        let item = if let FieldRef::Attr(at) = field {
            op.attrs[at].rust_type.clone()
        } else {
            let item = word(item);
            quote!(#core::#item)
        };
        match arity {
            Arity::Single => item,
            Arity::Optional => quote!(::core::option::Option<#item>),
            Arity::Variadic => quote!(#list<#item>),
            Arity::Nested { .. } => quote!(::std::vec::Vec<#list<#item>>),
        }
    }

    /// The field's value in the declared struct.
    pub(super) fn field_value(op: &Op, field: FieldRef) -> TokenStream {
        let (read, place) = (word(&kind_of(op, field)), place_of(field));
        let value = quote!(__p::#read(ir, self.0, #place));
        match shape(op, field).0 {
            Arity::Single | Arity::Optional => value,
            Arity::Variadic => quote!(__p::to_vec(#value)),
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
        let (read, name) = (word(&kind_of(op, field)), op.names(field).0);
        let find_in =
            |ir: TokenStream| is_found_by_name.then(|| quote!(let __at = __p::attr_place(#ir, self.0, #name);));
        let place = if is_found_by_name { quote!(__at) } else { place_of(field).into_token_stream() };
        let (find, changers) = (find_in(quote!(ir)), self.changers(op, field, find_in(quote!(ir.as_mut())), &place));
        quote! {
            #doc
            #[inline]
            #[track_caller]
            pub fn #getter(self, ir: &__c::Ir) -> #ty { #find __p::#read(ir, self.0, #place) }
            #changers
        }
    }

    /// The setter of a field, and for an attribute its name and any remover.
    fn changers(&self, op: &Op, field: FieldRef, find: Option<TokenStream>, place: &TokenStream) -> TokenStream {
        if matches!(field, FieldRef::Result(_) | FieldRef::Region(_)) {
            return quote!();
        }
        let (getter, what) = (&op.names(field).1.ident, describe(op, field));
        let input = Input::of(op, field, &quote!(__c));
        let (ty, write) = (&input.ty, input.function("set"));
        let (setter, doc) = (names::joined("set_", getter, ""), self.doc(&format!("Sets the {what}.")));
        let ir = quote!(ir: &mut impl ::core::convert::AsMut<__c::Ir>);
        let mut methods = quote! {
            #doc
            #[inline]
            #[track_caller]
            pub fn #setter(self, #ir, value: #ty) { #find #write(ir, self.0, #place, value) }
        };
        let FieldRef::Attr(at) = field else { return methods };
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
            pub fn #remover(self, #ir) { #find __p::remove_attr(ir, self.0, #place) }
        });
        methods
    }
}
