//! The text of a mixed list: `[1, %n]`.

use super::{OpParser, OpPrinter, Operands};
use crate::text::{Parsed, TokenKind};
use crate::{DYNAMIC, Mixed, MixedList, Type};

impl OpParser<'_> {
    /// Reads a list such as `[1, %n]`: the names of its values, and all its entries with [`DYNAMIC`] for a value.
    pub fn mixed_list(&mut self, open: &str, close: &str) -> Parsed<(Operands, Vec<i64>)> {
        let mut values = Operands::new();
        let statics = self.delimited(open, close, |p| p.mixed(&mut values))?;
        Ok((values, statics))
    }

    /// Reads a list such as `[1, %n]`, whose values have type `ty`.
    pub fn mixed_values(&mut self, open: &str, close: &str, ty: Type) -> Parsed<MixedList> {
        let (names, statics) = self.mixed_list(open, close)?;
        Ok(MixedList::join(&self.resolve_each(&names, ty)?, &statics))
    }

    /// Reads one entry of a mixed list. For a value it gives [`DYNAMIC`], and adds the name to `values`.
    pub fn mixed(&mut self, values: &mut Operands) -> Parsed<i64> {
        if self.at_operand() {
            values.push(self.operand()?);
            return Ok(DYNAMIC);
        }
        if !self.at("-") && !self.at_kind(TokenKind::Integer) {
            return Err(self.expected("a value or an integer"));
        }
        let start = self.position();
        match self.integer()? {
            DYNAMIC => Err(self.error_at(start, format_args!("integer {DYNAMIC} is out of range here"))),
            number => Ok(number),
        }
    }
}

impl OpPrinter<'_> {
    /// Writes a list such as `[1, %n]`.
    pub fn mixed_list(&mut self, open: &str, close: &str, list: &[Mixed]) {
        self.text(open);
        self.comma_separated(list.iter().copied(), Self::mixed);
        self.text(close);
    }

    /// Writes one entry of a mixed list.
    pub fn mixed(&mut self, entry: Mixed) {
        match entry {
            Mixed::Static(number) => self.integer(number),
            Mixed::Dynamic(value) => self.value(value),
        }
    }
}
