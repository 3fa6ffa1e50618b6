//! Moving ops and blocks. Within a storage that is relinking. Across the border of an isolated op it is a copy that
//! takes over the uses of the original, so the handles change.

use super::clone::Cloner;
use super::layout::Place;
use super::{Block, BlockPoint, Change, Handle, InsertionPoint, Ir, Mapping, Node, Op, Region};
use crate::{List, Values};

/// # Moving ops and blocks
impl Ir {
    /// Moves an op, with all that it holds, and returns its handle.
    ///
    /// That is a new handle if the op enters or leaves an isolated op, and so are those of its results and its
    /// contents, short of the bodies of isolated ops. Uses follow the move.
    #[track_caller]
    pub fn move_op(&mut self, op: impl Into<Op>, point: InsertionPoint) -> Op {
        let op = op.into();
        self.write(op);
        let place = self.place(point);
        // Only an op with regions can hold the point, so the others are spared the climb.
        if self.region_count(op) > 0
            && let Some(block) = self.storage_mut(place.storage).linked_block(place.parent)
        {
            self.refuse_move_into_itself(op.handle(), block.handle());
        }
        if place.storage == op.0.storage() {
            self.relink(op, place);
            return op;
        }
        // Across a border, a copy takes over the uses and the original goes.
        let mut mapping = Mapping::new();
        let mut cloner = Cloner::new(self, &mut mapping, true);
        let moved = cloner.clone_op(op, place);
        let (ops, blocks) = (cloner.ops, cloner.blocks);
        self.redirect_uses(&ops, &blocks);
        self.erase(op);
        moved
    }

    fn relink(&mut self, op: Op, place: Place) {
        // Just before itself is where it already is.
        if place.before != op.0.index() {
            let storage = self.storage_mut(place.storage);
            storage.unlink_op(op.0.index());
            storage.link_op(op.0.index(), place);
            self.record(Change::Moved(op));
        }
    }

    /// Moves a block to a [`BlockPoint`], or to the end of a [`Region`], and returns its handle. Handles change as
    /// for [`move_op`](Self::move_op).
    #[track_caller]
    pub fn move_block(&mut self, block: Block, to: impl Into<BlockPoint>) -> Block {
        self.write(block);
        self.move_sibling_blocks(block.handle(), &[block], to.into())[0]
    }

    /// Moves all the blocks of a region to a [`BlockPoint`], or to the end of a [`Region`], and returns their
    /// handles. Handles change as for [`move_op`](Self::move_op).
    #[track_caller]
    pub fn move_blocks(&mut self, from: Region, to: impl Into<BlockPoint>) -> List<Block> {
        self.write(from);
        let blocks: Vec<Block> = self.blocks(from).collect();
        self.move_sibling_blocks(from.handle(), &blocks, to.into())
    }

    #[track_caller]
    fn move_sibling_blocks(&mut self, source: Handle, blocks: &[Block], to: BlockPoint) -> List<Block> {
        let place = self.block_place(to);
        let region = self.storage_mut(place.storage).region(place.parent);
        self.refuse_move_into_itself(source, region.handle());
        if place.storage != source.key().storage() {
            let mut mapping = Mapping::new();
            let mut cloner = Cloner::new(self, &mut mapping, true);
            let moved = cloner.clone_blocks(blocks, place);
            let (ops, copied_blocks) = (cloner.ops, cloner.blocks);
            self.redirect_uses(&ops, &copied_blocks);
            self.erase_blocks(blocks);
            return moved;
        }
        // The op that loses a block and the op that gains it have both changed.
        for &block in blocks.iter().filter(|block| block.0.index() != place.before) {
            self.record_inside(block);
            let storage = self.storage_mut(place.storage);
            storage.unlink_block(block.0.index());
            storage.link_block(block.0.index(), place);
            self.record_inside(block);
        }
        blocks.iter().copied().collect()
    }

