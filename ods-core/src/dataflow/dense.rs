//! Facts about the points between ops, in either direction.

use std::sync::Arc;

use super::fixpoint::{Table, Worklist};
use super::graph::{Edge, Graph, Kind, NodeId, Passage, ROOT, Reach};
use super::{Lattice, Solver};
use crate::{Block, Check, Diagnostic, Op};

/// An analysis that finds what is true at each point of the program, such as what memory holds.
///
/// Each function turns `state` from the fact on one side into that on the other, in the direction of the analysis. An
/// error from any of them ends the analysis.
#[allow(clippy::missing_errors_doc)]
pub trait Dense {
    /// What is known at one point.
    type Fact: Lattice;

    /// Passes over an op whose effects are known and that holds no other ops.
    fn transfer(&self, op: Op, state: &mut Self::Fact, solver: &Solver<'_>) -> Check;

    /// Passes over what the solver cannot see through: an op with unknown effects, a call that is not followed, regions
    /// with no `flow`, or the effects that an op with a `flow` has beside those of its regions. By default nothing stays
    /// known.
    fn opaque(&self, _op: Op, state: &mut Self::Fact, _solver: &Solver<'_>) -> Check {
        *state = Self::Fact::unknown();
        Ok(())
    }

    /// Passes along a way that `op` sends control: to a block or, with `None`, to the end of an op or a function. A call
    /// that is followed has one of each. By default nothing changes.
    fn follow(&self, _op: Op, _to: Option<Block>, _state: &mut Self::Fact, _solver: &Solver<'_>) -> Check {
        Ok(())
    }
}

/// What an analysis has found out about each point. There is no fact in dead code, or outside the op that was analysed.
///
/// "Before" and "after" mean the order in which the program runs, also for a backward analysis.
pub struct States<F> {
    graph: Arc<Graph>,
    before: Vec<Option<F>>,
    after: Vec<Option<F>>,
}

impl<F> States<F> {
    /// The fact just before an op.
    pub fn before(&self, op: impl Into<Op>) -> Option<&F> {
        self.before[*self.graph.op_nodes.get(op.into())?].as_ref()
    }

    /// The fact just after an op and all that it runs.
    pub fn after(&self, op: impl Into<Op>) -> Option<&F> {
        self.after[self.graph.nodes[*self.graph.op_nodes.get(op.into())?].end].as_ref()
    }

    /// The fact at the start of a block.
    pub fn at_start(&self, block: Block) -> Option<&F> {
        self.after[*self.graph.block_nodes.get(block)?].as_ref()
    }
}

impl Solver<'_> {
    /// Runs an analysis of points in the direction of control. Where control comes from unseen code, the fact is unknown.
    ///
    /// # Errors
    /// If the facts do not settle, or a function of the analysis fails.
    pub fn dense_forward<A: Dense>(&self, analysis: &A) -> Result<States<A::Fact>, Diagnostic> {
        let mut run = Run::new(self, analysis, false)?;
        run.join(ROOT, &A::Fact::unknown())?;
        let (before, after) = run.settle()?;
        Ok(States { graph: self.graph.clone(), before, after })
    }

    /// Runs an analysis of points against the direction of control. Where control goes on to unseen code, the fact is
    /// unknown. Where it goes nowhere, the fact is the default.
    ///
    /// # Errors
    /// If the facts do not settle, or a function of the analysis fails.
    pub fn dense_backward<A: Dense<Fact: Default>>(&self, analysis: &A) -> Result<States<A::Fact>, Diagnostic> {
        let mut run = Run::new(self, analysis, true)?;
        // Every node starts with a fact, since no exit leads back into an endless loop.
        for (id, node) in self.graph.nodes.iter().enumerate() {
            if run.reach.nodes[id] {
                run.join(id, &if node.leaves || id == ROOT { A::Fact::unknown() } else { A::Fact::default() })?;
            }
        }
        let (after, before) = run.settle()?;
        Ok(States { graph: self.graph.clone(), before, after })
    }
}

