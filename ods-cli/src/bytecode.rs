//! Bytecode in the commands. Without the `bytecode` feature, asking for it is an error.

use std::io::Read;

use ods_core::{Diagnostic, Ir, Op, Registry};

use crate::output::Output;
use crate::report::Stop;

/// The encodings that a command knows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Encodings(#[cfg(feature = "bytecode")] pub ods_bytecode::Bytecode);

#[cfg(feature = "bytecode")]
impl Encodings {
    pub fn bundled() -> Self {
        let bytecode = ods_bytecode::Bytecode::new();
        #[cfg(feature = "dialects")]
        let bytecode = bytecode.with(&ods_dialects::quant::QuantEncoding);
        #[cfg(feature = "llvm")]
        let bytecode = bytecode.with(&ods_llvm::llvm::LlvmEncoding);
        Self(bytecode)
    }

    pub fn read(&self, ir: &mut Ir, registry: &Registry, name: &str, file: impl Read) -> Result<Op, Diagnostic> {
        self.0.read_unverified(ir, registry, name, file)
    }

    pub fn write(&self, ir: &Ir, module: Op, output: &mut Output) -> Result<(), Stop> {
        output.write_with(|file| self.0.write(ir, module, file))
    }
}

#[cfg(not(feature = "bytecode"))]
impl Encodings {
    const MISSING: &str = "this command was built without the feature `bytecode` of ods-cli";

    pub fn bundled() -> Self {
        Self()
    }

    pub fn read(&self, _: &mut Ir, _: &Registry, name: &str, _: impl Read) -> Result<Op, Diagnostic> {
        Err(format!("'{name}' is bytecode, and {}", Self::MISSING).into())
    }

    pub fn write(&self, _: &Ir, _: Op, output: &mut Output) -> Result<(), Stop> {
        output.write_with(|_| Err(Self::MISSING.into()))
    }
}
