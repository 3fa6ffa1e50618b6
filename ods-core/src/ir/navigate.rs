//! Finding parents, children and neighbours.

use super::handle::NONE;
use super::storage::Storage;
use super::{Block, Definition, Handle, Ir, Node, Op, Region};
use crate::schema::Traits;

/// Declares a double-ended iterator over one of the linked lists.
macro_rules! list_iterator {
    ($(#[$doc:meta])* $name:ident, $item:ty, $arena:ident, $handle:ident) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name<'ir> {
            storage: &'ir Storage,
            front: u32,
            back: u32,
        }

        impl Iterator for $name<'_> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                let item = self.storage.$handle(self.front)?;
                if self.front == self.back {
                    (self.front, self.back) = (NONE, NONE);
                } else {
                    self.front = self.storage.$arena[self.front].next;
                }
                Some(item)
            }

            fn last(mut self) -> Option<$item> {
                self.next_back()
            }
        }

        impl DoubleEndedIterator for $name<'_> {
            #[inline]
            fn next_back(&mut self) -> Option<$item> {
                let item = self.storage.$handle(self.back)?;
                if self.front == self.back {
                    (self.front, self.back) = (NONE, NONE);
                } else {
                    self.back = self.storage.$arena[self.back].previous;
                }
                Some(item)
            }
        }

        impl std::iter::FusedIterator for $name<'_> {}
    };
}

list_iterator! {
    /// The ops of a block: see [`Ir::ops`].
    Ops, Op, ops, linked_op
}

list_iterator! {
    /// The blocks of a region: see [`Ir::blocks`].
    Blocks, Block, blocks, linked_block
}

