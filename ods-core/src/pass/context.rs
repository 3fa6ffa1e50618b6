//! What a running pass can ask for.

use std::any::{Any, TypeId};

use rustc_hash::FxHashMap;

use crate::rewrite::{Conversion, Greedy, Patterns};
use crate::{Diagnostic, Diagnostics, Dominance, Ir, Op, SymbolTables};

/// Facts about the inside of an op, which the passes on that op share for as long as nothing changes.
pub trait Analysis: Any {
    /// Finds the facts.
    fn compute(ir: &Ir, op: Op) -> Self;
}

impl Analysis for Dominance {
    fn compute(_: &Ir, _: Op) -> Self {
        Self::new()
    }
}

impl Analysis for SymbolTables {
    fn compute(_: &Ir, _: Op) -> Self {
        Self::new()
    }
}

/// What the passes on one op share.
#[derive(Debug)]
pub struct PassContext {
    op: Op,
    explains: bool,
    pub(super) diagnostics: Diagnostics,
    pub(super) printed: Vec<String>,
    /// Each with the revision of the IR that it is right for.
    analyses: FxHashMap<TypeId, (u64, Box<dyn Any>)>,
}

impl PassContext {
    pub(super) fn new(op: Op, explains: bool) -> Self {
        Self { op, explains, diagnostics: Diagnostics::default(), printed: Vec::new(), analyses: FxHashMap::default() }
    }

    /// An analysis of the pass's op. It is computed anew if the IR has changed since it last was.
    pub fn analysis<A: Analysis>(&mut self, ir: &Ir) -> &mut A {
        let key = TypeId::of::<A>();
        if self.analyses.get(&key).is_some_and(|(revision, _)| *revision != ir.revision()) {
            self.analyses.remove(&key);
        }
        let compute = || (ir.revision(), Box::new(A::compute(ir, self.op)) as Box<dyn Any>);
        self.analyses.entry(key).or_insert_with(compute).1.downcast_mut().expect("it is kept by its type")
    }

    /// Says that the changes since [`analysis`](Self::analysis) last gave `A` have left it right.
    pub fn preserve<A: Analysis>(&mut self, ir: &Ir) {
        if let Some((revision, _)) = self.analyses.get_mut(&TypeId::of::<A>()) {
            *revision = ir.revision();
        }
    }

    /// Reports a warning or a remark. A pass fails by returning its errors.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Hands text to the observer of the pass manager, as an [`Event::Printed`](super::Event::Printed). `ods opt` writes
    /// it to standard error, in an order that does not depend on threads.
    pub fn print(&mut self, text: impl Into<String>) {
        self.printed.push(text.into());
    }

    /// Says why something was left alone. It is a remark if the pass manager was asked to explain declines.
    pub fn explain(&mut self, reason: Diagnostic) {
        if let Some(declines) = self.declines() {
            declines.push(reason.with_severity(crate::Severity::Remark));
        }
    }

    /// A greedy driver that explains its declines if the pass manager was asked to.
    pub fn greedy<'a>(&'a mut self, patterns: &'a Patterns) -> Greedy<'a> {
        Greedy::new(patterns).explain(self.declines())
    }

    fn declines(&mut self) -> Option<&mut Diagnostics> {
        self.explains.then_some(&mut self.diagnostics)
    }
}

/// The pass that applies these patterns greedily.
impl super::Pass for Patterns {
    fn run(&self, ir: &mut Ir, op: Op, context: &mut PassContext) -> Result<(), Diagnostics> {
        Ok(context.greedy(self).run(ir, op).map(drop)?)
    }
}

impl super::Pass for Conversion {
    fn run(&self, ir: &mut Ir, op: Op, context: &mut PassContext) -> Result<(), Diagnostics> {
        self.run_explained(ir, op, context.declines())
    }
}
