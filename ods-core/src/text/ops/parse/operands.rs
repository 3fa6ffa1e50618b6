//! Uses of values. A name is read first and resolved once its type is known.

use super::{OpParser, counted};
use crate::text::{Parsed, Parser, Position, TokenKind};
use crate::{List, Type, Value, Values};

/// A value's name as it stands in the text, such as `%x` or `%0#1`.
/// [`OpParser::resolve`] turns it into the value.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    start: usize,
    length: u32,
    /// The number after the `#`.
    pub(super) index: u32,
}

/// A list of names of values.
pub type Operands = List<Operand>;

impl Operand {
    #[inline(always)]
    fn read_name(p: &mut Parser<'_>) -> Parsed<Self> {
        match u32::try_from(p.peek().text().len()) {
            Ok(length) if p.at_kind(TokenKind::ValueName) => Ok(Self { start: p.advance().start, length, index: 0 }),
            _ => Err(p.expected("a value such as '%name'")),
        }
    }

    #[inline(always)]
    pub(super) fn read(p: &mut Parser<'_>) -> Parsed<Self> {
        let mut operand = Self::read_name(p)?;
        // Any other name after a `#` is an attribute.
        if p.at_kind(TokenKind::HashName) && p.peek().text().as_bytes()[1].is_ascii_digit() {
            operand.index = p.peek().text()[1..].parse().map_err(|_| p.expected("a result number"))?;
            p.advance();
        }
        Ok(operand)
    }

    /// Where it was read.
    pub fn position(self) -> Position {
        Position(self.start)
    }

    /// The name with its `%`, and without the `#`.
    #[inline]
    pub(super) fn name(self, source: &str) -> &str {
        &source[self.start..self.start + self.length as usize]
    }
}

impl OpParser<'_> {
    /// Whether the name of a value is next.
    #[inline]
    pub fn at_operand(&self) -> bool {
        self.at_kind(TokenKind::ValueName)
    }

    #[inline]
    pub(super) fn value_name(&mut self) -> Parsed<Operand> {
        Operand::read_name(self)
    }

    /// Whether two uses name the same value.
    pub(crate) fn are_one_name(&self, a: Operand, b: Operand) -> bool {
        (a.name(self.source), a.index) == (b.name(self.source), b.index)
    }

    /// Reads `%name` or `%name#1`.
    #[inline(always)]
    pub fn operand(&mut self) -> Parsed<Operand> {
        Operand::read(self)
    }

    /// Reads zero or more names with commas between them. A comma that no name follows is left.
    pub fn operands(&mut self) -> Parsed<Operands> {
        let mut operands = Operands::new();
        while self.at_operand() {
            operands.push(self.operand()?);
            if !self.at(",") || self.peek_second().kind() != TokenKind::ValueName {
                break;
            }
            self.advance();
        }
        Ok(operands)
    }

    /// Reads `open`, zero or more names with commas between them, and `close`.
    pub fn operands_in(&mut self, open: &str, close: &str) -> Parsed<Operands> {
        self.delimited_into(open, close, Self::operand)
    }

    /// Resolves each name with the type at its place. It is an error if their numbers differ.
    pub fn resolve_all(&mut self, operands: &[Operand], types: &[Type]) -> Parsed<Values> {
        self.check_type_count(operands, types)?;
        let mut values = Values::new();
        for (&operand, &ty) in operands.iter().zip(types) {
            values.push(self.resolve(operand, ty)?);
        }
        Ok(values)
    }

    fn check_type_count(&self, operands: &[Operand], types: &[Type]) -> Parsed<()> {
        if operands.len() == types.len() {
            return Ok(());
        }
        let position = operands.first().map_or(self.current.name, |first| first.position());
        let (operands, types) = (counted(operands.len(), "operand"), counted(types.len(), "type"));
        Err(self.error_at(position, format_args!("'{}' op is given {operands}, but {types}", self.schema().name)))
    }

    /// Resolves names that all have one type.
    pub fn resolve_each(&mut self, operands: &[Operand], ty: Type) -> Parsed<Values> {
        operands.iter().map(|&operand| self.resolve(operand, ty)).collect()
    }

    /// Reads and resolves a name whose type is known.
    pub fn value(&mut self, ty: Type) -> Parsed<Value> {
        let operand = self.operand()?;
        self.resolve(operand, ty)
    }

    /// Reads and resolves a list such as `[%i, %j]`, whose values all have one known type.
    pub fn values_in(&mut self, open: &str, close: &str, ty: Type) -> Parsed<Values> {
        self.delimited_into(open, close, |p| p.value(ty))
    }

    /// Reads `%a : type`.
    pub fn typed_operand(&mut self) -> Parsed<Value> {
        let operand = self.operand()?;
        self.expect(":")?;
        let ty = self.ty()?;
        self.resolve(operand, ty)
    }

    /// Reads `%a, %b : type, type`, or nothing if no name is next.
    pub fn typed_operands(&mut self) -> Parsed<Values> {
        let operands = self.operands()?;
        if operands.is_empty() {
            return Ok(Values::new());
        }
        self.expect(":")?;
        let types = self.types()?;
        self.resolve_all(&operands, &types)
    }
}
