//! The names that an op's fields get in Rust must all differ.

use std::collections::BTreeMap;

use quote::quote;

use super::op::Places;
use crate::checked::{Arity, FieldRef, Inference, Op, Presence};
use crate::errors::Errors;
use crate::model::Item;
use crate::names;
use crate::source::Span;

/// What is wrong when two things get one name in Rust.
pub(super) const RENAME: &str = "rename one, or in a file give it a `rust_name`";

/// Names `operand_0`, `result` and so on, around the names that are taken.
pub(super) fn name_the_unnamed(op: &mut Op, item: &Item) {
    for (field, declared) in op.order.clone().into_iter().zip(&item.fields) {
        if op.names(field).1.ident != "__" {
            continue;
        }
        let (FieldRef::Operand(index)
        | FieldRef::Result(index)
        | FieldRef::Attr(index)
        | FieldRef::Region(index)
        | FieldRef::Successor(index)) = field;
        let is_only = item.fields.iter().filter(|other| other.kind == declared.kind).count() == 1;
        let mut name =
            if is_only { declared.kind.noun().to_owned() } else { format!("{}_{index}", declared.kind.noun()) };
        while op.order.iter().any(|&other| op.names(other).1.ident == name) {
            name.insert_str(0, "unnamed_");
        }
        let rust = match field {
            FieldRef::Operand(_) => &mut op.operands[index].rust,
            FieldRef::Result(_) => &mut op.results[index].rust,
            FieldRef::Attr(_) => &mut op.attrs[index].rust,
            FieldRef::Region(_) => &mut op.regions[index].rust,
            FieldRef::Successor(_) => &mut op.successors[index].rust,
        };
        let ident = names::ident(&name, declared.span.tokens());
        if declared.rust.is_none() {
            rust.member = quote!(#ident);
        }
        rust.ident = ident;
    }
}

/// Reports each field whose name in the IR, or in Rust, an earlier one has.
pub(super) fn check_fields<'a>(errors: &mut Errors, fields: impl Iterator<Item = (&'a str, String, Span)>) {
    let mut seen: Vec<(&str, String)> = Vec::new();
    for (name, rust, span) in fields {
        if !name.is_empty() && seen.iter().any(|(other, _)| *other == name) {
            errors.at(span, format!("`{name}` is declared twice"));
        } else if let Some((other, _)) = seen.iter().find(|(_, other)| *other == rust) {
            errors.at(span, format!("`{name}` and `{other}` are both `{rust}` in Rust; {RENAME}"));
        }
        seen.push((name, rust));
    }
}

pub(super) fn check_distinct(errors: &mut Errors, op: &Op, places: &Places) {
    check_fields(errors, op.order.iter().map(|&it| (op.names(it).0, op.names(it).1.ident.to_string(), places.of(it))));
    for (index, attr) in op.attrs.iter().enumerate() {
        if matches!(attr.name.as_str(), "operandSegmentSizes" | "resultSegmentSizes") {
            errors.at(places.of(FieldRef::Attr(index)), "segment sizes are kept for you, so they cannot be declared");
        }
    }
}

/// The setter of `x` must not be the getter of `set_x`, nor one name serve two fields in the builder.
pub(super) fn check_generated(errors: &mut Errors, op: &Op, places: &Places) {
    let mut taken = BTreeMap::new();
    for &field in &op.order {
        let ident = &op.names(field).1.ident;
        for name in generated(op, field) {
            let (other, other_ident) = *taken.entry(name.clone()).or_insert((field, ident));
            if other != field && other_ident != ident {
                errors.at(
                    places.of(field),
                    format!("`{ident}` and `{other_ident}` both need the name `{}`; {RENAME}", name.1),
                );
                break;
            }
        }
    }
}

/// The names that a field takes on the handle, and on the builder.
fn generated(op: &Op, field: FieldRef) -> Vec<(&'static str, String)> {
    let ident = &op.names(field).1.ident;
    let on_handle = |prefix| ("handle", names::joined(prefix, ident, "").to_string());
    let mut all = vec![("handle", ident.to_string())];
    match field {
        FieldRef::Result(index) => {
            let result = &op.results[index];
            let scope = if matches!(result.inference, Inference::Given) { "parameter" } else { "builder" };
            all.push((scope, op.result_type_ident(index).to_string()));
        }
        FieldRef::Region(_) => all.push(("builder", ident.to_string())),
        FieldRef::Successor(_) => all.extend([on_handle("set_"), ("parameter", ident.to_string())]),
        FieldRef::Operand(index) => {
            let scope = if op.operands[index].arity == Arity::Optional { "builder" } else { "parameter" };
            all.extend([on_handle("set_"), (scope, ident.to_string())]);
        }
        FieldRef::Attr(index) => {
            all.extend([on_handle("set_"), ("handle", names::attr_constant(ident).to_string())]);
            match op.attrs[index].presence {
                Presence::Required => all.push(("parameter", ident.to_string())),
                _ => all.extend([on_handle("remove_"), ("builder", ident.to_string())]),
            }
        }
    }
    all
}
