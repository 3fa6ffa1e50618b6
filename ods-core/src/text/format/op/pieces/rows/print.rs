//! Plans and writes rows.

use super::{Key, columns, dim_count, is_named, tie};
use crate::schema::{AttrConstraint, Cell, Element, FieldRef, OpFormat, Piece, Presence};
use crate::syntax::OpPrinter;
use crate::text::format::attrs;
use crate::text::format::lists::{self, ItemKind};
use crate::text::format::op::WriteOp;
use crate::{Attr, Ir, Op, Type, Value, Values};

/// A piece of text that is to be written.
enum Out {
    Text(&'static str),
    Value(Value),
    /// With the name that it must have.
    Argument(Value, Option<Attr>),
    ValueName(Attr),
    Item(ItemKind, Attr),
    Keyword(&'static AttrConstraint, Attr),
    Type(Type),
}

/// The items of a column: values, or else attributes.
struct List {
    key: Key,
    values: Values,
    attrs: Vec<Attr>,
    /// Whether the parser leaves it unset if no item has text.
    may_be_left_out: bool,
    /// Whether it is unset so. Each of its items is then whatever a row infers.
    is_left_out: bool,
}

/// How far a column has been written.
#[derive(Clone, Copy, Default, PartialEq)]
struct Cursor {
    next: usize,
    has_text: bool,
}

struct Plan<'p, 'ir> {
    op: &'p WriteOp<'ir>,
    /// The word that a value is printed with, once values have names.
    word_of: Option<&'p dyn Fn(Value) -> Option<String>>,
    lists: Vec<List>,
    cursors: Vec<Cursor>,
    /// The arguments of this row, each with the column of its type.
    arguments: Vec<(Value, Key)>,
    out: Vec<Out>,
}

impl<'ir> WriteOp<'ir> {
    fn list_of(&self, key: Key, may_be_inferred: bool) -> Option<List> {
        let mut list =
            List { key, values: Values::new(), attrs: Vec::new(), may_be_left_out: false, is_left_out: false };
        match key {
            Key::Operands(field) => list.values = self.ir.operand_field(self.op, field),
            Key::Arguments(region) => list.values = self.entry_arguments(region),
            Key::Types(field) => list.attrs = self.field_types(field).into_iter().map(Attr::Type).collect(),
            Key::Param(attr, name) => list.attrs = lists::items_of(self.param(attr, name)?.1)?,
            Key::Attr(field) => {
                list.may_be_left_out =
                    may_be_inferred && !matches!(self.schema.attrs[field].presence, Presence::Required);
                list.is_left_out = list.may_be_left_out && !self.is_present(FieldRef::Attr(field));
                if !list.is_left_out {
                    list.attrs = lists::items_of(&self.ir.attr_field(self.op, field)?)?;
                }
            }
        }
        Some(list)
    }

    /// The text of all rows, if that reads back.
    fn plan(
        &self,
        cells: &[Cell],
        is_one: bool,
        word_of: Option<&dyn Fn(Value) -> Option<String>>,
    ) -> Option<Vec<Out>> {
        let lists = columns(cells).into_iter().map(|(key, may_be_inferred)| self.list_of(key, may_be_inferred));
        let lists: Vec<List> = lists.collect::<Option<_>>()?;
        let cursors = vec![Cursor::default(); lists.len()];
        let mut plan = Plan { op: self, word_of, lists, cursors, arguments: Vec::new(), out: Vec::new() };
        let mut rows = 0;
        while plan.lists.iter().zip(&plan.cursors).any(|(list, at)| at.next < list.values.len() + list.attrs.len()) {
            plan.out.extend((rows > 0).then_some(Out::Text(", ")));
            plan.row(cells)?;
            rows += 1;
        }
        let is_kept = |(list, at): (&List, &Cursor)| !list.may_be_left_out || list.is_left_out || at.has_text;
        ((rows == 1 || !is_one) && plan.lists.iter().zip(&plan.cursors).all(is_kept)).then_some(plan.out)
    }

    pub(in crate::text::format::op::pieces) fn rows_read_back(&self, cells: &[Cell], is_one: bool) -> bool {
        self.plan(cells, is_one, None).is_some()
    }

    pub(in crate::text::format::op::pieces) fn rows(&self, p: &mut OpPrinter<'_>, cells: &[Cell], is_one: bool) {
        // An argument may not have got the name that it asked for.
        let Some(plan) = self.plan(cells, is_one, Some(&|value| p.word_of(value))) else {
            return p.prefer_generic_form(self.op);
        };
        for (key, _) in columns(cells) {
            if let Key::Attr(field) = key {
                p.note_field(field);
            }
        }
        for out in plan {
            match out {
                Out::Text(text) => p.text(text),
                Out::Value(value) => p.value(value),
                Out::Argument(argument, _) => p.untyped_argument(argument),
                Out::ValueName(name) => write!(p, "%{}", name.as_str().unwrap_or_default()),
                Out::Item(kind, item) => kind.print(p, &item),
                Out::Keyword(constraint, item) => lists::print_keyword(p, constraint, &item),
                Out::Type(ty) => p.ty(ty),
            }
        }
    }

    fn add_argument_names(&self, elements: &[Element], names: &mut Vec<(Value, String)>) {
        for element in elements {
            match *element {
                Element::Optional(group) => self.add_argument_names(self.branch(group), names),
                Element::Piece(Piece::Each(cells, is_one)) => {
                    names.extend(self.plan(cells, is_one, None).into_iter().flatten().filter_map(|out| match out {
                        Out::Argument(argument, name) => Some((argument, name?.as_str()?.to_owned())),
                        _ => None,
                    }))
                }
                _ => {}
            }
        }
    }
}

/// The arguments that a format names after strings of the op, each with its name.
pub(crate) fn argument_names(ir: &Ir, op: Op, format: &'static OpFormat) -> Vec<(Value, String)> {
    let mut names = Vec::new();
    WriteOp::new(ir, op, format).add_argument_names(format.elements, &mut names);
    names
}

fn is_value_name(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "$._-".contains(c))
}

impl Plan<'_, '_> {
    fn place(&self, key: Key) -> Option<usize> {
        self.lists.iter().position(|list| list.key == key)
    }

