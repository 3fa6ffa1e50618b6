//! An op: its struct, its typed handle and its schema.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::accessors::describe;
use super::docs::{code, or};
use super::schema::full_name;
use super::{Emitter, schema_static};
use crate::checked::{Arity, Op};

fn has_one_result(op: &Op) -> bool {
    matches!(&op.results[..], [result] if result.arity == Arity::Single)
}

/// An op that was not chosen still has its handle if Rust functions take that.
#[cfg(feature = "toml")]
pub(super) fn has_typed_api(op: &Op) -> bool {
    op.is_typed || op.interfaces.iter().any(|it| it.handle == op.handle) || super::schema::hooks(op).is_some()
}

impl Emitter {
    /// A derived op.
    pub fn op(&mut self, op: &Op) {
        let (schema, value) = (schema_static(&op.ident), self.op_schema(op));
        self.hidden.extend(quote!(static #schema: __s::OpSchema = #value;));
        self.typed_api(op);
    }

    pub(super) fn typed_api(&mut self, op: &Op) {
        let (ident, handle, schema) = (&op.ident, &op.handle, self.schema_of(op));
        if !self.is_derive {
            self.view(op);
        }
        self.handle(handle, &or(&op.doc, format!("A {} op.", code(&op.name))), &[op]);
        let is_listed = self.tie(ident, &op.owner);
        let (builder, name) = (self.builder(op), full_name(op));
        let accessors = op.order.iter().map(|&field| self.accessors(op, field));
        let fields = self.all_fields(op, is_listed);
        let implementation = quote! {
            impl __p::Declared for #ident {
                const NAME: &'static str = #name;
                const SCHEMA: &'static __s::OpSchema = #schema;
            }
            impl #handle {
                /// All that is known of this op.
                pub const SCHEMA: &'static __s::OpSchema = #schema;
                #builder
                #fields
                #(#accessors)*
            }
        };
        self.hidden.extend(implementation);
    }

    /// The method that fills the struct. In a derive that is the user's, who need not read it to avoid a warning.
    /// The body also holds the check `is_listed`, which would cost more as an item of its own.
    fn all_fields(&self, op: &Op, is_listed: Option<TokenStream>) -> TokenStream {
        let fields = op.order.iter().copied().filter(|&field| op.names(field).1.is_member);
        let (ident, members) = (&op.ident, fields.clone().map(|field| &op.names(field).1.member));
        let (read, values) = (members.clone(), fields.clone().map(|field| Self::field_value(op, field)));
        let view = quote!(#ident { #(#members: #values),* });
        let body = match is_listed {
            Some(check) => quote!(let _ = #check; let __view = #view; #(let _ = __view.#read;)* __view),
            None => view,
        };
        let allow = fields.clone().next().is_none().then(|| quote!(#[allow(unused_variables)]));
        quote! {
            /// All fields at once.
            #[inline]
            #[track_caller]
            #allow
            pub fn fields(self, ir: &__c::Ir) -> #ident { #body }
        }
    }

    /// The struct of all fields.
    fn view(&mut self, op: &Op) {
        let ident = &op.ident;
        let members = op.order.iter().map(|&field| &op.names(field).1.member);
        let docs = op
            .order
            .iter()
            .map(|&field| self.doc(&or(&op.names(field).1.doc, format!("The {}.", describe(op, field)))));
        let types = op.order.iter().map(|&field| self.field_type(op, field, &quote!(::std::vec::Vec)));
        let attributes =
            self.attributes(&format!("The fields of a {}, as its `fields` gives them.", code(&op.handle.to_string())));
        let declaration = quote! {
            #attributes
            #[derive(::core::clone::Clone, ::core::fmt::Debug)]
            #[non_exhaustive]
            pub struct #ident { #(#docs pub #members: #types,)* }
        };
        self.declarations.extend(declaration);
    }

    /// A handle that stands for any of `ops`.
    fn handle(&mut self, handle: &Ident, doc: &str, ops: &[&Op]) {
        let (core, visibility, attributes) = (&self.core, &self.visibility, self.attributes(doc));
        self.declarations.extend(quote! {
            #attributes
            #visibility struct #handle(#core::Op);
        });
        let schemas: Vec<TokenStream> = ops.iter().map(|op| self.schema_of(op)).collect();
        let one_result: Option<TokenStream> =
            ops.iter().copied().all(has_one_result).then(|| quote!(impl __c::OneResult for #handle {}));
        self.hidden.extend(quote! {
            __p::handle!(#handle, #(#schemas),*);
            #one_result
        });
    }

    /// The handle of a template. Those of its members, and of the families within it, convert to it.
    #[cfg(feature = "toml")]
    pub(super) fn family(&mut self, family: &crate::checked::Family, dialect: &crate::checked::Dialect) {
        let handle = &family.handle;
        let members: Vec<&Op> = family.members.iter().map(|&at| &dialect.ops[at]).collect();
        self.handle(handle, &or(&family.doc, "Any op of one family.".to_owned()), &members);
        let is_within = |other: &&crate::checked::Family| {
            other.handle != *handle && other.members.iter().all(|it| family.members.contains(it))
        };
        let typed = members.iter().filter(|op| has_typed_api(op));
        let narrower = typed.map(|op| &op.handle).chain(dialect.families.iter().filter(is_within).map(|it| &it.handle));
        let accessors = family.fields.iter().map(|&field| {
            let moves = members.iter().any(|op| op.field(members[0].names(field).0) != Some(field));
            self.accessors_with(members[0], field, moves)
        });
        let implementation = quote! {
            impl #handle { #(#accessors)* }
            #(impl ::core::convert::From<#narrower> for #handle {
                #[inline]
                fn from(op: #narrower) -> Self { Self(op.0) }
            })*
        };
        self.hidden.extend(implementation);
    }
}
