//! Facts that go from uses to definitions.

use smallvec::SmallVec;

use super::graph::{Cell, Kind, Role};
use super::sparse::Sparse;
use super::{Facts, Lattice, Solver, ValueFacts};
use crate::{Check, Diagnostic, Op};

/// An analysis that finds what is true of each value from how it is used.
pub trait Backward {
    /// What is known of one value. The default is the fact about a value that nothing uses.
    type Fact: Lattice + Default;

    /// Sets what `op` asks of its operands, as a rule from the facts about its results. An operand that gets no fact is
    /// unknown. A value that is several operands has one fact for them all.
    ///
    /// The operands that a branch, a `flow` or a call only hands on are the solver's business.
    ///
    /// # Errors
    /// An error ends the analysis.
    fn transfer(&self, op: Op, facts: &mut Facts<'_, Self::Fact>) -> Check;
}

impl Solver<'_> {
    /// Runs a backward analysis of values. Uses in dead code do not count.
    ///
    /// # Errors
    /// If the facts do not settle, or the transfer function fails.
    pub fn backward<A: Backward>(&self, analysis: &A) -> Result<ValueFacts<A::Fact>, Diagnostic> {
        let (graph, reach) = (&*self.graph, self.reach()?);
        let mut state = Sparse::new(self, Some(A::Fact::default()), true);
        for &cell in &graph.pinned {
            state.join(cell, &A::Fact::unknown(), false)?;
        }
        for (id, node) in graph.nodes.iter().enumerate() {
            if node.kind == Kind::Op && reach.nodes[id] {
                state.worklist.push((id, None));
            }
        }
        while let Some((id, cell)) = state.worklist.pop() {
            if let Some(cell) = cell {
                let links = graph.links_into.of(cell).iter().map(|&link| &graph.links[link]);
                for link in links.filter(|link| reach.takes(link)) {
                    state.join(link.from, &state.fact(cell), true)?;
                }
                continue;
            }
            let op = graph.nodes[id].op;
            let own = (0..self.operand_count(op)).filter(|&place| !matches!(graph.role(id, place), Role::HandedTo(_)));
            let cells: SmallVec<[Cell; 4]> = own.map(|place| graph.cell(self.operand(op, place))).collect();
            state.transfer(id, &cells, |facts| analysis.transfer(op, facts))?;
        }
        Ok(state.finish(reach))
    }
}