struct Run<'a, A: Dense> {
    solver: &'a Solver<'a>,
    analysis: &'a A,
    is_backward: bool,
    reach: Reach,
    /// What arrives at each node.
    inputs: Table<A::Fact>,
    worklist: Worklist<NodeId>,
}

type PerNode<A> = Vec<Option<<A as Dense>::Fact>>;

impl<'a, A: Dense> Run<'a, A> {
    fn new(solver: &'a Solver<'a>, analysis: &'a A, is_backward: bool) -> Result<Self, Diagnostic> {
        let inputs = Table::new(solver, vec![None; solver.graph.nodes.len()]);
        Ok(Self { solver, analysis, is_backward, reach: solver.reach()?, inputs, worklist: Worklist::new(is_backward) })
    }

    fn join(&mut self, id: NodeId, state: &A::Fact) -> Check {
        let graph = &*self.solver.graph;
        let node = &graph.nodes[id];
        let has_changed = match node.is_unordered {
            true => self.inputs.join(id, &A::Fact::unknown(), false),
            // Each loop has a node with two ways in, whichever way it is gone round.
            false => self.inputs.join(id, state, graph.edges_into.of(id).len() > 1),
        };
        if has_changed.map_err(|it| it.at::<A::Fact>(self.solver, node.op))? {
            self.worklist.push(id);
        }
        Ok(())
    }

    /// Gives what arrives at each node, and what leaves it.
    fn settle(mut self) -> Result<(PerNode<A>, PerNode<A>), Diagnostic> {
        let solver = self.solver;
        let graph = &*solver.graph;
        let mut outputs = vec![None; graph.nodes.len()];
        while let Some(id) = self.worklist.pop() {
            let locate = |fault: Diagnostic| fault.or_at(solver.location(graph.nodes[id].op));
            let mut state = self.inputs.facts[id].clone().expect("a node is listed when it gets a fact");
            self.pass_over(id, &mut state).map_err(locate)?;
            for &edge in if self.is_backward { graph.edges_into.of(id) } else { graph.edges_from.of(id) } {
                if self.reach.edges[edge] {
                    self.pass_along(&graph.edges[edge], &state).map_err(locate)?;
                }
            }
            outputs[id] = Some(state);
        }
        Ok((self.inputs.facts, outputs))
    }

    fn pass_over(&self, id: NodeId, state: &mut A::Fact) -> Check {
        let (ir, graph) = (self.solver, &*self.solver.graph);
        let (op, kind) = (graph.nodes[id].op, graph.nodes[id].kind);
        if graph.is_followed(op) {
            // A call has the effects of its callee, unless it declares some. A flow may have its own at any border.
            let has_effects = ir.own_effects(op).map_or(ir.region_count(op) > 0, |effects| !effects.is_empty());
            let is_border = !matches!(kind, Kind::Start(block) if ir.previous_block(block).is_some());
            return if has_effects && is_border { self.analysis.opaque(op, state, ir) } else { Ok(()) };
        }
        match kind {
            Kind::Op if ir.own_effects(op).is_some() && ir.descendants(op).next().is_none() => {
                self.analysis.transfer(op, state, ir)
            }
            Kind::Op => self.analysis.opaque(op, state, ir),
            Kind::Start(_) | Kind::End | Kind::Exit => Ok(()),
        }
    }

    fn pass_along(&mut self, edge: &Edge, state: &A::Fact) -> Check {
        let solver = self.solver;
        let nodes = &solver.graph.nodes;
        let next = if self.is_backward { edge.from } else { edge.to };
        let sender = match edge.passage {
            Passage::Next => return self.join(next, state),
            // The op that hides the way is opaque, and so speaks for it.
            Passage::Hidden if self.is_backward => return Ok(()),
            Passage::Hidden => return self.join(next, &A::Fact::unknown()),
            Passage::Way(_) | Passage::Call => edge.from,
            Passage::Return(call) => call,
        };
        let to = if let Kind::Start(block) = nodes[edge.to].kind { Some(block) } else { None };
        let mut state = state.clone();
        self.analysis.follow(nodes[sender].op, to, &mut state, solver)?;
        self.join(next, &state)
    }
}
