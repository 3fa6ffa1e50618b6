//! Drops the arguments of blocks that are unused, or that all branches give one value.
//!
//! To read or to set what a switch passes to one block costs as much as for all. So a switch looks after all its blocks
//! at once, and each branch is read once and written once.

use std::collections::HashMap;

use ods_core::Use;
use ods_core::prelude::*;

use super::SwitchOp;
use crate::control::{kept, retain_arguments};

pub(super) fn drop_needless_arguments(op: Op, b: &mut Builder<'_>) -> Rewrite {
    let mut passed = Passed::default();
    let mut blocks = Vec::new();
    for (index, block) in b.successors(op).into_iter().enumerate() {
        let is_keeper = || keeper(b, block).is_some_and(|it| (it.op, it.index) == (op, index));
        if b.argument_count(block) > 0 && is_keeper() && passed.read(b, block).is_some() {
            passed.forward_uniform_arguments(b, block);
            blocks.push(block);
        }
    }
    // Forwarding gives uses to other arguments, so only now is it known which are unused.
    let usage = |block| (block, b.arguments(block).iter().map(|&it| b.has_uses(it)).collect::<Vec<bool>>());
    let shrinking: Vec<_> = blocks.into_iter().map(usage).filter(|(_, keep)| keep.contains(&false)).collect();
    ensure!(!shrinking.is_empty(), "its blocks need all their arguments");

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

/// What branches passed when they were read, and what has replaced those values since.
#[derive(Default)]
struct Passed {
    lists: HashMap<Op, Vec<Option<Values>>>,
    replaced: HashMap<Value, Value>,
}

impl Passed {
    /// Reads the branches to `block`. It fails if one does not say what it passes.
    fn read(&mut self, ir: &Ir, block: Block) -> Option<()> {
        for edge in ir.block_uses(block) {
            self.lists.entry(edge.op).or_insert_with(|| passed_by(ir, edge.op))[edge.index].as_ref()?;
        }
        Some(())
    }

    fn value(&self, edge: Use, place: usize) -> Option<Value> {
        let old = self.lists[&edge.op][edge.index].as_ref()?[place];
        std::iter::successors(Some(old), |it| self.replaced.get(it).copied()).last()
    }

    /// Replaces each argument that can only ever hold one value by that value.
    fn forward_uniform_arguments(&mut self, ir: &mut Ir, block: Block) {
        for (place, argument) in ir.arguments(block).into_iter().enumerate() {
            let is_from_before = |&value: &Value| {
                !ir.contains(block, value) && ir.block_uses(block).all(|it| ir.defining_op(value) != Some(it.op))
            };
            let only = {
                let passed = ir.block_uses(block).filter_map(|edge| self.value(edge, place));
                let mut sources = passed.filter(|&value| value != argument);
                sources.next().filter(|&first| sources.all(|other| other == first))
            };
            if let Some(only) = only.filter(is_from_before) {
                ir.replace_all_uses(argument, only);
                self.replaced.insert(argument, only);
            }
        }
    }
}
