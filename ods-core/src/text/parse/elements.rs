//! Dense arrays, and dense and sparse elements.
//!
//! Elements come before their type. They are scanned once for their shape and again for their
//! values, which costs less than keeping a token for each of millions. Small decimal integers,
//! where scanning is most of the work, are kept from the first time.

use super::{Parsed, Parser, Position};
use crate::text::lexer::{Token, TokenKind, hex_digit};
use crate::{Attr, DenseArrayAttr, DenseElementsAttr, SparseElementsAttr, StringAttr, Type};

pub(super) const NOT_HEX: &str = "expected '0x' and pairs of hex digits in this string";

/// A scanned list of elements, or a single one.
struct Literal<'s> {
    first: Token<'s>,
    /// Empty for a single element.
    shape: Vec<i64>,
    /// The values of those elements that are small decimal integers.
    integers: Vec<i32>,
}

impl Literal<'_> {
    /// The bytes of the list, if it holds only small integers and they are in range for `ty`.
    fn integer_bytes(&self, ty: Type) -> Option<Vec<u8>> {
        let element = ty.element_or_self();
        let width @ (8 | 16 | 32 | 64) = element.as_integer()?.width else {
            return None;
        };
        let half = 1i64 << (width - 1).min(32);
        let low = if element.is_unsigned() { 0 } else { -half };
        let range = low..if element.is_signed() { half } else { 2 * half };
        if ty.element_count()? != self.integers.len() as i64
            || !self.integers.iter().all(|&value| range.contains(&value.into()))
        {
            return None;
        }
        let (size, mut bytes) = (width as usize / 8, Vec::new());
        for &value in &self.integers {
            bytes.extend_from_slice(&i64::from(value).to_le_bytes());
            bytes.truncate(bytes.len() - 8 + size);
        }
        Some(bytes)
    }
}

fn holds_numbers(element: Type) -> bool {
    element.is_integer_or_index() || element.is_float() || element.is_complex()
}

fn describe(shape: &[i64]) -> String {
    if shape.is_empty() { "a single element".into() } else { format!("the shape {shape:?}") }
}

impl<'s> Parser<'s> {
    pub(super) fn dense_array(&mut self) -> Parsed<DenseArrayAttr> {
        self.angled(|p| {
            let start = p.position();
            let ty = p.ty()?;
            p.checked(start, DenseArrayAttr::check_element_type(ty))?;
            let item = |p: &mut Self| match p.token.text {
                "true" | "false" => p.scalar(ty),
                _ if ty.width() == Some(1) => Err(p.expected("'true' or 'false'")),
                _ => p.scalar(ty),
            };
            let items = if p.eat(":") { p.comma_separated(item)? } else { Vec::new() };
            p.checked(start, DenseArrayAttr::from_attrs(ty, items))
        })
    }

    pub(super) fn dense_elements(&mut self, known: Option<Type>) -> Parsed<DenseElementsAttr> {
        let start = self.position();
        let literal = self.angled(|p| if p.at(">") { Ok(None) } else { p.literal().map(Some) })?;
        let ty = self.elements_type(known)?;
        match literal {
            Some(literal) => self.elements(&literal, ty),
            None => self.checked(start, DenseElementsAttr::from_attrs(ty, [])),
        }
    }

    pub(super) fn sparse_elements(&mut self, known: Option<Type>) -> Parsed<SparseElementsAttr> {
        let start = self.position();
        let literals = self.angled(|p| {
            if p.at(">") {
                return Ok(None);
            }
            if p.at_kind(TokenKind::String) {
                return Err(p.expected("sparse indices"));
            }
            let indices = p.literal()?;
            p.expect(",")?;
            Ok(Some((indices, p.literal()?)))
        })?;
        let ty = self.elements_type(known)?;
        let (rank, element) = (ty.rank().unwrap_or(0) as i64, ty.element_or_self());
        let (indices, values) = match &literals {
            Some((indices, values)) => {
                let rows = if indices.shape.is_empty() { &[1, rank] } else { &indices.shape[..] };
                let list = if values.shape.is_empty() { &rows[..1] } else { &values.shape[..] };
                (
                    self.elements(indices, Type::tensor(rows, Type::I64))?,
                    self.elements(values, Type::tensor(list, element))?,
                )
            }
            None => {
                let empty = |ty| self.checked(start, DenseElementsAttr::from_attrs(ty, []));
                (empty(Type::tensor([0, rank], Type::I64))?, empty(Type::tensor([0], element))?)
            }
        };
        self.checked(start, SparseElementsAttr::new(ty, indices, values))
    }

    /// The `known` type, or else the one after the colon that must be next.
    pub(super) fn shaped_type_suffix(&mut self, known: Option<Type>) -> Parsed<(Position, Type)> {
        if known.is_none() {
            self.expect(":")?;
        }
        let start = self.position();
        let ty = known.map_or_else(|| self.ty(), Ok)?;
        if !ty.is_shaped() {
            return Err(self.error_at(start, format!("elements need a shaped type, found `{ty}`")));
        }
        Ok((start, ty))
    }

    fn elements_type(&mut self, known: Option<Type>) -> Parsed<Type> {
        let (start, ty) = self.shaped_type_suffix(known)?;
        if !ty.has_static_shape() {
            return Err(self.error_at(start, format!("elements need a static shape, found `{ty}`")));
        }
        Ok(ty)
    }

