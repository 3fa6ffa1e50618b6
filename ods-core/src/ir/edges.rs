//! Successors and predecessors. A block lists the edges that reach it, and each edge knows its place in that list.

use std::ops::Range;

use smallvec::SmallVec;

use super::details::Edge;
use super::{Block, Change, Ir, Op, Use};
use crate::List;

/// # Branches between blocks
impl Ir {
    /// The blocks that branch to this one, once for each edge, in no set order.
    #[track_caller]
    pub fn predecessors(&self, block: Block) -> List<Block> {
        self.block_uses(block).filter_map(|edge| self.parent_block(edge.op)).collect()
    }

    /// The ops that branch to this block, each with the index of that successor.
    #[inline]
    #[track_caller]
    pub fn block_uses(&self, block: Block) -> impl ExactSizeIterator<Item = Use> + Clone {
        self.read_block(block).1.predecessors.as_deref().map_or(&[][..], |edges| edges).iter().copied()
    }

    /// Whether any op branches to this block.
    #[inline]
    #[track_caller]
    pub fn has_predecessors(&self, block: Block) -> bool {
        self.block_uses(block).len() != 0
    }

    /// Makes `block` the op's successor at `index`.
    #[track_caller]
    pub fn set_successor(&mut self, op: impl Into<Op>, index: usize, block: Block) {
        let op = op.into();
        // Setting what is already there must not count as a change, or a driver would never converge.
        if self.successor(op, index) == block {
            return;
        }
        self.write(op);
        self.write(block);
        self.unlink_edge(op, index);
        self.edges_mut(op)[index] = self.link_edge(Use { op, index }, block);
        self.record(Change::Modified(op));
    }

    /// Makes every op that branches to `from` branch to `to`.
    #[track_caller]
    pub fn replace_block_uses(&mut self, from: Block, to: Block) {
        self.write(to);
        // Each step takes an edge out of the list, so the list is copied first.
        for edge in self.block_uses(from).collect::<Vec<_>>() {
            self.set_successor(edge.op, edge.index, to);
        }
    }

    #[track_caller]
    pub(crate) fn splice_successors(&mut self, op: Op, range: Range<usize>, blocks: &[Block]) {
        for &block in blocks {
            self.write(block);
        }
        self.write(op);
        let edges = self.view(op).successors();
        assert!(range.start <= range.end && range.end <= edges.len(), "the op has no successors {range:?}");
        if edges[range.clone()].iter().map(|edge| &edge.block).eq(blocks) {
            return;
        }
        // The later edges get new indices, which their blocks list, so they are unlinked and linked again.
        let later: Vec<Block> = edges[range.end..].iter().map(|edge| edge.block).collect();
        self.truncate_successors(op, range.start);
        for &block in blocks.iter().chain(&later) {
            self.push_successor(op, block);
        }
        self.record(Change::Modified(op));
    }

    pub(super) fn push_successor(&mut self, op: Op, block: Block) {
        let index = self.edges_mut(op).len();
        let edge = self.link_edge(Use { op, index }, block);
        self.edges_mut(op).push(edge);
    }

    #[inline]
    pub(super) fn truncate_successors(&mut self, op: Op, count: usize) {
        for index in (count..self.successor_count(op)).rev() {
            self.unlink_edge(op, index);
            self.edges_mut(op).pop();
        }
    }

    fn edges_mut(&mut self, op: Op) -> &mut SmallVec<[Edge; 2]> {
        &mut self.write(op).edit(op.0.index()).rare().successors
    }

    fn link_edge(&mut self, from: Use, block: Block) -> Edge {
        // After an edge across their border, neither storage may be copied or dropped whole.
        if from.op.0.storage() != block.0.storage() {
            self.write(from.op).crossings.get_or_insert_default();
            self.write(block).crossings.get_or_insert_default();
        }
        let predecessors = self.write(block).blocks[block.0.index()].predecessors.get_or_insert_default();
        predecessors.push(from);
        Edge { block, position: predecessors.len() as u32 - 1 }
    }

    fn unlink_edge(&mut self, op: Op, index: usize) {
        let Edge { block, position } = self.edges_mut(op)[index];
        let predecessors = self.write(block).blocks[block.0.index()].predecessors.get_or_insert_default();
        predecessors.swap_remove(position as usize);
        // The last edge has filled the hole, and must learn its new place.
        if let Some(&moved) = predecessors.get(position as usize) {
            self.edges_mut(moved.op)[moved.index].position = position;
        }
        self.record(Change::LostEdge(block));
    }
}
