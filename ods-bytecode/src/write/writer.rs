//! What an encoding writes with.

use ods_core::prelude::*;
use ods_core::{BigInt, StringAttr};

use super::buffer::Buffer;
use super::tables::Tables;

/// The bytes of one type or attribute. [`Reader`](crate::Reader) has a method that reads what each of these writes.
pub struct Writer<'w, 'a> {
    pub(super) out: &'w mut Buffer,
    pub(super) tables: &'w mut Tables<'a>,
}

impl Writer<'_, '_> {
    /// A number that is not negative. A small one takes few bytes.
    #[inline]
    pub fn unsigned(&mut self, number: u64) -> &mut Self {
        self.out.unsigned(number);
        self
    }

    /// A number with a sign.
    pub fn signed(&mut self, number: i64) -> &mut Self {
        self.unsigned((number << 1 ^ number >> 63) as u64)
    }

    /// A truth value.
    pub fn bool(&mut self, value: bool) -> &mut Self {
        self.out.byte(value.into());
        self
    }

    /// A float of 64 bits.
    pub fn f64(&mut self, value: f64) -> &mut Self {
        self.signed(value.to_bits() as i64)
    }

    /// A string, which the file stores once.
    pub fn string(&mut self, string: impl AsRef<[u8]>) -> &mut Self {
        let number = self.tables.strings.number(StringAttr::new(string));
        self.unsigned(number)
    }

    /// A type.
    #[inline]
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        let number = self.tables.ty(ty);
        self.unsigned(number)
    }

    /// An attribute.
    pub fn attr(&mut self, attr: &Attr) -> &mut Self {
        let number = self.tables.attr(attr);
        self.unsigned(number)
    }

    /// An attribute that may be absent.
    pub fn optional_attr(&mut self, attr: Option<&Attr>) -> &mut Self {
        let number = attr.map_or(0, |attr| self.tables.attr(attr) << 1 | 1);
        self.unsigned(number)
    }

    /// A list, each item of which `write` writes.
    #[inline]
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        let items = items.into_iter();
        self.out.count(items.len());
        for item in items {
            write(self, item);
        }
        self
    }

    #[inline]
    pub(super) fn location(&mut self, location: &Location) -> &mut Self {
        let number = self.tables.location(location);
        self.unsigned(number)
    }

    /// A name, as a string attribute.
    pub(super) fn name(&mut self, name: &str) -> &mut Self {
        let number = self.tables.name_attr(name);
        self.unsigned(number)
    }

    /// The bits of a number whose type has this width.
    pub(super) fn bits(&mut self, width: u32, number: &BigInt) -> &mut Self {
        let (_, words) = (number & ((BigInt::from(1) << width) - 1_u8)).to_u64_digits();
        let lowest = words.first().copied().unwrap_or(0);
        match width {
            0..=8 => self.out.byte(lowest as u8),
            9..=64 => drop(self.signed(lowest as i64)),
            _ => drop(self.list(if words.is_empty() { vec![0] } else { words }, |w, word| w.signed(word as i64))),
        }
        self
    }
}