/// # Parents, children and neighbours
impl Ir {
    /// The ops of a block, in order. Collect them first to change the IR along the way.
    #[inline]
    #[track_caller]
    pub fn ops(&self, block: Block) -> Ops<'_> {
        let (storage, slot) = self.read_block(block);
        Ops { storage, front: slot.first_op, back: slot.last_op }
    }

    /// The blocks of a region, in order.
    #[inline]
    #[track_caller]
    pub fn blocks(&self, region: Region) -> Blocks<'_> {
        let (storage, slot) = self.read_region(region);
        Blocks { storage, front: slot.first_block, back: slot.last_block }
    }

    /// The first block of a region, unless it is empty.
    #[inline]
    #[track_caller]
    pub fn entry_block(&self, region: Region) -> Option<Block> {
        self.blocks(region).next()
    }

    /// Whether the region has exactly one block.
    #[inline]
    #[track_caller]
    pub fn has_one_block(&self, region: Region) -> bool {
        let slot = self.read_region(region).1;
        slot.first_block != NONE && slot.first_block == slot.last_block
    }

    /// The block after this one in its region.
    #[inline]
    #[track_caller]
    pub fn next_block(&self, block: Block) -> Option<Block> {
        let (storage, slot) = self.read_block(block);
        storage.linked_block(slot.next)
    }

    /// The block before this one in its region.
    #[inline]
    #[track_caller]
    pub fn previous_block(&self, block: Block) -> Option<Block> {
        let (storage, slot) = self.read_block(block);
        storage.linked_block(slot.previous)
    }

    /// The first op of a block, unless it is empty.
    #[inline]
    #[track_caller]
    pub fn first_op(&self, block: Block) -> Option<Op> {
        self.ops(block).next()
    }

    /// The last op of a block, unless it is empty.
    #[inline]
    #[track_caller]
    pub fn last_op(&self, block: Block) -> Option<Op> {
        self.ops(block).next_back()
    }

    /// The op after this one in its block.
    #[inline]
    #[track_caller]
    pub fn next_op(&self, op: impl Into<Op>) -> Option<Op> {
        let (storage, slot) = self.read_op(op.into());
        storage.linked_op(slot.next)
    }

    /// The op before this one in its block.
    #[inline]
    #[track_caller]
    pub fn previous_op(&self, op: impl Into<Op>) -> Option<Op> {
        let (storage, slot) = self.read_op(op.into());
        storage.linked_op(slot.previous)
    }

    /// The last op of a block, if it is a terminator or, being unregistered, may be one.
    #[inline]
    #[track_caller]
    pub fn terminator(&self, block: Block) -> Option<Op> {
        self.last_op(block).filter(|&op| {
            let schema = self.schema(op);
            schema.traits.contains(Traits::TERMINATOR) || !schema.registered
        })
    }

    /// The nearest block around `node`. Around a value is the block where it is defined.
    #[inline]
    #[track_caller]
    pub fn parent_block(&self, node: impl Node) -> Option<Block> {
        let op = match node.handle() {
            Handle::Op(op) => op,
            Handle::Value(value) => match self.find_definition(value)? {
                Definition::Result { op, .. } => op,
                Definition::Argument { block, .. } => return Some(block),
            },
            Handle::Block(block) => self.owner_of(self.region_of(block)),
            Handle::Region(region) => self.owner_of(region),
        };
        let (storage, slot) = self.read_op(op);
        storage.linked_block(storage.labelled(slot.label))
    }

    /// The nearest region around `node`. A block always has one.
    #[inline]
    #[track_caller]
    pub fn parent_region(&self, node: impl Node) -> Option<Region> {
        match node.handle() {
            Handle::Op(op) => self.region_around(op).map(|(storage, region)| storage.region(region)),
            Handle::Block(block) => Some(self.region_of(block)),
            other => Some(self.region_of(self.parent_block(other)?)),
        }
    }

    /// The nearest op around `node`. A block or a region always has one.
    #[inline]
    #[track_caller]
    pub fn parent_op(&self, node: impl Node) -> Option<Op> {
        match node.handle() {
            Handle::Op(op) => self.region_around(op).map(|(storage, region)| Op(storage.regions[region].owner.key())),
            Handle::Region(region) => Some(self.owner_of(region)),
            other => Some(self.owner_of(self.parent_region(other)?)),
        }
    }

    /// Only the op's handle is checked, as the links from there are sound.
    #[inline]
    #[track_caller]
    fn region_around(&self, op: Op) -> Option<(&Storage, u32)> {
        let (storage, slot) = self.read_op(op);
        Some((storage, storage.blocks.slots.get(storage.labelled(slot.label) as usize)?.region))
    }

    #[inline]
    #[track_caller]
    pub(super) fn region_of(&self, block: Block) -> Region {
        let (storage, slot) = self.read_block(block);
        storage.region(slot.region)
    }

    #[inline]
    #[track_caller]
    pub(super) fn owner_of(&self, region: Region) -> Op {
        Op(self.read_region(region).1.owner.key())
    }

    /// The ops around `node`, from the nearest outwards.
    #[track_caller]
    pub fn ancestors<N: Node>(&self, node: N) -> impl Iterator<Item = Op> + use<'_, N> {
        std::iter::successors(self.parent_op(node), |&op| self.parent_op(op))
    }

    /// Whether `other` is `op` or is anywhere inside it.
    #[track_caller]
    pub fn is_ancestor(&self, op: impl Into<Op>, other: impl Node) -> bool {
        self.contains(op.into(), other)
    }

    /// Whether `inner` is `outer` or is anywhere inside it. This costs the levels between the two if the block of one
    /// is around the other, and at most the depth of `inner`.
    #[track_caller]
    pub fn contains(&self, outer: impl Node, inner: impl Node) -> bool {
        const SHALLOW: usize = 24;
        let (outer, start) = (outer.handle(), inner.handle());
        // `outer` is only compared, so nothing else would notice that it is stale.
        if !self.is_live(outer) {
            self.reject(outer);
        }
        let (mut inner, mut above_outer, mut steps) = (start, Some(outer), 0);
        while inner != outer {
            let Some(parent) = self.enclosing(inner) else { return false };
            inner = parent;
            steps += 1;
            // In a deep nest, climb from `outer` too. It does not hold what stands in a region around it.
            if steps > SHALLOW {
                above_outer = above_outer.and_then(|it| self.enclosing(it));
                if above_outer.is_some() && above_outer == self.parent_region(start).map(Handle::Region) {
                    return false;
                }
            }
        }
        true
    }

    /// The block, region or op that directly holds `handle`.
    #[inline]
    #[track_caller]
    fn enclosing(&self, handle: Handle) -> Option<Handle> {
        match handle {
            Handle::Block(block) => Some(Handle::Region(self.region_of(block))),
            Handle::Region(region) => Some(Handle::Op(self.owner_of(region))),
            Handle::Op(_) | Handle::Value(_) => self.parent_block(handle).map(Handle::Block),
        }
    }

    /// The op directly in `region` that is `op` or holds it.
    #[track_caller]
    pub fn ancestor_in(&self, region: Region, op: impl Into<Op>) -> Option<Op> {
        let mut op = op.into();
        self.read_region(region);
        loop {
            let parent = self.parent_region(op)?;
            if parent == region {
                return Some(op);
            }
            op = self.owner_of(parent);
        }
    }

    /// Whether the two ops are in one block, with `first` ahead of `second`. This takes constant time.
    #[inline]
    #[track_caller]
    pub fn is_before(&self, first: impl Into<Op>, second: impl Into<Op>) -> bool {
        let ((storage, first), (other_storage, second)) = (self.read_op(first.into()), self.read_op(second.into()));
        storage.id == other_storage.id
            && first.label == second.label
            && first.label != NONE
            && first.rank.order() < second.rank.order()
    }
}
