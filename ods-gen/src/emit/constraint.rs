//! The constraints that name a builtin type or a Rust item, which the compiler resolves.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Emitter;
use super::vocabulary::{Emit, Resolve, variant};
use crate::checked::{AttrConstraint as A, Ref, TypeConstraint as T};

/// The constant of a builtin scalar type, if it has one.
fn scalar_constant(spelling: &str) -> Option<TokenStream> {
    let has_one = ["i1", "i8", "i16", "i32", "i64", "index", "f16", "bf16", "f32", "f64", "none"].contains(&spelling);
    has_one.then(|| format_ident!("{}", spelling.to_uppercase())).map(|name| quote!(__c::Type::#name))
}

impl Resolve for T {
    fn resolve(&self, e: &mut Emitter) -> TokenStream {
        let of_types = |name, payload: &[TokenStream]| variant("TypeConstraint", name, payload);
        let schema = |Ref { path, .. }: &Ref| quote!(<#path as __c::TypeDef>::SCHEMA);
        match self {
            T::Scalar(spelling) => match scalar_constant(spelling) {
                Some(ty) => of_types("Scalar", &[ty]),
                None => T::Spelled(spelling.clone()).emit(e),
            },
            T::Def(def) => of_types("Def", &[schema(def)]),
            T::FixedDef(def) => {
                let schema = schema(def);
                let problem = format!("`{}` has parameters, so it is not one fixed type", def.rust_name);
                e.assert(&def.path, &quote!(#schema.params.is_empty()), &problem);
                of_types("FixedDef", &[schema])
            }
            T::Instance(def, params) => of_types("Instance", &[schema(def), params.emit(e)]),
            T::Constant(path) => path.clone(),
            resolved => resolved.emit(e),
        }
    }
}

impl Resolve for A {
    fn resolve(&self, e: &mut Emitter) -> TokenStream {
        match self {
            A::DenseArray(element) => {
                variant("AttrConstraint", "DenseArray", &[scalar_constant(element).unwrap_or_default()])
            }
            A::Flags(Ref { path, rust_name, .. }) => {
                let schema = quote!(<#path as __c::Enum>::SCHEMA);
                let problem = format!("`{rust_name}` is not declared with `flags`");
                e.assert(path, &quote!(#schema.separator.is_some()), &problem);
                variant("AttrConstraint", "Enum", &[schema])
            }
            A::Declared(Ref { path, .. }) => quote!(<#path as __c::AttrValue>::CONSTRAINT),
            A::Constant(path) => path.clone(),
            resolved => resolved.emit(e),
        }
    }
}
