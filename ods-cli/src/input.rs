//! The text that a command works on.

use std::cell::OnceCell;
use std::io::{self, Read};
use std::path::Path;

use ods_core::{Diagnostic, Location, Name};

use crate::report::Stop;

const BYTECODE_MAGIC: &[u8] = b"ML\xEFR";

/// A file of MLIR text, read whole.
pub(crate) struct Input {
    /// The name that locations have.
    pub name: String,
    pub text: String,
    line_starts: OnceCell<Vec<usize>>,
}

impl Input {
    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self, Stop> {
        let (name, bytes) = if path == "-" {
            let mut bytes = Vec::new();
            ("<stdin>".to_owned(), io::stdin().read_to_end(&mut bytes).map(|_| bytes))
        } else {
            (path.display().to_string(), std::fs::read(path))
        };
        let bytes = bytes.map_err(|error| Stop::with(format!("cannot read '{name}': {error}")))?;
        let mut text = String::from_utf8(bytes).map_err(|error| Stop::with(not_text(&name, &error)))?;
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        Ok(Self { name, text, line_starts: OnceCell::new() })
    }

    /// A place in this file. Both numbers count from one.
    pub fn location(&self, line: u32, column: u32) -> Location {
        Location::file(Name::new(&self.name), line, column)
    }

    /// The line of this number, without its end.
    pub fn line(&self, number: u32) -> Option<&str> {
        let starts = self.line_starts.get_or_init(|| {
            [0].into_iter().chain(self.text.match_indices('\n').map(|(newline, _)| newline + 1)).collect()
        });
        self.text[*starts.get((number as usize).checked_sub(1)?)?..].lines().next()
    }
}

fn not_text(name: &str, error: &std::string::FromUtf8Error) -> Diagnostic {
    let bytes = error.as_bytes();
    if bytes.starts_with(BYTECODE_MAGIC) {
        let message = "this is MLIR bytecode, and only text is read: convert it with mlir-opt";
        return Diagnostic::new(message).at(Location::file(Name::new(name), 1, 1));
    }
    let before = String::from_utf8_lossy(&bytes[..error.utf8_error().valid_up_to()]);
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
    let location = Location::file(Name::new(name), line as u32, column as u32);
    Diagnostic::new("this file is not UTF-8 text: save it as UTF-8").at(location)
}
