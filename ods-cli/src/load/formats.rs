//! Assembly formats. Each conversion gives `None` if the format needs Rust.

use ods_core::schema::{
    Arity, DefElement, DefFormat, DefGroup, Element, FieldRef, Gap, Group, InferredType, OpFormat, OpSchema, Param,
    Select, Spelling, Typed,
};
use ods_gen::checked;

use super::constraints::{can_infer, field_ref};
use super::{Loader, keep, leak, text};

/// For each field of an op, whether its constraint is known well enough for its short spelling.
#[derive(Default)]
pub(super) struct Spellable {
    pub operands: Vec<bool>,
    pub results: Vec<bool>,
    pub attrs: Vec<bool>,
}

fn all<T, R>(items: &[T], convert: impl FnMut(&T) -> Option<R>) -> Option<&'static [R]> {
    items.iter().map(convert).collect::<Option<Vec<R>>>().map(leak)
}

fn field_refs(fields: &[checked::FieldRef]) -> &'static [FieldRef] {
    leak(fields.iter().copied().map(field_ref))
}

fn select(select: checked::Select) -> Select {
    match select {
        checked::Select::Field(index) => Select::Field(index),
        checked::Select::All => Select::All,
    }
}

fn typed(typed: checked::Typed) -> Typed {
    match typed {
        checked::Typed::Operands(which) => Typed::Operands(select(which)),
        checked::Typed::Results(which) => Typed::Results(select(which)),
    }
}

impl Loader<'_> {
    pub(super) fn op_format(
        &mut self,
        format: &checked::OpFormat,
        schema: &OpSchema,
        spellable: &Spellable,
    ) -> Option<&'static OpFormat> {
        if format.leaves_results {
            return None;
        }
        let gap = |gap: &checked::Gap| Gap {
            present: field_refs(&gap.present),
            anchor: field_refs(&gap.anchor),
            anchor_is_present: gap.anchor_is_present,
        };
        Some(keep(OpFormat {
            elements: spellable.elements(&format.elements, schema)?,
            inferred: all(&format.inferred, |step| self.inferred(step, schema))?,
            leaves_results: false,
            named_attrs: leak(format.named_attrs.iter().copied()),
            gaps: leak(format.gaps.iter().map(gap)),
            has_prop_dict: format.has_prop_dict,
            has_all_operands: format.has_all_operands,
            has_all_results: format.has_all_results,
        }))
    }

    fn inferred(&mut self, step: &checked::InferredType, schema: &OpSchema) -> Option<InferredType> {
        let source = step.source.as_ref().map(|relation| self.relation(relation));
        let is_known = match (&source, step.field) {
            (Some(relation), _) => can_infer(relation),
            (None, checked::FieldRef::Operand(index)) => schema.operands[index].constraint.fixed_type().is_some(),
            (None, checked::FieldRef::Result(index)) => schema.results[index].constraint.fixed_type().is_some(),
            (None, _) => false,
        };
        is_known.then(|| InferredType { field: field_ref(step.field), source })
    }
}

impl Spellable {
    fn elements(&self, elements: &[checked::Element], schema: &OpSchema) -> Option<&'static [Element]> {
        all(elements, |element| self.element(element, schema))
    }

    fn element(&self, element: &checked::Element, schema: &OpSchema) -> Option<Element> {
        use checked::Element as E;
        Some(match *element {
            E::Literal(ref token) => Element::Literal(text(token)),
            E::Space => Element::Space,
            E::Newline => Element::Newline,
            E::Operands(which) => Element::Operands(select(which)),
            E::Attr(index) if !self.attrs[index] => return None,
            E::Attr(index) => Element::Attr(index),
            E::QualifiedAttr(index) => Element::QualifiedAttr(index),
            E::Flag(index) => Element::Flag(index),
            E::Regions(which) => Element::Regions(select(which)),
            E::Successors(which) => Element::Successors(select(which)),
            E::Types(which) if !self.has_types(typed(which), schema) => return None,
            E::Types(which) => Element::Types(typed(which)),
            E::QualifiedTypes(which) => Element::QualifiedTypes(typed(which)),
            E::FunctionalType(inputs, results) => Element::FunctionalType(typed(inputs), typed(results)),
            E::AttrDict => Element::AttrDict,
            E::AttrDictWithKeyword => Element::AttrDictWithKeyword,
            E::PropDict => Element::PropDict,
            E::Optional(ref group) => Element::Optional(keep(self.group(group, schema)?)),
            E::Clauses(ref clauses) => Element::Clauses(all(clauses, |clause| self.group(clause, schema))?),
            E::Custom(_) => return None,
        })
    }

    /// Only the type of a single value is ever shortened.
    fn has_types(&self, typed: Typed, schema: &OpSchema) -> bool {
        match typed {
            Typed::Operands(Select::Field(at)) => self.operands[at] || schema.operands[at].arity != Arity::Single,
            Typed::Results(Select::Field(at)) => self.results[at] || schema.results[at].arity != Arity::Single,
            _ => true,
        }
    }

    fn group(&self, group: &checked::Group, schema: &OpSchema) -> Option<Group> {
        Some(Group {
            anchor: field_refs(&group.anchor),
            inverted: group.inverted,
            then: self.elements(&group.then, schema)?,
            otherwise: self.elements(&group.otherwise, schema)?,
        })
    }
}

pub(super) fn def_format(format: &checked::DefFormat) -> Option<&'static DefFormat> {
    Some(keep(DefFormat { elements: all(&format.elements, def_element)? }))
}

fn def_element(element: &checked::DefElement) -> Option<DefElement> {
    use checked::DefElement as E;
    Some(match element {
        E::Literal(token) => DefElement::Literal(text(token)),
        E::Space => DefElement::Space,
        E::Newline => DefElement::Newline,
        E::Param(which, has_space) => DefElement::Param(param(which)?, *has_space),
        E::Flag(index) => DefElement::Flag(*index),
        E::Params(params) => DefElement::Params(all(params, param)?),
        E::Struct(params) => DefElement::Struct(all(params, param)?),
        E::Optional(group) => DefElement::Optional(keep(DefGroup {
            anchor: leak(group.anchor.iter().copied()),
            inverted: group.inverted,
            then: all(&group.then, def_element)?,
            otherwise: all(&group.otherwise, def_element)?,
        })),
        E::Custom(_) => return None,
    })
}

fn param(param: &checked::Param) -> Option<Param> {
    let spelling = match param.spelling {
        checked::Spelling::Short => Spelling::Short,
        checked::Spelling::Qualified => Spelling::Qualified,
        checked::Spelling::Custom(_) => return None,
    };
    Some(Param { index: param.index, spelling })
}
