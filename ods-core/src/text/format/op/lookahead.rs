//! Decides whether an optional part of a format is there, and where a list ends.
//!
//! One token nearly always decides. Where what follows could start with that token too, the text
//! is matched against the rest of the format both ways, building nothing. Matching stops at a
//! region, a clause, a piece or a custom directive, so its cost does not grow with nesting. The end of a format is
//! a choice too: the `%0` on the line after `vector.print` belongs to the next op.

use smallvec::SmallVec;

use super::{ABSENT_UNIT, arity, is_silent, is_unit_property, stripped_def};
use crate::schema::{Arity, Element, Group, OpSchema};
use crate::syntax::{OpParser, Parsed, Position, TokenKind};
use crate::text::format::attrs;
use crate::text::format::def::at_def_body;

/// How many of its last items a list may leave to what follows it.
const MOST_ITEMS_LEFT: usize = 8;

/// What is left of a format: the rest of one sequence, then that of the sequence around it.
#[derive(Clone, Copy)]
pub(super) struct Rest<'a> {
    pub elements: &'static [Element],
    pub outer: Option<&'a Rest<'a>>,
}

impl<'a> Rest<'a> {
    pub fn after(&'a self, elements: &'static [Element]) -> Self {
        Self { elements, outer: Some(self) }
    }

    /// The next element that has text, and what is left after it.
    fn split(mut self) -> Option<(&'static Element, Self)> {
        loop {
            match self.elements {
                [] => self = *self.outer?,
                [first, elements @ ..] if is_silent(first) => self.elements = elements,
                [first, elements @ ..] => return Some((first, Self { elements, ..self })),
            }
        }
    }

    /// Whether `test` accepts an element that may come first. The end of the format is `None`.
    fn may_open(self, schema: &OpSchema, test: &impl Fn(Option<&Element>) -> bool) -> bool {
        let Some((element, rest)) = self.split() else { return test(None) };
        let opens = |group: &Group| test(opener(group));
        match element {
            Element::Optional(group) => opens(group) || rest.after(group.otherwise).may_open(schema, test),
            Element::Clauses(clauses) => clauses.iter().any(opens) || rest.may_open(schema, test),
            _ => test(Some(element)) || arity(schema, element) != Arity::Single && rest.may_open(schema, test),
        }
    }
}

/// The element by which the parser knows a group.
pub(super) fn opener(group: &Group) -> Option<&'static Element> {
    group.then.iter().find(|element| !is_silent(element))
}

/// Whether an item of `element` may start here.
#[inline]
pub(super) fn at_item(p: &OpParser<'_>, element: &Element) -> bool {
    let schema = p.schema();
    match *element {
        Element::Literal(token) => p.at(token),
        Element::Operands(_) | Element::Types(_) | Element::QualifiedTypes(_)
            if matches!(arity(schema, element), Arity::Nested { .. }) =>
        {
            p.at("(")
        }
        Element::Operands(_) => p.at_operand(),
        Element::Attr(index) => {
            let field = &schema.attrs[index];
            attrs::at_short(p, field.constraint) || is_unit_property(field) && p.at(ABSENT_UNIT)
        }
        Element::QualifiedAttr(index) => attrs::at_full(p, schema.attrs[index].constraint),
        Element::Regions(_) | Element::AttrDict => p.at("{"),
        Element::Successors(_) => p.at_kind(TokenKind::BlockName),
        Element::Types(typed) => p.at_type() || stripped_def(schema, typed).is_some_and(|def| at_def_body(p, def)),
        Element::QualifiedTypes(_) => p.at_type(),
        Element::FunctionalType(..) => p.at("(") || p.at_kind(TokenKind::BangName),
        Element::AttrDictWithKeyword => p.at("attributes"),
        Element::PropDict => p.at("<") && p.peek_second().text() == "{",
        Element::Piece(ref piece) => super::pieces::at_piece(p, piece),
        _ => false,
    }
}

fn at_op_end(p: &OpParser<'_>) -> bool {
    p.at_end() || p.at("}") || p.at("loc") || p.at_line_start()
}

/// Whether the next token may be the first of `rest`.
fn may_start(p: &OpParser<'_>, rest: Rest<'_>) -> bool {
    rest.may_open(p.schema(), &|next| next.map_or_else(|| at_op_end(p), |next| at_item(p, next)))
}

/// Whether a group is there. `then` and `otherwise` are all that is left if it is, and if not.
#[inline]
pub(super) fn enters(p: &mut OpParser<'_>, group: &Group, then: Rest<'_>, otherwise: Rest<'_>) -> bool {
    let Some(opener) = opener(group).filter(|opener| at_item(p, opener)) else { return false };
    !may_start(p, otherwise) || !yields_to(p, opener, otherwise) && (fits(p, then) || !fits(p, otherwise))
}

/// Whether an optional attribute leaves this token to the op's dictionary or location.
#[inline]
pub(super) fn yields_to(p: &mut OpParser<'_>, element: &Element, rest: Rest<'_>) -> bool {
    matches!(element, Element::Attr(_) | Element::QualifiedAttr(_))
        && (p.at("{") || p.at("loc"))
        && may_start(p, rest)
        && fits(p, rest)
}

