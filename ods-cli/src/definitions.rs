//! The definition files that a command is given.

use std::path::PathBuf;

use clap::Args;
use ods_core::Registry;

use crate::load::{self, Build, Error};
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

/// Loads dialects, with one note for each item that lacks some Rust.
pub(crate) fn register(definitions: &Build, registry: &mut Registry) -> Result<(), Stop> {
    for dialect in load::dialects(definitions, registry)? {
        for notes in dialect.unchecked.chunk_by(|a, b| a.item == b.item) {
            let parts: Vec<&str> = notes.iter().map(|note| note.what.as_str()).collect();
            say(&format!("note: not checked in '{}': {}\n", notes[0].item, parts.join("; ")));
        }
    }
    Ok(())
}
