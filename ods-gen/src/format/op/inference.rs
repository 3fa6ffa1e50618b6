//! Plans how the parser finds the types that a format leaves out.

use super::Checker;
use crate::checked::{Arity, FieldRef, FormatPart, InferredType, Op, Presence, Relation, Select, Typed};

impl Checker<'_> {
    pub(super) fn plan_types(&mut self) {
        let op = self.op;
        let is_shown = |field| match field {
            FieldRef::Operand(index) => self.is_shown(FormatPart::Types(Typed::Operands(Select::Field(index)))),
            FieldRef::Result(index) => self.is_shown(FormatPart::Types(Typed::Results(Select::Field(index)))),
            _ => true,
        };
        let mut open: Vec<FieldRef> =
            op.value_fields().map(|(field, _)| field).filter(|&field| !is_shown(field)).collect();
        let is_result = |field: &FieldRef| matches!(field, FieldRef::Result(_));
        let leaves_results = op.hooks.infer.is_some()
            && !op.results.is_empty()
            && open.iter().copied().filter(is_result).count() == op.results.len();
        let mut plan = Vec::new();
        // A source that is always there is better than one that an op may lack.
        let next = |open: &[FieldRef]| {
            [true, false].into_iter().find_map(|surely| open.iter().find_map(|&field| step(op, field, open, surely)))
        };
        while let Some(step) = next(&open) {
            open.retain(|&field| field != step.field);
            plan.push(step);
        }
        if leaves_results {
            open.retain(|field| !is_result(field));
            let needs_results = |step: &InferredType| {
                !is_result(&step.field) && step.source.as_ref().is_some_and(|it| is_result(&it.source))
            };
            if !plan.iter().any(needs_results) {
                plan.retain(|step| !is_result(&step.field));
            }
        }
        for field in open {
            let all = if is_result(&field) { "results" } else { "operands" };
            self.report.at_end(match op.names(field).0 {
                "" => format!("the types of the unnamed {all} cannot be inferred: add `type({all})`"),
                name => format!("the type of `{name}` cannot be inferred: add `type(${name})`, or relate it to a type that the format shows"),
            });
        }
        self.format.inferred = plan;
        self.format.leaves_results = leaves_results;
    }
}

/// How the types of `field` follow from fields that are not `open`, and if `surely`, never empty.
fn step(op: &Op, field: FieldRef, open: &[FieldRef], surely: bool) -> Option<InferredType> {
    let value = op.value_field(field)?;
    // The text names each operand, but says nothing of how many results a group has.
    let knows_count = value.arity == Arity::Single || matches!(field, FieldRef::Operand(_));
    if knows_count && value.constraint.is_fixed() {
        return Some(InferredType { field, source: None });
    }
    let is_single = |source| match source {
        FieldRef::Attr(index) => !matches!(op.attrs[index].presence, Presence::Optional),
        _ => op.value_field(source).is_some_and(|it| it.arity == Arity::Single),
    };
    let states =
        |from, to| op.value_field(from).is_some_and(|it| it.relations.iter().any(|relation| relation.source == to));
    let is_usable = |&Relation { source, .. }: &Relation| {
        let is_pairwise = value.arity != Arity::Single && (states(field, source) || states(source, field));
        !open.contains(&source) && if is_single(source) { knows_count } else { is_pairwise || !surely }
    };
    op.type_sources(field).into_iter().find(is_usable).map(|relation| InferredType { field, source: Some(relation) })
}
