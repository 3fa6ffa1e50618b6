//! How the types of an op's fields depend on each other.

use std::slice;

use super::attr_constraints::item_count;
use super::describe::counted;
use super::fields::{Side, Subject, is_list, label};
use crate::schema::{FieldRef, Inference, Relation, RelationKind, Traits, TypeConstraint};
use crate::{Attr, Check, Type, TypeKind, bail, ensure};

impl RelationKind {
    /// Whether `ty` stands in this relation to `source`, or may do so for all that is known.
    pub fn admits(&self, ty: Type, source: Type) -> bool {
        match self {
            Self::Same => ty == source,
            Self::ShapedLike(element) if source.is_shaped() => {
                ty.element().is_some_and(|own| element.admits(own) && source.with_element(own) == ty)
            }
            Self::ShapedLike(element) => element.admits(ty),
            // The function has no code, so nothing is known.
            Self::Derived(function) if function.test.is_none() => true,
            // Nothing is known of the parameters of a type that is kept as text.
            Self::ParameterOf if matches!(source.kind(), TypeKind::Opaque(_)) => true,
            Self::Wrapping(wrapper) if !matches!(wrapper, TypeConstraint::Def(_)) => wrapper.admits(ty),
            Self::ElementOf | Self::ParameterOf | Self::Wrapping(_) | Self::Derived(_) => {
                self.apply(source) == Some(ty)
            }
            Self::SameShape => {
                let scalable = |ty: Type| ty.is_scalable().then(|| ty.scalable_dims());
                ty.is_shaped() == source.is_shaped() && ty.shape() == source.shape() && scalable(ty) == scalable(source)
            }
            Self::SameElement => ty.element_or_self() == source.element_or_self(),
            Self::SameRank => ty.is_shaped() == source.is_shaped() && ty.rank() == source.rank(),
            Self::SameCount => match (ty.element_count(), source.element_count()) {
                (Some(count), Some(other)) => count == other,
                _ => ty.is_shaped() == source.is_shaped(),
            },
            Self::SameLen => true,
        }
    }

    /// What follows "should" in a message, where `name` has the type `source`.
    fn demand(&self, name: &str, source: Type) -> String {
        let property = match (self, self.apply(source)) {
            (Self::Same, _) => return format!("be {source}, the type of {name}"),
            (Self::ElementOf, Some(ty)) => return format!("be {ty}, the element type of {name}"),
            (Self::ShapedLike(_), Some(ty)) => return format!("be {ty}, to match the shape of {name}"),
            (Self::ShapedLike(element), None) => {
                return format!("be {element} in the shape of {name} ({source})");
            }
            (Self::ParameterOf, None) => return format!("be a parameter of {name}, which {source} does not have"),
            (Self::Wrapping(wrapper), None) => return format!("be {wrapper} around {name} ({source})"),
            (Self::ParameterOf | Self::Wrapping(_) | Self::Derived(_), Some(ty)) => {
                return format!("be {ty}, which follows from {name} ({source})");
            }
            (Self::Derived(function), None) => {
                return format!("follow from {name} ({source}) by {}", function.description);
            }
            (Self::SameShape, _) => "shape",
            (Self::SameRank, _) => "rank",
            (Self::SameCount, _) => "number of elements",
            (Self::SameLen, _) => "length",
            (Self::ElementOf | Self::SameElement, _) => "element type",
        };
        format!("have the {property} of {name} ({source})")
    }
}