    /// Moves `op` and the ops after it to a new block, just after theirs, and returns that block. This costs the
    /// shorter of the two parts.
    #[track_caller]
    pub fn split_block(&mut self, op: impl Into<Op>) -> Block {
        let op = op.into();
        let block = self.parent_block(op).expect("cannot split at a top-level op: it is in no block");
        let tail = self.add_block(BlockPoint::After(block), []);
        if self.storage_mut(block.0.storage()).split_by_trade(block.0.index(), op.0.index(), tail.0.index()) {
            // The first op stands for the whole run, since to log each would cost what the trade has saved.
            self.record(Change::Moved(op));
        } else {
            let end = self.place(InsertionPoint::End(tail));
            self.relink_from(Some(op), end);
        }
        tail
    }

    fn relink_from(&mut self, mut next: Option<Op>, place: Place) {
        while let Some(op) = next {
            next = self.next_op(op);
            self.relink(op, place);
        }
    }

    /// Moves the ops of a block to `point`, with `values` in place of its arguments, and erases the block. Nothing
    /// may branch to it. Handles change as for [`move_op`](Self::move_op). Within one isolated op, this costs the
    /// shorter of the two blocks.
    #[track_caller]
    pub fn inline_block(&mut self, block: Block, point: InsertionPoint, values: impl Into<Values>) {
        let values = values.into();
        let arguments = self.arguments(block);
        self.write(block);
        let place = self.place(point);
        let target = self.storage_mut(place.storage).linked_block(place.parent);
        let target = target.expect("cannot inline a block at the top level");
        self.refuse_move_into_itself(block.handle(), target.handle());
        assert!(!self.has_predecessors(block), "cannot inline a block that an op still branches to");
        assert!(
            values.len() == arguments.len(),
            "cannot inline a block of {} arguments with {} values",
            arguments.len(),
            values.len()
        );
        for &value in &values {
            let is_own = self.defining_op(value).is_none() && self.parent_block(value) == Some(block);
            assert!(!is_own, "cannot inline a block with one of its own arguments as a value");
        }
        for (argument, value) in arguments.into_iter().zip(values) {
            self.replace_all_uses(argument, value);
        }
        // Ops are only relinked within a storage, so a block from another comes over first.
        let block =
            if place.storage == block.0.storage() { block } else { self.move_block(block, BlockPoint::After(target)) };
        let ends = [self.first_op(block), self.last_op(block)];
        if self.storage_mut(place.storage).join_by_trade(block.0.index(), place) {
            // Only these have new neighbours, and to log each op would cost what the trade has saved.
            for op in ends.into_iter().flatten() {
                self.record(Change::Moved(op));
            }
        } else {
            self.relink_from(self.first_op(block), place);
        }
        self.erase_block(block);
    }

    #[track_caller]
    fn refuse_move_into_itself(&self, moved: Handle, target: Handle) {
        assert!(!self.contains(moved, target), "cannot move {moved:?} into itself");
    }

    /// Makes whatever uses an original use its copy.
    fn redirect_uses(&mut self, ops: &[(Op, Op)], blocks: &[(Block, Block)]) {
        // Uses by the originals stay, as those are erased together.
        let mut moved = super::OpMap::new();
        for &(op, _) in ops {
            moved.insert(op, ());
        }
        let results = ops.iter().flat_map(|&(op, copy)| self.results(op).into_iter().zip(self.results(copy)));
        let arguments =
            blocks.iter().flat_map(|&(old, copy)| self.arguments(old).into_iter().zip(self.arguments(copy)));
        for (old, new) in results.chain(arguments).collect::<Vec<_>>() {
            self.replace_uses_if(old, new, |_, user| !moved.contains(user.op));
        }
        for &(block, copy) in blocks {
            for edge in self.block_uses(block).filter(|edge| !moved.contains(edge.op)).collect::<Vec<_>>() {
                self.set_successor(edge.op, edge.index, copy);
            }
        }
    }
}
