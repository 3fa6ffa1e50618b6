//! Runs a load.

use std::path::{Path, PathBuf};
use std::{panic, thread};

use super::Error;
use super::Records;
use crate::error::{Fallible, Fault};
use crate::lexer::Lexer;
use crate::limits::STACK_BYTES;
use crate::parser::Parser;
use crate::source::{SourceFile, Sources};
use crate::store::Store;

/// Reads a root file, and all that it includes, into [`Records`].
///
/// An `include` is looked for in the current folder, then in each include folder in order, and last
/// beside the file that includes it.
#[derive(Clone, Debug, Default)]
pub struct Loader {
    include_dirs: Vec<PathBuf>,
    defines: Vec<String>,
}

impl Loader {
    /// A loader with no include folders and no macros.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder to search for includes, as `-I` does.
    pub fn include(&mut self, folder: impl Into<PathBuf>) -> &mut Self {
        self.include_dirs.push(folder.into());
        self
    }

    /// Defines a macro for `#ifdef`, as `-D` does.
    pub fn define(&mut self, name: impl Into<String>) -> &mut Self {
        self.defines.push(name.into());
        self
    }

    /// Loads the file at `path`, and stops at the first mistake.
    pub fn load_file(&self, path: impl AsRef<Path>) -> Result<Records, Error> {
        self.load(SourceFile::read(path.as_ref()))
    }

    /// Loads `text` as if it were the file at `path`, which need not exist.
    pub fn load_text(&self, path: impl AsRef<Path>, text: &str) -> Result<Records, Error> {
        self.load(SourceFile::new(path.as_ref(), text))
    }

    fn load(&self, root: Fallible<SourceFile>) -> Result<Records, Error> {
        let (mut store, mut sources) = (Store::default(), Sources::default());
        let outcome = root.and_then(|root| {
            sources.files.push(root);
            on_large_stack(|| Parser::run(Lexer::new(&mut sources, &self.include_dirs, &self.defines), &mut store))
        });
        match outcome {
            Ok(()) => Ok(Records { store, sources }),
            Err(fault) => Err(Error::new(*fault, sources, store.dumps)),
        }
    }
}

/// Makes the nesting limit independent of the caller's stack.
fn on_large_stack(work: impl FnOnce() -> Fallible<()> + Send) -> Fallible<()> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().name("tablegen".into()).stack_size(STACK_BYTES);
        match builder.spawn_scoped(scope, work) {
            Ok(thread) => thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)),
            Err(error) => Err(Fault::new(format!("cannot start a thread to read TableGen: {error}"))),
        }
    })
}
