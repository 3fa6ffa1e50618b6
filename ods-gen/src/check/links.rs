//! What one field of an op says of others, and the attributes that an operand field brings along.

use super::field::Links;
use super::op::Places;
use super::{Checker, inference, rust_type};
use crate::checked::{Arity, AttrConstraint, AttrField, FieldRef, Op, Presence};
use crate::names;
use crate::source::{Span, Text};

/// Resolves what a field says of other fields.
pub(super) fn link(checker: &mut Checker<'_>, op: &mut Op, field: FieldRef, links: Links, places: &Places) {
    let relations = links.relations.iter().filter_map(|term| inference::relation(checker, op, field, term)).collect();
    match field {
        FieldRef::Result(index) => op.results[index].relations = relations,
        FieldRef::Operand(index) => {
            op.operands[index].relations = relations;
            if matches!(op.operands[index].arity, Arity::Nested { .. }) {
                add_sizes_attr(checker, op, index, links.partner, places.of(field));
            } else if op.operands[index].statics.is_some() {
                add_statics_attr(checker, op, index, links.partner, places.of(field));
            }
        }
        FieldRef::Successor(index) => {
            let Some(name) = links.partner else { return };
            let is_variadic = op.successors[index].variadic;
            match op.field(&name) {
                Some(FieldRef::Operand(args))
                    if is_variadic == matches!(op.operands[args].arity, Arity::Nested { .. }) =>
                {
                    op.successors[index].args = Some(args);
                }
                Some(FieldRef::Operand(_)) => {
                    checker
                        .errors
                        .at(name.span, "the `args` of a successor are a list of lists if, and only if, it is variadic");
                }
                _ => checker.errors.unknown("operand", &name, op.operands.iter().map(|it| it.name.as_str())),
            }
        }
        FieldRef::Attr(_) | FieldRef::Region(_) => {}
    }
}

/// Gives a list of lists the attribute that holds its lengths.
fn add_sizes_attr(checker: &mut Checker<'_>, op: &mut Op, index: usize, stated: Option<Text>, span: Span) {
    let usual = format!("{}_segments", names::unescaped(&op.operands[index].rust.ident));
    let name = stated.unwrap_or_else(|| Text::new(usual, span));
    let sizes = add_managed_attr(checker, op, index, name, "i32", "the sizes of this list of lists");
    op.operands[index].arity = Arity::Nested { sizes };
}

/// Gives a mixed list the attribute that holds its numbers.
fn add_statics_attr(checker: &mut Checker<'_>, op: &mut Op, index: usize, stated: Option<Text>, span: Span) {
    let usual = format!("static_{}", names::unescaped(&op.operands[index].rust.ident));
    let name = stated.unwrap_or_else(|| Text::new(usual, span));
    op.operands[index].statics =
        Some(add_managed_attr(checker, op, index, name, "i64", "the numbers of this mixed list"));
}

/// Adds a dense array that holds a part of the operand field at `index`, and gives its place.
fn add_managed_attr(
    checker: &mut Checker<'_>,
    op: &mut Op,
    index: usize,
    name: Text,
    element: &str,
    what: &str,
) -> usize {
    if op.attrs.iter().any(|attr| attr.name == name.value) {
        checker.errors.at(name.span, format!("`{name}` holds {what}, so it cannot be declared too"));
    }
    let constraint = AttrConstraint::DenseArray(element.to_owned());
    op.attrs.push(AttrField {
        name: name.value,
        rust: op.operands[index].rust.clone(),
        rust_type: rust_type::plain_type(&constraint, &checker.core),
        constraint,
        presence: Presence::Required,
        property: false,
        quoted: false,
        managed: true,
    });
    op.attrs.len() - 1
}

/// Whether constants can be folded into the op's mixed lists with no look at anything else.
pub(super) fn folds_mixed(op: &Op) -> bool {
    let is_related =
        op.value_fields().any(|(field, it)| it.relations.iter().any(|to| op.is_mixed(field) || op.is_mixed(to.source)));
    let hooks = &op.hooks;
    let has_other_rules = !hooks.verify.is_empty()
        || !hooks.verify_regions.is_empty()
        || hooks.infer.is_some()
        || !op.unchecked.is_empty();
    op.operands.iter().any(|it| it.statics.is_some()) && !is_related && !has_other_rules
}
