//! The formats of types and attributes.
//!
//! These have no generic form to fall back on, so where MLIR's text would be ambiguous a little
//! more is written: brackets around a list, or the place of a parameter that is left out.

mod parse;
mod print;
mod rows;
mod value;

pub use parse::ReadParams;
pub(super) use parse::at_def_body;
pub(crate) use parse::parse_def;
pub use print::WriteParams;
pub(crate) use print::print_def;
pub(crate) use rows::check_rows;

use crate::schema::{AttrField, DefElement, DefSchema, DefSyntax, Param, Presence};

fn is_optional(field: &AttrField) -> bool {
    !matches!(field.presence, Presence::Required)
}

fn is_silent(element: &DefElement) -> bool {
    matches!(element, DefElement::Space | DefElement::Newline | DefElement::Flag(_))
}

fn elements(def: &DefSchema) -> &'static [DefElement] {
    if let DefSyntax::Format(format) = def.syntax { format.elements } else { &[] }
}

fn opens_with_a_bracket(def: &DefSchema) -> bool {
    matches!(elements(def).iter().find(|element| !is_silent(element)), Some(DefElement::Literal("[")))
}

/// Whether the format of an attribute shows the attribute's own type, which then needs no `: type` after it.
pub(super) fn shows_self_type(def: &DefSchema) -> bool {
    let is_it = |param: &Param| Some(param.index) == def.self_type;
    elements(def).iter().any(|element| match element {
        DefElement::Param(param, _) => is_it(param),
        DefElement::Struct(members) => members.iter().any(is_it),
        _ => false,
    })
}

/// Whether the list `param` needs brackets, because a comma and a value like its items may follow.
fn is_followed_alike(fields: &[AttrField], param: &Param, later: &[DefElement]) -> bool {
    let mut later = later.iter().filter(|element| !is_silent(element));
    while let Some(next) = later.next() {
        match next {
            DefElement::Optional(group) if is_followed_alike(fields, param, group.then) => return true,
            DefElement::Optional(_) => {}
            DefElement::Literal(",") => {
                return match later.next() {
                    Some(DefElement::Param(next, _)) => value::are_alike(fields, param, next),
                    Some(DefElement::Params(next)) => is_listed_alike(fields, param, next),
                    _ => false,
                };
            }
            _ => break,
        }
    }
    false
}

/// The same, where `later` are the parameters that follow it in `params`.
fn is_listed_alike(fields: &[AttrField], param: &Param, later: &[Param]) -> bool {
    let optional = later.iter().take_while(|next| is_optional(&fields[next.index])).count();
    later.iter().take(optional + 1).any(|next| value::are_alike(fields, param, next))
}
