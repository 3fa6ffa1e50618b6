//! The program as all solvers see it: control passes along edges between nodes, and values along links between cells.
//!
//! Branches, flows and calls all become edges and links here, so no solver knows one from another. All returns of a
//! function meet in one node, which keeps the graph linear in the IR however many calls and returns there are.

use std::ops::Range;

use crate::{Block, BlockMap, Op, OpMap, Value, ValueMap, Way};

pub(super) type NodeId = usize;
pub(super) type EdgeId = usize;

/// What holds a fact: a value, or one result of a function.
pub(super) type Cell = usize;

/// The node of the op that is analysed.
pub(super) const ROOT: NodeId = 0;

/// The cell of every value that is defined outside the root.
pub(super) const OUTSIDE: Cell = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To find facts.
    Reading,
    /// To find the values that can be taken out. All code counts as reached, what cannot be taken out is pinned, and
    /// values that can only go together are linked both ways.
    Editing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// The op runs or, if it is followed, starts.
    Op,
    /// A block of the op starts.
    Start(Block),
    /// A followed op ends.
    End,
    /// Control has left a region of the op: the body of a function, or a flow by a terminator that says nothing.
    Exit,
}

pub(super) struct Node {
    pub kind: Kind,
    pub op: Op,
    /// Its results or arguments.
    pub cells: Range<Cell>,
    /// For an op that is followed, its `End`. Otherwise the node itself.
    pub end: NodeId,
    /// Where the op's operands start in [`Graph::operands`].
    pub first_operand: usize,
    /// Whether it is in a region whose ops run in no set order.
    pub is_unordered: bool,
    /// Whether control may go on from here to code that is not seen.
    pub leaves: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Passage {
    /// On to what comes next, with no choice.
    Next,
    /// One of the ways that an op may choose.
    Way(Way),
    /// From a call into its callee.
    Call,
    /// From a callee to the end of the call with this node. It needs both to be reached.
    Return(NodeId),
    /// Through code that is not seen.
    Hidden,
}

pub(super) struct Edge {
    pub from: NodeId,
    pub to: NodeId,
    pub passage: Passage,
    pub links: Range<usize>,
}

/// `to` takes the value of `from` when control passes along `edge`.
pub(super) struct Link {
    pub from: Cell,
    pub to: Cell,
    /// There is none between cells that are only tied for editing.
    pub edge: Option<EdgeId>,
}

/// What an op does with an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It is the op's own business.
    Own,
    /// It is only handed on, to this cell and perhaps to others.
    HandedTo(Cell),
    /// It goes somewhere that is not stated, whatever else happens to it.
    Lost,
}

/// For each key, the numbers of the items that have it, in order.
#[derive(Default)]
pub(super) struct Index {
    starts: Vec<usize>,
    items: Vec<usize>,
}

impl Index {
    pub fn new(key_count: usize, keys: impl Iterator<Item = usize> + Clone) -> Self {
        let mut starts = vec![0; key_count + 1];
        for key in keys.clone() {
            starts[key + 1] += 1;
        }
        for key in 0..key_count {
            starts[key + 1] += starts[key];
        }
        let mut items = vec![0; starts[key_count]];
        let mut next = starts.clone();
        for (item, key) in keys.enumerate() {
            items[next[key]] = item;
            next[key] += 1;
        }
        Self { starts, items }
    }

    pub fn of(&self, key: usize) -> &[usize] {
        &self.items[self.starts[key]..self.starts[key + 1]]
    }
}

#[derive(Default)]
pub(super) struct Graph {
    /// In an order in which control mostly runs forwards.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub links: Vec<Link>,
    pub operands: Vec<Role>,
    /// For each cell, the node at which it gets its value.
    pub owners: Vec<NodeId>,
    /// For each cell, whether links give it all its values.
    pub is_given: Vec<bool>,
    /// The cells that have uses which are not seen.
    pub pinned: Vec<Cell>,
    pub op_nodes: OpMap<NodeId>,
    pub block_nodes: BlockMap<NodeId>,
    /// For each function that is followed, its `Exit`.
    pub exits: OpMap<NodeId>,
    pub cells: ValueMap<Cell>,
    pub edges_from: Index,
    pub edges_into: Index,
    pub links_from: Index,
    pub links_into: Index,
}

impl Graph {
    pub fn cell(&self, value: Value) -> Cell {
        self.cells.get(value).copied().unwrap_or(OUTSIDE)
    }

    /// Whether edges say what happens between the start and the end of `op`.
    pub fn is_followed(&self, op: Op) -> bool {
        let node = self.op_nodes[op];
        self.nodes[node].end != node
    }

    pub fn role(&self, node: NodeId, operand: usize) -> Role {
        self.operands[self.nodes[node].first_operand + operand]
    }
}

/// The part of a graph that control can get to.
#[derive(Clone)]
pub(super) struct Reach {
    pub nodes: Vec<bool>,
    pub edges: Vec<bool>,
}

impl Reach {
    pub fn uniform(graph: &Graph, is_reached: bool) -> Self {
        Self { nodes: vec![is_reached; graph.nodes.len()], edges: vec![is_reached; graph.edges.len()] }
    }

    pub fn takes(&self, link: &Link) -> bool {
        link.edge.is_none_or(|edge| self.edges[edge])
    }
}
