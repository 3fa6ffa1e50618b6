//! `--split-input-file`: many test cases in one file.

use std::borrow::Cow;

use crate::input::Input;

pub(super) const MARKER: &str = "// -----";

/// A piece of the input, and the line and column that it starts at.
pub(super) struct Chunk<'a> {
    pub text: &'a str,
    pub line: u32,
    pub column: u32,
}

impl<'a> Chunk<'a> {
    /// The text, with blanks in front if its first line has anything whose column matters.
    pub fn aligned_text(&self) -> Cow<'a, str> {
        if self.column == 1 || self.text.lines().next().is_none_or(|first| first.trim().is_empty()) {
            return self.text.into();
        }
        (" ".repeat(self.column as usize - 1) + self.text).into()
    }
}

/// The pieces between the markers. As in MLIR, a marker counts wherever it stands in a line.
pub(super) fn chunks<'a>(input: &'a Input, marker: Option<&str>) -> Vec<Chunk<'a>> {
    let Some(marker) = marker.filter(|marker| !marker.is_empty()) else {
        return vec![Chunk { text: &input.text, line: 1, column: 1 }];
    };
    let (mut line, mut column) = (1, 1);
    let chunk = |text: &'a str| {
        let chunk = Chunk { text, line, column };
        for character in text.chars().chain(marker.chars()) {
            (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        chunk
    };
    input.text.split(marker).map(chunk).collect()
}
