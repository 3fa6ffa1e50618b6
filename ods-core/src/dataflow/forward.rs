//! Facts that go from definitions to uses. Control is followed along with them, so that what they rule out adds nothing.

use smallvec::SmallVec;

use super::graph::{Cell, EdgeId, Kind, NodeId, Passage, ROOT, Reach};
use super::sparse::Sparse;
use super::{Facts, Lattice, Solver, ValueFacts};
use crate::{Attr, Check, Choosing, Diagnostic, Op, Type, Way};

/// An analysis that finds what is true of each value from how it is computed.
pub trait Forward {
    /// What is known of one value.
    type Fact: Lattice;

    /// Sets facts about the values that `op` computes: its results, and the arguments of its regions, such as an
    /// induction variable. Those that get none are unknown.
    ///
    /// The values that a branch, a `flow` or a call hands on are the solver's business.
    ///
    /// # Errors
    /// An error ends the analysis.
    fn transfer(&self, op: Op, facts: &mut Facts<'_, Self::Fact>) -> Check;

    /// The constant of type `ty` that a fact amounts to, if any. With it the analysis decides branches that
    /// [`Constants`](super::Constants) cannot.
    fn constant(&self, _fact: &Self::Fact, _ty: Type) -> Option<Attr> {
        None
    }
}

impl Solver<'_> {
    /// Runs a forward analysis of values.
    ///
    /// # Errors
    /// If the facts do not settle, or the transfer function fails.
    pub fn forward<A: Forward>(&self, analysis: &A) -> Result<ValueFacts<A::Fact>, Diagnostic> {
        self.forward_within(analysis, &self.reach()?)
    }

    pub(super) fn forward_within<A: Forward>(
        &self,
        analysis: &A,
        allowed: &Reach,
    ) -> Result<ValueFacts<A::Fact>, Diagnostic> {
        let reach = Reach::uniform(&self.graph, false);
        let mut run = Run { analysis, state: Sparse::new(self, None, false), allowed, reach };
        run.reach.nodes[ROOT] = true;
        run.state.worklist.push((ROOT, None));
        while let Some(work) = run.state.worklist.pop() {
            match work {
                (node, None) => run.visit(node)?,
                (_, Some(cell)) => run.hand_on(cell)?,
            }
        }
        Ok(run.state.finish(run.reach))
    }
}

struct Run<'a, A: Forward> {
    analysis: &'a A,
    state: Sparse<'a, A::Fact>,
    allowed: &'a Reach,
    reach: Reach,
}

impl<A: Forward> Run<'_, A> {
    fn visit(&mut self, id: NodeId) -> Check {
        let (graph, analysis) = (self.state.graph, self.analysis);
        let node = &graph.nodes[id];
        let mut way = None;
        if node.kind == Kind::Op {
            self.state.transfer(id, &self.computed_cells(id), |facts| analysis.transfer(node.op, facts))?;
            way = self.choose(id);
        } else if !self.is_spoken_for(id) {
            for cell in node.cells.clone().filter(|&cell| !graph.is_given[cell]) {
                self.state.join(cell, &A::Fact::unknown(), false)?;
            }
        }
        for &edge in graph.edges_from.of(id) {
            let is_taken = match graph.edges[edge].passage {
                Passage::Way(this) => way.is_none_or(|way| way == this),
                Passage::Return(call) => self.reach.nodes[call],
                Passage::Next | Passage::Call | Passage::Hidden => true,
            };
            if is_taken {
                self.take(edge)?;
            }
        }
        // The callee may have been seen to return for an earlier call.
        if node.end != id
            && let &[edge] = graph.edges_into.of(node.end)
            && graph.edges[edge].passage == Passage::Return(id)
            && self.reach.nodes[graph.edges[edge].from]
        {
            self.take(edge)?;
        }
        Ok(())
    }

    /// Whether the transfer function of an op is asked about the cells of this node.
    fn is_spoken_for(&self, id: NodeId) -> bool {
        match self.state.graph.nodes[id].kind {
            Kind::Op | Kind::End => true,
            Kind::Start(block) => self.state.solver.previous_block(block).is_none(),
            Kind::Exit => false,
        }
    }

    /// The results of an op and the arguments of its regions, but for those that links give.
    fn computed_cells(&self, id: NodeId) -> SmallVec<[Cell; 4]> {
        let (graph, ir) = (self.state.graph, self.state.solver);
        let entries = ir.regions(graph.nodes[id].op).into_iter().filter_map(|region| ir.entry_block(region));
        let nodes = [id].into_iter().chain(entries.map(|entry| graph.block_nodes[entry]));
        nodes.flat_map(|node| graph.nodes[node].cells.clone()).filter(|&cell| !graph.is_given[cell]).collect()
    }

    /// The one way that the op takes, as far as the facts go by now.
    fn choose(&mut self, id: NodeId) -> Option<Way> {
        let (graph, ir) = (self.state.graph, self.state.solver);
        let (op, edges) = (graph.nodes[id].op, graph.edges_from.of(id));
        // Once all ways are taken, no fact needs watching for it.
        if edges.iter().all(|&edge| self.reach.edges[edge] || !matches!(graph.edges[edge].passage, Passage::Way(_))) {
            return None;
        }
        let choosing = ir.interface::<dyn Choosing>(op)?;
        let mut constants = Vec::new();
        for operand in ir.operands(op) {
            let fact = self.state.watch(graph.cell(operand), id);
            constants.push(self.analysis.constant(&fact, ir.type_of(operand)));
        }
        let way = match ir.assuming(op, &constants, || choosing.choose(ir))? {
            Way::Region(region) if ir.entry_block(region).is_none() => Way::Results,
            way => way,
        };
        // A way that the op's definition does not have rules nothing out.
        (way == Way::Nowhere || edges.iter().any(|&edge| graph.edges[edge].passage == Passage::Way(way))).then_some(way)
    }

    fn take(&mut self, id: EdgeId) -> Check {
        if !self.allowed.edges[id] || std::mem::replace(&mut self.reach.edges[id], true) {
            return Ok(());
        }
        let graph = self.state.graph;
        let edge = &graph.edges[id];
        for link in &graph.links[edge.links.clone()] {
            self.state.join(link.to, &self.state.fact(link.from), true)?;
        }
        if !std::mem::replace(&mut self.reach.nodes[edge.to], true) {
            self.state.worklist.push((edge.to, None));
        }
        Ok(())
    }

    fn hand_on(&mut self, cell: Cell) -> Check {
        let graph = self.state.graph;
        for link in graph.links_from.of(cell).iter().map(|&link| &graph.links[link]) {
            if self.reach.takes(link) {
                self.state.join(link.to, &self.state.fact(cell), true)?;
            }
        }
        Ok(())
    }
}
