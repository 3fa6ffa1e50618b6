//! Reads rows.

use super::{Key, columns, dim_count, name_of_word, tie};
use crate::schema::{Cell, Column, FieldRef, Presence, Select, Typed};
use crate::syntax::{Argument, OpParser, Operand, Parsed, TokenKind};
use crate::text::format::lists::{self, ItemKind};
use crate::text::format::op::ReadOp;
use crate::text::format::op::pieces::{derived, params};
use crate::{Attr, Type};

enum Item {
    Name(Operand),
    /// A type is a type attribute here.
    Shown(Attr),
    Inferred(Attr),
    /// With the column of its type, which it gets at the end of its row.
    Argument(Argument, Key),
}

impl Item {
    fn attr(&self) -> Option<&Attr> {
        if let Self::Shown(attr) | Self::Inferred(attr) = self { Some(attr) } else { None }
    }
}

/// The items of all columns, as they were read.
struct Table<'r> {
    read: &'r ReadOp,
    items: Vec<(Key, Item)>,
    row_start: usize,
}

/// Whether the text of `cells` may start here, or `None` if they may have none.
fn starts(p: &OpParser<'_>, cells: &[Cell]) -> Option<bool> {
    let kind = |column: &Column| Key::from(column).kind(p.schema());
    cells.iter().find_map(|cell| match cell {
        Cell::Literal(token) => Some(p.at(token)),
        Cell::Item(Column::Operands(_)) | Cell::ValueName(_) | Cell::Argument(..) => Some(p.at_operand()),
        Cell::Item(Column::Types(_)) => Some(p.at_type()),
        Cell::Item(column) => Some(kind(column).is_next(p)),
        Cell::Keyword(column) => Some(lists::at_keyword(p, kind(column).constraint())),
        Cell::Items(column, is_one) => {
            Some(ItemKind::of_list(kind(column).constraint()).is_next(p)).filter(|&is_next| is_next || *is_one)
        }
        Cell::Tied(..) => Some(p.at_operand() || p.at_type()),
        Cell::Either(alternatives) => {
            let all = || alternatives.iter().map(|cells| starts(p, cells));
            if all().any(|it| it == Some(true)) { Some(true) } else { all().all(|it| it.is_some()).then_some(false) }
        }
        Cell::Space | Cell::Fixed(..) | Cell::Dims(..) | Cell::Unless(..) => None,
    })
}

pub(in crate::text::format::op::pieces) fn at_row(p: &OpParser<'_>, cells: &[Cell]) -> bool {
    starts(p, cells) == Some(true)
}

