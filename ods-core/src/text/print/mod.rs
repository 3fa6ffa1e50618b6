//! Writes MLIR text, byte for byte as `mlir-opt` does.
//!
//! This file holds the buffer and the small pieces that every syntax is made of. Its siblings add
//! a family of values each to the same [`Printer`].

mod affine;
mod aliases;
mod attrs;
mod dialect;
mod elements;
mod finish;
mod join;
mod locations;
mod printed;
mod types;

use std::fmt;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer;
use crate::schema::DialectAttr;
use crate::{Type, escaped};

pub(crate) use affine::numbered_leaf;
pub(crate) use aliases::HeldAttrs;
pub(crate) use printed::Printed;

/// How much text may come from writing shared values out again and again. Aliases that double at
/// each step describe, in a few lines, a value whose text would fit in no memory.
const EXPANSION_LIMIT: usize = 64 << 20;

/// The same for a type that is shown alone, as in each of many messages.
const SHOWN_TYPE_LIMIT: usize = 256 << 10;

/// What each outermost value, and each of its elements, may take without counting as expansion.
const FREE_BYTES_PER_VALUE: usize = 256;

/// A buffer that MLIR text is written to. Nothing adds white space unasked.
///
/// ```
/// use ods_core::{Type, syntax::Printer};
///
/// let mut p = Printer::new();
/// write!(p, "{} of ", 2);
/// p.types([Type::I32, Type::F32]);
/// assert_eq!(p.finish()?, "2 of i32, f32");
/// # Ok::<(), ods_core::Diagnostic>(())
/// ```
#[derive(Default)]
pub struct Printer {
    pub(crate) out: String,
    holes: Vec<aliases::Hole>,
    aliases: aliases::Aliases,
    /// Where in `type_text` each type that needs no hole is spelled.
    type_spellings: FxHashMap<Type, Range<usize>>,
    type_text: String,
    depth: usize,
    /// The length that the text may reach within the current outermost value, less the limit.
    allowance: usize,
    outermost_end: usize,
    /// How much of the limit is for the printers of other parts of the text.
    withheld: usize,
    /// The addresses of the large constants that were printed once already.
    printed_payloads: FxHashSet<usize>,
    overflowed: bool,
    shows_one_type: bool,
    /// A constant with more elements than this is left out.
    pub(crate) max_elements: Option<usize>,
    /// The numbers of the distinct attributes inside the text of unregistered ones.
    taken_distinct_numbers: FxHashSet<u64>,
    /// The definitions of the types and attributes that were written, if those are asked for.
    definitions: Option<Vec<DialectAttr>>,
}

impl Printer {
    /// An empty printer that writes every value in place, with no aliases.
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes text as it is.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    /// Makes `write!(p, ..)` work with no result to check.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        fmt::Write::write_fmt(&mut self.out, arguments).expect("a Display implementation returned an error of its own");
    }

    /// Writes an integer in decimal.
    #[inline]
    pub fn integer(&mut self, value: i64) {
        if value < 0 {
            self.out.push('-');
        }
        self.unsigned(value.unsigned_abs());
    }

    #[inline]
    pub(crate) fn unsigned(&mut self, value: u64) {
        self.out.push_str(itoa::Buffer::new().format(value));
    }

    /// Writes a quoted string, escaping all but printable ASCII.
    pub fn string(&mut self, string: impl AsRef<[u8]>) {
        let is_plain = |byte: u8| matches!(byte, b' '..=b'~') & (byte != b'"') & (byte != b'\\');
        let bytes = string.as_ref();
        self.out.push('"');
        match str::from_utf8(bytes) {
            Ok(text) if bytes.iter().fold(true, |plain, &byte| plain & is_plain(byte)) => self.text(text),
            _ => bytes.iter().for_each(|&byte| match byte {
                b'\\' => self.text("\\\\"),
                _ if is_plain(byte) => self.out.push(char::from(byte)),
                _ => write!(self, "\\{byte:02X}"),
            }),
        }
        self.out.push('"');
    }

    /// Writes a word bare if it can be read back so, and quoted otherwise.
    pub fn keyword_or_string(&mut self, word: &str) {
        if lexer::is_keyword(word.as_bytes()) { self.text(word) } else { self.string(escaped::bytes_of(word)) }
    }

    /// Writes `@name`, with quotes where the name needs them.
    pub fn symbol_name(&mut self, name: &str) {
        self.out.push('@');
        self.keyword_or_string(name);
    }

    /// Writes each item, with `", "` between them.
    #[inline]
    pub fn comma_separated<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
    }

    /// Prints a value that holds others: with enough stack, within the limit on expansion, and
    /// counting the level for the order of aliases.
    fn nested(&mut self, print: impl FnOnce(&mut Self)) {
        let length = self.total_length();
        if self.depth == 0 {
            self.allowance += length.saturating_sub(self.outermost_end);
        }
        if self.depth <= 1 {
            self.allowance += FREE_BYTES_PER_VALUE;
        }
        let limit = if self.shows_one_type { SHOWN_TYPE_LIMIT } else { EXPANSION_LIMIT - self.withheld };
        if self.overflowed || length > self.allowance + limit {
            self.overflowed = true;
            return self.text("...");
        }
        let around = std::mem::take(&mut self.aliases.height);
        self.depth += 1;
        crate::grow(|| print(self));
        self.depth -= 1;
        let inside = self.aliases.height;
        self.aliases.height = around.max(if inside == 0 { 0 } else { inside + 1 });
        if self.depth == 0 {
            self.outermost_end = self.total_length();
        }
    }

    /// Prints a type as all of the text.
    pub(crate) fn show_type(&mut self, ty: Type) {
        self.shows_one_type = true;
        self.ty(ty);
    }

    /// Prints the data of a constant, which counts as expansion only when it is a repeated part
    /// of a larger value.
    fn payload(&mut self, data: &[u8], print: impl FnOnce(&mut Self)) {
        let start = self.out.len();
        print(self);
        let length = self.out.len() - start;
        if self.depth <= 1 || (length > FREE_BYTES_PER_VALUE && self.printed_payloads.insert(data.as_ptr().addr())) {
            self.allowance += length;
        }
    }

    fn total_length(&self) -> usize {
        self.out.len() + self.aliases.text.len()
    }
}

impl fmt::Write for Printer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text(text);
        Ok(())
    }
}
