//! Cutting and joining blocks at the cost of the shorter part.
//!
//! Each op names its block, so handing a long run of ops to another block would touch them all, and a pass that cuts
//! a block once for each op would be quadratic. So an op holds a label, and two blocks can trade their labels and with
//! them all their ops. The short part is then moved back. Until a storage sees a trade, a label is the block's index.

use super::handle::NONE;
use super::layout::Place;
use super::storage::Storage;

/// A run of up to this many ops is simply moved, so that small bodies never need the table.
const SHORT_RUN: usize = 64;

/// A permutation of the block slots, vacant ones included, and its inverse. Past their end it changes nothing.
#[derive(Clone, Default)]
pub(super) struct Labels {
    of_block: Vec<u32>,
    block_of: Vec<u32>,
}

impl Storage {
    /// What the ops of `block` hold.
    #[inline]
    pub fn label_of(&self, block: u32) -> u32 {
        self.labels.as_ref().and_then(|it| it.of_block.get(block as usize)).copied().unwrap_or(block)
    }

    /// The block whose ops hold `label`. [`NONE`] stays so.
    #[inline]
    pub fn labelled(&self, label: u32) -> u32 {
        self.labels.as_ref().and_then(|it| it.block_of.get(label as usize)).copied().unwrap_or(label)
    }

    /// Gives each of two blocks the ops of the other.
    fn trade_ops(&mut self, a: u32, b: u32) {
        let Labels { of_block, block_of } = &mut **self.labels.get_or_insert_default();
        // The tables grow only as far as the traded blocks, and a block that joins them starts with its own index.
        let unlisted = of_block.len() as u32..=a.max(b);
        of_block.extend(unlisted.clone());
        block_of.extend(unlisted);
        of_block.swap(a as usize, b as usize);
        block_of.swap(of_block[a as usize] as usize, of_block[b as usize] as usize);

        // The ops keep their links to each other, so only the ends of the two lists change hands.
        let [a, b] = self.blocks.slots.get_disjoint_mut([a as usize, b as usize]).expect("the blocks differ");
        std::mem::swap(&mut a.first_op, &mut b.first_op);
        std::mem::swap(&mut a.last_op, &mut b.last_op);
    }

    /// Whether the ops from `first` on are many, and outnumber those from `other` up to `other_end`. The two runs are
    /// counted in step, so this costs the shorter.
    fn outnumbers(&self, first: u32, mut other: u32, other_end: u32) -> bool {
        let (mut op, mut count) = (first, 0);
        while op != NONE {
            if other != other_end {
                other = self.ops[other].next;
            } else if count >= SHORT_RUN {
                // The other run has ended first, and this one is long enough to be worth a trade.
                return true;
            }
            op = self.ops[op].next;
            count += 1;
        }
        false
    }

    /// Moves the ops from `op` up to `end` to another block.
    fn move_run(&mut self, mut op: u32, end: u32, parent: u32, before: u32) {
        while op != end {
            let next = self.ops[op].next;
            self.unlink_op(op);
            self.link_op(op, Place { storage: self.id, parent, before });
            op = next;
        }
    }

    /// Moves `op` and the ops after it from `block` to the empty `tail`, if they are the long part. Returns whether so.
    pub fn split_by_trade(&mut self, block: u32, op: u32, tail: u32) -> bool {
        let first = self.blocks[block].first_op;
        let is_long = self.outnumbers(op, first, op);
        if is_long {
            self.trade_ops(block, tail);
            // The tail has got all the ops, so the short part before `op` goes back.
            self.move_run(first, op, block, NONE);
        }
        is_long
    }

    /// Moves all the ops of `block` to `place`, if they outnumber those that are there. Returns whether so.
    pub fn join_by_trade(&mut self, block: u32, place: Place) -> bool {
        let incoming = self.blocks[block].first_op;
        let resident = self.blocks[place.parent].first_op;
        let is_long = self.outnumbers(incoming, resident, NONE);
        if is_long {
            self.trade_ops(block, place.parent);
            // The former residents come back on either side of the incoming ops.
            self.move_run(resident, place.before, place.parent, incoming);
            self.move_run(place.before, NONE, place.parent, NONE);
        }
        is_long
    }
}
