//! Between the Rust type of a field and its constraint, in both directions.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::type_constraint::integer_width;
use crate::checked::{AttrConstraint as A, Ref, TypeConstraint as T};

/// The last segment of a type's path, and its one generic argument if it has one.
pub(crate) fn head(ty: &syn::Type) -> Option<(String, Option<&syn::Type>)> {
    let segment = match ty {
        syn::Type::Group(group) => return head(&group.elem),
        syn::Type::Path(path) => path.path.segments.last()?,
        _ => return None,
    };
    let argument = match &segment.arguments {
        syn::PathArguments::AngleBracketed(list) => match list.args.first() {
            Some(syn::GenericArgument::Type(argument)) => Some(argument),
            _ => None,
        },
        _ => None,
    };
    Some((segment.ident.to_string(), argument))
}

/// The `T` of `wrapper<T>`.
pub(super) fn inside<'t>(ty: &'t syn::Type, wrapper: &str) -> Option<&'t syn::Type> {
    head(ty).filter(|(name, _)| name == wrapper)?.1
}

/// The constraint of a field that states none. It is the type's `AttrValue::CONSTRAINT`, spelled
/// out for the standard types so that defaults can be checked against it.
pub(super) fn usual_constraint(ty: &syn::Type) -> A {
    let declared = |ty: &syn::Type, rust_name| Ref { path: ty.to_token_stream(), dialect: None, rust_name };
    let (name, argument) = head(ty).unwrap_or_default();
    match (name.as_str(), argument) {
        ("bool", None) => A::Bool,
        ("String", None) => A::String,
        ("i8" | "i16" | "i32" | "i64", None) => A::number(&name, false),
        ("u8" | "u16" | "u32" | "u64", None) => A::number(&name.replace('u', "ui"), false),
        ("usize", None) => A::number("index", false),
        ("f32" | "f64", None) => A::number(&name, true),
        ("Flags", Some(flag)) => A::Flags(declared(flag, head(flag).unwrap_or_default().0)),
        ("Vec", Some(item)) => match usual_constraint(item) {
            A::Bool => A::DenseArray("i1".to_owned()),
            ref number if let Some(element) = number.number_type().filter(|it| !matches!(&it[..2], "ui" | "in")) => {
                A::DenseArray(element.to_owned())
            }
            A::Declared(_) => A::Declared(declared(ty, name)),
            item => A::Array(Box::new(item)),
        },
        _ => A::Declared(declared(ty, name)),
    }
}

/// Whether a Rust integer type is too narrow for some value that the constraint allows.
pub(super) fn is_too_narrow(ty: &syn::Type, constraint: &A) -> bool {
    let width = |name: &str| integer_width(name).or((name == "index").then_some(64));
    if let Some(item) = inside(ty, "Vec") {
        return match constraint.storage() {
            A::Array(constraint) => is_too_narrow(item, constraint),
            A::DenseArray(element) => is_too_narrow(item, &A::number(element, false)),
            _ => false,
        };
    }
    let usual = usual_constraint(ty);
    let (A::Integer(_), Some(rust), A::Integer(declared)) = (&usual, usual.number_type(), constraint.storage()) else {
        return false;
    };
    let is_bounded = matches!(constraint, A::And(parts) if parts.iter().any(|part| matches!(part, A::Range(_))));
    let (rust_is_unsigned, rust_width) = (rust.starts_with('u') || rust == "index", width(rust));
    !is_bounded
        && match &**declared {
            T::Scalar(name) if name.starts_with('u') && !rust_is_unsigned => width(name) >= rust_width,
            T::Scalar(name) => width(name) > rust_width || name.starts_with('s') && rust_is_unsigned,
            _ => true,
        }
}

/// The Rust type that a file's field gets from its constraint.
pub(crate) fn plain_type(constraint: &A, core: &TokenStream) -> TokenStream {
    own_type(constraint.storage(), core).unwrap_or_else(|| quote!(#core::Attr))
}

/// The Rust type of a kind of attribute, unless only `Attr` can hold it.
pub(super) fn own_type(kind: &A, core: &TokenStream) -> Option<TokenStream> {
    let primitive = |name: &str| {
        let name = format_ident!("{name}");
        quote!(#name)
    };
    Some(match kind {
        A::Unit | A::Bool => quote!(bool),
        A::Integer(_) if let Some(ty) = kind.number_type() => match (ty, integer_width(ty)) {
            ("index", _) => quote!(i64),
            (_, Some(width @ 1..=64)) => {
                let sign = if ty.starts_with('u') { 'u' } else { 'i' };
                primitive(&format!("{sign}{}", width.next_power_of_two().max(8)))
            }
            _ => quote!(#core::IntegerAttr),
        },
        A::Integer(_) => quote!(#core::IntegerAttr),
        A::Float(_) if let Some(ty @ ("f32" | "f64")) = kind.number_type() => primitive(ty),
        A::Float(_) => quote!(#core::FloatAttr),
        A::String | A::SymbolName | A::FlatSymbolRef => quote!(::std::string::String),
        A::SymbolRef => quote!(#core::SymbolRefAttr),
        A::Type(_) => quote!(#core::Type),
        A::Array(item) => {
            let item = plain_type(item, core);
            quote!(::std::vec::Vec<#item>)
        }
        A::DenseArray(element) => {
            let item = primitive(if element == "i1" { "bool" } else { element });
            quote!(::std::vec::Vec<#item>)
        }
        A::Dense(_) => quote!(#core::DenseElementsAttr),
        A::Dictionary => quote!(#core::DictionaryAttr),
        A::AffineMap => quote!(#core::AffineMap),
        A::IntegerSet => quote!(#core::IntegerSet),
        A::Location => quote!(#core::Location),
        A::Declared(Ref { path, .. }) => path.clone(),
        A::Flags(Ref { path, .. }) => quote!(#core::Flags<#path>),
        _ => return None,
    })
}
