//! Reads the file from start to end, and cuts it into its sections.
//!
//! A large attribute or resource gets a buffer of its own, which it later keeps. Buffers grow only as bytes arrive, so a
//! wrong length costs no memory.

use std::cell::Cell;
use std::io::{BufRead, Read};

use super::cursor::{Cursor, Decoded, error_at, gap_to, number_from};
use super::directory::{entry_sizes, resource_groups};
use crate::format::{MAGIC, section, since};

const LARGE: u64 = 1 << 16;

pub(super) struct File {
    pub version: u64,
    pub producer: Vec<u8>,
    pub length: u64,
    sections: [Option<Section>; section::COUNT],
}

#[derive(Default)]
pub(super) struct Section {
    offset: u64,
    length: u64,
    /// All of it but the large items.
    small: Vec<u8>,
    large: Vec<Large>,
}

pub(super) struct Large {
    offset: u64,
    length: u64,
    bytes: Cell<Vec<u8>>,
}

/// The bytes of one attribute, type or resource.
#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    Small(Cursor<'a>),
    Large(&'a Large),
}

impl<'a> Item<'a> {
    pub fn offset(self) -> u64 {
        match self {
            Item::Small(cursor) => cursor.offset(),
            Item::Large(large) => large.offset,
        }
    }

    /// Decodes the item. A large one is then gone.
    pub fn decode<T>(self, decode: impl FnOnce(Cursor<'_>) -> Decoded<T>) -> Decoded<T> {
        match self {
            Item::Small(cursor) => decode(cursor),
            Item::Large(large) => decode(Cursor::new(&large.bytes.take(), large.offset)),
        }
    }

    /// Decodes the start of the item. If that gives a value, the rest of the item comes with it, in its own buffer.
    pub fn split<T>(self, head: impl FnOnce(&mut Cursor<'_>) -> Decoded<Option<T>>) -> Decoded<Option<(T, Vec<u8>)>> {
        let large = match self {
            Item::Small(mut cursor) => return Ok(head(&mut cursor)?.map(|head| (head, cursor.rest().to_vec()))),
            Item::Large(large) => large,
        };
        let mut bytes = large.bytes.take();
        let mut cursor = Cursor::new(&bytes, large.offset);
        let Some(head) = head(&mut cursor)? else {
            large.bytes.set(bytes);
            return Ok(None);
        };
        bytes.drain(..bytes.len() - cursor.rest().len());
        Ok(Some((head, bytes)))
    }
}

impl Section {
    /// Cuts the section into items of these sizes, which must add up to its length.
    pub fn items(&self, sizes: impl Iterator<Item = u64>) -> Decoded<Vec<Item<'_>>> {
        let (mut offset, mut small, mut large) = (self.offset, &self.small[..], self.large.iter().peekable());
        let mut items = Vec::new();
        for size in sizes {
            items.push(match large.next_if(|it| (it.offset, it.length) == (offset, size)) {
                Some(large) => Item::Large(large),
                None => {
                    let mut rest = Cursor::new(small, offset);
                    let item = rest.part(size)?;
                    small = rest.rest();
                    Item::Small(item)
                }
            });
            offset += size;
        }
        let is_whole = offset == self.offset + self.length;
        if is_whole { Ok(items) } else { Err(error_at(offset, "the rest of this section belongs to nothing")) }
    }
}

impl File {
    pub fn read(source: &mut dyn BufRead) -> Decoded<Self> {
        let mut stream = Stream { source, offset: 0 };
        if stream.bytes(MAGIC.len() as u64)? != MAGIC {
            return Err(error_at(0, "this is not MLIR's bytecode"));
        }
        let (version, mut producer) = (stream.unsigned()?, Vec::new());
        if version > since::LATEST {
            let message = format!("this is version {version} of the format: write it with --emit-bytecode-version=6");
            return Err(error_at(MAGIC.len() as u64, message));
        }
        stream.offset += stream.source.read_until(0, &mut producer).map_err(|error| stream.failure(&error))? as u64;
        let mut file = Self { version, producer, length: 0, sections: Default::default() };
        while !stream.is_done()? {
            file.read_section(&mut stream)?;
        }
        file.length = stream.offset;
        Ok(file)
    }

