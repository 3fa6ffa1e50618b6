//! `each(..)` in the format of a type or an attribute: several lists side by side, with commas between their rows.

use crate::schema::{AttrField, DefElement, DefSchema, Param, Spelling};
use crate::syntax::{Parsed, Parser, Printer};
use crate::text::format::lists::{self, ItemKind};
use crate::{Attr, Check, bail};

fn columns(row: &[DefElement]) -> impl Iterator<Item = &Param> {
    row.iter().filter_map(|element| if let DefElement::Param(param, _) = element { Some(param) } else { None })
}

fn kind(fields: &[AttrField], param: &Param) -> ItemKind {
    ItemKind::of_list(fields[param.index].constraint)
}

/// Checks that the lists which stand side by side are equally long. No text could stand for them otherwise.
pub(crate) fn check_rows(def: &DefSchema, values: &[Option<Attr>]) -> Check {
    fn check(elements: &[DefElement], fields: &[AttrField], values: &[Option<Attr>]) -> Check {
        let length = |index: usize| values[index].as_ref().and_then(lists::items_of).map_or(0, |items| items.len());
        for element in elements {
            match element {
                DefElement::Optional(group) => {
                    check(group.then, fields, values)?;
                    check(group.otherwise, fields, values)?;
                }
                DefElement::Each(row) => {
                    let mut places = columns(row).map(|param| param.index);
                    if let Some(first) = places.next()
                        && let Some(odd) = places.find(|&place| length(place) != length(first))
                    {
                        bail!("parameter `{}` should be as long as `{}`", fields[odd].name, fields[first].name);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
    check(super::elements(def), def.params, values)
}

pub(super) fn at_row(p: &Parser<'_>, fields: &[AttrField], row: &[DefElement]) -> bool {
    match row.iter().find(|element| !super::is_silent(element)) {
        Some(DefElement::Literal(token)) => p.at(token),
        Some(DefElement::Param(param, _)) if matches!(param.spelling, Spelling::Keyword) => {
            lists::at_keyword(p, kind(fields, param).constraint())
        }
        Some(DefElement::Param(param, _)) => kind(fields, param).is_next(p),
        _ => false,
    }
}

/// Reads all rows into `values`, and leaves a comma that no row follows.
pub(super) fn parse(
    p: &mut Parser<'_>,
    fields: &[AttrField],
    row: &[DefElement],
    values: &mut [Option<Attr>],
) -> Parsed<()> {
    let mut items = vec![Vec::new(); fields.len()];
    let mut end = p.position();
    while at_row(p, fields, row) {
        for element in row {
            match element {
                DefElement::Literal(token) => p.expect(token)?,
                DefElement::Param(param, _) => items[param.index].push(match param.spelling {
                    Spelling::Keyword => lists::parse_keyword(p, kind(fields, param).constraint())?,
                    _ => kind(fields, param).parse(p)?,
                }),
                _ => {}
            }
        }
        end = p.position();
        if !p.eat(",") {
            break;
        }
    }
    p.rewind(end);
    for param in columns(row) {
        let list = kind(fields, param).collect(std::mem::take(&mut items[param.index]));
        values[param.index] = Some(list.map_err(|fault| p.error_at(end, fault))?);
    }
    Ok(())
}

/// Lists of different lengths are invalid. They give rows with gaps, so that a diagnostic shows every item.
pub(super) fn print(p: &mut Printer, fields: &[AttrField], row: &[DefElement], values: &[Option<Attr>]) {
    let items: Vec<Vec<Attr>> =
        values.iter().map(|it| it.as_ref().and_then(lists::items_of).unwrap_or_default()).collect();
    let count = columns(row).map(|param| items[param.index].len()).max().unwrap_or(0);
    p.comma_separated(0..count, |p, place| {
        for element in row {
            match element {
                DefElement::Literal(token) => p.text(token),
                DefElement::Space => p.text(" "),
                DefElement::Param(param, has_space) if let Some(item) = items[param.index].get(place) => {
                    p.text(if *has_space { " " } else { "" });
                    match param.spelling {
                        Spelling::Keyword => lists::print_keyword(p, kind(fields, param).constraint(), item),
                        _ => kind(fields, param).print(p, item),
                    }
                }
                _ => {}
            }
        }
    });
}
