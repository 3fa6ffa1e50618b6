//! The formats of ops that can do without Rust.

use ods_core::schema::{Arity, FieldRef, InferredType, OpFormat, OpSchema, Select, Typed};
use ods_gen::checked::{self, Element};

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
        if format.leaves_results || !format.all_elements().into_iter().all(|it| self.can_spell_element(it, op)) {
            return None;
        }
        let format: OpFormat = format.load(self)?;
        format.inferred.iter().all(|step| can_take_step(step, schema)).then(|| keep(format))
    }

    fn can_spell_element(&self, element: &Element, op: &checked::Op) -> bool {
        let field = match *element {
            Element::Attr(index) => return self.can_spell_field(&op.attrs[index]),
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
