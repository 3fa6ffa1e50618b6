//! The formats of ops that can do without Rust.

use ods_core::schema::{
    Arity, AttrConstraint, FieldRef, InferredType, OpFormat, OpSchema, Presence, Select, TypeConstraint, Typed,
};
use ods_gen::checked::{self, Element, Piece};

use super::fields::can_infer;
use super::vocabulary::Load;
use super::{Loader, keep};

impl Loader<'_> {
    /// `None` if the format needs Rust.
    pub(super) fn op_format(
        &mut self,
        format: &checked::OpFormat,
        op: &checked::Op,
        schema: &OpSchema,
    ) -> Option<&'static OpFormat> {
        self.check_split_attrs(format, op, schema);
        for spelling in format.spellings().into_iter().filter(|it| it.parse::<ods_core::Attr>().is_err()) {
            self.mistake(format!("the format of `{}` infers `{spelling}`, which is no type or attribute", schema.name));
        }
        if format.leaves_results
            || format.has_implied_regions
            || !format.all_elements().into_iter().all(|it| self.can_spell_element(it, op))
        {
            return None;
        }
        let format: OpFormat = format.load(self)?;
        format.inferred.iter().all(|step| can_take_step(step, schema)).then(|| keep(format))
    }

    /// What the compiler checks of each `$attribute.parameter`.
    fn check_split_attrs(&mut self, format: &checked::OpFormat, op: &checked::Op, schema: &OpSchema) {
        for &attr in
            format.split_attrs.iter().filter(|&&attr| self.can_spell_field(&op.attrs[attr])).collect::<Vec<_>>()
        {
            self.place = Some(op.attrs[attr].rust.place);
            let (name, shown) = (schema.attrs[attr].name, format.params_of(attr));
            let params = match schema.attrs[attr].constraint.storage() {
                AttrConstraint::Def(def) | AttrConstraint::Type(TypeConstraint::Def(def)) => def.params,
                _ => &[],
            };
            for param in shown.iter().filter(|&&shown| params.iter().all(|param| param.name != shown)) {
                self.mistake(format!("the format shows `${name}.{param}`, but `{name}` has no such parameter"));
            }
            for param in
                params.iter().filter(|it| matches!(it.presence, Presence::Required) && !shown.contains(&it.name))
            {
                self.mistake(format!(
                    "the format leaves out a required parameter of `{name}`: add `${name}.{}`",
                    param.name
                ));
            }
        }
    }

    fn can_spell_element(&self, element: &Element, op: &checked::Op) -> bool {
        let field = match *element {
            Element::Attr(index)
            | Element::Piece(
                Piece::Param(index, _) | Piece::Keyword(index) | Piece::Property(index) | Piece::SomeProperty(index),
            ) => {
                return self.can_spell_field(&op.attrs[index]);
            }
            Element::Types(Typed::Operands(Select::Field(index))) => &op.operands[index],
            Element::Types(Typed::Results(Select::Field(index))) => &op.results[index],
            _ => return true,
        };
        // Only the type of a single value is ever shortened.
        field.arity != Arity::Single || self.can_spell_type(&field.constraint)
    }
}

fn can_take_step(step: &InferredType, schema: &OpSchema) -> bool {
    match (&step.source, step.field) {
        (Some(relation), _) => can_infer(relation),
        (None, FieldRef::Operand(index)) => schema.operands[index].constraint.fixed_type().is_some(),
        (None, FieldRef::Result(index)) => schema.results[index].constraint.fixed_type().is_some(),
        (None, _) => false,
    }
}
