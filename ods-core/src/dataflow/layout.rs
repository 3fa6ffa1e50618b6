//! Numbers the nodes and the cells of a graph, so that a sweep in that order meets definitions before their uses.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::callees::Callees;
use super::graph::{Cell, Graph, Kind, Node, NodeId, Purpose, ROOT, Role};
use crate::schema::Traits;
use crate::{Block, Ir, Op, Region, Value};

enum Task {
    Op {
        op: Op,
        is_unordered: bool,
    },
    Block(Block),
    /// All that is inside the op of this node has been numbered.
    Finish(NodeId),
}

/// A graph with no edges yet.
pub(super) fn lay_out(ir: &Ir, root: Op, callees: &Callees, purpose: Purpose) -> Graph {
    // The first cell stands for the values outside.
    let mut graph = Graph { owners: vec![ROOT], ..Graph::default() };
    let mut pending = vec![Task::Op { op: root, is_unordered: false }];
    while let Some(task) = pending.pop() {
        match task {
            Task::Op { op, is_unordered } => {
                let cells = graph.add_values(&ir.results(op));
                let node = graph.add_node(Kind::Op, op, cells);
                graph.nodes[node].is_unordered = is_unordered;
                graph.op_nodes.insert(op, node);
                graph.operands.extend(std::iter::repeat_n(Role::Own, ir.operand_count(op)));
                pending.push(Task::Finish(node));
                for region in ir.regions(op).into_iter().rev() {
                    pending.extend(post_order(ir, region).into_iter().map(Task::Block));
                }
            }
            Task::Block(block) => {
                let region = ir.parent_region(block).expect("a block is in a region");
                let owner = ir.parent_op(region).expect("a region is in an op");
                let cells = graph.add_values(&ir.arguments(block));
                let node = graph.add_node(Kind::Start(block), owner, cells);
                graph.block_nodes.insert(block, node);
                let is_unordered = ir.is_graph_region(region) || ir.schema(owner).has(Traits::SYMBOL_TABLE);
                pending.extend(ir.ops(block).rev().map(|op| Task::Op { op, is_unordered }));
            }
            Task::Finish(ROOT) => {}
            Task::Finish(node) => {
                let op = graph.nodes[node].op;
                if let Some(callee) = callees.function(op) {
                    let cells = graph.add_cells(callee.results.as_ref().map_or(0, |types| types.len()));
                    let exit = graph.add_node(Kind::Exit, op, cells);
                    graph.exits.insert(op, exit);
                } else if callees.call(op).is_some() || has_usable_flow(ir, op, purpose) {
                    let cells = graph.nodes[node].cells.clone();
                    graph.nodes[node].end = graph.add_node(Kind::End, op, cells);
                }
            }
        }
    }
    graph
}

/// Values can be taken out of a flow only if it says where each goes.
fn has_usable_flow(ir: &Ir, op: Op, purpose: Purpose) -> bool {
    !ir.schema(op).idioms.flow.is_empty()
        && (purpose == Purpose::Reading || ir.transfers(op).iter().all(|transfer| transfer.receivers.is_some()))
}

/// The blocks of `region`, each after those that it leads to, loops aside. The unreachable ones come first.
fn post_order(ir: &Ir, region: Region) -> Vec<Block> {
    if ir.has_one_block(region) {
        return ir.blocks(region).collect();
    }
    let (mut seen, mut finished) = (FxHashSet::default(), Vec::new());
    let mut pending = Vec::from_iter(ir.entry_block(region).map(|entry| (entry, false)));
    while let Some((block, is_finished)) = pending.pop() {
        if is_finished {
            finished.push(block);
        } else if seen.insert(block) {
            pending.push((block, true));
            pending.extend(ir.last_op(block).into_iter().flat_map(|last| ir.successors(last)).map(|it| (it, false)));
        }
    }
    ir.blocks(region).filter(|block| !seen.contains(block)).chain(finished).collect()
}

impl Graph {
    pub(super) fn add_node(&mut self, kind: Kind, op: Op, cells: Range<Cell>) -> NodeId {
        let (id, first_operand) = (self.nodes.len(), self.operands.len());
        self.owners[cells.clone()].fill(id);
        self.nodes.push(Node { kind, op, cells, end: id, first_operand, is_unordered: false, leaves: false });
        id
    }

    fn add_cells(&mut self, count: usize) -> Range<Cell> {
        let start = self.owners.len();
        self.owners.resize(start + count, ROOT);
        start..start + count
    }

    fn add_values(&mut self, values: &[Value]) -> Range<Cell> {
        let cells = self.add_cells(values.len());
        for (&value, cell) in values.iter().zip(cells.clone()) {
            self.cells.insert(value, cell);
        }
        cells
    }
}
