//! Passes in order, and the ops that they run on.

use std::sync::Arc;

use super::Pass;
use crate::OpHandle;
use crate::schema::{OpSchema, Traits};

#[derive(Clone)]
pub(super) enum Step {
    Pass(&'static str, Arc<dyn Pass>),
    Nested(Pipeline),
}

/// A list of passes and nested pipelines, which a [`PassManager`](super::PassManager) runs.
#[derive(Clone, Default)]
pub struct Pipeline {
    /// The names of the ops that it runs on. With none, it runs on any isolated op.
    pub(super) anchors: Vec<String>,
    pub(super) steps: Vec<Step>,
}

impl Pipeline {
    /// An empty pipeline for any op.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty pipeline for ops of this kind.
    pub fn on<H: OpHandle>() -> Self {
        Self { anchors: H::SCHEMAS.iter().map(|schema| schema.name.to_owned()).collect(), steps: Vec::new() }
    }

    pub(super) fn of_pass(name: &'static str, pass: Arc<dyn Pass>) -> Self {
        Self { anchors: Vec::new(), steps: vec![Step::Pass(name, pass)] }
    }

    /// Appends a pass. Dumps and timings show its name.
    #[must_use]
    pub fn pass(self, name: &'static str, pass: impl Pass) -> Self {
        self.then(Self::of_pass(name, Arc::new(pass)))
    }

    /// Appends a pipeline that runs, in parallel, on each op of its kind directly inside this one's.
    #[must_use]
    pub fn nest(mut self, inner: Pipeline) -> Self {
        self.steps.push(Step::Nested(inner));
        self
    }

    /// Appends the steps of another pipeline, to run on this one's op.
    #[must_use]
    pub fn then(mut self, other: Pipeline) -> Self {
        self.steps.extend(other.steps);
        self
    }

    /// Whether it has no step.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub(super) fn runs_on(&self, op: &OpSchema) -> bool {
        if self.anchors.is_empty() { op.has(Traits::ISOLATED) } else { self.anchors.iter().any(|it| it == op.name) }
    }
}

/// Its text, without options.
impl std::fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let steps = self.steps.iter().map(|step| match step {
            Step::Pass(name, _) => (*name).to_owned(),
            Step::Nested(inner) => crate::grow(|| format!("{inner:?}")),
        });
        let anchor = if self.anchors.is_empty() { "any".to_owned() } else { self.anchors.join("|") };
        write!(f, "{anchor}({})", steps.collect::<Vec<_>>().join(","))
    }
}
