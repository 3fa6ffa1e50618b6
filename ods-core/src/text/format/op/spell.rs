//! Whether a format can spell an op.
//!
//! A format often leaves out what is the same in all sensible ops, though the verifier allows it
//! to differ. MLIR then prints text that reads back as another op, or not at all. Here such an op
//! is printed in the generic form.

use super::resolve::{inferred_types, value_field};
use super::{WriteOp, arity};
use crate::schema::{
    Arity, Element, FieldRef, InferredType, OpFormat, OpSchema, Select, Traits, TypeConstraint, Typed,
};
use crate::text::format::attrs;
use crate::{Attr, Ir, Op, Types};

/// Whether what `format` prints for an op that verifies reads back as that op.
pub(crate) fn can_spell(ir: &Ir, op: Op, format: &'static OpFormat) -> bool {
    let op = WriteOp::new(ir, op, format);
    !op.is_in_a_gap()
        && !op.is_unreadable_terminator()
        && !op.has_attrs_in_place_of_regions()
        && format.inferred.iter().all(|step| op.is_as_inferred(step))
        && op.has_the_results_of_its_hook()
        && op.has_nothing_beside_its_pieces()
        && (!op.has_delicate_parts() || op.parts_read_back(format.elements))
}

/// Whether the parser gives a block to each empty region of such an op.
pub(super) fn gains_a_block(schema: &OpSchema) -> bool {
    schema.has(Traits::SINGLE_BLOCK) || schema.implicit_terminator.is_some()
}

