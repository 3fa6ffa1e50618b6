//! Reads an op by its format.

use smallvec::SmallVec;

use super::lookahead::{self, Rest, at_item};
use super::{ABSENT_UNIT, ReadOp, arity, is_silent, is_unit_property, pieces, resolve, stripped_def, typed_field};
use crate::schema::{self, Arity, BoundRegion, Element, FieldRef, Group, OpFormat, Piece, Select, Traits, Typed};
use crate::syntax::{OpParser, Parsed};
use crate::text::format::attrs;
use crate::{Attr, OpState};

/// Reads what follows the op's name.
pub(crate) fn parse_op(p: &mut OpParser<'_>, format: &'static OpFormat) -> Parsed<OpState<'static>> {
    let mut read = ReadOp::new(p.schema(), format);
    sequence(p, &mut read, format.elements, None)?;
    resolve::resolve(p, &mut read, format)?;
    Ok(read.state)
}

fn sequence(
    p: &mut OpParser<'_>,
    read: &mut ReadOp,
    mut elements: &'static [Element],
    outer: Option<&Rest<'_>>,
) -> Parsed<()> {
    let mut follows_literal = false;
    while let [element, later @ ..] = elements {
        let rest = Rest { elements: later, outer };
        match element {
            Element::Space | Element::Newline => {}
            Element::Literal(token) => p.expect(token)?,
            Element::Flag(field) => drop(read.state.set_attr(*field, Some(Attr::Unit))),
            Element::AttrDict => p.attr_dict()?,
            Element::AttrDictWithKeyword => p.attr_dict_with_keyword()?,
            Element::PropDict if at_item(p, element) => p.prop_dict()?,
            Element::PropDict => {}
            Element::FunctionalType(inputs, results) => {
                let types = p.op_type()?;
                read.set_types(*inputs, types.0);
                read.set_types(*results, types.1);
            }
            Element::Optional(group) => optional_group(p, read, group, rest)?,
            Element::Clauses(groups) => clauses(p, read, groups, Rest { elements, outer }, rest)?,
            Element::Piece(Piece::CommaList(groups)) => comma_list(p, read, groups, rest)?,
            Element::Piece(piece) => pieces::parse_piece(p, read, piece)?,
            Element::Custom(directive) => (directive.parse)(p, read)?,
            _ => variable(p, read, element, rest, follows_literal)?,
        }
        follows_literal = matches!(element, Element::Literal(_)) || follows_literal && is_silent(element);
        elements = later;
    }
    Ok(())
}

fn optional_group(p: &mut OpParser<'_>, read: &mut ReadOp, group: &'static Group, rest: Rest<'_>) -> Parsed<()> {
    let mut branch = group.then;
    if let Some(Element::Custom(directive)) = lookahead::opener(group) {
        // Only its function knows the directive's syntax, so the group is there if that reads anything.
        let start = p.position();
        (directive.parse)(p, read)?;
        let (silent, from_opener) = branch.split_at(branch.iter().take_while(|it| is_silent(it)).count());
        if p.position() == start {
            branch = group.otherwise;
        } else {
            sequence(p, read, silent, None)?;
            branch = &from_opener[1..];
        }
    } else if is_ruled_out(read, group)
        || !lookahead::enters(p, group, rest.after(group.then), rest.after(group.otherwise))
    {
        branch = group.otherwise;
    }
    sequence(p, read, branch, Some(&rest))
}

/// Whether a group only has the types of operands that were read, and there were none.
fn is_ruled_out(read: &ReadOp, group: &Group) -> bool {
    let [FieldRef::Operand(index)] = *group.anchor else { return false };
    !group.inverted
        && read.names.range(Select::Field(index)).is_some_and(|names| names.is_empty())
        && !matches!(read.state.schema().operands[index].arity, Arity::Nested { .. })
}

/// `again` is what is left after a clause, which starts with the clauses themselves.
fn clauses(
    p: &mut OpParser<'_>,
    read: &mut ReadOp,
    clauses: &'static [Group],
    again: Rest<'_>,
    rest: Rest<'_>,
) -> Parsed<()> {
    let mut seen = SmallVec::<[usize; 8]>::new();
    while let Some(index) = clauses.iter().position(|it| lookahead::enters(p, it, again.after(it.then), rest)) {
        if seen.contains(&index) {
            return Err(p.error(format_args!("the '{}' clause is given more than once", p.peek().text())));
        }
        seen.push(index);
        sequence(p, read, clauses[index].then, Some(&again))?;
    }
    Ok(())
}

fn comma_list(p: &mut OpParser<'_>, read: &mut ReadOp, clauses: &'static [Group], rest: Rest<'_>) -> Parsed<()> {
    let (mut seen, mut end) = (SmallVec::<[usize; 8]>::new(), p.position());
    while let Some(index) = clauses.iter().position(|it| lookahead::opener(it).is_some_and(|first| at_item(p, first))) {
        if seen.contains(&index) {
            return Err(p.error(format_args!("the '{}' clause is given more than once", p.peek().text())));
        }
        seen.push(index);
        sequence(p, read, clauses[index].then, Some(&rest))?;
        end = p.position();
        if !p.eat(",") {
            break;
        }
    }
    p.rewind(end);
    Ok(())
}

