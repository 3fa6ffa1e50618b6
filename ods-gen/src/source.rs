//! Where a part of a definition came from: a token of a macro's input, or a range of a file.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;

/// The place of one part of a definition.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Span {
    Token(proc_macro2::Span),
    /// Bytes of a file in [`Sources`].
    File {
        file: usize,
        start: usize,
        end: usize,
    },
}

impl Span {
    /// The span for generated tokens that stand for this part.
    pub fn tokens(self) -> proc_macro2::Span {
        match self {
            Span::Token(span) => span,
            Span::File { .. } => proc_macro2::Span::call_site(),
        }
    }

    /// From the start of this to the end of `last`, where that can be said.
    pub fn to(self, last: Span) -> Span {
        match (self, last) {
            (Span::File { file, start, .. }, Span::File { end, .. }) => Span::File { file, start, end },
            _ => self,
        }
    }
}

/// A name or a string of a definition, with its place.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub value: String,
    pub span: Span,
    /// Where `value` starts in its file, if it stands there byte for byte.
    pub offset: Option<usize>,
}

impl Text {
    pub fn new(value: impl Into<String>, span: Span) -> Self {
        Self { value: value.into(), span, offset: None }
    }

    /// The place of some bytes of the value. Stable Rust has no span inside a string literal.
    pub fn span_of(&self, bytes: Range<usize>) -> Option<Span> {
        let (Span::File { file, .. }, Some(offset)) = (self.span, self.offset) else { return None };
        Some(Span::File { file, start: offset + bytes.start, end: offset + bytes.end })
    }
}

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.value
    }
}

impl std::fmt::Display for Text {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.value)
    }
}

/// The files that a definition was read from.
#[derive(Debug, Default)]
#[cfg_attr(not(feature = "toml"), allow(dead_code))]
pub(crate) struct Sources {
    pub files: Vec<(PathBuf, String)>,
    /// Where an include was looked for before it was found.
    pub passed_over: BTreeSet<PathBuf>,
}

#[cfg_attr(not(feature = "toml"), allow(dead_code))]
impl Sources {
    /// Adds a file, and gives its number.
    pub fn add(&mut self, path: PathBuf, text: String) -> usize {
        // Columns and multi-line strings are then the same however the file was saved.
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        self.files.push((path, text));
        self.files.len() - 1
    }

    /// Adds a file whose text has been cleaned already.
    #[cfg_attr(not(feature = "tablegen"), allow(dead_code))]
    pub fn add_as_is(&mut self, path: &std::path::Path, text: &str) -> usize {
        self.files.push((path.to_owned(), text.to_owned()));
        self.files.len() - 1
    }

    /// Reads and adds a file.
    pub fn read(&mut self, path: &std::path::Path) -> Result<usize, String> {
        match std::fs::read_to_string(path) {
            Ok(text) => Ok(self.add(path.to_owned(), text)),
            Err(problem) => Err(format!("cannot read {}: {problem}", path.display())),
        }
    }
}
