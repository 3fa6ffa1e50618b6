//! Draws the edges and the links of a graph.
//!
//! Where it is not stated what a block or an op is given, the edge has no links. A cell with fewer links than its node
//! has edges may therefore hold anything, and one rule covers every kind of unknown.

use std::ops::Range;

use super::callees::{Call, Callees};
use super::graph::{Cell, Edge, Graph, Index, Kind, Link, NodeId, Passage, Purpose, ROOT, Role};
use super::layout::lay_out;
use crate::schema::{FieldRef, Traits};
use crate::{Block, Choosing, Ir, Op, Region, Way};

impl Graph {
    pub(super) fn new(ir: &Ir, root: Op, purpose: Purpose) -> Self {
        let callees = Callees::new(ir, root, purpose);
        let graph = lay_out(ir, root, &callees, purpose);
        let mut wiring = Wiring { ir, callees: &callees, graph, is_editing: purpose == Purpose::Editing };
        for node in 0..wiring.graph.nodes.len() {
            match wiring.graph.nodes[node].kind {
                Kind::Op => wiring.op(node),
                Kind::Start(block) => wiring.block(node, block),
                Kind::End | Kind::Exit => {}
            }
        }
        wiring.finish()
    }
}

struct Wiring<'a> {
    ir: &'a Ir,
    callees: &'a Callees,
    graph: Graph,
    is_editing: bool,
}

