//! The ops that the greedy driver has yet to visit, and which ones a change brings back.
//!
//! Whatever is missed here waits for the next sweep, which visits everything. So where one simplification enables the
//! next all along a chain, each link must be noticed here, or the chain takes a sweep for each.

use std::collections::VecDeque;

use crate::ir::Change;
use crate::schema::{Effects, Traits};
use crate::{Block, Definition, Ir, Op, Region};

/// An op with more operands, results and successors than this is wide.
const WIDE: usize = 64;

/// How many of the branches to a block are brought back when it changes. Patterns leave a block to one of the first.
const FIRST_EDGES: usize = 4;

pub(super) struct Worklist {
    pub root: Op,
    top_down: bool,
    ops: VecDeque<Op>,
}

impl Worklist {
    pub fn new(root: Op, top_down: bool) -> Self {
        Self { root, top_down, ops: VecDeque::new() }
    }

    /// Lists the ops inside `parent`, so that definitions come before their uses, or else in the reverse order.
    pub fn fill(&mut self, ir: &mut Ir, parent: Op) {
        let start = self.ops.len();
        self.ops.extend(ir.descendants(parent));
        if !self.top_down {
            self.ops.make_contiguous()[start..].reverse();
        }
        for &op in &self.ops {
            ir.set_listed(op, true);
        }
    }

    #[inline]
    pub fn pop(&mut self, ir: &mut Ir) -> Option<Op> {
        let op = std::iter::from_fn(|| self.ops.pop_front()).find(|&op| ir.is_live(op))?;
        ir.set_listed(op, false);
        Some(op)
    }

    pub fn push_last(&mut self, ir: &mut Ir, op: Op) {
        ir.set_listed(op, true);
        self.ops.push_back(op);
    }

    fn is_inside(&self, ir: &Ir, op: Op) -> bool {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        struct ToRoot(Op);
        ir.parent_op(ir.outermost_below(op, ToRoot(self.root), |parent| parent == self.root)).is_some()
    }

    fn push(&mut self, ir: &mut Ir, op: Op) {
        if op == self.root || ir.is_listed(op) || !self.is_inside(ir, op) {
            return;
        }
        // A visit looks at all the operands and blocks of an op, so one that has many waits for the changes to end.
        let is_wide = ir.operand_count(op) + ir.result_count(op) + ir.successor_count(op) > WIDE;
        let has_branches = |&region: &Region| ir.blocks(region).nth(1).is_some();
        if is_wide || ir.regions(op).iter().any(has_branches) {
            self.push_last(ir, op);
        } else {
            ir.set_listed(op, true);
            self.ops.push_front(op);
        }
    }

    /// A block is simplified by the patterns of the branches to it.
    fn push_branches_to(&mut self, ir: &mut Ir, block: Block) {
        for place in 0..FIRST_EDGES {
            let Some(edge) = ir.block_uses(block).nth(place) else { return };
            self.push(ir, edge.op);
        }
    }

    /// What a branch passes may make an argument of its successors needless.
    fn push_other_branches(&mut self, ir: &mut Ir, op: Op) {
        let count = ir.successor_count(op);
        // A wide op changes often, and looks after its successors itself.
        for index in 0..if count > WIDE { 0 } else { count } {
            let block = ir.successor(op, index);
            if ir.argument_count(block) > 0 {
                self.push_branches_to(ir, block);
            }
        }
    }

    pub fn note(&mut self, ir: &mut Ir, change: Change) {
        match change {
            Change::Inserted(op) if ir.is_live(op) => {
                self.push_other_branches(ir, op);
                self.push(ir, op);
            }
            Change::Moved(op) if ir.is_live(op) => self.push(ir, op),
            Change::Modified(op) if ir.is_live(op) => {
                self.push_other_branches(ir, op);
                self.push(ir, op);
                // What a terminator yields decides the results of the op around it.
                if let Some(parent) = ir.parent_op(op).filter(|_| ir.schema(op).has(Traits::TERMINATOR)) {
                    self.push(ir, parent);
                }
            }
            Change::LostUse(value) if ir.is_live(value) && !ir.has_uses(value) => match ir.definition(value) {
                Definition::Result { op, .. } => self.push(ir, op),
                Definition::Argument { block, .. } if ir.has_predecessors(block) => self.push_branches_to(ir, block),
                // It may be a value that a loop carries.
                Definition::Argument { block, .. } => {
                    if let Some(owner) = ir.parent_op(block).filter(|&it| !ir.schema(it).has(Traits::ISOLATED)) {
                        self.push(ir, owner);
                    }
                }
            },
            // An allocation may go once nothing reads it, however much still writes to it.
            Change::LostUse(value) if ir.is_live(value) && ir.type_of(value).is_memref() => {
                let allocates =
                    |&op: &Op| ir.schema(op).results.iter().any(|it| it.effects.contains(Effects::ALLOCATE));
                if let Some(op) = ir.defining_op(value).filter(allocates)
                    && !ir.is_listed(op)
                    && self.is_inside(ir, op)
                {
                    // A visit looks at all its users, so it waits for the changes to end.
                    self.push_last(ir, op);
                }
            }
            Change::LostEdge(block) if ir.is_live(block) => self.push_branches_to(ir, block),
            _ => {}
        }
    }
}
