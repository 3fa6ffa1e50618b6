//! Drops the arguments of blocks that are unused, or that all branches give one value.
//!
//! To read or to set what a switch passes to one block costs as much as for all. So a switch looks after all its blocks
//! at once, and each branch is read once and written once.

use std::collections::HashMap;

use ods_core::Use;
use ods_core::prelude::*;

use super::SwitchOp;
use crate::control::chains::{Forwarder, Slot, needed_slots};
use crate::control::{kept, retain_arguments};

pub(super) fn drop_needless_arguments(op: Op, b: &mut Builder<'_>) -> Rewrite {
    ensure!(b.simplifies_regions(), "`region-simplify` is disabled");
    let region = b.parent_region(op).ok_or("it is in no region")?;
    let entry = b.entry_block(region).expect("it is in a block");
    let (mut passed, mut forwarder) = (Passed::default(), Forwarder::new(InsertionPoint::Start(entry)));
    let mut blocks = Vec::new();
    for (index, block) in b.successors(op).into_iter().enumerate() {
        let is_keeper = || keeper(b, block).is_some_and(|it| (it.op, it.index) == (op, index));
        if b.argument_count(block) > 0 && is_keeper() && passed.read(b, block).is_some() {
            passed.forward_uniform_arguments(b, block, &mut forwarder);
            blocks.push(block);
        }
    }
    // Forwarding gives uses to other arguments, so only now is it known which are unused.
    let has_unused = |&block: &Block| b.arguments(block).into_iter().any(|it| !b.has_uses(it));
    ensure!(blocks.iter().any(has_unused), "its blocks need all their arguments");
    let slots: Vec<Slot> = blocks.iter().flat_map(|&block| passed.slots(b, block, &forwarder)).collect();
    let (keep, dead_ops) = needed_slots(b, &slots, &[region]);
    let mut keep = keep.into_iter();
    let usage = |block| (block, keep.by_ref().take(b.argument_count(block)).collect::<Vec<bool>>());
    let shrinking: Vec<_> = blocks.into_iter().map(usage).filter(|(_, keep)| keep.contains(&false)).collect();

    let mut branches = Vec::new();
    let mut lists: HashMap<Op, Vec<Values>> = HashMap::new();
    for (block, keep) in &shrinking {
        for edge in b.block_uses(*block) {
            let lists = lists.entry(edge.op).or_insert_with(|| {
                branches.push(edge.op);
                passed_by(b, edge.op).into_iter().map(Option::unwrap_or_default).collect()
            });
            lists[edge.index] = kept(&lists[edge.index], keep);
        }
    }
    for branch in branches {
        set_passed_by(b, branch, &lists[&branch]);
    }
    b.erase_ops(&dead_ops);
    for (block, keep) in shrinking {
        let arguments = b.arguments(block);
        retain_arguments(b, &arguments, &keep);
    }
    Ok(())
}

/// The one edge that looks after `block`, so that many edges do not take quadratic time. It is among the first four,
/// which the driver visits when the block changes, and is that of a switch if it can be.
fn keeper(ir: &Ir, block: Block) -> Option<Use> {
    ir.block_uses(block).take(4).min_by_key(|edge| std::cmp::Reverse(ir.successor_count(edge.op).max(2)))
}

/// What `branch` passes to each of its successors, where that is known.
fn passed_by(ir: &Ir, branch: Op) -> Vec<Option<Values>> {
    match ir.cast::<SwitchOp>(branch) {
        Some(switch) => [switch.default_operands(ir)].into_iter().chain(switch.case_operands(ir)).map(Some).collect(),
        None => (0..ir.successor_count(branch)).map(|index| ir.successor_operands(branch, index)).collect(),
    }
}

fn set_passed_by(ir: &mut Ir, branch: Op, lists: &[Values]) {
    if let Some(switch) = ir.cast::<SwitchOp>(branch) {
        switch.set_default_operands(ir, lists[0].clone());
        switch.set_case_operands(ir, lists[1..].to_vec());
        return;
    }
    for (index, list) in lists.iter().enumerate() {
        if ir.successor_operands(branch, index).is_some_and(|old| old != *list) {
            ir.set_successor_operands(branch, index, list.clone());
        }
    }
}

/// What branches passed when they were read.
#[derive(Default)]
struct Passed {
    lists: HashMap<Op, Vec<Option<Values>>>,
}

impl Passed {
    /// Reads the branches to `block`. It fails if one does not say what it passes.
    fn read(&mut self, ir: &Ir, block: Block) -> Option<()> {
        for edge in ir.block_uses(block) {
            self.lists.entry(edge.op).or_insert_with(|| passed_by(ir, edge.op))[edge.index].as_ref()?;
        }
        Some(())
    }

    /// What each branch to `block` passed for the argument at `place`.
    fn values(&self, ir: &Ir, block: Block, place: usize) -> impl Iterator<Item = Value> {
        ir.block_uses(block).filter_map(move |edge| Some(self.lists[&edge.op][edge.index].as_ref()?[place]))
    }

    fn slots(&self, ir: &Ir, block: Block, forwarder: &Forwarder) -> impl Iterator<Item = Slot> {
        ir.arguments(block).into_iter().enumerate().map(move |(place, argument)| Slot {
            takers: argument.into(),
            given: self.values(ir, block, place).map(|value| forwarder.current(value)).collect(),
        })
    }

    /// Replaces each argument that can only ever hold one value by that value.
    fn forward_uniform_arguments(&self, b: &mut Builder<'_>, block: Block, forwarder: &mut Forwarder) {
        let (arguments, entry) = (b.arguments(block), b.parent_region(block).and_then(|it| b.entry_block(it)));
        // Each other block sees the values of the entry block, and those from outside the region.
        let is_visible =
            |&value: &Value| b.parent_block(value) == entry || b.parent_region(value) != b.parent_region(block);
        let passed = (0..arguments.len()).flat_map(|place| self.values(b, block, place));
        forwarder.start(b, arguments.len(), passed.filter(is_visible));
        while let Some(place) = forwarder.next_place() {
            let is_from_before = |&value: &Value| {
                !b.contains(block, value) && b.block_uses(block).all(|it| b.defining_op(value) != Some(it.op))
            };
            let only = {
                let passed = self.values(b, block, place).map(|value| forwarder.watch(place, value));
                let mut sources = passed.filter(|&value| value != arguments[place]);
                sources.next().filter(|&first| sources.all(|other| other == first))
            };
            if let Some(only) = only.filter(is_from_before) {
                forwarder.forward(b, arguments[place], only);
            }
        }
    }
}
