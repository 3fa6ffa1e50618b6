//! The parts of schemas that `ods_core` has constants for, in its `typed::common`.

use std::any::Any;

use proc_macro2::TokenStream;
use quote::quote;

use super::word;
use crate::checked::{Element, FieldRef, InferredType, Relation, RelationKind, Select, TypeConstraint, Typed};

/// The modules with the constants for each place of a field.
const PLACES: [&str; 4] = ["at0", "at1", "at2", "at3"];

/// The constant that stands for `part`, which is any word of the vocabulary.
pub(super) fn constant(part: &dyn Any) -> Option<TokenStream> {
    let (place, name) = name_of(part)?;
    let name = word(name);
    let Some(place) = place else { return Some(quote!(__p::#name)) };
    let module = word(PLACES.get(place)?);
    Some(quote!(__p::#module::#name))
}

fn name_of(part: &dyn Any) -> Option<(Option<usize>, &'static str)> {
    if let Some(element) = part.downcast_ref() {
        return element_name(element);
    }
    if let Some(Relation { kind: RelationKind::Same, source }) = part.downcast_ref() {
        return match *source {
            FieldRef::Operand(at) => Some((Some(at), "SAME_AS_OPERAND")),
            FieldRef::Result(at) => Some((Some(at), "SAME_AS_RESULT")),
            _ => None,
        };
    }
    if let Some(&InferredType { field: FieldRef::Operand(at), source: None }) = part.downcast_ref() {
        return Some((Some(at), "FIXED_OPERAND"));
    }
    match part.downcast_ref()? {
        TypeConstraint::Tensor(element) if matches!(**element, TypeConstraint::Any) => Some((None, "ANY_TENSOR")),
        TypeConstraint::MemRef(element) if matches!(**element, TypeConstraint::Any) => Some((None, "ANY_MEMREF")),
        _ => None,
    }
}

fn element_name(element: &Element) -> Option<(Option<usize>, &'static str)> {
    Some(match *element {
        Element::Operands(Select::Field(at)) => (Some(at), "OPERANDS"),
        Element::Attr(at) => (Some(at), "ATTR"),
        Element::Regions(Select::Field(at)) => (Some(at), "REGIONS"),
        Element::Types(Typed::Operands(Select::Field(at))) => (Some(at), "OPERAND_TYPES"),
        Element::Types(Typed::Results(Select::Field(at))) => (Some(at), "RESULT_TYPES"),
        Element::Literal(ref token) => (None, sign_name(token)?),
        _ => return None,
    })
}

fn sign_name(token: &str) -> Option<&'static str> {
    Some(match token {
        "," => "COMMA",
        ":" => "COLON",
        "->" => "ARROW",
        "(" => "OPEN_PAREN",
        ")" => "CLOSE_PAREN",
        "[" => "OPEN_SQUARE",
        "]" => "CLOSE_SQUARE",
        _ => return None,
    })
}
