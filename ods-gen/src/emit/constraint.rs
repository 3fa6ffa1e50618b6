//! Constraints, relations and literals as constant expressions.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{Emitter, call, index, optional};
use crate::checked::{
    AttrConstraint as A, Bounds, FieldRef, Literal, Predicate, Ref, Relation, RelationKind, TypeConstraint as T,
};

/// The constant of a builtin scalar type, if it has one.
fn scalar_constant(spelling: &str) -> Option<TokenStream> {
    let has_one = ["i1", "i8", "i16", "i32", "i64", "index", "f16", "bf16", "f32", "f64", "none"].contains(&spelling);
    has_one.then(|| format_ident!("{}", spelling.to_uppercase())).map(|name| quote!(__c::Type::#name))
}

pub(super) fn bounds(bounds: &[Bounds]) -> TokenStream {
    let ends = |bounds: &Bounds| {
        let [min, max] = [bounds.min, bounds.max].map(proc_macro2::Literal::i64_unsuffixed);
        quote!(__s::Bounds { min: #min, max: #max })
    };
    let ranges = bounds.iter().map(ends);
    quote!(&[#(#ranges),*])
}

fn predicate(predicate: &Predicate, test: impl FnOnce(&TokenStream) -> TokenStream) -> TokenStream {
    let (description, test) = (&predicate.description, optional(predicate.test.as_ref().map(test)));
    quote!(__s::Predicate { description: #description, test: #test })
}

fn function(path: &TokenStream) -> TokenStream {
    let call = call(path, &quote!(__it));
    quote!(|__it| #call)
}

impl Emitter {
    pub fn type_constraint(&mut self, constraint: &T) -> TokenStream {
        let mut inner = |inner: &T| self.type_constraint(inner);
        let variant = match constraint {
            T::Any => quote!(Any),
            T::Scalar(spelling) => {
                scalar_constant(spelling).map_or_else(|| quote!(Spelled(#spelling)), |ty| quote!(Scalar(#ty)))
            }
            T::Spelled(spelling) => quote!(Spelled(#spelling)),
            T::Integer => quote!(Integer),
            T::Signless => quote!(Signless),
            T::Signed => quote!(Signed),
            T::Unsigned => quote!(Unsigned),
            T::Float => quote!(Float),
            T::Function => quote!(Function),
            T::Ranked => quote!(Ranked),
            T::StaticShape => quote!(StaticShape),
            T::Scalable => quote!(Scalable),
            T::Strided => quote!(Strided),
            T::IdentityLayout => quote!(IdentityLayout),
            T::Width(widths) => holding(quote!(Width), bounds(widths)),
            T::Rank(ranks) => holding(quote!(Rank), bounds(ranks)),
            T::Count(counts) => holding(quote!(Count), bounds(counts)),
            T::AllScalable => quote!(AllScalable),
            T::ScalableDim(dim) => quote!(ScalableDim(#dim)),
            T::ScalableDims(counts) => holding(quote!(ScalableDims), bounds(counts)),
            T::Dim(dim, sizes) => {
                let sizes = bounds(sizes);
                quote!(Dim(#dim, #sizes))
            }
            T::Usually(it) => borrowing(quote!(Usually), inner(it)),
            T::Complex(it) => borrowing(quote!(Complex), inner(it)),
            T::Tensor(it) => borrowing(quote!(Tensor), inner(it)),
            T::Vector(it) => borrowing(quote!(Vector), inner(it)),
            T::MemRef(it) => borrowing(quote!(MemRef), inner(it)),
            T::Shaped(it) => borrowing(quote!(Shaped), inner(it)),
            T::Like(it) => borrowing(quote!(Like), inner(it)),
            T::Tuple(it) => borrowing(quote!(Tuple), inner(it)),
            T::Not(it) => borrowing(quote!(Not), inner(it)),
            T::Or(parts) => listing(quote!(Or), parts.iter().map(inner)),
            T::And(parts) => listing(quote!(And), parts.iter().map(inner)),
            T::Def(Ref { path, .. }) => quote!(Def(<#path as __c::TypeDef>::SCHEMA)),
            T::FixedDef(Ref { path, rust_name, .. }) => {
                let schema = quote!(<#path as __c::TypeDef>::SCHEMA);
                self.assert(
                    path,
                    &quote!(#schema.params.is_empty()),
                    &format!("`{rust_name}` has parameters, so it is not one fixed type"),
                );
                quote!(FixedDef(#schema))
            }
            T::Instance(Ref { path, .. }, params) => {
                let params = params.iter().map(literal);
                quote!(Instance(<#path as __c::TypeDef>::SCHEMA, &[#(#params),*]))
            }
            T::Named(name) => quote!(Named(#name)),
            T::Check(it) => holding(quote!(Check), predicate(it, function)),
            T::Implements(it) => {
                holding(quote!(Check), predicate(it, |path| quote!(__p::type_implements::<dyn #path>)))
            }
            T::Constant(path) => return path.clone(),
        };
        quote!(__s::TypeConstraint::#variant)
    }

    pub fn attr_constraint(&mut self, constraint: &A) -> TokenStream {
        let variant = match constraint {
            A::Any => quote!(Any),
            A::Unit => quote!(Unit),
            A::Bool => quote!(Bool),
            A::String => quote!(String),
            A::SymbolName => quote!(SymbolName),
            A::FlatSymbolRef => quote!(FlatSymbolRef),
            A::SymbolRef => quote!(SymbolRef),
            A::Dictionary => quote!(Dictionary),
            A::AffineMap => quote!(AffineMap),
            A::IntegerSet => quote!(IntegerSet),
            A::Location => quote!(Location),
            A::PowerOfTwo => quote!(PowerOfTwo),
            A::Integer(ty) => borrowing(quote!(Integer), self.type_constraint(ty)),
            A::Float(ty) => borrowing(quote!(Float), self.type_constraint(ty)),
            A::Type(ty) => borrowing(quote!(Type), self.type_constraint(ty)),
            A::Typed(ty) => borrowing(quote!(Typed), self.type_constraint(ty)),
            A::Elements(ty) => borrowing(quote!(Elements), self.type_constraint(ty)),
            A::Dense(ty) => borrowing(quote!(Dense), self.type_constraint(ty)),
            A::Array(item) => borrowing(quote!(Array), self.attr_constraint(item)),
            A::Each(item) => borrowing(quote!(Each), self.attr_constraint(item)),
            A::Item(place, item) => {
                let item = self.attr_constraint(item);
                quote!(Item(#place, &#item))
            }
            A::Not(inner) => borrowing(quote!(Not), self.attr_constraint(inner)),
            A::Or(parts) => listing(quote!(Or), parts.iter().map(|part| self.attr_constraint(part))),
            A::And(parts) => listing(quote!(And), parts.iter().map(|part| self.attr_constraint(part))),
            A::DenseArray(element) => holding(quote!(DenseArray), scalar_constant(element).unwrap_or_default()),
            A::Range(values) => holding(quote!(Range), bounds(values)),
            A::Len(lengths) => holding(quote!(Len), bounds(lengths)),
            A::Sorted { strictly } => quote!(Sorted { strictly: #strictly }),
            A::OneOf(choices) => quote!(OneOf(&[#(#choices),*])),
            A::Named(name) => quote!(Named(#name)),
            A::Check(it) => holding(quote!(Check), predicate(it, function)),
            A::Implements(it) => {
                holding(quote!(Check), predicate(it, |path| quote!(__p::attr_implements::<dyn #path>)))
            }
            A::Flags(Ref { path, rust_name, .. }) => {
                let schema = quote!(<#path as __c::Enum>::SCHEMA);
                self.assert(
                    path,
                    &quote!(#schema.separator.is_some()),
                    &format!("`{rust_name}` is not declared with `flags`"),
                );
                quote!(Enum(#schema))
            }
            A::Declared(Ref { path, .. }) => return quote!(<#path as __c::AttrValue>::CONSTRAINT),
            A::Constant(path) => return path.clone(),
        };
        quote!(__s::AttrConstraint::#variant)
    }

    pub fn relation(&mut self, relation: &Relation) -> TokenStream {
        let kind = match &relation.kind {
            RelationKind::Same => quote!(Same),
            RelationKind::ElementOf => quote!(ElementOf),
            RelationKind::ShapedLike(element) => borrowing(quote!(ShapedLike), self.type_constraint(element)),
            RelationKind::Derived(it) => holding(quote!(Derived), predicate(it, function)),
            RelationKind::SameShape => quote!(SameShape),
            RelationKind::SameElement => quote!(SameElement),
            RelationKind::SameRank => quote!(SameRank),
            RelationKind::SameCount => quote!(SameCount),
            RelationKind::SameLen => quote!(SameLen),
        };
        let source = field_ref(relation.source);
        quote!(__s::Relation { kind: __s::RelationKind::#kind, source: #source })
    }
}

fn holding(variant: TokenStream, value: TokenStream) -> TokenStream {
    quote!(#variant(#value))
}

fn borrowing(variant: TokenStream, value: TokenStream) -> TokenStream {
    quote!(#variant(&#value))
}

fn listing(variant: TokenStream, values: impl Iterator<Item = TokenStream>) -> TokenStream {
    quote!(#variant(&[#(#values),*]))
}

pub(crate) fn field_ref(field: FieldRef) -> TokenStream {
    let (kind, place) = match field {
        FieldRef::Operand(place) => (quote!(Operand), place),
        FieldRef::Result(place) => (quote!(Result), place),
        FieldRef::Attr(place) => (quote!(Attr), place),
        FieldRef::Region(place) => (quote!(Region), place),
        FieldRef::Successor(place) => (quote!(Successor), place),
    };
    let place = index(place);
    quote!(__s::FieldRef::#kind(#place))
}

pub(super) fn literal(value: &Literal) -> TokenStream {
    let variant = match value {
        Literal::Bool(value) => quote!(Bool(#value)),
        Literal::Int(value) => quote!(Int(#value)),
        Literal::Float(value) if value.is_finite() => quote!(Float(#value)),
        Literal::Float(value) => {
            let bits = value.to_bits();
            quote!(Float(f64::from_bits(#bits)))
        }
        Literal::Str(text) => quote!(Str(#text)),
        Literal::Spelled(text) => quote!(Spelled(#text)),
        Literal::Made(function) => quote!(Made(#function)),
        Literal::List(items) => listing(quote!(List), items.iter().map(literal)),
    };
    quote!(__s::Literal::#variant)
}
