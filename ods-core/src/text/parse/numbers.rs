//! Integer and float literals. A literal is read before its type is known, and converted after.

use num_bigint::{BigInt, Sign};

use super::{Parsed, Parser, Position, abbreviated};
use crate::text::lexer::TokenKind;
use crate::{Attr, FloatAttr, IntegerAttr, Type};

/// A number that has no type yet.
#[derive(Clone, Copy)]
pub(super) struct Number<'s> {
    start: Position,
    is_negative: bool,
    pub(super) is_float: bool,
    digits: &'s str,
}

impl<'s> Number<'s> {
    fn digits_and_radix(self) -> (&'s str, u32) {
        self.digits.strip_prefix("0x").map_or((self.digits, 10), |digits| (digits, 16))
    }

    #[inline]
    fn magnitude(self) -> Option<u64> {
        let (digits, radix) = self.digits_and_radix();
        u64::from_str_radix(digits, radix).ok()
    }

    /// The value, unless a glance shows that it has more than `width` bits.
    fn big(self, width: u32) -> Option<BigInt> {
        let (digits, radix) = self.digits_and_radix();
        if digits.trim_start_matches('0').len() > width as usize / 3 + 1 {
            return None;
        }
        let magnitude = BigInt::parse_bytes(digits.as_bytes(), radix)?;
        Some(if self.is_negative { -magnitude } else { magnitude })
    }

    /// The integer of type `ty`, if it is in range. A signless type takes both signed and
    /// unsigned values. Like MLIR, this refuses `-0`.
    fn to_integer(self, ty: Type) -> Option<IntegerAttr> {
        let width = ty.width().unwrap_or(64);
        let fits = |bits: u64, is_power_of_two: bool| match bits.cmp(&width.into()) {
            _ if bits == 0 => !self.is_negative,
            _ if self.is_negative && ty.is_unsigned() => false,
            std::cmp::Ordering::Less => true,
            std::cmp::Ordering::Equal if self.is_negative => is_power_of_two,
            std::cmp::Ordering::Equal => !ty.is_signed() && !ty.is_index(),
            std::cmp::Ordering::Greater => false,
        };
        if let Some(magnitude) = self.magnitude().filter(|_| width <= 64) {
            let value = if self.is_negative { magnitude.wrapping_neg() } else { magnitude };
            let bits = u64::BITS - magnitude.leading_zeros();
            return fits(bits.into(), magnitude.is_power_of_two()).then(|| IntegerAttr::new(ty, value as i64));
        }
        let value = self.big(width)?;
        let is_power_of_two = value.sign() != Sign::NoSign && value.magnitude().count_ones() == 1;
        fits(value.bits(), is_power_of_two).then(|| IntegerAttr::from_big(ty, value))
    }
}

impl std::fmt::Display for Number<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", if self.is_negative { "-" } else { "" }, abbreviated(self.digits))
    }
}

impl<'s> Parser<'s> {
    /// Whether a number, or its minus sign, is next.
    pub fn at_number(&self) -> bool {
        matches!(self.token.kind, TokenKind::Integer | TokenKind::Float) || self.at("-")
    }

    /// Reads an integer, in decimal or hexadecimal, that fits in `T`.
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Parsed<T> {
        let number = self.number("an integer")?;
        if number.is_float {
            return Err(self.error_at(number.start, format!("expected an integer, found '{number}'")));
        }
        let (digits, radix) = number.digits_and_radix();
        let from_zero = if number.is_negative { i128::checked_sub_unsigned } else { i128::checked_add_unsigned };
        u128::from_str_radix(digits, radix)
            .ok()
            .and_then(|magnitude| from_zero(0, magnitude))
            .and_then(|value| value.try_into().ok())
            .ok_or_else(|| self.error_at(number.start, format!("integer {number} is out of range here")))
    }

    /// Reads a float of the type `ty`: a decimal with a point, or its bits in hexadecimal.
    pub fn float(&mut self, ty: Type) -> Parsed<FloatAttr> {
        let number = self.number("a float")?;
        self.float_of(number, ty)
    }

    #[inline]
    pub(super) fn number(&mut self, what: &str) -> Parsed<Number<'s>> {
        let start = self.position();
        let is_negative = self.eat("-");
        let is_float = self.at_kind(TokenKind::Float);
        if !is_float && !self.at_kind(TokenKind::Integer) {
            return Err(self.expected(what));
        }
        Ok(Number { start, is_negative, is_float, digits: self.advance().text })
    }

    /// Gives a number its type.
    pub(super) fn typed_number(&self, number: Number<'_>, ty: Type) -> Parsed<Attr> {
        if ty.is_float() || number.is_float {
            return self.float_of(number, ty).map(Attr::Float);
        }
        let fault = if !ty.is_integer_or_index() {
            format!("an integer literal is not valid for the type `{ty}`")
        } else if let Some(integer) = number.to_integer(ty) {
            return Ok(Attr::Integer(integer));
        } else {
            format!("integer constant {number} is out of range for `{ty}`")
        };
        Err(self.error_at(number.start, fault))
    }

    fn float_of(&self, number: Number<'_>, ty: Type) -> Parsed<FloatAttr> {
        let fault = |message: String| self.error_at(number.start, message);
        let Some(kind) = ty.as_float() else {
            return Err(fault(format!("a float literal is not valid for the type `{ty}`")));
        };
        if number.is_float {
            // The sign is nearly always next to the digits, and then the source has the text.
            let signed = self.source[number.start.0..].get(..=number.digits.len());
            let float = match signed {
                _ if !number.is_negative => FloatAttr::parse_decimal(ty, number.digits),
                Some(text) if text.ends_with(number.digits) => FloatAttr::parse_decimal(ty, text),
                _ => FloatAttr::parse_decimal(ty, &format!("-{}", number.digits)),
            };
            return float.ok_or_else(|| fault(format!("invalid float literal {number}")));
        }
        let (digits, 16) = number.digits_and_radix() else {
            return Err(fault(format!("unexpected decimal integer literal for `{ty}`: write {number}.0")));
        };
        if number.is_negative {
            return Err(fault("the bits of a float cannot have a minus sign".into()));
        }
        match u128::from_str_radix(digits, 16) {
            Ok(bits) if u128::BITS - bits.leading_zeros() <= kind.width() => Ok(FloatAttr::from_bits(ty, bits)),
            _ => Err(fault(format!("hexadecimal float constant {number} is out of range for `{ty}`"))),
        }
    }
}
