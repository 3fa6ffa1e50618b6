//! What the exports say alike about an op.

use ods_core::schema::{FieldRef, OpSchema};

/// The name of a field, or for one that has none, its kind and place.
pub(super) fn field_name(op: &OpSchema, field: FieldRef) -> String {
    let (name, kind, place) = match field {
        FieldRef::Operand(place) => (op.operands[place].name, "operand", place),
        FieldRef::Result(place) => (op.results[place].name, "result", place),
        FieldRef::Attr(place) => (op.attrs[place].name, "attribute", place),
        FieldRef::Region(place) => (op.regions[place].name, "region", place),
        FieldRef::Successor(place) => (op.successors[place].name, "successor", place),
    };
    if name.is_empty() { format!("{kind}_{place}") } else { name.to_owned() }
}

/// A relation in words, to follow the constraint that it stands beside.
pub(super) fn relation(op: &OpSchema, relation: &ods_core::schema::Relation) -> String {
    use ods_core::schema::RelationKind as K;
    let source = format!("`{}`", field_name(op, relation.source));
    match &relation.kind {
        K::Same => format!("of the type of {source}"),
        K::ElementOf => format!("the element type of {source}"),
        K::ShapedLike(element) => format!("{element} in the shape of {source}"),
        K::ParameterOf => format!("the parameter of {source}"),
        K::Wrapping(wrapper) => format!("{wrapper} around {source}"),
        K::Derived(function) => format!("{} for {source}", function.description),
        K::SameShape => format!("of the shape of {source}"),
        K::SameElement => format!("of the element type of {source}"),
        K::SameRank => format!("of the rank of {source}"),
        K::SameCount => format!("with as many elements as {source}"),
        K::SameLen => format!("as many as {source}"),
        _ => format!("related to {source}"),
    }
}

/// The words of a set of traits or effects, as a definition has them.
pub(super) fn words(names: impl Iterator<Item = &'static str>) -> Vec<String> {
    names.map(|name| format!("`{}`", name.to_lowercase())).collect()
}

/// Whether an op has rules that are written in Rust.
pub(super) fn has_rust_rules(op: &OpSchema) -> bool {
    let hooks = op.hooks;
    !hooks.verify.is_empty()
        || !hooks.verify_regions.is_empty()
        || hooks.verify_symbols.is_some()
        || hooks.infer.is_some()
}
