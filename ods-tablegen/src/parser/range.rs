//! Ranges, as they select bits, slice lists and drive loops: `3`, `0...7` and the older `0-7`.

use super::Parser;
use crate::error::{Fallible, fail};
use crate::lexer::Token;
use crate::limits::check_size;
use crate::loc::Loc;
use crate::store::{Kind, Op, Type, Val, Vals};

const INTS: Type = Type::INT.list();

impl Parser<'_> {
    /// If a range continues after `first`, the list of its numbers.
    fn range_from(&mut self, first: (Val, Loc)) -> Fallible<Option<Val>> {
        let last = match self.token {
            Token::Ellipsis | Token::Punct(b'-') => {
                self.advance()?;
                self.located_value(None)?
            }
            // `0-7` reads as two numbers.
            Token::Int(negated) if self.lexer.sources.span(self.loc).text().starts_with('-') => {
                self.advance()?;
                (self.store.int(negated.wrapping_neg())?, self.previous)
            }
            _ => return Ok(None),
        };
        self.unify(Type::INT, &[first, last])?;
        self.apply(Op::InclusiveRange, &[first.0, last.0], INTS, self.since(first.1)).map(Some)
    }

    /// Adds the numbers of the constant range that starts with `first`.
    fn constant_range(&mut self, first: (Val, Loc), numbers: &mut Vec<i64>) -> Fallible<()> {
        let range = self.range_from(first)?.unwrap_or(first.0);
        for &item in self.store.as_list(range).unwrap_or(&[range]) {
            match self.store.as_int(item) {
                Some(number @ 0..) => numbers.push(number),
                _ => {
                    fail!(at first.1, "expected a constant number or range that is not negative, found {}", self.store.describe(item))
                }
            }
        }
        check_size(numbers.len())
    }

    /// The numbers of the constant ranges after an opening bracket, up to `close`.
    pub(super) fn constant_ranges(&mut self, close: u8) -> Fallible<Vec<i64>> {
        self.advance()?;
        let mut numbers = Vec::new();
        loop {
            let first = self.located_value(None)?;
            self.constant_range(first, &mut numbers)?;
            if !self.eat(b',')? {
                self.expect(close)?;
                return Ok(numbers);
            }
        }
    }

    /// What follows `=` in a `foreach`, as a list.
    pub(super) fn loop_list(&mut self) -> Fallible<Val> {
        let mut numbers = Vec::new();
        if self.at(b'{') {
            numbers = self.constant_ranges(b'}')?;
        } else {
            let first = self.located_value(None)?;
            if self.store.type_of(first.0).is_list() {
                return Ok(first.0);
            }
            self.constant_range(first, &mut numbers)?;
        }
        let numbers = numbers.into_iter().map(|number| self.store.int(number)).collect::<Fallible<Vals>>()?;
        self.store.list(Type::INT, &numbers)
    }

    /// `value{7...0}`
    pub(super) fn bit_selection(&mut self, value: Val, start: Loc) -> Fallible<Val> {
        let width = match (self.store.kind(value), self.store.type_of(value).width()) {
            (Kind::Int(_), _) => 64,
            (_, Some(width)) => width,
            _ => fail!(at self.loc, "cannot select bits of {}", self.store.describe(value)),
        };
        let mut bits = Vals::new();
        for index in self.constant_ranges(b'}')?.into_iter().rev() {
            if index >= width.into() {
                fail!(at self.since(start), "there is no bit {index} in a value of {width} bits");
            }
            bits.push(self.store.bit_of(value, index as u32, self.since(start))?);
        }
        self.store.bits(&bits)
    }

    /// `list[index]` is an element. With a range, a list of indices or a comma, it is a list.
    pub(super) fn slice(&mut self, list: Val, start: Loc) -> Fallible<Val> {
        let ty = self.store.type_of(list);
        let Some(element) = ty.element() else {
            fail!(at self.loc, "cannot index {}", self.store.describe(list));
        };
        self.advance()?;
        let mut indices = None;
        loop {
            let (first, loc) = self.located_value(Some(INTS))?;
            let piece = self.range_from((first, loc))?.unwrap_or(first);
            let is_list = self.store.type_of(piece).is_list();
            self.unify(if is_list { INTS } else { Type::INT }, &[(piece, loc)])?;
            if !is_list && indices.is_none() && self.eat(b']')? {
                return self.apply(Op::Element, &[list, piece], element, self.since(start));
            }
            let mut all = if is_list { piece } else { self.store.list(Type::INT, &[piece])? };
            if let Some(earlier) = indices {
                all = self.apply(Op::ListConcat, &[earlier, all], INTS, loc)?;
            }
            indices = Some(all);
            if !self.eat(b',')? || self.at(b']') {
                self.expect(b']')?;
                return self.apply(Op::Slice, &[list, all], ty, self.since(start));
            }
        }
    }
}
