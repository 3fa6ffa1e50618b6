//! Runs pipelines. What nested ones have to say is collected op by op, so its order never depends on threads.

use std::time::{Duration, Instant};

use super::dumps::Dumps;
use super::pipeline::Step;
use super::{Pass, PassContext, Pipeline};
use crate::schema::Traits;
use crate::{Diagnostic, Diagnostics, Ir, Op, PrintOptions};

/// Something that happened while a pipeline ran.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// A pass reported a warning or a remark.
    Diagnostic(Diagnostic),
    /// A pass [printed](PassContext::print) this text.
    Printed(String),
    /// A pass that [`PassManager::dump_before`] asks for is about to run on one op.
    #[non_exhaustive]
    Starting {
        /// The name of the pass.
        pass: &'static str,
        /// The op's text.
        dump: String,
    },
    /// A pass has run on one op.
    #[non_exhaustive]
    Ran {
        /// The name of the pass.
        pass: &'static str,
        /// How long it took, without verifying.
        time: Duration,
        /// Whether it returned an error, or left IR that was found to be invalid.
        failed: bool,
        /// The op's text afterwards, if [`PassManager::dump_after`] or the like asks for it.
        dump: Option<String>,
    },
}

/// How pipelines are run.
#[derive(Clone, Debug)]
#[must_use]
pub struct PassManager {
    threads: Option<usize>,
    verifies: bool,
    dumps: Dumps,
    explains: bool,
}

impl Default for PassManager {
    fn default() -> Self {
        Self::new()
    }
}

impl PassManager {
    /// A manager that uses the [threads of the `Ir`](Ir::set_threads), and verifies after each pass that changed something.
    pub fn new() -> Self {
        Self { threads: None, verifies: true, dumps: Dumps::default(), explains: false }
    }

    /// Sets the most threads to use. The outcome is the same for any number.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Sets whether the IR is verified after each pass.
    pub fn verify_each(mut self, verifies: bool) -> Self {
        self.verifies = verifies;
        self
    }

    /// Sets whether each [`Event::Ran`] holds the op's text.
    pub fn dump_after_each(mut self, dumps: bool) -> Self {
        self.dumps.after.all = dumps;
        self
    }

    /// Sets the names of the passes whose [`Event::Ran`] holds the op's text in any case.
    pub fn dump_after(mut self, passes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.dumps.after.names = passes.into_iter().map(Into::into).collect();
        self
    }

    /// Sets whether each pass is announced by an [`Event::Starting`], which holds the op's text.
    pub fn dump_before_each(mut self, dumps: bool) -> Self {
        self.dumps.before.all = dumps;
        self
    }

    /// Sets the names of the passes that are announced in any case.
    pub fn dump_before(mut self, passes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.dumps.before.names = passes.into_iter().map(Into::into).collect();
        self
    }

    /// Sets whether the text after a pass that succeeded is left out if it is the same as before.
    pub fn dump_only_changes(mut self, only_changes: bool) -> Self {
        self.dumps.only_changes = only_changes;
        self
    }

    /// Sets whether the text comes after each pass that failed, and after no other.
    pub fn dump_only_failures(mut self, only_failures: bool) -> Self {
        self.dumps.only_failures = only_failures;
        self
    }

    /// Sets how the text is printed.
    pub fn dump_options(mut self, options: PrintOptions) -> Self {
        self.dumps.options = options;
        self
    }

    /// Sets whether that text is in the generic form.
    pub fn dump_generic(mut self, generic: bool) -> Self {
        self.dumps.options.generic = generic;
        self
    }

    /// Sets whether that text has locations.
    pub fn dump_locations(mut self, locations: bool) -> Self {
        self.dumps.options.locations = locations;
        self
    }

    /// Sets whether each pattern that declines gives its reason as a remark.
    pub fn explain_patterns(mut self, explains: bool) -> Self {
        self.explains = explains;
        self
    }

    /// Runs `pipeline` on `op`, which must verify, up to the first step that fails.
    pub fn run(&self, pipeline: &Pipeline, ir: &mut Ir, op: impl Into<Op>) -> Result<(), Diagnostics> {
        self.run_observed(pipeline, ir, op, |_| {})
    }

