//! Facts about values, in either direction.
//!
//! A transfer function reads facts through [`Facts`], which notes them. So an op is visited again when just those change,
//! whether or not they are about its operands.

use std::cell::RefCell;
use std::ops::Deref;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::fixpoint::{Table, Worklist};
use super::graph::{Cell, Graph, NodeId, OUTSIDE, Reach};
use super::{Lattice, Solver};
use crate::{Check, Handle, Node, Value};

/// What a transfer function reads and writes. It dereferences to the [`Solver`], and so to the [`Ir`](crate::Ir).
pub struct Facts<'a, F> {
    solver: &'a Solver<'a>,
    known: &'a [Option<F>],
    read: RefCell<SmallVec<[Cell; 4]>>,
    written: FxHashMap<Cell, F>,
}

impl<F: Lattice> Facts<'_, F> {
    /// What is known of a value so far. If that changes, the op is visited again.
    pub fn get(&self, value: impl Into<Value>) -> F {
        let cell = self.solver.graph.cell(value.into());
        self.read.borrow_mut().push(cell);
        self.known[cell].clone().unwrap_or_else(F::unknown)
    }

    /// States a fact about a value that is the op's to speak for. A fact about any other value is ignored.
    pub fn set(&mut self, value: impl Into<Value>, fact: F) {
        let cell = self.solver.graph.cell(value.into());
        let fact = match self.written.get(&cell) {
            Some(earlier) => earlier.join(&fact),
            None => fact,
        };
        self.written.insert(cell, fact);
    }
}

impl<'a, F> Deref for Facts<'a, F> {
    type Target = Solver<'a>;

    fn deref(&self) -> &Solver<'a> {
        self.solver
    }
}

/// What an analysis has found out about each value.
pub struct ValueFacts<F> {
    pub(super) graph: Arc<Graph>,
    pub(super) facts: Vec<Option<F>>,
    pub(super) reach: Reach,
}

impl<F> ValueFacts<F> {
    /// The fact about a value. There is none if it is defined in dead code, or outside the op that was analysed.
    pub fn get(&self, value: impl Into<Value>) -> Option<&F> {
        let cell = *self.graph.cells.get(value.into())?;
        self.facts[cell].as_ref().filter(|_| self.reach.nodes[self.graph.owners[cell]])
    }

    /// Whether control can get to an op or a block, or to the definition of a value. For a region, ask about its entry
    /// block. What the analysis has not seen counts as reached.
    pub fn is_reached(&self, node: impl Node) -> bool {
        let node = match node.handle() {
            Handle::Op(op) => self.graph.op_nodes.get(op),
            Handle::Block(block) => self.graph.block_nodes.get(block),
            Handle::Value(value) => self.graph.cells.get(value).map(|&cell| &self.graph.owners[cell]),
            Handle::Region(_) => None,
        };
        node.is_none_or(|&node| self.reach.nodes[node])
    }
}

/// A visit to a node or, with a cell of that node, handing the cell's fact along its links.
pub(super) type Work = (NodeId, Option<Cell>);

/// One analysis on its way to a fixed point.
pub(super) struct Sparse<'a, F> {
    pub solver: &'a Solver<'a>,
    pub graph: &'a Graph,
    pub worklist: Worklist<Work>,
    table: Table<F>,
    /// For each cell, the nodes that have read it since it last changed.
    readers: Vec<SmallVec<[NodeId; 2]>>,
}

impl<'a, F: Lattice> Sparse<'a, F> {
    /// Each cell starts with `start`.
    pub fn new(solver: &'a Solver<'a>, start: Option<F>, is_backward: bool) -> Self {
        let graph = &*solver.graph;
        let mut facts = vec![start; graph.owners.len()];
        facts[OUTSIDE] = Some(F::unknown());
        let readers = vec![SmallVec::new(); facts.len()];
        Self { solver, graph, worklist: Worklist::new(is_backward), table: Table::new(solver, facts), readers }
    }

    /// Only in a graph region can a value be used before it has a fact.
    pub fn fact(&self, cell: Cell) -> F {
        self.table.facts[cell].clone().unwrap_or_else(F::unknown)
    }

    /// As [`fact`](Self::fact), and has `reader` visited again if that changes.
    pub fn watch(&mut self, cell: Cell, reader: NodeId) -> F {
        self.readers[cell].push(reader);
        self.fact(cell)
    }

    pub fn join(&mut self, cell: Cell, fact: &F, is_merge: bool) -> Check {
        let owner = self.graph.owners[cell];
        let has_changed = self.table.join(cell, fact, is_merge);
        if has_changed.map_err(|it| it.at::<F>(self.solver, self.graph.nodes[owner].op))? {
            self.worklist.push((owner, Some(cell)));
            for reader in std::mem::take(&mut self.readers[cell]) {
                self.worklist.push((reader, None));
            }
        }
        Ok(())
    }

    /// Asks `transfer` about `cells`, which the op of `node` speaks for. Those that it says nothing of are unknown.
    pub fn transfer(
        &mut self,
        node: NodeId,
        cells: &[Cell],
        transfer: impl FnOnce(&mut Facts<'_, F>) -> Check,
    ) -> Check {
        if cells.is_empty() {
            return Ok(());
        }
        let (solver, known) = (self.solver, &self.table.facts[..]);
        let mut facts = Facts { solver, known, read: RefCell::default(), written: FxHashMap::default() };
        transfer(&mut facts).map_err(|fault| fault.or_at(solver.location(self.graph.nodes[node].op)))?;
        let Facts { read, written, .. } = facts;
        for cell in read.into_inner() {
            self.readers[cell].push(node);
        }
        let unknown = F::unknown();
        cells.iter().try_for_each(|cell| self.join(*cell, written.get(cell).unwrap_or(&unknown), false))
    }

    pub fn finish(self, reach: Reach) -> ValueFacts<F> {
        ValueFacts { graph: self.solver.graph.clone(), facts: self.table.facts, reach }
    }
}
