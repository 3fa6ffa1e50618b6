//! Remembers what spellings such as `tensor<2xf32>` were read as, since files repeat a few of them
//! many times. Aliases are never redefined, so a spelling keeps its meaning.

use rustc_hash::FxHashMap;

use super::{Parsed, Parser};
use crate::{AffineMap, Type};

/// Longer spellings are rare, and are parsed each time.
const LONGEST_CACHED_SPELLING: usize = 256;

#[derive(Default)]
pub(super) struct Spellings<'s> {
    pub(super) types: FxHashMap<&'s str, Type>,
    pub(super) maps: FxHashMap<&'s str, AffineMap>,
}

impl<'s> Parser<'s> {
    /// Parses a value of the form `name<..>`, unless the same text was parsed before.
    pub(super) fn cached<T: Clone>(
        &mut self,
        table: impl Fn(&mut Self) -> &mut FxHashMap<&'s str, T>,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let Some(spelling) = self.bracketed_spelling() else {
            return parse(self);
        };
        let end = self.token.start + spelling.len();
        if let Some(value) = table(self).get(spelling).cloned() {
            self.seek(end);
            return Ok(value);
        }
        let value = parse(self)?;
        if self.previous_end == end {
            table(self).insert(spelling, value.clone());
        }
        Ok(value)
    }

    /// A guess at the text of a value of the form `name<..>`.
    fn bracketed_spelling(&self) -> Option<&'s str> {
        let rest = self.source.as_bytes()[self.token.end()..].strip_prefix(b"<")?;
        let (mut open, mut previous) = (1, b'<');
        for (index, &byte) in rest.iter().take(LONGEST_CACHED_SPELLING).enumerate() {
            match byte {
                b'<' => open += 1,
                b'>' if previous != b'-' && open == 1 => {
                    return Some(&self.source[self.token.start..self.token.end() + index + 2]);
                }
                b'>' if previous != b'-' => open -= 1,
                _ => {}
            }
            previous = byte;
        }
        None
    }
}
