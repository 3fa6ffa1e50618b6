//! The definition files that a command is given.

use std::path::PathBuf;

use clap::Args;
use ods_core::Registry;

use crate::load::{self, Build, Error, Unchecked};
use crate::report::{Stop, say};

#[derive(Args, Debug)]
pub(crate) struct Folders {
    /// Look in this folder for the files that a definition includes
    #[arg(short = 'I', value_name = "DIR")]
    folders: Vec<PathBuf>,
}

impl Folders {
    pub fn build(&self, files: &[PathBuf]) -> Build {
        let mut build = Build::new();
        for folder in &self.folders {
            build.include(folder);
        }
        for file in files {
            build.file(file);
        }
        build
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        say(&format!("{error}\n"));
        Self::Failed
    }
}

/// With more notes than this, a dialect gets just one.
const MOST_NOTES: usize = 12;

/// Loads dialects, with one note for each item that lacks some Rust or C++.
pub(crate) fn register(definitions: &Build, registry: &mut Registry) -> Result<(), Stop> {
    for dialect in load::dialects(definitions, registry)? {
        let (name, lines) = (dialect.schema.name, by_item(&dialect.unchecked));
        match lines.len() {
            ..=MOST_NOTES => say_unchecked(&lines),
            count => {
                say(&format!("note: {count} items of '{name}' are not fully checked; see `ods gen --emit unchecked`\n"))
            }
        }
    }
    Ok(())
}

pub(crate) fn say_unchecked(lines: &[String]) {
    lines.iter().for_each(|line| say(&format!("note: not checked in {line}\n")));
}

/// One line for each item.
pub(crate) fn by_item(unchecked: &[Unchecked]) -> Vec<String> {
    let line = |notes: &[Unchecked]| {
        let parts: Vec<&str> = notes.iter().map(|note| note.what.as_str()).collect();
        format!("'{}': {}", notes[0].item, parts.join("; "))
    };
    unchecked.chunk_by(|a, b| a.item == b.item).map(line).collect()
}
