//! Passes by name.

use std::sync::Arc;

use super::{PassContext, PassOptions, Pipeline};
use crate::{Diagnostic, Diagnostics, Ir, Op};

/// A change to, or a check of, all that is inside one op.
///
/// A function of the same signature as `run` is a pass, and so are [`Patterns`](crate::rewrite::Patterns) and a
/// [`Conversion`](crate::rewrite::Conversion).
pub trait Pass: Send + Sync + 'static {
    /// Runs on `op`. It may change what is inside, and the op's attributes. Other threads may be running it on others.
    fn run(&self, ir: &mut Ir, op: Op, context: &mut PassContext) -> Result<(), Diagnostics>;

    /// Runs on `op` with no pass manager: nothing is verified, and warnings and remarks are dropped.
    fn run_alone(&self, ir: &mut Ir, op: impl Into<Op>) -> Result<(), Diagnostics>
    where
        Self: Sized,
    {
        let op = op.into();
        self.run(ir, op, &mut PassContext::new(op, false))
    }
}

impl<F: Fn(&mut Ir, Op, &mut PassContext) -> Result<(), Diagnostics> + Send + Sync + 'static> Pass for F {
    fn run(&self, ir: &mut Ir, op: Op, context: &mut PassContext) -> Result<(), Diagnostics> {
        self(ir, op, context)
    }
}

type Make = dyn Fn(&PassOptions) -> Result<Arc<dyn Pass>, Diagnostic> + Send + Sync;

/// A pass as the command line knows it: its name, its options, and how to make it from them.
#[derive(Clone)]
pub struct PassDef {
    name: &'static str,
    summary: &'static str,
    options: Vec<(&'static str, &'static str)>,
    make: Arc<Make>,
}

impl PassDef {
    /// A pass with no options.
    pub fn new(name: &'static str, summary: &'static str, pass: impl Pass) -> Self {
        let pass: Arc<dyn Pass> = Arc::new(pass);
        Self { name, summary, options: Vec::new(), make: Arc::new(move |_| Ok(pass.clone())) }
    }

    /// A pass that is made when a pipeline names it, from the values of its [options](Self::option).
    pub fn made_by<P: Pass>(
        name: &'static str,
        summary: &'static str,
        make: impl Fn(&PassOptions) -> Result<P, Diagnostic> + Send + Sync + 'static,
    ) -> Self {
        Self { name, summary, options: Vec::new(), make: Arc::new(move |options| Ok(Arc::new(make(options)?))) }
    }

    /// Declares an option.
    #[must_use]
    pub fn option(mut self, name: &'static str, summary: &'static str) -> Self {
        self.options.push((name, summary));
        self
    }

    /// Its name, as in `symbol-dce`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The name and the summary of each option.
    pub fn options(&self) -> &[(&'static str, &'static str)] {
        &self.options
    }

    /// The pipeline of this pass alone, with options as in `a=1 b=x,y`.
    pub fn pipeline(&self, options: &str) -> Result<Pipeline, Diagnostic> {
        let made = PassOptions::parse(options, &self.options).and_then(|options| (self.make)(&options));
        Ok(Pipeline::of_pass(self.name, made.map_err(|error| error.prefixed(&format!("`{}`: ", self.name)))?))
    }
}

impl std::fmt::Debug for PassDef {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PassDef").field("name", &self.name).finish_non_exhaustive()
    }
}

/// The passes that the text of a pipeline may name.
#[derive(Clone, Debug)]
pub struct Passes(Vec<PassDef>);

impl Default for Passes {
    fn default() -> Self {
        Self::new()
    }
}

impl Passes {
    /// The passes that suit every dialect, such as `canonicalize`, `cse` and `symbol-dce`.
    pub fn new() -> Self {
        Self(super::standard::definitions())
    }

    /// Adds a pass. It replaces any other of the same name.
    pub fn add(&mut self, pass: PassDef) -> &mut Self {
        self.0.retain(|known| known.name != pass.name);
        self.0.push(pass);
        self
    }

    /// These passes and one more, as [`add`](Self::add) adds it.
    #[must_use]
    pub fn with(mut self, pass: PassDef) -> Self {
        self.add(pass);
        self
    }

    /// The pass of this name.
    pub fn get(&self, name: &str) -> Option<&PassDef> {
        self.0.iter().find(|pass| pass.name == name)
    }

    /// All passes, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = &PassDef> {
        self.0.iter()
    }

    /// Reads a pipeline in MLIR's syntax, as in `builtin.module(func.func(canonicalize{max-num-rewrites=9}, cse))`.
    pub fn pipeline(&self, text: &str) -> Result<Pipeline, Diagnostic> {
        super::text::parse(self, text)
    }
}
