//! A fault together with the text that it points into.

use std::fmt;
use std::iter::successors;

use crate::error::Fault;
use crate::loc::Loc;
use crate::source::{Sources, Span};

/// Why a file could not be loaded.
///
/// It displays as `FILE:LINE:COLUMN: error: MESSAGE`, then the line with a caret, then the notes.
pub struct Error(Box<Report>);

struct Report {
    fault: Fault,
    sources: Sources,
}

/// Runaway recursion has thousands of notes; only this many at each end are displayed.
const NOTES_AT_EACH_END: usize = 10;
/// The characters quoted on each side of the caret.
const CONTEXT: usize = 100;

impl Error {
    pub(crate) fn new(mut fault: Fault, sources: Sources, dumps: Vec<(Loc, String)>) -> Self {
        let includer = |loc: &Loc| sources.inclusions[loc.inclusion as usize].from;
        // The last note is usually the statement that was being read, so its includes matter too.
        let ends = [fault.loc, fault.notes.last().map(|note| note.0)];
        let mut includes = Vec::new();
        for end in ends.iter().flatten() {
            for loc in successors(includer(end), includer) {
                if !includes.contains(&loc) {
                    includes.push(loc);
                }
            }
        }
        for loc in includes {
            fault.notes.push((loc, format!("{} is included here", sources.span(loc).text())));
        }
        fault.notes.extend(dumps.into_iter().map(|(loc, text)| (loc, format!("dump: {text}"))));
        Self(Box::new(Report { fault, sources }))
    }

    /// What is wrong, without the position.
    pub fn message(&self) -> &str {
        &self.0.fault.message
    }

    /// Where it is wrong; `None` if the root file could not be read.
    pub fn span(&self) -> Option<Span<'_>> {
        self.0.fault.loc.map(|loc| self.0.sources.span(loc))
    }

    /// Related positions: the instantiation chain from the inside out, the include chain, and then
    /// whatever `dump` statements had said.
    pub fn notes(&self) -> impl ExactSizeIterator<Item = (Span<'_>, &str)> {
        self.0.fault.notes.iter().map(|(loc, note)| (self.0.sources.span(*loc), note.as_str()))
    }

    /// The files that had been read, so that a build script can run again when one is corrected.
    pub fn files(&self) -> &[crate::SourceFile] {
        &self.0.sources.files
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(span) = self.span() else {
            return write!(f, "error: {}", self.message());
        };
        writeln!(f, "{span}: error: {}", self.message())?;
        quote_line(f, span)?;
        let hidden = NOTES_AT_EACH_END..self.notes().len().saturating_sub(NOTES_AT_EACH_END);
        for (index, (span, note)) in self.notes().enumerate() {
            if !hidden.contains(&index) {
                write!(f, "\n{span}: note: {note}")?;
            } else if index == hidden.start {
                write!(f, "\n... {} more ...", hidden.len())?;
            }
        }
        Ok(())
    }
}

fn quote_line(f: &mut fmt::Formatter, span: Span) -> fmt::Result {
    let before = span.line_before();
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(CONTEXT))..];
    let rest = span.file().text()[span.range().start..].chars();
    let rest = rest.take_while(|&c| c != '\n').take(CONTEXT);
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let line: String = before.chars().chain(rest).map(printable).collect();
    write!(f, "{line}\n{:indent$}^", "", indent = before.chars().count())
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
