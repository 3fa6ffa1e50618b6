//! The way in: calls a function of a module.

use std::io::Write;

use ods_core::prelude::*;
use ods_core::{Diagnostics, SymbolRefAttr};

use crate::data::memory;
use crate::engine::{Limits, Program};
use crate::semantics;
use crate::{Datum, Frame};

/// Runs the functions of one module. Its globals last from call to call.
pub struct Interpreter<'a> {
    ir: &'a Ir,
    module: Op,
    program: Program,
    output: Box<dyn Write + 'a>,
    limits: Limits,
    max_memory: usize,
}

impl<'a> Interpreter<'a> {
    /// The bytes that tensors, buffers and calls may take, unless [`max_memory`](Self::max_memory) says otherwise.
    pub const DEFAULT_MAX_MEMORY: usize = 768 << 20;

    /// An interpreter that prints to standard output. It fails if `module` does not verify.
    pub fn new(ir: &'a Ir, module: impl Into<Op>) -> Result<Self, Diagnostics> {
        let module = module.into();
        ir.verify(module)?;
        let (mut program, output) = (Program::new(semantics::step), Box::new(std::io::stdout()));
        semantics::define_runtime(&mut program);
        let limits = Limits { depth: 200_000, blocks: u64::MAX };
        Ok(Self { ir, module, program, output, limits, max_memory: Self::DEFAULT_MAX_MEMORY })
    }

    /// Sets where the program prints.
    #[must_use]
    pub fn output(mut self, output: impl Write + 'a) -> Self {
        self.output = Box::new(output);
        self
    }

    /// Sets the bytes that all tensors, buffers and calls on this thread may take while it runs.
    #[must_use]
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.max_memory = bytes;
        self
    }

    /// Sets how deep calls, and the regions around them, may nest. By default that is 200,000.
    #[must_use]
    pub fn max_depth(mut self, depth: usize) -> Self {
        self.limits.depth = depth;
        self
    }

    /// Makes a call fail once it has run this many blocks, so that an endless loop ends. By default none does.
    #[must_use]
    pub fn max_blocks(mut self, blocks: u64) -> Self {
        self.limits.blocks = blocks;
        self
    }

    /// Supplies a function that the module declares without a body.
    #[must_use]
    pub fn define(
        mut self,
        name: impl Into<String>,
        function: impl Fn(Vec<Datum>, &mut Frame<'_>) -> Result<Vec<Datum>, Diagnostic> + 'static,
    ) -> Self {
        self.program.define(name.into(), function);
        self
    }

    /// Calls the function of this name, and returns its results. An error has the location of the op that failed.
    pub fn call(&mut self, name: &str, arguments: impl IntoIterator<Item = Datum>) -> Result<Vec<Datum>, Diagnostic> {
        let _limit = memory::limit(self.max_memory);
        let Some(op) = self.ir.lookup_symbol(self.module, &SymbolRefAttr::flat(name)) else {
            return Err(Diagnostic::new(format!("there is no function `@{name}`")).at(self.ir.location(self.module)));
        };
        let function = self.program.function(op);
        self.program.compile(self.ir);
        let mut frame = Frame::new(&self.program, &mut self.output, self.limits);
        let results = frame.call(function, arguments.into_iter().collect());
        let flushed = self.output.flush();
        let results = results.map_err(|error| error.or_at(self.ir.location(op)))?;
        flushed.map(|()| results).map_err(|error| format!("cannot print: {error}").into())
    }
}

impl std::fmt::Debug for Interpreter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Interpreter").field("module", &self.module).finish_non_exhaustive()
    }
}