    /// The column and the place of its next item, which is taken.
    fn take(&mut self, key: Key, has_text: bool) -> Option<(&List, usize)> {
        let place = self.place(key)?;
        let Cursor { next, has_text: had_text } = self.cursors[place];
        self.cursors[place] = Cursor { next: next + 1, has_text: has_text || had_text };
        Some((&self.lists[place], next))
    }

    fn value(&mut self, key: Key) -> Option<Value> {
        self.take(key, true).and_then(|(list, next)| list.values.get(next).copied())
    }

    fn attr(&mut self, key: Key) -> Option<Attr> {
        self.take(key, true).and_then(|(list, next)| list.attrs.get(next).cloned())
    }

    /// Takes an item that has no text, if it is `wanted`.
    fn infer(&mut self, key: Key, wanted: &Attr) -> Option<()> {
        match self.lists[self.place(key)?].is_left_out {
            true => Some(()),
            false => self.take(key, false).filter(|(list, next)| list.attrs.get(*next) == Some(wanted)).map(drop),
        }
    }

    /// The type of the item that was taken last.
    fn last_type(&self, key: Key) -> Option<Type> {
        let place = self.place(key)?;
        let (list, last) = (&self.lists[place], self.cursors[place].next.checked_sub(1)?);
        list.values.get(last).map(|&value| self.op.ir.type_of(value)).or_else(|| list.attrs.get(last)?.as_type())
    }

    fn row(&mut self, cells: &[Cell]) -> Option<()> {
        let (before, start) = (self.cursors.clone(), self.out.len());
        self.cells(cells)?;
        if matches!(self.out.get(start), Some(Out::Text(" "))) {
            self.out.remove(start);
        }
        let arguments = std::mem::take(&mut self.arguments);
        let are_typed =
            arguments.iter().all(|&(value, types)| self.last_type(types) == Some(self.op.ir.type_of(value)));
        // A row with no text would not be counted.
        (are_typed && self.cursors != before && self.out.len() > start).then_some(())
    }

    fn cells(&mut self, cells: &[Cell]) -> Option<()> {
        cells.iter().try_for_each(|cell| self.cell(cell))
    }

