//! Bytes on their way into a section. A large constant stays where it is until the file is written.

use std::io::{self, Write};

use ods_core::DenseElementsAttr;
use ods_core::resource::Resource;

/// Dense elements of fewer bytes are simply copied.
const LARGE: usize = 1 << 12;

#[derive(Default)]
pub(super) struct Buffer {
    pub bytes: Vec<u8>,
    /// Each belongs at a place in `bytes`.
    held: Vec<(usize, Held)>,
    held_length: usize,
}

pub(super) enum Held {
    Elements(DenseElementsAttr),
    Blob(Resource),
}

impl Held {
    fn bytes(&self) -> &[u8] {
        match self {
            Held::Elements(elements) => elements.bytes(),
            Held::Blob(resource) => resource.blob().map_or(&[], |blob| &blob.bytes),
        }
    }
}

impl Buffer {
    pub fn len(&self) -> u64 {
        (self.bytes.len() + self.held_length) as u64
    }

    #[inline]
    pub fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    /// The zeros at the low end of the first byte say how many more bytes there are.
    #[inline]
    pub fn unsigned(&mut self, number: u64) {
        match (number | 1).ilog2() as usize / 7 {
            0 => self.byte((number << 1 | 1) as u8),
            more @ 1..8 => self.bytes.extend_from_slice(&((number << 1 | 1) << more).to_le_bytes()[..=more]),
            _ => self.bytes.extend([0].into_iter().chain(number.to_le_bytes())),
        }
    }

    #[inline]
    pub fn count(&mut self, count: usize) {
        self.unsigned(count as u64);
    }

    #[inline]
    pub fn flagged(&mut self, number: u64, flag: bool) {
        self.unsigned(number << 1 | u64::from(flag));
    }

    /// Writes a section inside this one. Its length gets six bytes, since it is known only afterwards.
    pub fn begin_section(&mut self, kind: u8) -> usize {
        self.bytes.extend([kind, 0, 0, 0, 0, 0, 0]);
        self.bytes.len()
    }

    pub fn end_section(&mut self, start: usize) {
        let length = (self.bytes.len() - start) as u64;
        self.bytes[start - 6..start].copy_from_slice(&((length << 1 | 1) << 5).to_le_bytes()[..6]);
    }

    pub fn hold(&mut self, held: Held) {
        if held.bytes().len() < LARGE {
            return self.bytes.extend_from_slice(held.bytes());
        }
        self.held_length += held.bytes().len();
        self.held.push((self.bytes.len(), held));
    }

    /// Moves all of `other` to the end.
    pub fn append(&mut self, other: &mut Buffer) {
        self.held.extend(other.held.drain(..).map(|(place, held)| (self.bytes.len() + place, held)));
        self.held_length += std::mem::take(&mut other.held_length);
        self.bytes.append(&mut other.bytes);
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.held.clear();
        self.held_length = 0;
    }

    pub fn write_to(&self, file: &mut impl Write) -> io::Result<()> {
        let mut written = 0;
        for (place, held) in &self.held {
            file.write_all(&self.bytes[written..*place])?;
            file.write_all(held.bytes())?;
            written = *place;
        }
        file.write_all(&self.bytes[written..])
    }
}
