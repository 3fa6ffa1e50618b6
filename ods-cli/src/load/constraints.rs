//! Constraints, relations and fields.

use ods_core::Type;
use ods_core::schema::{
    Arity, AttrConstraint, AttrField, Bounds, DialectAttr, Effects, FieldRef, Inference, Literal, Predicate, Presence,
    Relation, RelationKind, TypeConstraint, ValueField,
};
use ods_gen::checked;

use super::{Found, Loader, keep, leak, text};

pub(super) fn bounds(bounds: &[checked::Bounds]) -> &'static [Bounds] {
    leak(bounds.iter().map(|it| Bounds { min: it.min, max: it.max }))
}

pub(super) fn field_ref(field: checked::FieldRef) -> FieldRef {
    match field {
        checked::FieldRef::Operand(index) => FieldRef::Operand(index),
        checked::FieldRef::Result(index) => FieldRef::Result(index),
        checked::FieldRef::Attr(index) => FieldRef::Attr(index),
        checked::FieldRef::Region(index) => FieldRef::Region(index),
        checked::FieldRef::Successor(index) => FieldRef::Successor(index),
    }
}

pub(super) fn effects(names: &[String]) -> Effects {
    names.iter().filter_map(|name| Effects::named(name)).fold(Effects::NONE, Effects::with)
}

pub(super) fn scalar(spelling: &str) -> TypeConstraint {
    spelling.parse().map_or_else(|_| TypeConstraint::Spelled(text(spelling)), TypeConstraint::Scalar)
}

/// Whether a relation that decides a type can do so without Rust.
pub(super) fn can_infer(relation: &Relation) -> bool {
    match relation.kind {
        RelationKind::ShapedLike(element) => element.fixed_type().is_some(),
        RelationKind::Derived(_) => false,
        _ => true,
    }
}