    fn read_section(&mut self, stream: &mut Stream<'_>) -> Decoded<()> {
        let (start, first, length) = (stream.offset, stream.bytes(1)?[0], stream.unsigned()?);
        let kind = first & !section::IS_ALIGNED;
        if !self.sections.get(usize::from(kind)).is_some_and(Option::is_none) {
            return Err(error_at(start, format!("a section of kind {kind} cannot come here")));
        }
        if kind != first {
            let gap = gap_to(stream.unsigned()?, stream.offset)?;
            stream.bytes(gap)?;
        }
        // The sizes come first in every file that MLIR writes. If they do not, the items are copied later.
        let sizes: Vec<u64> = match kind {
            section::ENTRIES => match self.optional(section::ENTRY_SIZES) {
                Some(sizes) => entry_sizes(sizes)?.1.iter().map(|entry| entry.size).collect(),
                None => Vec::new(),
            },
            section::RESOURCES => {
                let groups =
                    self.optional(section::RESOURCE_SIZES).map(resource_groups).transpose()?.unwrap_or_default();
                groups.iter().flat_map(|group| &group.entries).map(|entry| entry.size).collect()
            }
            _ => Vec::new(),
        };
        self.sections[usize::from(kind)] = Some(stream.section(length, sizes)?);
        Ok(())
    }

    pub fn section(&self, kind: u8) -> Decoded<&Section> {
        let missing = || error_at(self.length, format!("the file ends, and has no section of kind {kind}"));
        self.sections[usize::from(kind)].as_ref().ok_or_else(missing)
    }

    pub fn required(&self, kind: u8) -> Decoded<Cursor<'_>> {
        self.section(kind).map(|section| Cursor::new(&section.small, section.offset))
    }

    pub fn optional(&self, kind: u8) -> Option<Cursor<'_>> {
        self.required(kind).ok()
    }
}

struct Stream<'a> {
    source: &'a mut dyn BufRead,
    offset: u64,
}

impl Stream<'_> {
    fn failure(&self, error: &std::io::Error) -> ods_core::Diagnostic {
        error_at(self.offset, format!("cannot read on: {error}"))
    }

    fn is_done(&mut self) -> Decoded<bool> {
        self.source.fill_buf().map(<[u8]>::is_empty).map_err(|error| self.failure(&error))
    }

    fn append(&mut self, count: u64, to: &mut Vec<u8>) -> Decoded<()> {
        let found = self.source.take(count).read_to_end(to).map_err(|error| self.failure(&error))? as u64;
        self.offset += found;
        let missing = count - found;
        if missing == 0 {
            Ok(())
        } else {
            Err(error_at(self.offset, format!("the file ends {missing} bytes too early")))
        }
    }

    fn bytes(&mut self, count: u64) -> Decoded<Vec<u8>> {
        let mut bytes = Vec::new();
        self.append(count, &mut bytes)?;
        bytes.shrink_to_fit();
        Ok(bytes)
    }

    fn unsigned(&mut self) -> Decoded<u64> {
        let first = self.bytes(1)?[0];
        Ok(number_from(first, &self.bytes(first.trailing_zeros().into())?))
    }

    fn section(&mut self, length: u64, sizes: Vec<u64>) -> Decoded<Section> {
        let mut section = Section { offset: self.offset, length, ..Section::default() };
        let (mut left, mut waiting) = (length, 0);
        for size in sizes {
            left = left
                .checked_sub(size)
                .ok_or_else(|| error_at(self.offset, "this section is shorter than its items"))?;
            if size < LARGE {
                waiting += size;
            } else {
                self.append(std::mem::take(&mut waiting), &mut section.small)?;
                section.large.push(Large { offset: self.offset, length: size, bytes: self.bytes(size)?.into() });
            }
        }
        self.append(waiting + left, &mut section.small)?;
        Ok(section)
    }
}
