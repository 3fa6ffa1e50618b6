//! The one checker of everything that the slots promise each other.

use std::collections::{HashMap, HashSet};

use super::super::handle::NONE;
use super::super::rank::Flag;
use super::super::storage::{Arena, Slot, Storage};
use super::*;

fn live<T: Slot + Clone>(arena: &Arena<T>) -> Vec<u32> {
    let (live, vacant): (Vec<u32>, Vec<u32>) =
        (0..arena.slots.len() as u32).partition(|&at| arena[at].stamp().is_some());
    let next = |&at: &u32| (at != NONE).then(|| *arena[at].clone().next_vacant());
    let mut listed: Vec<u32> = std::iter::successors(Some(arena.first_vacant), next).filter(|&at| at != NONE).collect();
    assert_eq!(arena.live(), live.len());
    listed.sort_unstable();
    assert_eq!(vacant, listed, "each vacant slot is on the free list once");
    live
}

fn both_ways<T: Copy + PartialEq + std::fmt::Debug>(items: impl DoubleEndedIterator<Item = T> + Clone) -> Vec<T> {
    let (forwards, mut backwards): (Vec<T>, Vec<T>) = (items.clone().collect(), items.rev().collect());
    backwards.reverse();
    assert_eq!(forwards, backwards);
    forwards
}

impl Ir {
    pub(super) fn check_invariants(&self) {
        let (mut uses, mut edges) = (HashMap::<Value, HashSet<Use>>::new(), HashMap::<Block, HashSet<Use>>::new());
        let (mut values, mut blocks) = (Vec::new(), Vec::new());
        for storage in self.storages.iter().flatten() {
            self.check_layout(storage);
            self.check_operand_links(storage);
            let (mut in_own_slots, mut regions) = (0, Vec::new());
            for op in live(&storage.ops).into_iter().map(|at| storage.op(at)) {
                assert!(!self.read_op(op).1.rank.has(Flag::Doomed));
                for (index, value) in self.operands(op).into_iter().enumerate() {
                    uses.entry(value).or_default().insert(Use { op, index });
                }
                for (index, edge) in self.view(op).successors().iter().enumerate() {
                    assert_eq!(self.block_uses(edge.block).nth(edge.position as usize), Some(Use { op, index }));
                    edges.entry(edge.block).or_default().insert(Use { op, index });
                }
                for (index, value) in self.results(op).into_iter().enumerate() {
                    assert_eq!(self.definition(value), Definition::Result { op, index });
                    in_own_slots += usize::from(index > 0);
                    values.push(value);
                }
                assert!(self.regions(op).iter().all(|&region| self.parent_op(region) == Some(op)));
                regions.extend(storage.body_of(self.read_op(op).1));
            }
            for block in live(&storage.blocks).into_iter().map(|at| storage.block(at)) {
                for (index, value) in self.arguments(block).into_iter().enumerate() {
                    assert_eq!(self.definition(value), Definition::Argument { block, index });
                    in_own_slots += 1;
                    values.push(value);
                }
                blocks.push(block);
            }
            assert_eq!(live(&storage.values).len(), in_own_slots, "no value is left behind");
            assert_eq!(storage.nested as usize, regions.len());
        }
        for value in values {
            let expected = uses.remove(&value).unwrap_or_default();
            assert_eq!((self.uses(value).count(), self.has_uses(value)), (expected.len(), !expected.is_empty()));
            assert_eq!(self.uses(value).collect::<HashSet<_>>(), expected);
        }
        for block in blocks {
            assert_eq!(self.block_uses(block).len(), edges.remove(&block).unwrap_or_default().len());
        }
        assert!(uses.is_empty() && edges.is_empty(), "nothing uses what is erased");
    }

    fn check_layout(&self, storage: &Storage) {
        let (mut op_count, mut block_count) = (0, 0);
        for region in live(&storage.regions).into_iter().map(|at| storage.region(at)) {
            assert!(self.regions(self.owner_of(region)).contains(&region));
            for block in both_ways(self.blocks(region)) {
                assert_eq!(self.parent_region(block), Some(region));
                let ops = both_ways(self.ops(block));
                assert!(ops.iter().all(|&op| self.parent_block(op) == Some(block)));
                assert!(ops.windows(2).all(|it| self.is_before(it[0], it[1]) && !self.is_before(it[1], it[0])));
                assert!(ops.first().is_none_or(|&op| self.previous_op(op).is_none()));
                assert!(ops.last().is_none_or(|&op| self.next_op(op).is_none()));
                (op_count, block_count) = (op_count + ops.len(), block_count + 1);
            }
        }
        let in_blocks = live(&storage.ops).into_iter().filter(|&op| storage.block_of(op) != NONE).count();
        assert_eq!((in_blocks, live(&storage.blocks).len()), (op_count, block_count), "nothing is left behind");
    }

    fn check_operand_links(&self, storage: &Storage) {
        for op in live(&storage.ops) {
            for at in storage.ops[op].operands() {
                let operand = storage.operands[at];
                assert_eq!(operand.owner, op);
                assert!(operand.next == NONE || storage.operands[operand.next].previous == at);
                assert!(operand.previous == NONE || storage.operands[operand.previous].next == at);
                assert!(storage.operand(at).0.storage() == storage.id || storage.crossings.is_some());
            }
        }
    }
}