    /// As [`run`](Self::run), and tells `observe` what happens.
    pub fn run_observed(
        &self,
        pipeline: &Pipeline,
        ir: &mut Ir,
        op: impl Into<Op>,
        mut observe: impl FnMut(Event),
    ) -> Result<(), Diagnostics> {
        let op = op.into();
        if !pipeline.anchors.is_empty() && !pipeline.runs_on(ir.schema(op)) {
            let message = format!("the pipeline is for '{}', not '{}'", pipeline.anchors.join("', '"), ir.op_name(op));
            return Err(Diagnostic::new(message).at(ir.location(op)).into());
        }
        // Verifying and printing between the passes keep to the number too.
        let own = ir.threads;
        let threads = self.threads.unwrap_or_else(|| ir.threads());
        ir.set_threads(threads);
        let outcome = self.run_steps(pipeline, ir, op, threads, &mut observe);
        ir.threads = own;
        outcome
    }

    fn run_steps(
        &self,
        pipeline: &Pipeline,
        ir: &mut Ir,
        op: Op,
        threads: usize,
        observe: &mut dyn FnMut(Event),
    ) -> Result<(), Diagnostics> {
        let mut context = PassContext::new(op, self.explains);
        for step in &pipeline.steps {
            match step {
                Step::Pass(name, pass) => self.run_pass(name, &**pass, ir, op, &mut context, observe)?,
                Step::Nested(inner) => {
                    let revision = ir.revision();
                    self.run_nested(inner, ir, op, threads, observe)?;
                    self.verify_since(revision, ir, op, "a nested pipeline")?;
                }
            }
        }
        Ok(())
    }

    fn verify_since(&self, revision: u64, ir: &Ir, op: Op, culprit: &str) -> Result<(), Diagnostics> {
        if !self.verifies || ir.revision() == revision {
            return Ok(());
        }
        let blame = |error: Diagnostic| error.note(None, format!("the IR was valid before {culprit} ran"));
        ir.verify(op).map_err(|errors| errors.into_iter().map(blame).collect())
    }

    fn run_pass(
        &self,
        name: &'static str,
        pass: &dyn Pass,
        ir: &mut Ir,
        op: Op,
        context: &mut PassContext,
        observe: &mut dyn FnMut(Event),
    ) -> Result<(), Diagnostics> {
        let (dump, earlier) = self.dumps.before(name, ir, op)?;
        if let Some(dump) = dump {
            observe(Event::Starting { pass: name, dump });
        }
        let (revision, start) = (ir.revision(), Instant::now());
        let outcome = pass.run(ir, op, context);
        let time = start.elapsed();
        std::mem::take(&mut context.diagnostics).into_iter().map(Event::Diagnostic).for_each(&mut *observe);
        context.printed.drain(..).map(Event::Printed).for_each(&mut *observe);
        let outcome = match outcome {
            Ok(()) => self.verify_since(revision, ir, op, name),
            Err(errors) => Err(errors.into_iter().map(|error| error.or_at(ir.location(op))).collect()),
        };
        let failed = outcome.is_err();
        observe(Event::Ran { pass: name, time, failed, dump: self.dumps.after(name, ir, op, earlier, failed)? });
        outcome
    }

    fn run_nested(
        &self,
        pipeline: &Pipeline,
        ir: &mut Ir,
        parent: Op,
        threads: usize,
        observe: &mut dyn FnMut(Event),
    ) -> Result<(), Diagnostics> {
        let blocks = ir.regions(parent).into_iter().flat_map(|region| ir.blocks(region));
        let ops: Vec<Op> = blocks.flat_map(|it| ir.ops(it)).filter(|&op| pipeline.runs_on(ir.schema(op))).collect();
        if let Some(&op) = ops.iter().find(|&&op| !ir.schema(op).has(Traits::ISOLATED)) {
            let message = format!("a pipeline cannot run on '{}', which is not isolated from above", ir.op_name(op));
            return Err(Diagnostic::new(message).at(ir.location(op)).into());
        }
        let spare_threads = (threads / ops.len().max(1)).max(1);
        let mut errors = Diagnostics::default();
        let outcomes = ir.for_each_isolated(ops, threads, |ir, op| {
            let mut events = Vec::new();
            let outcome = self.run_steps(pipeline, ir, op, spare_threads, &mut |event| events.push(event));
            (events, outcome)
        });
        for (events, outcome) in outcomes {
            events.into_iter().for_each(&mut *observe);
            errors.extend(outcome.err().unwrap_or_default());
        }
        errors.into_result()
    }
}