impl Wiring<'_> {
    fn block(&mut self, start: NodeId, block: Block) {
        let mut previous = start;
        for op in self.ir.ops(block) {
            let node = self.graph.op_nodes[op];
            self.edge(previous, node, Passage::Next);
            // Where ops have no order, one that never ends does not hold up the next.
            previous = if self.graph.nodes[node].is_unordered { node } else { self.graph.nodes[node].end };
        }
    }

    fn op(&mut self, node: NodeId) {
        let (ir, op) = (self.ir, self.graph.nodes[node].op);
        let function = self.callees.function(op);
        if let Some(call) = self.callees.call(op) {
            self.call(node, call);
        } else if self.graph.is_followed(op) {
            self.flow(node);
        } else {
            for region in ir.regions(op) {
                match function.filter(|function| function.body == region) {
                    Some(function) => self.function(node, region, function.is_open),
                    None => self.hidden_region(node, region),
                }
            }
        }
        if node == ROOT {
            return self.graph.pinned.extend(self.graph.nodes[ROOT].cells.clone());
        }
        // A symbol can be used from afar, whether or not control ever passes its definition.
        if ir.schema(op).has(Traits::SYMBOL) {
            self.edge(ROOT, node, Passage::Hidden);
        }
        if ir.successor_count(op) > 0 {
            self.branch(node);
        }
    }

    fn branch(&mut self, node: NodeId) {
        let (op, end) = (self.graph.nodes[node].op, self.graph.nodes[node].end);
        for (index, passed) in self.ir.successor_operand_ranges(op).into_iter().enumerate() {
            let target = self.graph.block_nodes[self.ir.successor(op, index)];
            self.edge(end, target, Passage::Way(Way::Successor(index)));
            if let Some(passed) = passed {
                self.hand_on(op, passed, self.graph.nodes[target].cells.clone());
            }
        }
    }

    fn hidden_region(&mut self, node: NodeId, region: Region) {
        if let Some(entry) = self.ir.entry_block(region) {
            self.edge(node, self.graph.block_nodes[entry], Passage::Hidden);
        }
        for (last, _) in self.exits(region) {
            self.graph.nodes[last].leaves = true;
        }
    }

    fn function(&mut self, node: NodeId, body: Region, is_open: bool) {
        let exit = self.graph.exits[self.graph.nodes[node].op];
        let results = self.graph.nodes[exit].cells.clone();
        if is_open {
            self.edge(node, self.entry(body), Passage::Hidden);
            self.graph.nodes[exit].leaves = true;
            self.graph.pinned.extend(results.clone());
        }
        for (last, returned) in self.exits(body) {
            self.edge(last, exit, Passage::Way(Way::Results));
            if let Some(returned) = returned {
                self.hand_on(self.graph.nodes[last].op, returned, results.clone());
            }
        }
    }

    fn call(&mut self, node: NodeId, call: &Call) {
        let (op, end) = (self.graph.nodes[node].op, self.graph.nodes[node].end);
        let entry = self.entry(self.callees.function(call.callee).expect("the call is followed").body);
        let arguments = self.graph.nodes[entry].cells.clone();
        self.edge(node, entry, Passage::Call);
        self.hand_on(op, call.passed.clone(), arguments.clone());

        let exit = self.graph.exits[call.callee];
        let results = self.graph.nodes[end].cells.clone();
        self.edge(exit, end, Passage::Return(node));
        for (returned, result) in self.graph.nodes[exit].cells.clone().zip(results.clone()) {
            self.link(returned, result);
            self.tie(returned, result);
        }
        let schema = self.ir.schema(op);
        if self.is_editing && schema.idioms.call.is_none() {
            self.graph.pinned.extend(arguments);
        }
        if self.is_editing && (schema.idioms.call.is_none() || !schema.has_free_results()) {
            self.graph.pinned.extend(results);
        }
    }

    fn flow(&mut self, node: NodeId) {
        let (ir, op, end) = (self.ir, self.graph.nodes[node].op, self.graph.nodes[node].end);
        let transfers = ir.transfers(op);
        // With no regions in a variadic field, no edge may be left to start the op.
        if !transfers.iter().any(|transfer| transfer.from == op) {
            self.edge(node, end, Passage::Next);
        }
        for transfer in transfers {
            let from =
                if transfer.from == op { node } else { self.graph.nodes[self.graph.op_nodes[transfer.from]].end };
            match transfer.to {
                Some(region) => self.edge(from, self.entry(region), Passage::Way(Way::Region(region))),
                None => self.edge(from, end, Passage::Way(Way::Results)),
            }
            match transfer.receivers {
                Some(receivers) => {
                    // The receivers are neighbours, and so are their cells.
                    let first = receivers.first().map_or(0, |&value| self.graph.cell(value));
                    self.hand_on(transfer.from, transfer.operands, first..first + receivers.len());
                }
                None => self.lose(transfer.from, transfer.operands),
            }
        }
        self.silent_exits(node);
        if self.is_editing {
            self.tie_results(node);
        }
    }

    /// After a terminator that does not say what it hands on, any region may start, or the op may end.
    fn silent_exits(&mut self, node: NodeId) {
        let (ir, op) = (self.ir, self.graph.nodes[node].op);
        let exits = ir.regions(op).into_iter().flat_map(|region| self.exits(region));
        let silent: Vec<NodeId> = exits.filter(|(_, handed)| handed.is_none()).map(|(last, _)| last).collect();
        if silent.is_empty() {
            return;
        }
        let junction = self.graph.add_node(Kind::Exit, op, 0..0);
        for last in silent {
            self.edge(last, junction, Passage::Way(Way::Results));
        }
        for entry in ir.regions(op).into_iter().filter_map(|region| ir.entry_block(region)) {
            self.edge(junction, self.graph.block_nodes[entry], Passage::Next);
        }
        self.edge(junction, self.graph.nodes[node].end, Passage::Next);
    }

    /// A result goes only with the operand that its type is declared by.
    fn tie_results(&mut self, node: NodeId) {
        let (op, results) = (self.graph.nodes[node].op, self.graph.nodes[node].cells.clone());
        let schema = self.ir.schema(op);
        if !schema.has_free_results() {
            return self.graph.pinned.extend(results);
        }
        for relation in schema.results[0].relations {
            let FieldRef::Operand(field) = relation.source else { continue };
            for (operand, result) in self.ir.operand_field_range(op, field).zip(results.clone()) {
                match self.graph.role(node, operand) {
                    Role::HandedTo(receiver) => self.tie(receiver, result),
                    Role::Own | Role::Lost => self.graph.pinned.push(result),
                }
            }
        }
    }

    fn entry(&self, region: Region) -> NodeId {
        self.graph.block_nodes[self.ir.entry_block(region).expect("the region has a block")]
    }

    /// The last node of each block after which control may leave `region`, and the operands that it then hands on.
    fn exits(&self, region: Region) -> Vec<(NodeId, Option<Range<usize>>)> {
        let ir = self.ir;
        let exit = |block| {
            let Some(last) = ir.last_op(block) else { return Some((self.graph.block_nodes[block], None)) };
            let handed = ir.handed_on(last);
            let only_branches = ir.successor_count(last) > 0 && ir.schema(last).registered;
            let stops = || ir.interface::<dyn Choosing>(last).is_some_and(|it| it.choose(ir) == Some(Way::Nowhere));
            let leaves = handed.is_some() || !only_branches && !stops();
            leaves.then(|| (self.graph.nodes[self.graph.op_nodes[last]].end, handed))
        };
        ir.blocks(region).filter_map(exit).collect()
    }

    fn edge(&mut self, from: NodeId, to: NodeId, passage: Passage) {
        let first = self.graph.links.len();
        self.graph.edges.push(Edge { from, to, passage, links: first..first });
    }

    /// Adds a link to the last edge.
    fn link(&mut self, from: Cell, to: Cell) {
        let edge = self.graph.edges.len() - 1;
        self.graph.links.push(Link { from, to, edge: Some(edge) });
        self.graph.edges[edge].links.end = self.graph.links.len();
    }

    /// For editing, makes one cell live whenever the other is.
    fn tie(&mut self, one: Cell, other: Cell) {
        if self.is_editing && one != other {
            self.graph.links.extend([(one, other), (other, one)].map(|(from, to)| Link { from, to, edge: None }));
        }
    }

    /// Links some operands of `op` to `receivers`, along the last edge.
    fn hand_on(&mut self, op: Op, operands: Range<usize>, receivers: Range<Cell>) {
        if operands.len() != receivers.len() {
            return self.lose(op, operands);
        }
        if self.is_editing && !is_in_free_list(self.ir, op, &operands) {
            self.graph.pinned.extend(receivers.clone());
        }
        let first_operand = self.graph.nodes[self.graph.op_nodes[op]].first_operand;
        for (operand, receiver) in operands.zip(receivers) {
            self.link(self.graph.cell(self.ir.operand(op, operand)), receiver);
            match self.graph.operands[first_operand + operand] {
                Role::Own => self.graph.operands[first_operand + operand] = Role::HandedTo(receiver),
                // The operand can go only if all that take it do.
                Role::HandedTo(earlier) => self.tie(earlier, receiver),
                Role::Lost if self.is_editing => self.graph.pinned.push(receiver),
                Role::Lost => {}
            }
        }
    }

    fn lose(&mut self, op: Op, operands: Range<usize>) {
        let first_operand = self.graph.nodes[self.graph.op_nodes[op]].first_operand;
        for operand in operands {
            let earlier = std::mem::replace(&mut self.graph.operands[first_operand + operand], Role::Lost);
            if let (Role::HandedTo(receiver), true) = (earlier, self.is_editing) {
                self.graph.pinned.push(receiver);
            }
        }
    }

    fn finish(self) -> Graph {
        let mut graph = self.graph;
        let (nodes, cells) = (graph.nodes.len(), graph.owners.len());
        graph.edges_from = Index::new(nodes, graph.edges.iter().map(|edge| edge.from));
        graph.edges_into = Index::new(nodes, graph.edges.iter().map(|edge| edge.to));
        graph.links_from = Index::new(cells, graph.links.iter().map(|link| link.from));
        graph.links_into = Index::new(cells, graph.links.iter().map(|link| link.to));
        for (cell, &owner) in graph.owners.iter().enumerate() {
            let links = graph.links_into.of(cell).iter().filter(|&&link| graph.links[link].edge.is_some()).count();
            let is_given = graph.nodes[owner].kind != Kind::Op && links == graph.edges_into.of(owner).len();
            graph.is_given.push(is_given);
            // What only some edges give has to stay, so those edges have to go on giving it.
            if self.is_editing && !is_given && !graph.links_into.of(cell).is_empty() {
                graph.pinned.push(cell);
            }
        }
        graph
    }
}

fn is_in_free_list(ir: &Ir, op: Op, operands: &Range<usize>) -> bool {
    let schema = ir.schema(op);
    (0..schema.operands.len()).any(|field| {
        let range = ir.operand_field_range(op, field);
        range.start <= operands.start && operands.end <= range.end && schema.is_free_list(field)
    })
}
