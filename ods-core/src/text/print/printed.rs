//! A finished text, but for the digits of its large constants. Those take twice the memory of the constants, so they
//! are made only while the text is written.

use std::fmt;

use super::elements::push_hex;
use crate::{DenseElementsAttr, Resource};

/// How many bytes are turned into digits at a time.
const CHUNK: usize = 32 << 10;

#[derive(Clone)]
pub(super) enum Constant {
    Elements(DenseElementsAttr),
    Blob(Resource),
}

impl Constant {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Elements(elements) => elements.bytes(),
            Self::Blob(resource) => resource.blob().map_or(&[], |blob| &blob.bytes),
        }
    }
}

#[derive(Default)]
pub(crate) struct Printed {
    pub(super) text: String,
    /// In order, each with the place of its digits in `text`.
    pub(super) constants: Vec<(usize, Constant)>,
}

impl Printed {
    /// Each constant with the text before it, and then the rest of the text with no bytes.
    fn pieces(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let constants = self.constants.iter().map(|(place, constant)| (*place, constant.bytes()));
        constants
            .chain([(self.text.len(), &[][..])])
            .scan(0, |start, (end, bytes)| Some((&self.text[std::mem::replace(start, end)..end], bytes)))
    }
}

impl From<Printed> for String {
    fn from(printed: Printed) -> String {
        if printed.constants.is_empty() {
            return printed.text;
        }
        let mut whole = String::with_capacity(printed.pieces().map(|(text, bytes)| text.len() + 2 * bytes.len()).sum());
        for (text, bytes) in printed.pieces() {
            whole.push_str(text);
            push_hex(&mut whole, bytes);
        }
        whole
    }
}

impl fmt::Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = String::new();
        for (text, bytes) in self.pieces() {
            f.write_str(text)?;
            for chunk in bytes.chunks(CHUNK) {
                digits.clear();
                push_hex(&mut digits, chunk);
                f.write_str(&digits)?;
            }
        }
        Ok(())
    }
}
