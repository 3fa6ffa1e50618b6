//! Reading numbers and bytes from a piece of the file.

use std::fmt::Display;

use ods_core::Diagnostic;

use crate::format::{PADDING, section};

pub(super) type Decoded<T> = Result<T, Diagnostic>;

const PLACE: &str = "at byte ";

/// An error that says where it is, unless it does so already.
pub(super) fn error_at(offset: u64, error: impl Into<Diagnostic>) -> Diagnostic {
    let error = error.into();
    if error.message().starts_with(PLACE) { error } else { error.prefixed(&format!("{PLACE}{offset}: ")) }
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    rest: &'a [u8],
    /// The offset in the file at which `rest` ends.
    end: u64,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], offset: u64) -> Self {
        Self { rest: bytes, end: offset + bytes.len() as u64 }
    }

    pub fn offset(&self) -> u64 {
        self.end - self.rest.len() as u64
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    #[cold]
    pub fn error(&self, message: impl Display) -> Diagnostic {
        error_at(self.offset(), message.to_string())
    }

    pub fn expect_done(&self, what: &str) -> Decoded<()> {
        if self.is_done() { Ok(()) } else { Err(self.error(format_args!("there are bytes left over after {what}"))) }
    }

    #[inline]
    pub fn bytes(&mut self, count: u64) -> Decoded<&'a [u8]> {
        let (left, wanted) = (self.rest.len(), usize::try_from(count).unwrap_or(usize::MAX));
        self.rest
            .split_off(..wanted)
            .ok_or_else(|| self.error(format_args!("{count} bytes are needed, and {left} are left")))
    }

    /// The next bytes, to be read on their own.
    pub fn part(&mut self, count: u64) -> Decoded<Self> {
        let offset = self.offset();
        Ok(Self::new(self.bytes(count)?, offset))
    }

    #[inline]
    pub fn byte(&mut self) -> Decoded<u8> {
        Ok(self.bytes(1)?[0])
    }

    /// The zeros at the low end of the first byte say how many more bytes there are.
    #[inline]
    pub fn unsigned(&mut self) -> Decoded<u64> {
        let first = self.byte()?;
        if first & 1 == 1 {
            return Ok((first >> 1).into());
        }
        Ok(number_from(first, self.bytes(first.trailing_zeros().into())?))
    }

    pub fn signed(&mut self) -> Decoded<i64> {
        self.unsigned().map(|zigzag| (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
    }

    #[inline]
    pub fn flagged(&mut self) -> Decoded<(u64, bool)> {
        self.unsigned().map(|number| (number >> 1, number & 1 == 1))
    }

    /// A number of things that each take at least a byte of what is left.
    #[inline]
    pub fn count(&mut self) -> Decoded<usize> {
        let count = self.unsigned()?;
        self.fits(count)
    }

    #[inline]
    pub fn fits(&self, count: u64) -> Decoded<usize> {
        let fitting = usize::try_from(count).ok().filter(|&count| count <= self.rest.len());
        fitting.ok_or_else(|| {
            self.error(format_args!("{count} items cannot be in the {} bytes that are left", self.rest.len()))
        })
    }

    /// The item of a table that has this number.
    #[inline]
    pub fn pick<'t, T>(&self, table: &'t [T], number: u64, what: &str) -> Decoded<&'t T> {
        let item = usize::try_from(number).ok().and_then(|number| table.get(number));
        item.ok_or_else(|| self.error(format_args!("there is no {what} {number} among {}", table.len())))
    }

    /// Skips to the next offset that is a multiple of an alignment.
    pub fn align(&mut self, alignment: u64) -> Decoded<()> {
        let gap = gap_to(alignment, self.offset())?;
        let is_padding = self.bytes(gap)?.iter().all(|&byte| byte == PADDING);
        if is_padding { Ok(()) } else { Err(self.error("the padding before this holds other bytes")) }
    }

    /// A section inside another, which must be of this kind.
    pub fn section(&mut self, kind: u8) -> Decoded<Self> {
        let (found, length) = (self.byte()?, self.unsigned()?);
        if found & !section::IS_ALIGNED != kind {
            return Err(self.error(format_args!("expected a section of kind {kind}, found {found}")));
        }
        if found != kind {
            let alignment = self.unsigned()?;
            self.align(alignment)?;
        }
        self.part(length)
    }
}

pub(super) fn gap_to(alignment: u64, offset: u64) -> Decoded<u64> {
    let gap = alignment.is_power_of_two().then(|| offset.wrapping_neg() & (alignment - 1));
    gap.ok_or_else(|| error_at(offset, format!("the alignment {alignment} is no power of two")))
}

/// A number of several bytes, from its first and the others.
pub(super) fn number_from(first: u8, others: &[u8]) -> u64 {
    let high = others.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte));
    if first == 0 { high } else { (high << 8 | u64::from(first)) >> (others.len() + 1) }
}
