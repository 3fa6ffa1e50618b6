//! The file that a command works on.

use std::cell::{Cell, OnceCell};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use ods_core::{Diagnostic, Diagnostics, Ir, Location, Name, Op, ParseOptions, Registry};

use crate::bytecode::Encodings;
use crate::report::Stop;

const BYTECODE_MAGIC: &[u8] = b"ML\xEFR";

/// A file of MLIR text, read whole, or one of bytecode that is yet to be read.
pub(crate) struct Input {
    /// The name that locations have.
    pub name: String,
    /// It is empty for bytecode.
    pub text: String,
    bytecode: Cell<Option<Box<dyn Read>>>,
    line_starts: OnceCell<Vec<usize>>,
}

impl Input {
    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self, Stop> {
        let name = if path == "-" { "<stdin>".to_owned() } else { path.display().to_string() };
        let unreadable = |error| Stop::with(format!("cannot read '{name}': {error}"));
        let mut file: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(unreadable)?) };
        let mut bytes = Vec::new();
        file.by_ref().take(BYTECODE_MAGIC.len() as u64).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes == BYTECODE_MAGIC {
            let bytecode: Box<dyn Read> = Box::new(BYTECODE_MAGIC.chain(file));
            return Ok(Self {
                name,
                text: String::new(),
                bytecode: Some(bytecode).into(),
                line_starts: OnceCell::new(),
            });
        }
        file.read_to_end(&mut bytes).map_err(unreadable)?;
        let mut text = String::from_utf8(bytes).map_err(|error| Stop::with(not_text(&name, &error)))?;
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        Ok(Self { name, text, bytecode: Cell::default(), line_starts: OnceCell::new() })
    }

    /// Reads the whole text. The resources at its end are cut off it as they are read.
    pub fn parse(&mut self, ir: &mut Ir, registry: &Registry, options: ParseOptions<'_>) -> Result<Op, Diagnostics> {
        self.line_starts.take();
        ir.parse_shedding(registry, &mut self.text, options.file(Name::new(&self.name).as_str()))
    }

    /// The verified module, if the file is bytecode. It is given only once.
    pub fn decode(&self, ir: &mut Ir, registry: &Registry, encodings: &Encodings) -> Option<Result<Op, Diagnostics>> {
        let module = encodings.read(ir, registry, &self.name, self.bytecode.take()?).map_err(Diagnostics::from);
        Some(module.and_then(|module| ir.verify_with(module, registry).map(|()| module)))
    }

    /// Frees most of a model's text, which is in lines of weights. What is left serves to show errors.
    #[cfg(feature = "native")]
    pub fn cut_long_lines(&mut self) {
        const KEPT_BYTES: usize = 1 << 16;
        let mut kept = String::new();
        for line in self.text.lines() {
            kept.extend([&line[..line.floor_char_boundary(KEPT_BYTES)], "\n"]);
        }
        (self.text, self.line_starts) = (kept, OnceCell::new());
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
    let before = String::from_utf8_lossy(&bytes[..error.utf8_error().valid_up_to()]);
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
    let location = Location::file(Name::new(name), line as u32, column as u32);
    Diagnostic::new("this file is not UTF-8 text: save it as UTF-8").at(location)
}