/// Whether `rest` could take an item, or the comma after one, from the list that starts here.
#[inline]
pub(super) fn is_contested(p: &OpParser<'_>, rest: Rest<'_>, is_list: bool) -> bool {
    rest.may_open(p.schema(), &|next| match next {
        None => at_op_end(p),
        Some(Element::Literal(",") | Element::Custom(_)) => is_list,
        Some(next) => at_item(p, next),
    })
}

/// How many items of an optional or variadic element to read: the most that let `rest` fit.
pub(super) fn count_items(p: &mut OpParser<'_>, element: &Element, rest: Rest<'_>) -> usize {
    if matches!(element, Element::Regions(_)) {
        return if at_dictionary(p) && fits(p, rest) { 0 } else { usize::MAX };
    }
    let start = p.position();
    let (ends, is_whole) = item_ends(p, element);
    let count = last_fitting(p, &ends, rest);
    p.rewind(start);
    // Where nothing fits, reading on gives the most telling error.
    count.unwrap_or(ends.len() - usize::from(is_whole))
}

/// Whether the `{` that is next opens a dictionary, as the printer writes one, and not a region.
fn at_dictionary(p: &mut OpParser<'_>) -> bool {
    let start = p.position();
    p.advance();
    let is_name = matches!(p.peek().kind(), TokenKind::Keyword | TokenKind::String);
    let found = is_name && !p.at_line_start() && matches!(p.peek_second().text(), "=" | "," | "}");
    p.rewind(start);
    found
}

/// Where the text would go on after no item, one item, and so on, and whether no item was faulty.
fn item_ends(p: &mut OpParser<'_>, element: &Element) -> (SmallVec<[Position; 8]>, bool) {
    let mut ends = SmallVec::from_elem(p.position(), 1);
    let is_list = !matches!(arity(p.schema(), element), Arity::Single | Arity::Optional);
    while at_item(p, element) {
        if skip_item(p, element).is_err() {
            return (ends, false);
        }
        ends.push(p.position());
        if !is_list || !p.eat(",") {
            break;
        }
    }
    (ends, true)
}

fn last_fitting(p: &mut OpParser<'_>, ends: &[Position], rest: Rest<'_>) -> Option<usize> {
    (0..ends.len()).rev().take(MOST_ITEMS_LEFT + 1).find(|&count| {
        p.rewind(ends[count]);
        fits(p, rest)
    })
}

/// Whether the text from here on matches `rest`, as far as can be told. Nothing is consumed.
fn fits(p: &mut OpParser<'_>, rest: Rest<'_>) -> bool {
    let start = p.position();
    let fits = matches(p, rest);
    p.rewind(start);
    fits
}

fn matches(p: &mut OpParser<'_>, rest: Rest<'_>) -> bool {
    let Some((element, rest)) = rest.split() else { return at_op_end(p) };
    let opens =
        |p: &OpParser<'_>, group| opener(group).is_some_and(|it| matches!(it, Element::Custom(_)) || at_item(p, it));
    match element {
        Element::Custom(_) => true,
        Element::Piece(_) => at_item(p, element) || arity(p.schema(), element) != Arity::Single && matches(p, rest),
        Element::Regions(_) if p.at("{") && !at_dictionary(p) => true,
        Element::Regions(_) => arity(p.schema(), element) != Arity::Single && matches(p, rest),
        Element::Optional(group) => {
            opens(p, group) && fits(p, rest.after(group.then)) || matches(p, rest.after(group.otherwise))
        }
        Element::Clauses(clauses) => clauses.iter().any(|clause| opens(p, clause)) || matches(p, rest),
        _ if arity(p.schema(), element) == Arity::Single => {
            at_item(p, element) && skip_item(p, element).is_ok() && matches(p, rest)
        }
        _ => {
            let (ends, _) = item_ends(p, element);
            last_fitting(p, &ends, rest).is_some()
        }
    }
}

/// Reads one item of an element, and fails if it is not one that the field can hold.
fn skip_item(p: &mut OpParser<'_>, element: &Element) -> Parsed<()> {
    let schema = p.schema();
    let is_nested = matches!(arity(schema, element), Arity::Nested { .. });
    match *element {
        Element::Operands(_) if is_nested => p.operands_in("(", ")").map(drop),
        Element::Operands(_) => p.operand().map(drop),
        Element::Types(_) | Element::QualifiedTypes(_) if is_nested => p.paren_types().map(drop),
        Element::Types(typed) if let Some(def) = stripped_def(schema, typed) => p.stripped_type(def).map(drop),
        Element::Types(_) | Element::QualifiedTypes(_) => p.ty().map(drop),
        Element::FunctionalType(..) => {
            if p.ty()?.is_function() {
                Ok(())
            } else {
                Err(p.expected("a function type"))
            }
        }
        Element::Attr(index) | Element::QualifiedAttr(index) if !p.at(ABSENT_UNIT) => {
            let constraint = schema.attrs[index].constraint;
            let attr = if matches!(element, Element::Attr(_)) { attrs::parse_short(p, constraint)? } else { p.attr()? };
            if constraint.admits(&attr) { Ok(()) } else { Err(p.expected(constraint)) }
        }
        Element::AttrDict => p.attr().map(drop),
        Element::AttrDictWithKeyword => {
            p.advance();
            p.attr().map(drop)
        }
        Element::PropDict => p.expect("<").and_then(|()| p.dictionary()).and_then(|_| p.expect(">")),
        _ => {
            p.advance();
            Ok(())
        }
    }
}