    fn cell(&mut self, cell: &Cell) -> Option<()> {
        let schema = self.op.schema;
        let out = match cell {
            Cell::Literal(token) => Out::Text(token),
            Cell::Space => Out::Text(" "),
            Cell::Item(column) => match column.into() {
                key @ Key::Operands(_) => Out::Value(self.value(key)?),
                key @ Key::Types(_) => Out::Type(self.attr(key)?.as_type()?),
                key => item(key.kind(schema), self.attr(key)?)?,
            },
            Cell::Keyword(column) => {
                let constraint = Key::from(column).kind(schema).constraint();
                Out::Keyword(constraint, self.attr(column.into()).filter(|it| lists::is_keyword(constraint, it))?)
            }
            Cell::ValueName(column) => {
                Out::ValueName(self.name(column.into()).filter(|it| it.as_str().is_some_and(is_value_name))?)
            }
            Cell::Items(column, is_one) => {
                let inner = ItemKind::of_list(Key::from(column).kind(schema).constraint());
                let items = lists::items_of(&self.attr(column.into())?).filter(|items| items.len() == 1 || !is_one)?;
                for (place, attr) in items.into_iter().enumerate() {
                    self.out.extend((place > 0).then_some(Out::Text(", ")).into_iter().chain([item(inner, attr)?]));
                }
                return Some(());
            }
            Cell::Fixed(column, spelling) => return self.infer(column.into(), &spelling.parse().ok()?),
            Cell::Argument(region, types, names) => {
                self.argument(*region, types.into(), names.as_ref().map(Key::from))?
            }
            Cell::Dims(operands, types, sized) => {
                let count = dim_count(self.last_type(types.into())?, sized);
                for place in 0..count {
                    let value = self.value(Key::Operands(*operands))?;
                    self.out.extend([Out::Text(if place == 0 { "{" } else { ", " }), Out::Value(value)]);
                }
                self.out.extend((count > 0).then_some(Out::Text("}")));
                return Some(());
            }
            Cell::Tied(attr, operands, results) => return self.tied(Key::Attr(*attr), *operands, *results),
            Cell::Unless(operands, names) => {
                return (!is_named(self.last_type(Key::Operands(*operands))?, names)).then_some(());
            }
            Cell::Either(alternatives) => return alternatives.iter().find_map(|cells| self.attempt(cells)),
        };
        self.out.push(out);
        Some(())
    }

    /// Plans `cells`, or else changes nothing.
    fn attempt(&mut self, cells: &[Cell]) -> Option<()> {
        let (cursors, arguments, out) = (self.cursors.clone(), self.arguments.len(), self.out.len());
        self.cells(cells).or_else(|| {
            self.cursors = cursors;
            self.arguments.truncate(arguments);
            self.out.truncate(out);
            None
        })
    }

    fn name(&mut self, names: Key) -> Option<Attr> {
        self.attr(names).filter(|name| lists::is_keyword(&AttrConstraint::String, name))
    }

    fn argument(&mut self, region: usize, types: Key, names: Option<Key>) -> Option<Out> {
        let argument = self.value(Key::Arguments(region))?;
        self.arguments.push((argument, types));
        let Some(names) = names else { return Some(Out::Argument(argument, None)) };
        let name = self.name(names)?;
        let has_it = self.word_of.is_none_or(|word_of| name.as_str() == Some(&word_of(argument).unwrap_or_default()));
        has_it.then_some(Out::Argument(argument, Some(name)))
    }

    fn tied(&mut self, ties: Key, operands: usize, results: usize) -> Option<()> {
        let ty = self.attr(Key::Types(FieldRef::Result(results)))?.as_type()?;
        let place = self.place(ties)?;
        let next = self.lists[place].attrs.get(self.cursors[place].next);
        if next.is_none_or(|item| *item == tie(None)) {
            self.out.push(Out::Type(ty));
            return self.infer(ties, &tie(None));
        }
        let (item, values) = (self.attr(ties)?, self.op.ir.operand_field(self.op.op, operands));
        let operand = *values.get(usize::try_from(item.as_i64()?).ok()?)?;
        self.out.push(Out::Value(operand));
        if self.op.ir.type_of(operand) != ty {
            self.out.extend([Out::Text(" as "), Out::Type(ty)]);
        }
        // The parser ties it to the first operand of that name.
        (item == tie(values.iter().position(|&value| value == operand))).then_some(())
    }
}

fn item(kind: ItemKind, attr: Attr) -> Option<Out> {
    attrs::has_short_form(kind.constraint(), &attr).then_some(Out::Item(kind, attr))
}
