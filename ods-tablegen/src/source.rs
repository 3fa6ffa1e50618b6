//! The text that was read. A position names one *inclusion* of a file, not the file, so that a file
//! that is included twice reports the right chain each time.

use std::collections::BTreeSet;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::error::{Fallible, Fault, fail};
use crate::limits::MAX_FILE_BYTES;
use crate::loc::Loc;

/// A file that was read.
pub struct SourceFile {
    path: PathBuf,
    pub(crate) text: Arc<str>,
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    /// The path that the file was opened by, or the name given to [`load_text`](crate::Loader::load_text).
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text that spans refer to: it has no byte-order mark, and its lines end in `\n`.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn new(path: &Path, text: &str) -> Fallible<Self> {
        check_length(path, text.len())?;
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let text =
            if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() };
        Ok(Self { path: path.into(), text, line_starts: OnceLock::new() })
    }

    pub(crate) fn read(path: &Path) -> Fallible<Self> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Fault::new(format!("cannot read {}: {error}", path.display())))?;
        check_length(path, bytes.len())?;
        match str::from_utf8(&bytes) {
            Ok(text) => Self::new(path, text),
            Err(error) => {
                let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
                fail!("{} is not UTF-8 text (see line {line}); save it as UTF-8", path.display())
            }
        }
    }

    /// The number, from 1, and the start of the line that holds `offset`.
    fn line_at(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            let later = self.text.match_indices('\n').map(|(at, _)| at + 1);
            [0].into_iter().chain(later).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        (line, starts[line - 1])
    }
}

fn check_length(path: &Path, length: usize) -> Fallible<()> {
    if length > MAX_FILE_BYTES {
        fail!("{} is larger than the limit of {} MiB", path.display(), MAX_FILE_BYTES >> 20);
    }
    Ok(())
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("SourceFile").field(&self.path).finish()
    }
}

pub(crate) struct Inclusion {
    pub file: usize,
    pub from: Option<Loc>,
}

#[derive(Default)]
pub(crate) struct Sources {
    pub files: Vec<SourceFile>,
    pub inclusions: Vec<Inclusion>,
    pub passed_over: BTreeSet<PathBuf>,
}

impl Sources {
    pub fn span(&self, loc: Loc) -> Span<'_> {
        Span { sources: self, loc }
    }
}

/// A piece of a source file. It displays as `FILE:LINE:COLUMN`.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    sources: &'a Sources,
    loc: Loc,
}

impl<'a> Span<'a> {
    /// The file.
    pub fn file(self) -> &'a SourceFile {
        &self.sources.files[self.file_index()]
    }

    /// The place of the file in [`Records::files`](crate::Records::files).
    pub fn file_index(self) -> usize {
        self.inclusion().file
    }

    /// The bytes within [`SourceFile::text`].
    pub fn range(self) -> Range<usize> {
        self.loc.start as usize..self.loc.end as usize
    }

    /// The text in the range.
    pub fn text(self) -> &'a str {
        &self.file().text[self.range()]
    }

    /// The line where the span starts, from 1.
    pub fn line(self) -> usize {
        self.file().line_at(self.range().start).0
    }

    /// The column where the span starts, in characters, from 1.
    pub fn column(self) -> usize {
        self.line_before().chars().count() + 1
    }

    /// The `include` that brought the file in; `None` in the root file.
    pub fn included_from(self) -> Option<Span<'a>> {
        self.inclusion().from.map(|loc| self.sources.span(loc))
    }

    /// The part of the first line that precedes the span.
    pub(crate) fn line_before(self) -> &'a str {
        let start = self.range().start;
        &self.file().text[self.file().line_at(start).1..start]
    }

    fn inclusion(self) -> &'a Inclusion {
        &self.sources.inclusions[self.loc.inclusion as usize]
    }
}

impl fmt::Display for Span<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file().path.display(), self.line(), self.column())
    }
}

impl fmt::Debug for Span<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