impl Subject<'_> {
    /// The side and the index of a field of values.
    fn side_of(&self, field: FieldRef) -> Option<(&Side<'_>, usize)> {
        match field {
            FieldRef::Operand(index) => Some((&self.operands, index)),
            FieldRef::Result(index) => Some((&self.results, index)),
            _ => None,
        }
    }

    fn field_label(&self, field: FieldRef) -> String {
        match field {
            FieldRef::Operand(index) => self.operands.field_label(index),
            FieldRef::Result(index) => self.results.field_label(index),
            FieldRef::Attr(index) => label("attribute", self.schema.attrs[index].name, index),
            FieldRef::Region(index) => label("region", self.schema.regions[index].name, index),
            FieldRef::Successor(index) => label("successor", self.schema.successors[index].name, index),
        }
    }

    fn attr(&self, field: usize) -> Option<Attr> {
        let stored = self.stored(field).cloned();
        stored.or_else(|| self.schema.attrs[field].default_value())
    }

    /// How many items a field has. An attribute that is absent has no length.
    fn length(&self, field: FieldRef) -> Option<usize> {
        match field {
            FieldRef::Operand(index) => Some(self.operands.range(index).len()),
            FieldRef::Result(index) => Some(self.results.range(index).len()),
            FieldRef::Attr(index) => item_count(&self.attr(index)?),
            FieldRef::Region(index) => Some(self.ir.region_field(self.op, index).len()),
            FieldRef::Successor(index) => Some(self.ir.successor_field(self.op, index).len()),
        }
    }

    /// The relations between operands and attributes.
    #[inline]
    pub fn check_input_relations(&self) -> Check {
        self.check_relations(&self.operands, |source| !matches!(source, FieldRef::Result(_)))
    }

    /// The relations in which a result takes part.
    #[inline]
    pub fn check_result_relations(&self) -> Check {
        self.check_relations(&self.results, |_| true)?;
        self.check_relations(&self.operands, |source| matches!(source, FieldRef::Result(_)))
    }

    #[inline]
    fn check_relations(&self, side: &Side<'_>, is_due: impl Fn(FieldRef) -> bool) -> Check {
        for (index, field) in side.fields.iter().enumerate() {
            for relation in field.relations.iter().filter(|relation| is_due(relation.source)) {
                self.check_relation(side, index, relation)?;
            }
        }
        Ok(())
    }

    /// `same_type` lets dynamic sizes differ, but a result that it infers has just the type inferred.
    pub fn check_same_type_inference(&self) -> Check {
        if !self.schema.has(Traits::SAME_TYPE) || self.schema.has(Traits::LOOSE_INFERENCE) {
            return Ok(());
        }
        for (index, field) in self.results.fields.iter().enumerate() {
            // A result with relations of its own is checked against those.
            if let Inference::From(relation) = &field.inference
                && field.relations.is_empty()
                && !is_list(field)
                && let FieldRef::Operand(source) = relation.source
                && !is_list(&self.operands.fields[source])
            {
                self.check_relation(&self.results, index, relation)?;
            }
        }
        Ok(())
    }

    fn check_relation(&self, side: &Side<'_>, field: usize, relation: &Relation) -> Check {
        let Relation { kind, source } = relation;
        let places = side.range(field);
        let source_side = self.side_of(*source);
        // Two lists are related item by item. Otherwise each value is related to every value of the source.
        let is_paired =
            is_list(&side.fields[field]) && source_side.is_some_and(|(side, field)| is_list(&side.fields[field]));
        // Lengths go first, so that each item below has a partner.
        if (is_paired || matches!(kind, RelationKind::SameLen))
            && let Some(wanted) = self.length(*source)
        {
            ensure!(
                places.len() == wanted,
                "{} should have {}, to match {}, but has {}",
                side.field_label(field),
                counted(wanted, "value"),
                self.field_label(*source),
                places.len()
            );
        }

        // The types to compare with: those of a value field, or the one that an attribute stands for.
        let of_attr;
        let (types, source_places) = match (kind, source_side, *source) {
            (RelationKind::SameLen, ..) => return Ok(()),
            (_, Some((side, field)), _) => (&side.types[..], side.range(field)),
            (_, None, FieldRef::Attr(field)) => {
                // An attribute that is absent, or has no type, demands nothing.
                let Some(ty) = self.attr(field).as_ref().and_then(type_in_relation) else { return Ok(()) };
                of_attr = ty;
                (slice::from_ref(&of_attr), 0..1)
            }
            _ => return Ok(()),
        };
        for (offset, place) in places.enumerate() {
            let own = source_places.start + offset;
            let mut partners = if is_paired { own..own + 1 } else { source_places.clone() };
            let ty = side.types[place];
            if let Some(partner) = partners.find(|&partner| !kind.admits(ty, types[partner])) {
                let name = match source_side {
                    Some((side, _)) => side.value_label(partner),
                    None => self.field_label(*source),
                };
                let demand = kind.demand(&name, types[partner]);
                bail!("{} should {demand}, but is {ty}", side.value_label(place));
            }
        }
        Ok(())
    }

    /// A builder gives the type `none` to a result that it cannot infer. This says why it could not.
    pub fn check_inferable(&self) -> Check {
        for (index, field) in self.results.fields.iter().enumerate() {
            let Inference::From(relation) = &field.inference else { continue };
            if self.results.types[self.results.range(index)].contains(&Type::NONE)
                && let Some(reason) = self.obstacle(relation, is_list(field))
            {
                bail!(
                    "cannot infer the type of {}: {} {reason}",
                    self.results.field_label(index),
                    self.field_label(relation.source)
                );
            }
        }
        Ok(())
    }

    /// Why the source of `relation` gives no type.
    fn obstacle(&self, relation: &Relation, is_for_list: bool) -> Option<String> {
        let sources = match (self.side_of(relation.source), relation.source) {
            (Some((side, field)), _) => side.types[side.range(field)].to_vec(),
            (None, FieldRef::Attr(field)) => match self.attr(field).as_ref().map(type_in_relation) {
                Some(None) => return Some("has no type".into()),
                ty => Vec::from_iter(ty.flatten()),
            },
            _ => return None,
        };
        // No sources give an empty list, but they give no single type.
        if sources.is_empty() && !is_for_list {
            return Some("is absent".into());
        }
        let RelationKind::Derived(function) = &relation.kind else { return None };
        let test = function.test?;
        let source = sources.into_iter().find(|&source| test(source).is_none())?;
        Some(format!("is {source}, for which {} gives no type", function.description))
    }
}

/// The type that an attribute stands for. As in MLIR, that of a plain string is `none`.
fn type_in_relation(attr: &Attr) -> Option<Type> {
    let of_string = matches!(attr, Attr::String(_)).then_some(Type::NONE);
    attr.as_type().or(attr.ty()).or(of_string)
}
