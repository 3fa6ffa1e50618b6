//! What the analyses of one op share.

use std::any::{Any, TypeId, type_name};
use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Constants;
use super::graph::{Graph, Purpose, ROOT, Reach};
use crate::{Diagnostic, Ir, Op};

/// The outcome of an analysis, which others can [ask](Solver::ask) for by its type.
pub trait Solution: Any + Sized {
    /// Runs the analysis.
    ///
    /// # Errors
    /// Those of the solver's methods.
    fn solve(solver: &Solver<'_>) -> Result<Self, Diagnostic>;
}

/// Solves dataflow problems on all that is inside one op, which must verify. It dereferences to the [`Ir`].
///
/// What it finds does not borrow the IR, so a pass can go on to change that.
pub struct Solver<'ir> {
    ir: &'ir Ir,
    pub(super) graph: Arc<Graph>,
    purpose: Purpose,
    max_changes: Option<usize>,
    /// `None` stands for a solution that is being worked out.
    solutions: RefCell<FxHashMap<TypeId, Option<Rc<dyn Any>>>>,
}

impl<'ir> Solver<'ir> {
    /// Finds how control and values can move inside `root`, in linear time. Calls are followed to the functions that are
    /// inside it too.
    #[track_caller]
    pub fn new(ir: &'ir Ir, root: impl Into<Op>) -> Self {
        Self::with_purpose(ir, root.into(), Purpose::Reading)
    }

    #[track_caller]
    pub(super) fn with_purpose(ir: &'ir Ir, root: Op, purpose: Purpose) -> Self {
        let graph = Arc::new(Graph::new(ir, root, purpose));
        Self { ir, graph, purpose, max_changes: None, solutions: RefCell::default() }
    }

    /// Sets how often the facts of one analysis may change before it fails. The default is 100,000, and 100 more for each
    /// op, block and value.
    #[must_use]
    pub fn max_changes(mut self, limit: usize) -> Self {
        self.max_changes = Some(limit);
        self
    }

    /// The op that is analysed.
    pub fn root(&self) -> Op {
        self.graph.nodes[ROOT].op
    }

    /// The solution of type `S`. It is worked out when it is first asked for, also from a transfer function.
    ///
    /// # Errors
    /// If its analysis fails, or asks for its own solution.
    pub fn ask<S: Solution>(&self) -> Result<Rc<S>, Diagnostic> {
        let key = TypeId::of::<S>();
        let known = self.solutions.borrow().get(&key).cloned();
        match known {
            Some(Some(solution)) => Ok(solution.downcast().unwrap_or_else(|_| unreachable!("it is kept by its type"))),
            Some(None) => {
                let message = format!("the analysis `{}` depends on its own solution", type_name::<S>());
                Err(Diagnostic::new(message).at(self.location(self.root())))
            }
            None => {
                self.solutions.borrow_mut().insert(key, None);
                let solution = S::solve(self).map(Rc::new);
                self.solutions.borrow_mut().remove(&key);
                let solution = solution?;
                self.solutions.borrow_mut().insert(key, Some(solution.clone()));
                Ok(solution)
            }
        }
    }

    pub(super) fn change_limit(&self) -> usize {
        self.max_changes.unwrap_or(100_000 + 100 * (self.graph.nodes.len() + self.graph.owners.len()))
    }

    /// The code that is not dead.
    pub(super) fn reach(&self) -> Result<Reach, Diagnostic> {
        match self.purpose {
            Purpose::Reading => Ok(self.ask::<Constants>()?.0.reach.clone()),
            // Dead code stays in the IR, and so must the values that it uses.
            Purpose::Editing => Ok(Reach::uniform(&self.graph, true)),
        }
    }
}

impl Deref for Solver<'_> {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl std::fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("root", &self.root()).finish_non_exhaustive()
    }
}
