//! The static schema of an op.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::{Emit, Emitter, Sparse, call, dialect_name, index, interface};
use crate::checked::{
    AttrConstraint, AttrField, Inference, Interface, Literal, Op, OpFormat, OpRef, OpSyntax, Parts, Presence, Ref,
    TypeConstraint, ValueField,
};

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

impl Emitter {
    pub(super) fn op_schema(&mut self, op: &Op) -> TokenStream {
        let (ident, dialect) = (&op.ident, &op.owner.path);
        let regions = op.regions.iter().map(|region| {
            let (name, variadic, blocks) = (&region.name, region.variadic, region.blocks.emit(self));
            let doc = &region.rust.doc;
            quote!(__s::RegionField { name: #name, doc: #doc, variadic: #variadic, blocks: #blocks })
        });
        let regions: Vec<TokenStream> = regions.collect();
        let successors = op.successors.iter().map(|successor| {
            let (name, doc, variadic) = (&successor.name, &successor.rust.doc, successor.variadic);
            let args = successor.args.emit(self);
            quote!(__s::SuccessorField { name: #name, doc: #doc, variadic: #variadic, args: #args })
        });
        let successors: Vec<TokenStream> = successors.collect();
        let parents = op.parents.iter().map(|OpRef { path, name }| match name {
            Some(name) => quote!(#name),
            None => self.name_at(&quote!(#path)),
        });
        let parents: Vec<TokenStream> = parents.collect();
        let terminator = op.implicit_terminator.as_ref().and_then(|it| Some(self.schema_at(it.path.as_ref()?)));
        let syntax = match &op.syntax {
            OpSyntax::Generic => None,
            OpSyntax::Custom { .. } => Some(quote!(__s::OpSyntax::Custom)),
            OpSyntax::Format(format) => {
                self.check_split_attrs(op, format);
                self.attr_types = op.attrs.iter().map(|field| field.rust_type.clone()).collect();
                let format = format.emit(self);
                let format = self.share(&quote!(__s::OpFormat), &format);
                Some(quote!(__s::OpSyntax::Format(#format)))
            }
        };
        let interfaces = op.interfaces.iter().map(|Interface { path, handle }| {
            interface(path, &quote!(__c::Op), &quote!(::core::option::Option::Some(#handle(*__it))))
        });
        Sparse::new("OpSchema")
            .set("name", self.name_at(&ident.to_token_stream()))
            .option("dialect", Some(quote!(__p::dialect::<#dialect>)))
            .text("doc", &op.doc)
            .text("formula", &op.formula)
            .set_some("operands", self.fields("ValueField", &op.operands, Self::value_field))
            .set_some("results", self.fields("ValueField", &op.results, Self::value_field))
            .set_some("attrs", self.fields("AttrField", &op.attrs, |this, field| this.attr_field(field, false)))
            .list("regions", regions)
            .list("successors", successors)
            .part("operand_sizing", &op.operand_sizing, self)
            .part("result_sizing", &op.result_sizing, self)
            .part("traits", &op.traits, self)
            .part("effects", &op.effects, self)
            .list("parents", parents)
            .option("implicit_terminator", terminator)
            .text("default_dialect", &op.default_dialect)
            .part("idioms", &op.idioms, self)
            .set_some("syntax", syntax)
            .set_some("hooks", hooks(op))
            .list(
                "interfaces",
                interfaces.chain(op.listed_interfaces.iter().map(|class| super::listed_interface(class))),
            )
            .finish()
    }

    /// Only the compiler sees the parameters that `$attribute.parameter` names.
    fn check_split_attrs(&mut self, op: &Op, format: &OpFormat) {
        for &attr in &format.split_attrs {
            let AttrField { name, rust, constraint, .. } = &op.attrs[attr];
            let (place, constraint, params) =
                (rust.ident.to_token_stream(), constraint.emit(self), format.params_of(attr));
            for param in &params {
                let problem = format!("the format shows `${name}.{param}`, but `{name}` has no such parameter");
                self.assert(&place, &quote!(__p::has_param(&#constraint, #param)), &problem);
            }
            let problem = format!("the format leaves out a required parameter of `{name}`");
            self.assert(&place, &quote!(__p::names_required_params(&#constraint, &[#(#params),*])), &problem);
        }
    }

    /// A slice of the structs of this name, unless it would be empty.
    fn fields<F>(&mut self, name: &str, fields: &[F], write: fn(&mut Self, &F) -> TokenStream) -> Option<TokenStream> {
        let (name, fields) = (format_ident!("{name}"), fields.iter().map(|it| write(self, it)).collect::<Vec<_>>());
        (!fields.is_empty()).then(|| self.share(&quote!([__s::#name]), &quote!([#(#fields),*])))
    }

    fn value_field(&mut self, field: &ValueField) -> TokenStream {
        let is_free = matches!(field.constraint, TypeConstraint::Any);
        let constraint = (!is_free).then(|| field.constraint.emit(self)).map(|it| quote!(&#it));
        let inference = (!matches!(field.inference, Inference::Given)).then(|| field.inference.emit(self));
        Sparse::new("ValueField")
            .text("name", &field.name)
            .text("doc", &field.rust.doc)
            .part("arity", &field.arity, self)
            .part("statics", &field.statics, self)
            .set_some("constraint", constraint)
            .part("relations", &field.relations, self)
            .set_some("inference", inference)
            .part("effects", &field.effects, self)
            .text("hint", &field.hint)
            .finish()
    }

    pub(super) fn attr_field(&mut self, field: &AttrField, is_param: bool) -> TokenStream {
        let constraint = field.constraint.emit(self);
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
        let presence = (!matches!(field.presence, Presence::Required)).then(|| field.presence.emit(self));
        // The checker has ruled out cycles among the items of a file.
        let may_cycle = is_param && self.is_derive && may_lead_back(field);
        let constraint = match may_cycle {
            true => {
                quote!({ static __CONSTRAINT: __p::Cyclic = __p::Cyclic::new(#constraint); &__CONSTRAINT.constraint })
            }
            false => quote!(&#constraint),
        };
        Sparse::new("AttrField")
            .set("name", name)
            .text("doc", &field.rust.doc)
            .set("constraint", constraint)
            .set_some("presence", presence)
            .set_some("property", field.property.then_some(true))
            .set_some("quoted", field.quoted.then_some(true))
            .set_some("may_cycle", may_cycle.then_some(true))
            .finish()
    }
}

/// Whether a parameter's constraint may name the item that has the parameter, perhaps through others. A field that is
/// itself a declared item cannot close a cycle alone, as the struct would then hold itself.
fn may_lead_back(param: &AttrField) -> bool {
    let constraint = &param.constraint;
    let is_the_field = |item: &Ref| item.rust_name != "Vec" && item.path.to_string() == param.rust_type.to_string();
    !constraint.items().into_iter().all(is_the_field)
        || constraint.parts().into_iter().any(|part| matches!(part, TypeConstraint::Constant(_)))
        || constraint.parts().into_iter().any(|part| matches!(part, AttrConstraint::Constant(_)))
}

/// Each function may take the op's handle, that of its family, or a plain `Op`.
pub(super) fn hooks(op: &Op) -> Option<TokenStream> {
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
    (!hooks.is_empty()).then(|| hooks.finish()).map(|hooks| quote!(&#hooks))
}
