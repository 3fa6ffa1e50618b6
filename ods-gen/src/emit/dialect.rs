//! A dialect: its schema, and the lists of its items.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Emitter, Sparse, call, index, schema_static};
use crate::checked::Header;

impl Emitter {
    /// All of a dialect that a file defines.
    #[cfg(feature = "toml")]
    pub fn dialect(&mut self, dialect: &crate::checked::Dialect) {
        self.extras(&dialect.extras);
        if dialect.extras.are_alone && dialect.enums.is_empty() {
            return;
        }
        let Header { name, ident, doc, .. } = &dialect.header;
        let attributes = self.attributes(&super::docs::or(doc, format!("The `{name}` dialect.")));
        self.declarations.extend(quote! {
            #attributes
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
            pub struct #ident;
        });
        self.tables(&dialect.ops);
        self.header(&dialect.header);
        dialect.enums.iter().for_each(|def| self.enumeration(def));
        dialect.defs.iter().for_each(|def| self.def(def));
        dialect.ops.iter().filter(|op| super::op::has_typed_api(op)).for_each(|op| self.typed_api(op));
        dialect.families.iter().for_each(|family| self.family(family, dialect));
    }

    pub fn header(&mut self, header: &Header) {
        let Header { name, ident, ops, types, attrs, .. } = header;
        self.check_list(header, ops, Self::name_at);
        self.check_list(header, types, |_, ty| quote!(<#ty as __c::TypeDef>::SCHEMA.name));
        self.check_list(header, attrs, |_, attr| quote!(__p::attr_name(<#attr as __p::DeclaredAttr>::ENTRY)));
        let materialize = header.materialize.as_ref().map(|path| call(path, &quote!(__b, __value, __ty)));
        let verify_attr = header.verify_attr.as_ref().map(|path| call(path, &quote!(__op, __ir, __name, __value)));
        let value = Sparse::new("DialectSchema")
            .set("name", name)
            .text("doc", &header.doc)
            .list("ops", ops.iter().map(|op| self.schema_at(op)))
            .list("types", types.iter().map(|ty| quote!(<#ty as __c::TypeDef>::SCHEMA)))
            .list("attrs", attrs.iter().map(|attr| quote!(<#attr as __p::DeclaredAttr>::ENTRY)))
            .list(
                "depends",
                header.depends.iter().map(|it| &it.path).map(|path| quote!(<#path as __c::Dialect>::SCHEMA)),
            )
            .set_some("open_ops", header.open_ops.then_some(true))
            .set_some("open_types", header.open_types.then_some(true))
            .option("materialize", materialize.map(|call| quote!(|__b, __value, __ty| #call)))
            .option("verify_attr", verify_attr.map(|call| quote!(|__op, __ir, __name, __value| #call)))
            .option("inliner", header.inliner.as_ref().map(|path| quote!(&#path)))
            .finish();
        let schema = schema_static(ident);
        self.hidden.extend(quote! {
            static #schema: __s::DialectSchema = #value;
            impl __c::Dialect for #ident {
                const NAME: &'static str = #name;
                const SCHEMA: &'static __s::DialectSchema = &#schema;
            }
        });
    }

    /// Each derived item of a list names this dialect, and has a name of its own. A file lists its
    /// derived items first, by longer paths, and the checker has seen to the others.
    fn check_list(&mut self, header: &Header, items: &[TokenStream], name_of: fn(&Self, &TokenStream) -> TokenStream) {
        let (dialect, mut items) = (&header.ident, items.iter().collect::<Vec<_>>());
        // Of two items with one name the later is blamed, and that must be a derived one.
        if !self.is_derive {
            items.reverse();
        }
        let is_derived = |item: &TokenStream| self.is_derive || item.clone().into_iter().count() > 1;
        let checks = items.iter().enumerate().filter(|(_, item)| is_derived(item)).map(|(at, item)| {
            let (at, repeats) = (index(at), quote!(__REPEATS));
            let check = quote_spanned!(item.span()=> __p::assert_member::<#item, #dialect>(#repeats[#at]));
            quote!(impl __p::Lists<#item> for #dialect {} const _: () = #check;)
        });
        let checks: TokenStream = checks.collect();
        if !checks.is_empty() {
            let (names, buckets) = (items.iter().map(|item| name_of(self, item)), index(2 * items.len()));
            let checks = quote! {
                const _: () = {
                    const __REPEATS: &[bool] = &__p::repeats::<_, #buckets>([#(#names),*]);
                    #checks
                };
            };
            self.hidden.extend(checks);
        }
    }
}
