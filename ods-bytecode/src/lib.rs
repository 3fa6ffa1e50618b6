//! Reads and writes MLIR's bytecode. An op's encoding follows from its definition, so a dialect needs no work.
//!
//! ```
//! use ods_bytecode::Bytecode;
//! use ods_core::prelude::*;
//!
//! let (mut ir, registry) = (Ir::new(), Registry::new());
//! let module = ir.parse(&registry, "module @empty {}")?;
//! let mut bytes = Vec::new();
//! Bytecode::new().write(&ir, module, &mut bytes)?;
//! let again = Bytecode::new().read(&mut ir, &registry, "empty.mlirbc", &bytes[..])?;
//! assert_eq!(ir.display(again).to_string(), ir.display(module).to_string());
//! # Ok::<(), Diagnostics>(())
//! ```

mod encoding;
mod format;
mod layout;
mod read;
mod write;

use std::io::{Read, Write};

use ods_core::ParseOptions;
use ods_core::prelude::*;

pub use encoding::Encoding;
pub use format::MAGIC;
pub use read::Reader;
pub use write::Writer;

/// Reads and writes bytecode, with the dialects' own [encodings](Encoding) that it was given.
#[derive(Clone, Default)]
pub struct Bytecode {
    encodings: Vec<&'static dyn Encoding>,
}

impl std::fmt::Debug for Bytecode {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.encodings.iter().map(|encoding| encoding.dialect())).finish()
    }
}

impl Bytecode {
    /// Knows only the encoding of `builtin`. The types and attributes of other dialects are stored as text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a dialect's encoding. It replaces any other of that dialect.
    #[must_use]
    pub fn with(mut self, encoding: &'static dyn Encoding) -> Self {
        self.encodings.insert(0, encoding);
        self
    }

    /// Reads and verifies a file, and returns its module. Errors call the file by `name`.
    ///
    /// A file that does not start with [`MAGIC`] is read as text. Pass the file itself and not its bytes, and a large
    /// constant is in memory only once.
    ///
    /// # Errors
    /// What is damaged or cannot be decoded, with its byte offset, or else what the verifier finds. No op is then left.
    pub fn read(&self, ir: &mut Ir, registry: &Registry, name: &str, mut file: impl Read) -> Result<Op, Diagnostics> {
        let unreadable = |error| Diagnostic::new(format!("cannot read '{name}': {error}"));
        let mut start = Vec::new();
        file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut start).map_err(unreadable)?;
        if start != MAGIC {
            let text = std::io::read_to_string(start.chain(file)).map_err(unreadable)?;
            return ir.parse_with(registry, &text, ParseOptions::new().file(name));
        }
        let module = self.read_unverified(ir, registry, name, start.chain(file))?;
        ir.verify_with(module, registry).inspect_err(|_| ir.erase(module))?;
        Ok(module)
    }

    /// Reads bytecode alone, and does not verify it.
    ///
    /// # Errors
    /// What is damaged or cannot be decoded, with its byte offset.
    pub fn read_unverified(
        &self,
        ir: &mut Ir,
        registry: &Registry,
        name: &str,
        file: impl Read,
    ) -> Result<Op, Diagnostic> {
        let whole_file = Location::file(name, 0, 0);
        read::module(self, ir, registry, &whole_file, &mut std::io::BufReader::new(file))
            .map_err(|it| it.or_at(whole_file))
    }

    /// Writes an op and all inside it, in version 6 of the format.
    ///
    /// # Errors
    /// If the op has results or uses a value from outside, or `file` cannot be written.
    pub fn write(&self, ir: &Ir, op: impl Into<Op>, file: impl Write) -> Result<(), Diagnostic> {
        write::file(self, ir, op.into(), file)
    }

    fn encoding_of(&self, dialect: &str) -> Option<&'static dyn Encoding> {
        self.encodings.iter().copied().find(|encoding| encoding.dialect() == dialect)
    }
}
