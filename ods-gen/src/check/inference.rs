//! Relations between fields, and the result types that follow from them.

use super::Checker;
use super::op::Places;
use super::vocabulary::{Call, Subject};
use crate::checked::{Arity, FieldRef, Inference, Op, Presence, Relation, RelationKind};
use crate::errors::Errors;
use crate::term::Term;

/// The relation that `field` states with `term`.
pub(super) fn relation(checker: &mut Checker<'_>, op: &Op, field: FieldRef, term: &Term) -> Option<Relation> {
    let (name, arguments) = term.call()?;
    if arguments.is_empty() {
        checker.errors.at(name.span, format!("`{name}` takes another field, as in `{name}(x)`"));
    }
    let source = arguments.first()?;
    let kind = RelationKind::read(checker, &Call { name: &name, arguments, subject: Subject::Relation })??;
    if let RelationKind::ShapedLike(element) = &kind {
        checker.check_is_one_type(element, &arguments[1]);
    }
    if let RelationKind::Wrapping(wrapper) = &kind
        && wrapper.item().is_none()
    {
        checker.errors.at(arguments[1].span, "expected the name of a declared type, such as `Ptr`");
    }
    let source_name = super::settings::word(source).or_else(|| checker.string(source))?;
    let has_type = |field: &FieldRef| !matches!(field, FieldRef::Region(_) | FieldRef::Successor(_));
    let by_rust_name = || op.order.iter().copied().find(|&it| op.names(it).1.ident == source_name.value);
    match op.field(&source_name).or_else(by_rust_name) {
        Some(source) if source == field => checker.errors.at(source_name.span, "a field cannot be related to itself"),
        Some(source) if has_type(&source) => return Some(Relation { kind, source }),
        Some(_) => checker.errors.at(source_name.span, format!("`{source_name}` has no type")),
        None => {
            let candidates = op.order.iter().copied().filter(has_type).map(|it| op.names(it).0);
            checker.errors.unknown("field", &source_name, candidates);
        }
    }
    None
}

/// `a: same(b)` with `b: same(a)` says nothing twice, and is most likely a slip.
///
/// A cycle through another kind of relation is allowed: it lets either type follow from the other.
pub(super) fn check_cycles(errors: &mut Errors, op: &Op, places: &Places) {
    let next = |field: &FieldRef| {
        let relations = &op.value_field(*field)?.relations;
        relations.iter().find(|it| matches!(it.kind, RelationKind::Same)).map(|it| it.source)
    };
    let mut reported = Vec::new();
    for (start, _) in op.value_fields() {
        let path: Vec<FieldRef> = std::iter::successors(next(&start), next).take(op.order.len()).collect();
        if let Some(end) = path.iter().position(|&it| it == start).filter(|_| !reported.contains(&start)) {
            let names: Vec<String> =
                [start].iter().chain(&path[..=end]).map(|&it| format!("`{}`", op.names(it).0)).collect();
            errors.at(places.of(start), format!("these relations form a cycle: {}", names.join(" -> ")));
            reported.extend(path);
        }
    }
}

/// Decides where a builder gets each result's type. A result only follows from those decided
/// before it, so the plan has no cycle.
pub(super) fn plan_results(op: &mut Op) {
    if op.hooks.infer.is_some() {
        op.results.iter_mut().for_each(|result| result.inference = Inference::Hook);
        return;
    }
    let mut open: Vec<usize> = (0..op.results.len()).collect();
    while !open.is_empty() {
        let inferred = open.iter().enumerate().find_map(|(at, &index)| Some((at, infer(op, index, &open)?)));
        // Of the results that must be given, one that states no relation is the natural parameter.
        let given = || open.iter().position(|&index| op.results[index].relations.is_empty()).unwrap_or(0);
        let (at, inference) = inferred.unwrap_or_else(|| (given(), Inference::Given));
        op.results[open.remove(at)].inference = inference;
    }
}

fn infer(op: &Op, index: usize, open: &[usize]) -> Option<Inference> {
    let result = &op.results[index];
    if result.arity == Arity::Single && result.constraint.is_fixed() {
        return Some(Inference::Fixed);
    }
    let arity_of = |source: FieldRef| match source {
        FieldRef::Attr(attr) if matches!(op.attrs[attr].presence, Presence::Optional) => Arity::Optional,
        _ => op.value_field(source).map_or(Arity::Single, |field| field.arity),
    };
    let is_stated = |source| result.relations.iter().any(|it| it.source == source);
    let is_usable = |relation: &Relation| {
        let is_open = matches!(relation.source, FieldRef::Result(other) if open.contains(&other));
        // A trait makes types equal, but does not say how many values a group has.
        let decides_count = result.arity == Arity::Single || is_stated(relation.source);
        !is_open && decides_count && arity_of(relation.source) == result.arity
    };
    op.type_sources(FieldRef::Result(index)).into_iter().find(is_usable).map(Inference::From)
}
