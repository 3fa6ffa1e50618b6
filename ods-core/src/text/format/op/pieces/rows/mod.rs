//! `each(..)` and `one(..)`: several lists of an op side by side, with commas between their rows.
//!
//! Each list is a column with a cursor of its own, since a row may take no item of it, or several. The printer plans
//! all rows before it writes one, and an op for which there is no plan prints in the generic form.

mod parse;
mod print;

pub(super) use parse::{at_row, parse_rows};
pub(crate) use print::argument_names;

use super::params;
use crate::schema::{AttrConstraint, AttrField, Cell, Column, FieldRef, OpSchema, TypeConstraint};
use crate::text::format::lists::ItemKind;
use crate::{Attr, Type};

/// A column, or the arguments of a region, in a form that can be compared.
#[derive(Clone, Copy, PartialEq)]
enum Key {
    Operands(usize),
    Types(FieldRef),
    Attr(usize),
    Param(usize, &'static str),
    Arguments(usize),
}

impl From<&Column> for Key {
    fn from(column: &Column) -> Self {
        match *column {
            Column::Operands(field) => Self::Operands(field),
            Column::Types(field) => Self::Types(field),
            Column::Attr(field) => Self::Attr(field),
            Column::Param(attr, name) => Self::Param(attr, name),
        }
    }
}

impl Key {
    fn field(self, schema: &OpSchema) -> Option<&'static AttrField> {
        match self {
            Self::Attr(field) => Some(&schema.attrs[field]),
            Self::Param(attr, name) => Some(params::param(schema, attr, name)?.1),
            _ => None,
        }
    }

    fn kind(self, schema: &OpSchema) -> ItemKind {
        let of_types = ItemKind::Constrained(&AttrConstraint::Type(&TypeConstraint::Any));
        self.field(schema).map_or(of_types, |field| ItemKind::of_list(field.constraint))
    }
}

/// The columns that `cells` take items of, each once, and whether some row can give it an item with no text.
fn columns(cells: &[Cell]) -> Vec<(Key, bool)> {
    fn gather(cells: &[Cell], found: &mut Vec<(Key, bool)>) {
        for cell in cells {
            let mut add = |key: Key, is_inferred| match found.iter_mut().find(|(known, _)| *known == key) {
                Some((_, may_be_inferred)) => *may_be_inferred |= is_inferred,
                None => found.push((key, is_inferred)),
            };
            match cell {
                Cell::Item(column) | Cell::Keyword(column) | Cell::ValueName(column) | Cell::Items(column, _) => {
                    add(column.into(), false)
                }
                Cell::Fixed(column, _) => add(column.into(), true),
                Cell::Argument(region, _, names) => {
                    add(Key::Arguments(*region), false);
                    names.iter().for_each(|names| add(names.into(), false));
                }
                Cell::Dims(operands, ..) => add(Key::Operands(*operands), false),
                Cell::Tied(attr, _, results) => {
                    add(Key::Attr(*attr), true);
                    add(Key::Types(FieldRef::Result(*results)), false);
                }
                Cell::Either(alternatives) => alternatives.iter().for_each(|cells| gather(cells, found)),
                Cell::Literal(_) | Cell::Space | Cell::Unless(..) => {}
            }
        }
    }
    let mut found = Vec::new();
    gather(cells, &mut found);
    found
}

/// Whether `cells` show this parameter of an attribute.
pub(super) fn shows_param(cells: &[Cell], attr: usize, name: &str) -> bool {
    columns(cells).iter().any(|&(key, _)| matches!(key, Key::Param(owner, shown) if (owner, shown) == (attr, name)))
}

fn is_named(ty: Type, names: &[&'static str]) -> bool {
    names.iter().any(|&name| TypeConstraint::Named(name).admits(ty))
}

/// How many values `dims` has for a type.
fn dim_count(ty: Type, sized: &[&'static str]) -> usize {
    if is_named(ty, sized) { 1 } else { ty.dynamic_dim_count() }
}

/// The item that says which operand a result is tied to.
fn tie(operand: Option<usize>) -> Attr {
    Attr::int(Type::INDEX, operand.map_or(-1, |place| place as i64))
}

/// The string that `%word` stands for. A number stands for no name.
fn name_of_word(word: &str) -> Attr {
    if word.starts_with(|c: char| c.is_ascii_digit()) { "".into() } else { word.into() }
}
