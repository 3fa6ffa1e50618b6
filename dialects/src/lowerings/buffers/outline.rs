//! A function as one list of steps, in which control goes back only to the head of a loop.
//!
//! Regions and branches look alike here: both pass values along edges. So both passes are a walk over a list, whatever
//! the depth of the IR, and "later" is a comparison of two numbers.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::ops::Range;

use ods_core::prelude::*;
use ods_core::{BlockMap, Callable, Definition, Masking, OpMap, ValueMap};

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Enter(Block),
    Op(Op),
    /// After the regions of an op that has any.
    Leave(Op),
}

/// An operand that becomes a block's argument, or a result of the op around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub from: Op,
    pub operand: usize,
    pub to: Value,
}

#[derive(Default)]
pub(super) struct Outline {
    pub steps: Vec<Step>,
    /// The blocks that control never reaches. They have no steps.
    pub unreachable: Vec<Block>,
    spans: OpMap<Range<usize>>,
    starts: BlockMap<usize>,
    /// For each head of a loop, the last step from which control may go back to it.
    loop_ends: BlockMap<usize>,
    outgoing: OpMap<Vec<Edge>>,
    incoming: ValueMap<Vec<Edge>>,
}

impl Outline {
    /// The outline of what is inside `owner`, but for the bodies of other functions. It has the edges of the values
    /// whose type `is_followed`.
    pub fn new(ir: &Ir, owner: Op, is_followed: impl Fn(Type) -> bool) -> Self {
        let mut outline = Self::default();
        outline.list_steps(ir, owner);
        for position in 0..outline.steps.len() {
            if let Step::Op(op) = outline.steps[position] {
                outline.add_branches(ir, op, &is_followed);
                outline.add_transfers(ir, op, &is_followed);
            }
        }
        outline
    }

    /// The outline without the blocks that control never reaches, which are erased.
    pub fn pruned(ir: &mut Ir, owner: Op, is_followed: impl Fn(Type) -> bool) -> Self {
        let outline = Self::new(ir, owner, is_followed);
        ir.erase_blocks(&outline.unreachable);
        outline
    }

    fn list_steps(&mut self, ir: &Ir, owner: Op) {
        let mut pending = Vec::new();
        self.push_blocks(ir, owner, &mut pending);
        while let Some(step) = pending.pop() {
            let position = self.steps.len();
            self.steps.push(step);
            match step {
                Step::Enter(block) => {
                    self.starts.insert(block, position);
                    pending.extend(ir.first_op(block).map(Step::Op));
                }
                Step::Op(op) => {
                    self.spans.insert(op, position..position);
                    pending.extend(ir.next_op(op).map(Step::Op));
                    if ir.region_count(op) > 0 && !is_function(ir, op) {
                        pending.push(Step::Leave(op));
                        self.push_blocks(ir, op, &mut pending);
                    }
                }
                Step::Leave(op) => _ = self.spans.insert(op, self.start(op)..position),
            }
        }
    }

    fn push_blocks(&mut self, ir: &Ir, op: Op, pending: &mut Vec<Step>) {
        for region in ir.regions(op).into_iter().rev() {
            let blocks = forward_order(ir, region, &mut self.unreachable);
            pending.extend(blocks.into_iter().rev().map(Step::Enter));
        }
    }

    fn add_branches(&mut self, ir: &Ir, op: Op, is_followed: &impl Fn(Type) -> bool) {
        for (block, operands) in ir.successors(op).into_iter().zip(successor_ranges(ir, op)) {
            self.note_jump(op, block);
            self.add_edges(ir, op, operands.unwrap_or_default(), &ir.arguments(block), is_followed);
        }
    }

    fn add_transfers(&mut self, ir: &Ir, op: Op, is_followed: &impl Fn(Type) -> bool) {
        if self.start(op) == self.end(op) || ir.interface::<dyn Masking>(op).is_some() {
            return;
        }
        let transfers = ir.transfers(op);
        let takes_nothing = |region: Region| ir.entry_block(region).is_some_and(|entry| ir.argument_count(entry) == 0);
        if transfers.is_empty()
            || transfers.iter().any(|it| it.receivers.is_none() && !it.to.is_some_and(takes_nothing))
        {
            // For all that is known, each region runs any number of times, and at once.
            for entry in ir.regions(op).into_iter().filter_map(|region| ir.entry_block(region)) {
                self.loop_ends.insert(entry, self.end(op));
            }
            return;
        }
        for transfer in transfers {
            if self.spans.contains(transfer.from) {
                if let Some(entry) = transfer.to.and_then(|region| ir.entry_block(region)) {
                    self.note_jump(transfer.from, entry);
                }
                self.add_edges(
                    ir,
                    transfer.from,
                    transfer.operands,
                    &transfer.receivers.unwrap_or_default(),
                    is_followed,
                );
            }
        }
    }

    fn note_jump(&mut self, from: Op, to: Block) {
        let position = self.start(from);
        if self.block_start(to) < position {
            let end = self.loop_ends.get_or_insert_with(to, || position);
            *end = position.max(*end);
        }
    }

    fn add_edges(&mut self, ir: &Ir, from: Op, operands: Range<usize>, to: &[Value], keep: &impl Fn(Type) -> bool) {
        for (operand, &to) in operands.zip(to).filter(|&(_, &to)| keep(ir.type_of(to))) {
            let edge = Edge { from, operand, to };
            self.outgoing.get_or_insert_with(from, Vec::new).push(edge);
            self.incoming.get_or_insert_with(to, Vec::new).push(edge);
        }
    }