/// The most items of `element` that are next.
#[inline]
fn item_limit(p: &mut OpParser<'_>, read: &ReadOp, element: &Element, arity: Arity, rest: Rest<'_>) -> usize {
    let is_list = arity != Arity::Optional;
    if arity == Arity::Single {
        return 1;
    } else if !at_item(p, element) {
        return 0;
    } else if !lookahead::is_contested(p, rest, is_list) {
        return if is_list { usize::MAX } else { 1 };
    }
    match *element {
        Element::Types(Typed::Operands(select)) | Element::QualifiedTypes(Typed::Operands(select))
            if let Some(names) = read.names.range(select)
                && !matches!(arity, Arity::Nested { .. }) =>
        {
            names.len()
        }
        _ => lookahead::count_items(p, element, rest),
    }
}

/// Reads up to `limit` items with commas between them.
#[inline]
fn items<'s>(p: &mut OpParser<'s>, limit: usize, mut item: impl FnMut(&mut OpParser<'s>) -> Parsed<()>) -> Parsed<()> {
    for count in 0..limit {
        if count > 0 && !p.eat(",") {
            break;
        }
        item(p)?;
    }
    Ok(())
}

fn variable(
    p: &mut OpParser<'_>,
    read: &mut ReadOp,
    element: &Element,
    rest: Rest<'_>,
    follows_literal: bool,
) -> Parsed<()> {
    let schema = p.schema();
    let arity = arity(schema, element);
    let is_nested = matches!(arity, Arity::Nested { .. });
    let yields = arity == Arity::Optional && !follows_literal && lookahead::yields_to(p, element, rest);
    let limit = if yields { 0 } else { item_limit(p, read, element, arity, rest) };
    match *element {
        Element::Operands(select) if is_nested => {
            let mut lists = Vec::new();
            items(p, limit, |p| p.operands_in("(", ")").map(|list| lists.push(list)))?;
            read.set_operand_lists(select, lists);
        }
        Element::Operands(select) => {
            let start = read.names.items.len();
            items(p, limit, |p| p.operand().map(|name| read.names.items.push(name)))?;
            read.names.assign(select, start..read.names.items.len());
        }
        Element::Types(typed) | Element::QualifiedTypes(typed) => {
            let def = stripped_def(schema, typed).filter(|_| matches!(element, Element::Types(_)));
            let named = || attrs::named(typed_field(schema, typed)?.constraint);
            let (slots, select) = read.type_slots(typed);
            let start = slots.items.len();
            items(p, limit, |p| match def {
                Some(def) => p.stripped_type(def).map(|ty| slots.items.push(ty)),
                None if p.at("<")
                    && let Some(name) = named() =>
                {
                    p.stripped_named_type(name).map(|ty| slots.items.push(ty))
                }
                None if is_nested => p.paren_types().map(|types| slots.items.extend(types)),
                None => p.ty().map(|ty| slots.items.push(ty)),
            })?;
            slots.assign(select, start..slots.items.len());
        }
        Element::Attr(field) if is_unit_property(&schema.attrs[field]) && p.eat(ABSENT_UNIT) => {}
        Element::Attr(field) if limit > 0 => {
            read.state.set_attr(field, Some(attrs::parse_short(p, schema.attrs[field].constraint)?));
        }
        Element::QualifiedAttr(field) if limit > 0 => drop(read.state.set_attr(field, Some(p.attr()?))),
        Element::Successors(select) => {
            let start = read.successors.items.len();
            items(p, limit, |p| p.successor().map(|block| read.successors.items.push(block)))?;
            read.successors.assign(select, start..read.successors.items.len());
        }
        Element::Regions(Select::Field(index))
            if let Some(bound) = read.format.bound_regions.iter().find(|bound| bound.region == index) =>
        {
            bound_region(p, read, bound)?
        }
        Element::Regions(select) => regions(p, select, limit, lookahead::is_contested(p, rest, true))?,
        _ => {}
    }
    Ok(())
}

/// Reads a region whose entry arguments have been named.
fn bound_region(p: &mut OpParser<'_>, read: &mut ReadOp, bound: &BoundRegion) -> Parsed<()> {
    let (arguments, start) = (pieces::entry_arguments(p, read, bound)?, p.position());
    p.seek_region(bound.region);
    let region = p.region_with_terminator(&arguments)?;
    if matches!(bound.rest, schema::Rest::Signature) && p.ir().entry_block(region).is_none() {
        return Err(p.error_at(start, "the body of a function cannot be empty"));
    }
    p.ensure_block(region);
    Ok(())
}

fn regions(p: &mut OpParser<'_>, select: Select, limit: usize, may_leave_comma: bool) -> Parsed<()> {
    let schema = p.schema();
    p.seek_region(if let Select::Field(index) = select { index } else { 0 });
    for count in 0..limit {
        if count > 0 && (may_leave_comma && p.peek_second().text() != "{" || !p.eat(",")) {
            break;
        }
        let region = p.region_with_terminator(&[])?;
        if schema.has(Traits::SINGLE_BLOCK) {
            p.ensure_block(region);
        }
    }
    Ok(())
}