impl WriteOp<'_> {
    fn is_in_a_gap(&self) -> bool {
        self.format.gaps.iter().any(|gap| {
            (gap.present.is_empty() || self.is_any_present(gap.present))
                && self.is_any_present(gap.anchor) == gap.anchor_is_present
        })
    }

    /// MLIR reads no empty list of types. A format may overlook that where the op without operands is nearly always
    /// hidden, as an implicit terminator is.
    fn is_unreadable_terminator(&self) -> bool {
        let Self { ir, op, schema, format } = *self;
        let lists_types = |element: &Element| matches!(element, Element::Types(Typed::Operands(_)));
        schema.has(Traits::TERMINATOR)
            && ir.operand_count(op) == 0
            && format.elements.iter().any(lists_types)
            && ir.parent_op(op).is_some_and(|parent| ir.schema(parent).implicit_terminator == Some(schema))
    }

    /// Where a list of regions is empty, MLIR takes the dictionary after it for a region.
    fn has_attrs_in_place_of_regions(&self) -> bool {
        let is_ambiguous = |pair: &[Element]| match *pair {
            [Element::Regions(select), Element::AttrDict] => self.regions(select).0.is_empty(),
            _ => false,
        };
        !self.schema.regions.is_empty()
            && self.format.elements.windows(2).any(is_ambiguous)
            && !self.ir.discardable_attrs(self.op).is_empty()
    }

    pub(super) fn field_types(&self, field: FieldRef) -> Types {
        match field {
            FieldRef::Operand(index) => self.types(Typed::Operands(Select::Field(index))).0,
            FieldRef::Result(index) => self.types(Typed::Results(Select::Field(index))).0,
            FieldRef::Attr(index) => self.ir.attr_type(self.op, index).into(),
            FieldRef::Region(_) | FieldRef::Successor(_) => Types::new(),
        }
    }

    fn is_as_inferred(&self, step: &InferredType) -> bool {
        let Some(relation) = &step.source else {
            // The verifier has checked a fixed type, but not one that is only usual.
            return match value_field(self.schema, step.field).map(|field| field.constraint) {
                Some(constraint @ (TypeConstraint::And(_) | TypeConstraint::Usually(_))) => {
                    let wanted = constraint.fixed_type();
                    self.field_types(step.field).iter().all(|&ty| Some(ty) == wanted)
                }
                _ => true,
            };
        };
        let only_type = |field| match field {
            FieldRef::Operand(index) => self.only_type(Typed::Operands(Select::Field(index))),
            FieldRef::Result(index) => self.only_type(Typed::Results(Select::Field(index))),
            FieldRef::Attr(index) => self.ir.attr_type(self.op, index),
            _ => None,
        };
        if only_type(step.field).is_some_and(|ty| only_type(relation.source) == Some(ty)) {
            return true;
        }
        let (sources, types) = (self.field_types(relation.source), self.field_types(step.field));
        // The verifier lets dynamic sizes differ, and admits any parameter of a type that is kept as text.
        let count = matches!(step.field, FieldRef::Operand(_)).then_some(types.len());
        inferred_types(self.schema, step, &sources, count) == Some(types)
    }

    fn has_the_results_of_its_hook(&self) -> bool {
        match self.schema.hooks.infer {
            Some(infer) if self.format.leaves_results && self.schema.has(Traits::LOOSE_INFERENCE) => {
                infer(self.op, self.ir).is_ok_and(|types| types == self.ir.result_types(self.op))
            }
            _ => true,
        }
    }

    fn has_delicate_parts(&self) -> bool {
        let is_delicate = |&index: &usize| match self.ir.inherent(self.op, index) {
            Some(Attr::Dictionary(_) | Attr::Location(_) | Attr::Opaque(_)) => true,
            Some(attr) => !attrs::has_short_form(self.schema.attrs[index].constraint, attr),
            None => false,
        };
        gains_a_block(self.schema) || self.format.has_delicate_pieces || self.format.named_attrs.iter().any(is_delicate)
    }

    /// Whether an attribute is kept as text, has no type, and is followed by a `:` that it would take for its own.
    pub(super) fn would_take_a_type(&self, index: usize, attr: &Attr) -> bool {
        matches!(attr, Attr::Opaque(opaque) if opaque.ty().is_none())
            && self.colon_may_follow(index, self.format.elements, &mut false)
    }

    /// Whether `elements` may print a `:` right after an attribute. `is_last` says whether the text so far may end with
    /// that attribute. Both alternatives of an `either` count, since this answer helps to choose between them.
    fn colon_may_follow(&self, index: usize, elements: &[Element], is_last: &mut bool) -> bool {
        elements.iter().filter(|element| !super::is_silent(element)).any(|element| match *element {
            Element::Optional(group) if group.is_choice => {
                let mut is_last_otherwise = *is_last;
                let may_follow = self.colon_may_follow(index, group.then, is_last)
                    || self.colon_may_follow(index, group.otherwise, &mut is_last_otherwise);
                *is_last |= is_last_otherwise;
                may_follow
            }
            Element::Optional(group) => self.colon_may_follow(index, self.branch(group), is_last),
            Element::Clauses(clauses) => {
                clauses.iter().any(|it| self.colon_may_follow(index, self.branch(it), is_last))
            }
            Element::AttrDict | Element::AttrDictWithKeyword if self.ir.discardable_attrs(self.op).is_empty() => false,
            Element::Operands(select) if self.operands(select).0.is_empty() => false,
            _ => {
                let is_it = matches!(*element, Element::Attr(at) | Element::QualifiedAttr(at) if at == index);
                std::mem::replace(is_last, is_it) && matches!(element, Element::Literal(":"))
            }
        })
    }

    /// Whether an alternative of `either` can stand for the op.
    pub(super) fn keeps_all(&self, elements: &[Element]) -> bool {
        // A function type would pass for the types of the whole op, which a later alternative may have.
        let is_misread = |element: &Element| match *element {
            Element::Types(typed) | Element::QualifiedTypes(typed) => {
                self.types(typed).0.first().is_some_and(|ty| ty.is_function())
            }
            _ => false,
        };
        !elements.iter().any(is_misread) && self.parts_read_back(elements)
    }

    pub(super) fn parts_read_back(&self, elements: &[Element]) -> bool {
        let mut follows_literal = false;
        let matters = |element: &&Element| !super::is_silent(element) || matches!(element, Element::Piece(_));
        elements.iter().filter(matters).all(|element| {
            let reads_back = match *element {
                Element::Regions(select) if gains_a_block(self.schema) => {
                    self.regions(select).0.iter().all(|&region| self.ir.entry_block(region).is_some())
                }
                Element::Attr(index) | Element::QualifiedAttr(index) => match self.ir.inherent(self.op, index) {
                    // On its own it would pass for the op's dictionary or location.
                    Some(Attr::Dictionary(_) | Attr::Location(_)) => {
                        follows_literal || arity(self.schema, element) == Arity::Single
                    }
                    Some(attr) if self.would_take_a_type(index, attr) => {
                        matches!(element, Element::Attr(_))
                            && attrs::stripped_body(self.schema.attrs[index].constraint, attr).is_some()
                    }
                    Some(attr) if matches!(element, Element::Attr(_)) => {
                        attrs::has_short_form(self.schema.attrs[index].constraint, attr)
                    }
                    _ => true,
                },
                Element::Piece(ref piece) => self.piece_reads_back(piece),
                Element::Optional(group) if group.is_choice => {
                    self.keeps_all(group.otherwise) || self.parts_read_back(group.then)
                }
                Element::Optional(group) => self.parts_read_back(self.branch(group)),
                Element::Clauses(clauses) => clauses.iter().all(|clause| self.parts_read_back(self.branch(clause))),
                _ => true,
            };
            follows_literal = matches!(element, Element::Literal(_));
            reads_back
        })
    }
}
