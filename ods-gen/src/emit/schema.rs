//! The static schema of an op. What has its usual value is left out, to compile fast.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::constraint::{bounds, literal};
use super::{Emitter, call, dialect_name, index, interface, optional};
use crate::checked::{
    Arity, AttrField, Inference, Interface, Literal, Op, OpRef, OpSyntax, Presence, Sizing, TypeConstraint, ValueField,
};

/// A struct literal that takes the other fields from the struct's `EMPTY`.
pub(super) struct Sparse {
    name: Ident,
    fields: Vec<TokenStream>,
}

impl Sparse {
    pub fn new(name: &str) -> Self {
        Self { name: format_ident!("{name}"), fields: Vec::new() }
    }

    pub fn set(&mut self, field: &str, value: impl ToTokens) -> &mut Self {
        let field = format_ident!("{field}");
        self.fields.push(quote!(#field: #value));
        self
    }

    pub fn set_some(&mut self, field: &str, value: Option<impl ToTokens>) -> &mut Self {
        if let Some(value) = value { self.set(field, value) } else { self }
    }

    /// Sets a field that is an `Option`.
    pub fn option(&mut self, field: &str, value: Option<TokenStream>) -> &mut Self {
        self.set_some(field, value.map(|value| optional(Some(value))))
    }

    pub fn text(&mut self, field: &str, text: &str) -> &mut Self {
        self.set_some(field, (!text.is_empty()).then_some(text))
    }

    pub fn list(&mut self, field: &str, items: impl IntoIterator<Item = TokenStream>) -> &mut Self {
        let items: Vec<TokenStream> = items.into_iter().collect();
        self.set_some(field, (!items.is_empty()).then(|| quote!(&[#(#items),*])))
    }

    /// Sets a field that is a `Traits` or an `Effects`.
    fn bit_set(&mut self, field: &str, set: &str, members: &[String]) -> &mut Self {
        let set = format_ident!("{set}");
        let members =
            members.iter().map(|name| format_ident!("{}", name.to_uppercase())).map(|name| quote!(__s::#set::#name));
        self.set_some(field, members.reduce(|all, member| quote!(#all.with(#member))))
    }

    pub fn finish(&self) -> TokenStream {
        let Self { name, fields } = self;
        quote!(__s::#name { #(#fields,)* ..__s::#name::EMPTY })
    }
}

/// The full name of an op, as a constant expression.
pub(super) fn full_name(op: &Op) -> TokenStream {
    let name = &op.name;
    match &op.owner.name {
        Some(dialect) => format!("{dialect}.{name}").to_token_stream(),
        None => {
            let (dialect, rest) = (dialect_name(&op.owner), index(1 + name.len()));
            quote!(__p::utf8(&__p::full_name::<{ #dialect.len() + #rest }>(#dialect, #name)))
        }
    }
}

fn sizing(sizing: Sizing) -> Option<TokenStream> {
    match sizing {
        Sizing::Fixed => None,
        Sizing::Shared => Some(quote!(__s::Sizing::Shared)),
        Sizing::Segments => Some(quote!(__s::Sizing::Segments)),
    }
}

impl Emitter {
    pub(super) fn op_schema(&mut self, op: &Op) -> TokenStream {
        let (ident, dialect) = (&op.ident, &op.owner.path);
        let regions = op.regions.iter().map(|region| {
            let (name, variadic, blocks) = (&region.name, region.variadic, bounds(&region.blocks));
            let doc = &region.rust.doc;
            quote!(__s::RegionField { name: #name, doc: #doc, variadic: #variadic, blocks: #blocks })
        });
        let successors = op.successors.iter().map(|successor| {
            let (name, doc, variadic) = (&successor.name, &successor.rust.doc, successor.variadic);
            let args = optional(successor.args.map(|args| index(args).to_token_stream()));
            quote!(__s::SuccessorField { name: #name, doc: #doc, variadic: #variadic, args: #args })
        });
        let parents = op.parents.iter().map(|OpRef { path, name }| match name {
            Some(name) => quote!(#name),
            None => quote!(<#path as __p::Declared>::NAME),
        });
        let terminator = op.implicit_terminator.as_ref().and_then(|it| it.path.as_ref());
        let syntax = match &op.syntax {
            OpSyntax::Generic => None,
            OpSyntax::Custom { .. } => Some(quote!(__s::OpSyntax::Custom)),
            OpSyntax::Format(format) => {
                let format = crate::format::emit_op(format, op, self);
                let format = self.share(&quote!(__s::OpFormat), &format);
                Some(quote!(__s::OpSyntax::Format(#format)))
            }
        };
        let interfaces = op.interfaces.iter().map(|Interface { path, handle }| {
            interface(path, &quote!(__c::Op), &quote!(::core::option::Option::Some(#handle(*__it))))
        });
        Sparse::new("OpSchema")
            .set("name", quote!(<#ident as __p::Declared>::NAME))
            .option("dialect", Some(quote!(__p::dialect::<#dialect>)))
            .text("doc", &op.doc)
            .text("formula", &op.formula)
            .set_some("operands", self.fields("ValueField", &op.operands, Self::value_field))
            .set_some("results", self.fields("ValueField", &op.results, Self::value_field))
            .set_some("attrs", self.fields("AttrField", &op.attrs, |this, field| this.attr_field(field, false)))
            .list("regions", regions)
            .list("successors", successors)
            .set_some("operand_sizing", sizing(op.operand_sizing))
            .set_some("result_sizing", sizing(op.result_sizing))
            .bit_set("traits", "Traits", &op.traits)
            .bit_set("effects", "Effects", &op.effects)
            .list("parents", parents)
            .option("implicit_terminator", terminator.map(|path| quote!(<#path as __p::Declared>::SCHEMA)))
            .text("default_dialect", &op.default_dialect)
            .set_some("syntax", syntax)
            .set_some("hooks", hooks(op))
            .list("interfaces", interfaces)
            .finish()
    }

    /// A slice of the structs of this name, unless it would be empty.
    fn fields<F>(&mut self, name: &str, fields: &[F], write: fn(&mut Self, &F) -> TokenStream) -> Option<TokenStream> {
        let (name, fields) = (format_ident!("{name}"), fields.iter().map(|it| write(self, it)).collect::<Vec<_>>());
        (!fields.is_empty()).then(|| self.share(&quote!([__s::#name]), &quote!([#(#fields),*])))
    }

    fn value_field(&mut self, field: &ValueField) -> TokenStream {
        let is_free = matches!(field.constraint, TypeConstraint::Any);
        let constraint = (!is_free).then(|| self.type_constraint(&field.constraint)).map(|it| quote!(&#it));
        let arity = match field.arity {
            Arity::Single => None,
            Arity::Optional => Some(quote!(Optional)),
            Arity::Variadic => Some(quote!(Variadic)),
            Arity::Nested { sizes } => Some(quote!(Nested { sizes: #sizes })),
        };
        let inference = match &field.inference {
            Inference::Given => None,
            Inference::Fixed => Some(quote!(Fixed)),
            Inference::Hook => Some(quote!(Hook)),
            Inference::From(relation) => {
                let relation = self.relation(relation);
                Some(quote!(From(#relation)))
            }
        };
        Sparse::new("ValueField")
            .text("name", &field.name)
            .text("doc", &field.rust.doc)
            .set_some("arity", arity.map(|arity| quote!(__s::Arity::#arity)))
            .set_some("constraint", constraint)
            .list("relations", field.relations.iter().map(|relation| self.relation(relation)))
            .set_some("inference", inference.map(|inference| quote!(__s::Inference::#inference)))
            .bit_set("effects", "Effects", &field.effects)
            .text("hint", &field.hint)
            .finish()
    }

    /// A constraint that `may_cycle` back to its own schema gets a static, as only those can refer to each other.
    pub(super) fn attr_field(&mut self, field: &AttrField, may_cycle: bool) -> TokenStream {
        let constraint = self.attr_constraint(&field.constraint);
        let (name, ty, place) = (&field.name, &field.rust_type, field.rust.ident.to_token_stream());
        if crate::check::rust_type::plain_type(&field.constraint, &self.core).to_string() != ty.to_string() {
            let holds = quote!(__p::holds(&<#ty as __c::AttrValue>::CONSTRAINT, &#constraint));
            self.assert(&place, &holds, &format!("the Rust type of `{name}` cannot hold what its constraint allows"));
        }
        if let Presence::Default(value) | Presence::Fallback(value) = &field.presence {
            let items = if let Literal::List(items) = value { &items[..] } else { std::slice::from_ref(value) };
            for item in items {
                if let Literal::Str(case) = item {
                    self.assert(
                        &place,
                        &quote!(__p::has_case(&#constraint, #case)),
                        &format!("`{name}` has no case `{case}`"),
                    );
                }
            }
        }
        let presence = match &field.presence {
            Presence::Required => None,
            Presence::Optional => Some(quote!(Optional)),
            Presence::Default(value) => Some(literal(value)).map(|value| quote!(Default(#value))),
            Presence::Fallback(value) => Some(literal(value)).map(|value| quote!(Fallback(#value))),
        };
        let constraint = match may_cycle {
            true => quote!({ static __CONSTRAINT: __s::AttrConstraint = #constraint; &__CONSTRAINT }),
            false => quote!(&#constraint),
        };
        Sparse::new("AttrField")
            .set("name", name)
            .text("doc", &field.rust.doc)
            .set("constraint", constraint)
            .set_some("presence", presence.map(|presence| quote!(__s::Presence::#presence)))
            .set_some("property", field.property.then_some(true))
            .finish()
    }
}

/// Each function may take the op's handle, that of its family, or a plain `Op`.
fn hooks(op: &Op) -> Option<TokenStream> {
    let handle = &op.handle;
    let call_on_op =
        |path: &TokenStream, rest: TokenStream| call(path, &quote!(::core::convert::Into::into(#handle(__op)), #rest));
    let forward = |path: &TokenStream, rest: TokenStream| {
        let call = call_on_op(path, rest.clone());
        quote!(|__op, #rest| #call)
    };
    let reading = |path: &TokenStream| forward(path, quote!(__ir));
    let filling = |path: &TokenStream| forward(path, quote!(__ir, __out));
    let fold = op.hooks.fold.as_ref().map(|path| call_on_op(path, quote!(__ir)));
    let patterns = op.hooks.canonicalize.iter().map(|path| {
        let (name, pattern) = (path.to_string().replace(' ', ""), forward(path, quote!(__b)));
        quote!((#name, #pattern))
    });
    let mut hooks = Sparse::new("Hooks");
    hooks
        .list("verify", op.hooks.verify.iter().map(reading))
        .list("verify_regions", op.hooks.verify_regions.iter().map(reading))
        .option("verify_symbols", op.hooks.verify_symbols.as_ref().map(filling))
        .option("infer", op.hooks.infer.as_ref().map(reading))
        .option("complete", op.hooks.complete.as_ref().map(|path| forward(path, quote!(__b))))
        .option("implied_attrs", op.hooks.implied_attrs.as_ref().map(reading))
        .option("fold", fold.map(|call| quote!(|__op, __ir| __p::IntoFold::into_fold(#call))))
        .list("canonicalize", patterns)
        .option("names", op.hooks.names.as_ref().map(filling));
    if let OpSyntax::Custom { parse, print } = &op.syntax {
        let parse = call(parse, &quote!(__parser));
        hooks.option("parse", Some(quote!(|__parser| #parse.map(::core::convert::Into::into))));
        hooks.option("print", Some(forward(print, quote!(__printer))));
    }
    (!hooks.fields.is_empty()).then(|| hooks.finish()).map(|hooks| quote!(&#hooks))
}