impl Loader<'_> {
    /// A condition whose code is not at hand.
    fn untested<F>(&mut self, description: &str) -> Predicate<F> {
        self.not_checked(description);
        Predicate { description: text(description), test: None }
    }

    /// A condition that hides even what kind of type or attribute it asks for.
    fn hidden<F>(&mut self, path: &impl ToString) -> Predicate<F> {
        self.is_spelling_known = false;
        self.untested(&format!("`{}`", super::code(path)))
    }

    /// `None` if Rust makes the value.
    fn literal(&mut self, value: &checked::Literal) -> Option<Literal> {
        Some(match value {
            checked::Literal::Bool(value) => Literal::Bool(*value),
            checked::Literal::Int(value) => Literal::Int(*value),
            checked::Literal::Float(value) => Literal::Float(*value),
            checked::Literal::Str(value) => Literal::Str(text(value)),
            checked::Literal::List(items) => {
                Literal::List(leak(items.iter().map(|item| self.literal(item)).collect::<Option<Vec<_>>>()?))
            }
            checked::Literal::Spelled(spelling) => Literal::Spelled(text(spelling)),
            checked::Literal::Made(function) => {
                self.functions([function]);
                self.is_spelling_known = false;
                return None;
            }
        })
    }

    fn inner_type(&mut self, constraint: &checked::TypeConstraint) -> &'static TypeConstraint {
        keep(self.type_constraint(constraint))
    }

    fn type_constraint(&mut self, constraint: &checked::TypeConstraint) -> TypeConstraint {
        use checked::TypeConstraint as C;
        match constraint {
            C::Any => TypeConstraint::Any,
            C::Scalar(spelling) => scalar(spelling),
            C::Spelled(spelling) => {
                if spelling.parse::<Type>().is_err() {
                    self.mistake(format!("`{spelling}` is not a type"));
                }
                TypeConstraint::Spelled(text(spelling))
            }
            C::Integer => TypeConstraint::Integer,
            C::Signless => TypeConstraint::Signless,
            C::Signed => TypeConstraint::Signed,
            C::Unsigned => TypeConstraint::Unsigned,
            C::Float => TypeConstraint::Float,
            C::Width(widths) => TypeConstraint::Width(bounds(widths)),
            C::Complex(part) => TypeConstraint::Complex(self.inner_type(part)),
            C::Tensor(element) => TypeConstraint::Tensor(self.element(element)),
            C::Vector(element) => TypeConstraint::Vector(self.element(element)),
            C::MemRef(element) => TypeConstraint::MemRef(self.element(element)),
            C::Shaped(element) => TypeConstraint::Shaped(self.element(element)),
            C::Like(element) => TypeConstraint::Like(self.element(element)),
            C::Tuple(member) => TypeConstraint::Tuple(self.element(member)),
            C::Function => TypeConstraint::Function,
            C::Ranked => TypeConstraint::Ranked,
            C::Rank(ranks) => TypeConstraint::Rank(bounds(ranks)),
            C::StaticShape => TypeConstraint::StaticShape,
            C::Count(counts) => TypeConstraint::Count(bounds(counts)),
            C::Dim(dim, sizes) => TypeConstraint::Dim(*dim, bounds(sizes)),
            C::ScalableDim(dim) => TypeConstraint::ScalableDim(*dim),
            C::ScalableDims(counts) => TypeConstraint::ScalableDims(bounds(counts)),
            C::AllScalable => TypeConstraint::AllScalable,
            C::Usually(usual) => TypeConstraint::Usually(self.element(usual)),
            C::Scalable => TypeConstraint::Scalable,
            C::Strided => TypeConstraint::Strided,
            C::IdentityLayout => TypeConstraint::IdentityLayout,
            C::Def(item) | C::FixedDef(item) | C::Instance(item, _) => match self.find(item) {
                Found::Type(def) if matches!(constraint, C::Def(_)) => TypeConstraint::Def(def),
                Found::Type(def) if let C::Instance(_, params) = constraint => {
                    let params: Option<Vec<_>> = params.iter().map(|param| self.literal(param)).collect();
                    params.map_or(TypeConstraint::Def(def), |params| TypeConstraint::Instance(def, leak(params)))
                }
                Found::Type(def) if def.params.is_empty() => TypeConstraint::FixedDef(def),
                Found::OpaqueType(name) => TypeConstraint::Named(name),
                Found::Nothing => TypeConstraint::Check(self.hidden(&item.path)),
                Found::Type(_) => {
                    self.mistake(format!("`{}` has parameters, so it is not one fixed type", item.rust_name));
                    TypeConstraint::Any
                }
                Found::Attr(_) | Found::OpaqueAttr(_) => {
                    self.mistake(format!("`{}` is not a type", item.rust_name));
                    TypeConstraint::Any
                }
            },
            C::Named(name) => TypeConstraint::Named(text(name)),
            C::Check(test) | C::Implements(test) => TypeConstraint::Check(self.untested(&test.description)),
            C::Constant(path) => TypeConstraint::Check(self.hidden(path)),
            C::Or(choices) => {
                TypeConstraint::Or(self.in_full(|it| leak(choices.iter().map(|c| it.type_constraint(c)))))
            }
            C::And(parts) => TypeConstraint::And(self.conjunction(parts, Self::type_constraint)),
            C::Not(refused) => TypeConstraint::Not(self.element(refused)),
        }
    }

    fn element(&mut self, constraint: &checked::TypeConstraint) -> &'static TypeConstraint {
        self.in_full(|loader| loader.inner_type(constraint))
    }

    /// Converts constraints on what is always spelled in full, so that no syntax depends on them.
    fn in_full<R>(&mut self, convert: impl FnOnce(&mut Self) -> R) -> R {
        let was_known = self.is_spelling_known;
        let converted = convert(self);
        self.is_spelling_known = was_known;
        converted
    }

    /// The first part decides the spelling, and the others only narrow it.
    fn conjunction<C, R>(&mut self, parts: &[C], convert: fn(&mut Self, &C) -> R) -> &'static [R] {
        let first = parts.first().map(|part| convert(self, part));
        self.in_full(|loader| leak(first.into_iter().chain(parts.iter().skip(1).map(|part| convert(loader, part)))))
    }

    fn inner_attr(&mut self, constraint: &checked::AttrConstraint) -> &'static AttrConstraint {
        keep(self.attr_constraint(constraint))
    }

    fn attr_constraint(&mut self, constraint: &checked::AttrConstraint) -> AttrConstraint {
        use checked::AttrConstraint as C;
        let of_type = |constraint| AttrConstraint::Type(keep(constraint));
        match constraint {
            C::Any => AttrConstraint::Any,
            C::Unit => AttrConstraint::Unit,
            C::Bool => AttrConstraint::Bool,
            C::Integer(ty) => AttrConstraint::Integer(self.inner_type(ty)),
            C::Float(ty) => AttrConstraint::Float(self.inner_type(ty)),
            C::String => AttrConstraint::String,
            C::SymbolName => AttrConstraint::SymbolName,
            C::FlatSymbolRef => AttrConstraint::FlatSymbolRef,
            C::SymbolRef => AttrConstraint::SymbolRef,
            C::Type(ty) => AttrConstraint::Type(self.inner_type(ty)),
            C::Typed(ty) => AttrConstraint::Typed(self.inner_type(ty)),
            C::Array(item) => AttrConstraint::Array(self.inner_attr(item)),
            C::DenseArray(element) => {
                AttrConstraint::DenseArray(element.parse::<Type>().expect("the checker allows only scalars"))
            }
            C::Elements(ty) => AttrConstraint::Elements(self.inner_type(ty)),
            C::Dense(ty) => AttrConstraint::Dense(self.inner_type(ty)),
            C::Dictionary => AttrConstraint::Dictionary,
            C::AffineMap => AttrConstraint::AffineMap,
            C::IntegerSet => AttrConstraint::IntegerSet,
            C::Location => AttrConstraint::Location,
            C::Range(values) => AttrConstraint::Range(bounds(values)),
            C::PowerOfTwo => AttrConstraint::PowerOfTwo,
            C::Len(lengths) => AttrConstraint::Len(bounds(lengths)),
            C::Each(item) => AttrConstraint::Each(self.in_full(|it| it.inner_attr(item))),
            C::Item(place, item) => AttrConstraint::Item(*place, self.in_full(|it| it.inner_attr(item))),
            C::Sorted { strictly } => AttrConstraint::Sorted { strictly: *strictly },
            C::OneOf(names) => AttrConstraint::OneOf(leak(names.iter().map(|name| text(name)))),
            C::Declared(item) | C::Flags(item) => match self.find(item) {
                Found::Attr(DialectAttr::Enum(schema)) if schema.separator.is_some() => AttrConstraint::Enum(schema),
                Found::Attr(_) | Found::Type(_) if matches!(constraint, C::Flags(_)) => {
                    self.mistake(format!("`{}` is not declared with `flags`", item.rust_name));
                    AttrConstraint::Any
                }
                Found::Attr(DialectAttr::Def(def)) => AttrConstraint::Def(def),
                Found::Attr(DialectAttr::Enum(schema)) => AttrConstraint::Enum(schema),
                Found::OpaqueAttr(name) => AttrConstraint::Named(name),
                Found::Type(def) => of_type(TypeConstraint::Def(def)),
                Found::OpaqueType(name) => of_type(TypeConstraint::Named(name)),
                Found::Nothing => AttrConstraint::Check(self.hidden(&item.path)),
            },
            C::Named(name) => AttrConstraint::Named(text(name)),
            C::Check(test) | C::Implements(test) => AttrConstraint::Check(self.untested(&test.description)),
            C::Constant(path) => AttrConstraint::Check(self.hidden(path)),
            C::Or(choices) => {
                AttrConstraint::Or(self.in_full(|it| leak(choices.iter().map(|c| it.attr_constraint(c)))))
            }
            C::And(parts) => AttrConstraint::And(self.conjunction(parts, Self::attr_constraint)),
            C::Not(refused) => AttrConstraint::Not(self.in_full(|it| it.inner_attr(refused))),
        }
    }

    pub(super) fn relation(&mut self, relation: &checked::Relation) -> Relation {
        use checked::RelationKind as K;
        let kind = match &relation.kind {
            K::Same => RelationKind::Same,
            K::ElementOf => RelationKind::ElementOf,
            K::ShapedLike(element) => RelationKind::ShapedLike(self.element(element)),
            K::Derived(function) => RelationKind::Derived(self.untested(&function.description)),
            K::SameShape => RelationKind::SameShape,
            K::SameElement => RelationKind::SameElement,
            K::SameRank => RelationKind::SameRank,
            K::SameCount => RelationKind::SameCount,
            K::SameLen => RelationKind::SameLen,
        };
        Relation { kind, source: field_ref(relation.source) }
    }

    /// The field, and whether a format can spell its types in their short form.
    pub(super) fn value_field(&mut self, field: &checked::ValueField) -> (ValueField, bool) {
        (self.place, self.is_spelling_known) = (Some(field.rust.place), true);
        let constraint = self.inner_type(&field.constraint);
        let is_spelling_known = self.is_spelling_known;
        let field = ValueField {
            name: text(&field.name),
            doc: text(&field.rust.doc),
            arity: match field.arity {
                checked::Arity::Single => Arity::Single,
                checked::Arity::Optional => Arity::Optional,
                checked::Arity::Variadic => Arity::Variadic,
                checked::Arity::Nested { sizes } => Arity::Nested { sizes },
            },
            constraint,
            relations: leak(field.relations.iter().map(|relation| self.relation(relation))),
            inference: match &field.inference {
                checked::Inference::Fixed if constraint.fixed_type().is_some() => Inference::Fixed,
                checked::Inference::From(relation) => {
                    Some(self.relation(relation)).filter(can_infer).map_or(Inference::Given, Inference::From)
                }
                _ => Inference::Given,
            },
            effects: effects(&field.effects),
            hint: text(&field.hint),
        };
        (field, is_spelling_known)
    }

    /// The field, and whether a format can spell its value in its short form.
    pub(super) fn attr_field(&mut self, field: &checked::AttrField) -> (AttrField, bool) {
        (self.place, self.is_spelling_known) = (Some(field.rust.place), true);
        let constraint = self.inner_attr(&field.constraint);
        // Only the constraint says what attribute a default stands for.
        let presence = match (&field.presence, self.is_spelling_known) {
            (checked::Presence::Required, _) => Presence::Required,
            (checked::Presence::Default(value), true) => {
                self.literal(value).map_or(Presence::Optional, Presence::Default)
            }
            (checked::Presence::Fallback(value), true) => {
                self.literal(value).map_or(Presence::Optional, Presence::Fallback)
            }
            _ => Presence::Optional,
        };
        let (name, doc) = (text(&field.name), text(&field.rust.doc));
        let field = AttrField { name, doc, constraint, presence, property: field.property };
        // ODS lets a default break its constraint, and the verifier then asks for another value.
        if matches!(field.presence, Presence::Default(_) | Presence::Fallback(_))
            && !field.default_value().is_some_and(|value| self.model.is_imported || constraint.admits(&value))
        {
            self.mistake(format!("the default of `{}` should be {constraint}", field.name));
        }
        (field, self.is_spelling_known)
    }
}