/// Reads items while `is_next`, or exactly one, and leaves a comma that no item follows.
fn repeated<'s>(
    p: &mut OpParser<'s>,
    is_one: bool,
    is_next: impl Fn(&OpParser<'s>) -> bool,
    mut item: impl FnMut(&mut OpParser<'s>) -> Parsed<()>,
) -> Parsed<()> {
    if is_one {
        return item(p);
    }
    let mut end = p.position();
    while is_next(p) {
        item(p)?;
        end = p.position();
        if !p.eat(",") {
            break;
        }
    }
    p.rewind(end);
    Ok(())
}

pub(in crate::text::format::op::pieces) fn parse_rows(
    p: &mut OpParser<'_>,
    read: &mut ReadOp,
    cells: &[Cell],
    is_one: bool,
) -> Parsed<()> {
    let mut table = Table { read, items: Vec::new(), row_start: 0 };
    repeated(p, is_one, |p| at_row(p, cells), |p| table.row(p, cells))?;
    let items = table.items;
    for (key, may_be_inferred) in columns(cells) {
        let column = || items.iter().filter(|(of, _)| *of == key).map(|(_, item)| item);
        let attrs = || column().filter_map(Item::attr).cloned();
        let list = || key.kind(p.schema()).collect(attrs().collect()).map_err(|fault| p.op_error(fault));
        let types = || attrs().filter_map(|attr| attr.as_type());
        match key {
            Key::Operands(field) => {
                let names = column().filter_map(|item| if let Item::Name(name) = item { Some(*name) } else { None });
                read.set_operands(Select::Field(field), names);
            }
            Key::Types(FieldRef::Operand(field)) => read.set_types(Typed::Operands(Select::Field(field)), types()),
            Key::Types(FieldRef::Result(field)) => read.set_types(Typed::Results(Select::Field(field)), types()),
            Key::Types(_) => {}
            Key::Attr(field) => {
                let is_required = matches!(p.schema().attrs[field].presence, Presence::Required);
                if is_required || !may_be_inferred || column().any(|item| matches!(item, Item::Shown(_))) {
                    read.state.set_attr(field, Some(list()?));
                }
            }
            Key::Param(attr, name) => {
                if let Some((place, _)) = params::param(p.schema(), attr, name) {
                    read.params.push((attr, place, list()?));
                }
            }
            Key::Arguments(region) => read.arguments.extend(column().filter_map(|item| match item {
                Item::Argument(argument, _) => Some((region, argument.clone())),
                _ => None,
            })),
        }
    }
    Ok(())
}

impl Table<'_> {
    fn row(&mut self, p: &mut OpParser<'_>, cells: &[Cell]) -> Parsed<()> {
        self.row_start = self.items.len();
        self.cells(p, cells)?;
        for place in self.row_start..self.items.len() {
            let Item::Argument(_, types) = self.items[place].1 else { continue };
            let ty = self.type_in_row(types);
            if let Item::Argument(argument, _) = &mut self.items[place].1 {
                argument.ty = Some(ty.ok_or_else(|| p.error_at(argument.position(), "this argument needs a type"))?);
            }
        }
        Ok(())
    }

    fn type_in_row(&self, types: Key) -> Option<Type> {
        self.items[self.row_start..].iter().rfind(|(key, _)| *key == types)?.1.attr()?.as_type()
    }

    fn cells(&mut self, p: &mut OpParser<'_>, cells: &[Cell]) -> Parsed<()> {
        cells.iter().try_for_each(|cell| self.cell(p, cell))
    }

    fn cell(&mut self, p: &mut OpParser<'_>, cell: &Cell) -> Parsed<()> {
        let schema = p.schema();
        let kind = |column: &Column| Key::from(column).kind(schema);
        let (column, item) = match cell {
            Cell::Space | Cell::Unless(..) => return Ok(()),
            Cell::Literal(token) => return p.expect(token),
            Cell::Either(alternatives) => return self.either(p, alternatives),
            Cell::Dims(operands, types, sized) => return self.dims(p, *operands, types.into(), sized),
            Cell::Tied(attr, operands, results) => return self.tied(p, *attr, *operands, *results),
            Cell::Argument(region, types, names) => {
                let word = p.peek().text();
                self.items.push((Key::Arguments(*region), Item::Argument(p.untyped_argument()?, types.into())));
                let Some(names) = names else { return Ok(()) };
                (names, Item::Shown(name_of_word(&word[1..])))
            }
            Cell::Item(column @ Column::Operands(_)) => (column, Item::Name(p.operand()?)),
            Cell::Item(column @ Column::Types(_)) => (column, Item::Shown(Attr::Type(p.ty()?))),
            Cell::Item(column) => (column, Item::Shown(kind(column).parse(p)?)),
            Cell::Keyword(column) => (column, Item::Shown(lists::parse_keyword(p, kind(column).constraint())?)),
            Cell::ValueName(column) => {
                let word = p.eat_kind(TokenKind::ValueName).ok_or_else(|| p.expected("a name such as '%name'"))?;
                (column, Item::Shown(name_of_word(&word[1..])))
            }
            Cell::Items(column, is_one) => {
                let (inner, mut items) = (ItemKind::of_list(kind(column).constraint()), Vec::new());
                repeated(p, *is_one, |p| inner.is_next(p), |p| inner.parse(p).map(|item| items.push(item)))?;
                (column, Item::Shown(inner.collect(items).map_err(|fault| p.op_error(fault))?))
            }
            Cell::Fixed(column, spelling) => (column, Item::Inferred(derived::constant(p, spelling)?)),
        };
        self.items.push((column.into(), item));
        Ok(())
    }

    /// Takes the last alternative that can be read. If none can, the error is that of the one that read the most.
    fn either(&mut self, p: &mut OpParser<'_>, alternatives: &[&[Cell]]) -> Parsed<()> {
        let (start, count) = (p.position(), self.items.len());
        let mut furthest = None;
        for (place, cells) in alternatives.iter().enumerate().rev() {
            if place > 0 && starts(p, cells) == Some(false) {
                continue;
            }
            let Err(error) = self.cells(p, cells) else { return Ok(()) };
            if furthest.as_ref().is_none_or(|(end, _)| p.position() > *end) {
                furthest = Some((p.position(), error));
            }
            p.rewind(start);
            self.items.truncate(count);
        }
        furthest.map_or(Ok(()), |(_, error)| Err(error))
    }

    fn dims(&mut self, p: &mut OpParser<'_>, operands: usize, types: Key, sized: &[&'static str]) -> Parsed<()> {
        let (start, wanted) = (p.position(), self.type_in_row(types).map_or(0, |ty| dim_count(ty, sized)));
        if wanted > 0 {
            let names = p.operands_in("{", "}")?;
            if names.len() != wanted {
                let message = format!("this type needs a value for each size: {wanted} wanted, {} given", names.len());
                return Err(p.error_at(start, message));
            }
            self.items.extend(names.iter().map(|&name| (Key::Operands(operands), Item::Name(name))));
        }
        Ok(())
    }

    fn tied(&mut self, p: &mut OpParser<'_>, attr: usize, operands: usize, results: usize) -> Parsed<()> {
        let (item, ty) = if p.at_operand() {
            let (name, field) = (p.operand()?, Select::Field(operands));
            let place = self.read.names.get(field).iter().position(|&other| p.are_one_name(name, other));
            let place = place.ok_or_else(|| p.error_at(name.position(), "a result can only be tied to an operand"))?;
            let ty = match self.read.operand_types.get(field).get(place) {
                _ if p.eat("as") => p.ty()?,
                Some(&ty) => ty,
                None => return Err(p.error_at(name.position(), "this operand is given no type")),
            };
            (Item::Shown(tie(Some(place))), ty)
        } else {
            (Item::Inferred(tie(None)), p.ty()?)
        };
        self.items.push((Key::Attr(attr), item));
        self.items.push((Key::Types(FieldRef::Result(results)), Item::Shown(Attr::Type(ty))));
        Ok(())
    }
}