    /// Each op, with its position.
    pub fn ops(&self) -> impl DoubleEndedIterator<Item = (usize, Op)> {
        let steps = self.steps.iter().enumerate();
        steps.filter_map(|(position, step)| if let Step::Op(op) = *step { Some((position, op)) } else { None })
    }

    pub fn start(&self, op: Op) -> usize {
        self.spans[op].start
    }

    /// The position of its last step.
    pub fn end(&self, op: Op) -> usize {
        self.spans[op].end
    }

    pub fn block_start(&self, block: Block) -> usize {
        self.starts[block]
    }

    /// The step from which on `value` exists. It is `None` for a value from outside.
    pub fn birth(&self, ir: &Ir, value: Value) -> Option<usize> {
        match ir.definition(value) {
            Definition::Argument { block, .. } => self.starts.get(block).copied(),
            Definition::Result { op, .. } => self.spans.get(op).map(|span| span.end),
        }
    }

    /// The last step of the loop that starts at `block`, if one does.
    pub fn loop_end(&self, block: Block) -> Option<usize> {
        self.loop_ends.get(block).copied()
    }

    /// The head of a loop that `value` is an argument of.
    pub fn head_of(&self, ir: &Ir, value: Value) -> Option<Block> {
        let Definition::Argument { block, .. } = ir.definition(value) else { return None };
        self.loop_ends.contains(block).then_some(block)
    }

    pub fn goes_back(&self, ir: &Ir, edge: Edge) -> bool {
        self.head_of(ir, edge.to).is_some_and(|head| self.block_start(head) < self.start(edge.from))
    }

    pub fn outgoing(&self, op: Op) -> &[Edge] {
        self.outgoing.get(op).map_or(&[], Vec::as_slice)
    }

    pub fn incoming(&self, value: Value) -> &[Edge] {
        self.incoming.get(value).map_or(&[], Vec::as_slice)
    }
}

pub(super) fn is_function(ir: &Ir, op: Op) -> bool {
    ir.interface::<dyn Callable>(op).is_some()
}

/// For each successor, the places of the operands that it is passed, if the op's definition says.
pub(super) fn successor_ranges(ir: &Ir, op: Op) -> Vec<Option<Range<usize>>> {
    let mut ranges = Vec::new();
    for field in ir.schema(op).successors {
        match field.args {
            Some(args) if field.variadic => {
                let mut next = ir.operand_field_range(op, args).start;
                for list in ir.operand_field_lists(op, args) {
                    ranges.push(Some(next..next + list.len()));
                    next += list.len();
                }
            }
            args => ranges.push(args.map(|args| ir.operand_field_range(op, args))),
        }
    }
    ranges.resize(ir.successor_count(op), None);
    ranges
}

/// The reachable blocks, each after all its predecessors but those that close a loop. Otherwise they stay in the order
/// of the text, which mostly keeps a loop together.
fn forward_order(ir: &Ir, region: Region, unreachable: &mut Vec<Block>) -> Vec<Block> {
    let blocks: Vec<Block> = ir.blocks(region).collect();
    if blocks.len() < 2 {
        return blocks;
    }
    let places: HashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
    let successors = |at: usize| ir.last_op(blocks[at]).map(|end| ir.successors(end)).unwrap_or_default().into_iter();

    // A search in depth: an edge to a block that is still open closes a loop.
    let (mut is_seen, mut is_open) = (vec![false; blocks.len()], vec![false; blocks.len()]);
    let (mut forward, mut waits) = (vec![Vec::new(); blocks.len()], vec![0_usize; blocks.len()]);
    let mut path = vec![(0, successors(0))];
    (is_seen[0], is_open[0]) = (true, true);
    while let Some((from, rest)) = path.last_mut() {
        match rest.next().map(|block| places[&block]) {
            Some(to) if is_open[to] => {}
            Some(to) => {
                forward[*from].push(to);
                waits[to] += 1;
                if !is_seen[to] {
                    (is_seen[to], is_open[to]) = (true, true);
                    path.push((to, successors(to)));
                }
            }
            None => {
                is_open[*from] = false;
                path.pop();
            }
        }
    }
    unreachable.extend(blocks.iter().zip(is_seen).filter_map(|(&block, is_seen)| (!is_seen).then_some(block)));

    let (mut order, mut ready) = (Vec::new(), BinaryHeap::from([Reverse(0)]));
    while let Some(Reverse(from)) = ready.pop() {
        order.push(blocks[from]);
        for &to in &forward[from] {
            waits[to] -= 1;
            ready.extend((waits[to] == 0).then_some(Reverse(to)));
        }
    }
    order
}

/// Sets of numbers that can be joined.
#[derive(Clone, Default)]
pub(super) struct Sets(Vec<std::cell::Cell<usize>>);

impl Sets {
    /// The next number, in a set of its own.
    pub fn add(&mut self) -> usize {
        self.0.push(self.0.len().into());
        self.0.len() - 1
    }

    /// The number that stands for the set of `member`.
    pub fn find(&self, mut member: usize) -> usize {
        while self.0[member].get() != member {
            self.0[member].set(self.0[self.0[member].get()].get());
            member = self.0[member].get();
        }
        member
    }

    /// Makes the set of `member` a part of that of `other`.
    pub fn merge_into(&mut self, member: usize, other: usize) {
        self.0[self.find(member)].set(self.find(other));
    }
}
