//! `$attribute.parameter`: an attribute that a format shows parameter by parameter.

use crate::schema::{AttrConstraint, AttrField, DefKind, DefSchema, Element, OpSchema, Piece};
use crate::syntax::{OpParser, Parsed};
use crate::text::format::attrs;
use crate::text::format::op::{ReadOp, WriteOp};
use crate::{Attr, Instance, Type};

fn def(schema: &OpSchema, attr: usize) -> Option<&'static DefSchema> {
    match schema.attrs[attr].constraint.storage() {
        AttrConstraint::Def(def) => Some(def),
        AttrConstraint::Type(ty) => attrs::declared(ty),
        _ => None,
    }
}

/// The declared attribute, or the declared type in a type attribute.
fn instance(attr: &Attr) -> Option<&Instance> {
    attr.as_type().map_or(attr.as_dialect(), |ty| ty.as_dialect())
}

/// The place and the field of a parameter. A derive cannot see them, so the format has only its name.
pub(super) fn param(schema: &OpSchema, attr: usize, name: &str) -> Option<(usize, &'static AttrField)> {
    def(schema, attr)?.params.iter().enumerate().find(|(_, field)| field.name == name)
}

/// Makes each attribute from the parameters that were read.
pub(in crate::text::format::op) fn assemble_attrs(p: &OpParser<'_>, read: &mut ReadOp) -> Parsed<()> {
    for &attr in read.format.split_attrs {
        let Some(def) = def(p.schema(), attr) else { continue };
        let mut values: Vec<Option<Attr>> = def.params.iter().map(AttrField::value_when_left_out).collect();
        for (_, place, value) in read.params.extract_if(.., |(owner, ..)| *owner == attr) {
            values[place] = Some(value);
        }
        let is_missing = |(field, value): &(&AttrField, &Option<Attr>)| {
            value.is_none() && matches!(field.presence, crate::schema::Presence::Required)
        };
        if let Some((field, _)) = def.params.iter().zip(&values).find(is_missing) {
            return Err(p.op_error(format_args!(
                "needs the `{}` of its `{}`",
                field.name,
                p.schema().attrs[attr].name
            )));
        }
        let instance = Instance::new(def, values);
        let value =
            if def.kind == DefKind::Type { Attr::Type(Type::dialect(instance)) } else { Attr::Dialect(instance) };
        read.state.set_attr(attr, Some(value));
    }
    Ok(())
}

impl<'ir> WriteOp<'ir> {
    /// The field of a parameter, and its value if it has one.
    pub(super) fn param(&self, attr: usize, name: &str) -> Option<(&'static AttrField, &'ir Attr)> {
        let (place, field) = param(self.schema, attr, name)?;
        Some((field, instance(self.ir.inherent(self.op, attr)?)?.params()[place].as_ref()?))
    }

    /// Whether one of `elements` shows a parameter that would not be read back if it were left out.
    pub(in crate::text::format::op) fn has_set_param(&self, elements: &[Element]) -> bool {
        elements.iter().any(|element| match *element {
            Element::Piece(Piece::Param(attr, name)) => {
                self.param(attr, name).is_some_and(|(field, value)| field.value_when_left_out().as_ref() != Some(value))
            }
            Element::Optional(group) => self.has_set_param(group.then) || self.has_set_param(group.otherwise),
            _ => false,
        })
    }

    /// Whether each parameter of an attribute is shown, or has the value that it gets when it is left out.
    pub(super) fn shows_all_params(&self, attr: usize) -> bool {
        let Some(instance) = self.ir.inherent(self.op, attr).and_then(instance) else { return false };
        let is_kept = |(field, value): (&AttrField, &Option<Attr>)| {
            *value == field.value_when_left_out() || self.shows_param(self.format.elements, attr, field.name)
        };
        instance.schema().params.iter().zip(instance.params()).all(is_kept)
    }

    fn shows_param(&self, elements: &[Element], attr: usize, name: &str) -> bool {
        elements.iter().any(|element| match *element {
            Element::Piece(Piece::Param(shown, shown_name)) => (shown, shown_name) == (attr, name),
            Element::Piece(Piece::Each(cells, _)) => super::rows::shows_param(cells, attr, name),
            Element::Optional(group) => self.shows_param(self.branch(group), attr, name),
            Element::Clauses(clauses) => clauses.iter().any(|it| self.shows_param(self.branch(it), attr, name)),
            _ => false,
        })
    }
}
