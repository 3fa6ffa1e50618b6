//! What an encoding reads with.

use ods_core::exchange;
use ods_core::prelude::*;
use ods_core::{BigInt, StringAttr};

use super::cursor::{Cursor, Decoded};
use super::tables::Tables;

/// The bytes of one type, one attribute or one op's properties. Each method reads what that of [`Writer`] wrote.
///
/// A method fails if the bytes are at their end, or name something that the file does not have.
///
/// [`Writer`]: crate::Writer
pub struct Reader<'r, 'a> {
    pub(super) cursor: Cursor<'r>,
    pub(super) tables: &'r Tables<'a>,
    pub(super) version: &'r [u64],
}

impl Reader<'_, '_> {
    /// The version that the file gives the dialect. It is empty if the file gives none.
    pub fn version(&self) -> &[u64] {
        self.version
    }

    /// The dialects that the file is read with.
    pub fn registry(&self) -> &Registry {
        self.tables.registry
    }

    /// A number that is not negative.
    pub fn unsigned(&mut self) -> Decoded<u64> {
        self.cursor.unsigned()
    }

    /// A number with a sign.
    pub fn signed(&mut self) -> Decoded<i64> {
        self.cursor.signed()
    }

    /// A truth value.
    pub fn bool(&mut self) -> Decoded<bool> {
        self.cursor.byte().map(|byte| byte != 0)
    }

    /// A float of 64 bits.
    pub fn f64(&mut self) -> Decoded<f64> {
        self.signed().map(|bits| f64::from_bits(bits as u64))
    }

    /// A string, which may hold any bytes.
    pub fn string(&mut self) -> Decoded<StringAttr> {
        let number = self.unsigned()?;
        self.tables.string(&self.cursor, number)
    }

    /// A type.
    #[inline]
    pub fn ty(&mut self) -> Decoded<Type> {
        let number = self.unsigned()?;
        self.tables.ty(&self.cursor, number)
    }

    /// An attribute.
    pub fn attr(&mut self) -> Decoded<Attr> {
        let number = self.unsigned()?;
        self.tables.attr(&self.cursor, number).cloned()
    }

    /// An attribute that may be absent.
    pub fn optional_attr(&mut self) -> Decoded<Option<Attr>> {
        let (number, is_there) = self.cursor.flagged()?;
        is_there.then(|| self.tables.attr(&self.cursor, number).cloned()).transpose()
    }

    /// An attribute of one kind, such as a `DenseElementsAttr`, or its plain value.
    pub fn attr_as<T: AttrValue>(&mut self) -> Decoded<T> {
        let attr = self.attr()?;
        T::from_attr(&attr)
            .ok_or_else(|| self.cursor.error(format_args!("another kind of attribute belongs here than {attr:.200}")))
    }

    /// A list, each item of which `item` reads.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Decoded<T>) -> Decoded<Vec<T>> {
        (0..self.cursor.count()?).map(|_| item(self)).collect()
    }

    #[inline]
    pub(super) fn location(&mut self) -> Decoded<Location> {
        let number = self.unsigned()?;
        match self.tables.attr(&self.cursor, number)? {
            Attr::Location(location) => Ok(location.clone()),
            other => Err(self.cursor.error(format_args!("expected a location, found {other:.200}"))),
        }
    }

    /// The text of a string attribute, for a name that copies it.
    pub(super) fn name<T>(&mut self, make: impl FnOnce(&str) -> T) -> Decoded<T> {
        let string: StringAttr = self.attr_as()?;
        // Even a name that is interned has been hashed, so a long one counts.
        self.tables.spend(string.bytes().len().saturating_sub(256))?;
        Ok(make(&exchange::text_of(string.bytes())))
    }

    /// The bits of a number whose type has this width.
    pub(super) fn bits(&mut self, width: u32) -> Decoded<BigInt> {
        Ok(match width {
            0..=8 => self.cursor.byte()?.into(),
            9..=64 => (self.signed()? as u64).into(),
            _ => {
                let words = self.list(Self::signed)?;
                let bytes: Vec<u8> = words.into_iter().flat_map(i64::to_le_bytes).chain([0]).collect();
                BigInt::from_signed_bytes_le(&bytes)
            }
        })
    }
}