    fn literal(&mut self) -> Parsed<Literal<'s>> {
        let first = self.token;
        let mut integers = Vec::new();
        let mut shape = self.scan_elements(&mut integers)?;
        shape.reverse();
        Ok(Literal { first, shape, integers })
    }

    /// Skips an element or a list, and returns its shape, innermost size first.
    fn scan_elements(&mut self, integers: &mut Vec<i32>) -> Parsed<Vec<i64>> {
        if self.at("[") {
            return self.nested(|p| p.scan_list(integers));
        }
        if self.eat("(") {
            self.scan_scalar()?;
            self.expect(",")?;
            self.scan_scalar()?;
            self.expect(")")?;
        } else if let Some(integer) = self.small_integer() {
            integers.push(integer);
        } else {
            self.scan_scalar()?;
        }
        Ok(Vec::new())
    }

    fn scan_list(&mut self, integers: &mut Vec<i32>) -> Parsed<Vec<i64>> {
        let mut first: Option<Vec<i64>> = None;
        let items = self.delimited("[", "]", |p| {
            let start = p.position();
            let shape = p.scan_elements(integers)?;
            match &first {
                None => first = Some(shape),
                // `==` would call memcmp for each element, and that is slow on empty vectors.
                Some(first) if first.iter().eq(&shape) => {}
                Some(_) => {
                    return Err(p.error_at(start, "this item differs in shape from the first one"));
                }
            }
            Ok(())
        })?;
        let mut shape = first.unwrap_or_default();
        shape.push(items.len() as i64);
        Ok(shape)
    }

    /// Consumes an integer of a few decimal digits, other than `-0`, if that is next.
    #[inline]
    fn small_integer(&mut self) -> Option<i32> {
        let is_negative = self.at("-");
        let digits = if is_negative { self.peek_second() } else { self.token };
        if digits.kind != TokenKind::Integer {
            return None;
        }
        let magnitude = digits.text.parse::<i32>().ok().filter(|&value| value > 0 || !is_negative)?;
        self.seek(digits.end());
        Some(if is_negative { -magnitude } else { magnitude })
    }

    fn scan_scalar(&mut self) -> Parsed<()> {
        if self.at_kind(TokenKind::String) || self.at("true") || self.at("false") {
            self.advance();
            return Ok(());
        }
        self.number("a number, a string, 'true' or 'false'").map(drop)
    }

    /// Goes back to a literal, and reads it as elements of the shaped type `ty`.
    fn elements(&mut self, literal: &Literal<'s>, ty: Type) -> Parsed<DenseElementsAttr> {
        let start = Position(literal.first.start);
        let element = ty.element_or_self();
        if literal.first.kind == TokenKind::String && holds_numbers(element) {
            let bytes = self.hex_bytes(literal.first)?;
            return self.checked(start, DenseElementsAttr::from_bytes(ty, bytes));
        }
        if !literal.shape.is_empty() && ty.shape() != Some(&literal.shape) {
            let (found, expected) = (describe(&literal.shape), describe(ty.shape().unwrap_or(&[])));
            return Err(self.error_at(start, format!("`{ty}` has {expected}, found {found}")));
        }
        if let Some(bytes) = literal.integer_bytes(ty) {
            return self.checked(start, DenseElementsAttr::from_bytes(ty, bytes));
        }

        let after = (self.token, self.previous_end);
        self.token = literal.first;
        let mut fault = None;
        let elements = if literal.shape.is_empty() {
            DenseElementsAttr::splat(ty, self.element(element)?)
        } else {
            let items = (0..ty.element_count().unwrap_or(0)).map_while(|_| {
                while matches!(self.token.text, "[" | "]" | ",") {
                    self.advance();
                }
                self.element(element).map_err(|error| fault = Some(error)).ok()
            });
            DenseElementsAttr::from_attrs(ty, items)
        };
        (self.token, self.previous_end) = after;
        fault.map_or_else(|| self.checked(start, elements), Err)
    }

    fn element(&mut self, ty: Type) -> Parsed<Attr> {
        if let Some(part) = ty.complex_part() {
            if !self.eat("(") {
                return Err(self.expected("a complex number such as '(1, 2)'"));
            }
            let real = self.scalar(part)?;
            self.expect(",")?;
            let imaginary = self.scalar(part)?;
            self.expect(")")?;
            Ok(Attr::array([real, imaginary]))
        } else if holds_numbers(ty) {
            self.scalar(ty)
        } else {
            Ok(StringAttr::new(self.string_bytes()?).into())
        }
    }

    /// Reads an integer or a float that is about to be stored at its full width.
    fn scalar(&mut self, ty: Type) -> Parsed<Attr> {
        let width = ty.width().unwrap_or(64);
        if self.at("true") || self.at("false") {
            if width != 1 {
                return Err(self.error(format!("'true' and 'false' are not valid for `{ty}`")));
            }
            return Ok(Attr::int(ty, (self.advance().text == "true").into()));
        }
        if width > 128 {
            self.spend(width as usize / 8, "these wide integers")?;
        }
        let number = self.number("a number")?;
        self.typed_number(number, ty)
    }

    /// The bytes of a string token of the form `"0x0A1B"`.
    fn hex_bytes(&self, string: Token<'_>) -> Parsed<Vec<u8>> {
        let digits = string.text[..string.text.len() - 1].strip_prefix("\"0x");
        if let Some((pairs, [])) = digits.map(|digits| digits.as_bytes().as_chunks()) {
            let mut seen = 0;
            let byte = |&[high, low]: &[u8; 2]| {
                let (high, low) = (hex_digit(high), hex_digit(low));
                seen |= high | low;
                high << 4 | low
            };
            let bytes = pairs.iter().map(byte).collect();
            if seen < 16 {
                return Ok(bytes);
            }
        }
        Err(self.error_at(Position(string.start), NOT_HEX))
    }
}
