//! The fields of ops, and the parameters of types and attributes.

use ods_core::schema::{AttrField, Inference, Presence, Relation, RelationKind, ValueField};
use ods_gen::checked;

use super::vocabulary::Load;
use super::{Loader, keep, text};

/// Whether a relation that decides a type can do so without Rust.
pub(super) fn can_infer(relation: &Relation) -> bool {
    match relation.kind {
        RelationKind::ShapedLike(element) => element.fixed_type().is_some(),
        RelationKind::Wrapping(wrapper) => matches!(wrapper, ods_core::schema::TypeConstraint::Def(_)),
        RelationKind::Derived(_) => false,
        _ => true,
    }
}

impl Loader<'_> {
    /// A constraint or a list of relations. What needs Rust in those becomes a condition of unknown outcome.
    fn condition<S>(&mut self, condition: &(impl Load<S> + checked::Parts)) -> S {
        self.check_spellings(condition.spelled_types());
        condition.load(self).expect("a condition can do without Rust")
    }

    pub(super) fn value_field(&mut self, field: &checked::ValueField) -> ValueField {
        self.place = Some(field.rust.place);
        let constraint: &ods_core::schema::TypeConstraint = keep(self.condition(&field.constraint));
        ValueField {
            name: text(&field.name),
            doc: text(&field.rust.doc),
            arity: field.arity,
            statics: field.statics,
            constraint,
            relations: self.condition(&field.relations),
            inference: match field.inference.load(self) {
                Some(Inference::Fixed) if constraint.fixed_type().is_some() => Inference::Fixed,
                Some(Inference::From(relation)) if can_infer(&relation) => Inference::From(relation),
                _ => Inference::Given,
            },
            effects: field.effects,
            hint: text(&field.hint),
        }
    }

    pub(super) fn attr_field(&mut self, field: &checked::AttrField) -> AttrField {
        self.place = Some(field.rust.place);
        let constraint = keep(self.condition(&field.constraint));
        // Only the constraint says what attribute a default stands for.
        let presence = match field.presence {
            checked::Presence::Required => Presence::Required,
            _ if self.can_spell_attr(&field.constraint) => field.presence.load(self).unwrap_or(Presence::Optional),
            _ => Presence::Optional,
        };
        let (name, doc) = (text(&field.name), text(&field.rust.doc));
        let (property, quoted) = (field.property, field.quoted);
        let field = AttrField { name, doc, constraint, presence, property, quoted, ..AttrField::EMPTY };
        // ODS lets a default break its constraint, and the verifier then asks for another value.
        if matches!(field.presence, Presence::Default(_) | Presence::Fallback(_))
            && !field.default_value().is_some_and(|value| self.model.is_imported || constraint.admits(&value))
        {
            self.mistake(format!("the default of `{}` should be {constraint}", field.name));
        }
        field
    }

    /// Whether a format can spell the value of a field, and knows when that is its default.
    pub(super) fn can_spell_field(&self, field: &checked::AttrField) -> bool {
        use checked::{Literal, Presence};
        let is_made =
            matches!(field.presence, Presence::Default(Literal::Made(_)) | Presence::Fallback(Literal::Made(_)));
        !is_made && self.can_spell_attr(&field.constraint)
    }
}
