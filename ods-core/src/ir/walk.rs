//! Visiting nested ops in the order of the text. The path is kept on the heap, so depth costs no stack.

use super::handle::{NONE, PackedKey};
use super::storage::Storage;
use super::{Handle, Ir, Node, Op, Region};

/// What a pre-order walk does after a visit. A closure that returns nothing continues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    /// Go on, into the op's regions.
    Continue,
    /// Go on, but not into the op's regions.
    Skip,
    /// Visit nothing more.
    Stop,
}

impl From<()> for Walk {
    #[inline]
    fn from((): ()) -> Self {
        Self::Continue
    }
}

/// What is left to visit directly under one op.
#[derive(Clone)]
struct Level<'ir> {
    /// The regions of an op all share it.
    storage: &'ir Storage,
    op: u32,
    block: u32,
    regions: &'ir [PackedKey],
}

impl<'ir> Level<'ir> {
    #[inline]
    #[track_caller]
    fn of(ir: &'ir Ir, regions: &'ir [PackedKey]) -> Option<Self> {
        let first = Region(regions.first()?.key());
        Some(Self { storage: ir.read_region(first).0, op: NONE, block: NONE, regions })
    }

    /// The next op, and its regions.
    #[inline]
    fn next(&mut self) -> Option<(Op, &'ir [PackedKey])> {
        self.find_next().map(|()| self.take())
    }

    #[inline]
    fn find_next(&mut self) -> Option<()> {
        while self.op == NONE {
            // After the last block comes the next region. Empty blocks and regions are passed over.
            if self.block == NONE {
                self.block = self.storage.regions[self.regions.split_off_first()?.index].first_block;
            } else {
                let block = &self.storage.blocks[self.block];
                (self.op, self.block) = (block.first_op, block.next);
            }
        }
        Some(())
    }

    #[inline]
    fn take(&mut self) -> (Op, &'ir [PackedKey]) {
        let (op, slot) = (self.storage.op(self.op), &self.storage.ops[self.op]);
        self.op = slot.next;
        (op, self.storage.view(slot).regions())
    }
}

/// The ops inside something, parents first: see [`Ir::descendants`].
#[derive(Clone)]
pub struct Descendants<'ir> {
    ir: &'ir Ir,
    level: Option<Level<'ir>>,
    outer: Vec<Level<'ir>>,
    /// The regions of the op last returned, which are entered on the next call.
    pending: &'ir [PackedKey],
}

impl Descendants<'_> {
    /// Leaves out what is inside the op that was last returned.
    #[inline]
    pub fn skip_children(&mut self) {
        self.pending = &[];
    }

    /// Goes into the pending regions, or on to another block or outwards, until an op is next.
    fn find_next(&mut self) -> Option<()> {
        // The regions of the last op come before its next sibling, so the current level waits on the stack.
        if let Some(inner) = Level::of(self.ir, std::mem::take(&mut self.pending)) {
            if self.level.as_ref().is_some_and(|outer| outer.storage.id != inner.storage.id) {
                self.ir.prefetch_beside(inner.storage.id, 1);
            }
            self.outer.extend(self.level.replace(inner));
        }
        while self.level.as_mut()?.find_next().is_none() {
            self.level = self.outer.pop();
        }
        Some(())
    }
}

impl Iterator for Descendants<'_> {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        if !self.pending.is_empty() || self.level.as_ref()?.op == NONE {
            self.find_next()?;
        }
        let (op, regions) = self.level.as_mut()?.take();
        self.pending = regions;
        Some(op)
    }
}

/// # Walking
impl Ir {
    /// The ops at any depth inside an op, a region or a block, parents first. An op is not its own descendant.
    #[track_caller]
    pub fn descendants(&self, node: impl Node) -> Descendants<'_> {
        Descendants { ir: self, level: self.level_under(node.handle()), outer: Vec::new(), pending: &[] }
    }

    #[track_caller]
    fn level_under(&self, handle: Handle) -> Option<Level<'_>> {
        match handle {
            Handle::Op(op) => Level::of(self, self.view(op).regions()),
            Handle::Region(region) => {
                let (storage, slot) = self.read_region(region);
                Some(Level { storage, op: NONE, block: slot.first_block, regions: &[] })
            }
            Handle::Block(block) => {
                let (storage, slot) = self.read_block(block);
                Some(Level { storage, op: slot.first_op, block: NONE, regions: &[] })
            }
            Handle::Value(_) => None,
        }
    }

    /// Visits `op` and the ops inside it, parents first. Returns whether it got to the end, with no [`Walk::Stop`].
    #[inline]
    #[track_caller]
    pub fn walk<W: Into<Walk>>(&self, op: impl Into<Op>, mut visit: impl FnMut(Op) -> W) -> bool {
        let mut op = op.into();
        let mut rest = Descendants { ir: self, level: None, outer: Vec::new(), pending: self.view(op).regions() };
        loop {
            match visit(op).into() {
                Walk::Continue => {}
                Walk::Skip => rest.skip_children(),
                Walk::Stop => return false,
            }
            let Some(next) = rest.next() else { return true };
            op = next;
        }
    }

    /// Visits the ops inside `op` and then `op`, children first. Returns whether it got to the end, with no
    /// [`Walk::Stop`]. It is too late to skip an op's children, so [`Walk::Skip`] continues.
    #[track_caller]
    pub fn walk_post_order<W: Into<Walk>>(&self, op: impl Into<Op>, mut visit: impl FnMut(Op) -> W) -> bool {
        let op = op.into();
        let mut path = vec![(op, self.level_under(Handle::Op(op)))];
        while let Some((parent, level)) = path.last_mut() {
            let done = match level.as_mut().and_then(Level::next) {
                // An op without regions is done at once, and needs no place on the path.
                Some((op, [])) => op,
                Some((op, regions)) => {
                    self.prefetch_after(op);
                    path.push((op, Level::of(self, regions)));
                    continue;
                }
                None => {
                    // All children are done, so it is the parent's turn.
                    let parent = *parent;
                    path.pop();
                    parent
                }
            };
            if visit(done).into() == Walk::Stop {
                return false;
            }
        }
        true
    }

    /// Visits the ops that are now inside `op`, and then `op`, children first, with the IR open to any change. Ops
    /// that are erased before their turn are left out, and so are new ones.
    #[track_caller]
    pub fn walk_mut(&mut self, op: impl Into<Op>, mut visit: impl FnMut(&mut Ir, Op)) {
        // The visitor may break any link that a walk would follow, so the order is fixed first.
        let mut ops = Vec::new();
        self.walk_post_order(op, |op| ops.push(op));
        for op in ops {
            if self.is_live(op) {
                visit(self, op);
            }
        }
    }

    /// The values that are used inside `region` but defined outside it, once each, in the order of first use.
    #[track_caller]
    pub fn captured_values(&self, region: Region) -> crate::Values {
        // With the blocks in a table, a value is placed in one step, however deep it is.
        let mut inside = super::BlockMap::new();
        let nested = self.descendants(region).flat_map(|op| self.regions(op));
        for block in nested.chain([region]).flat_map(|region| self.blocks(region)) {
            inside.insert(block, ());
        }
        let mut seen = super::ValueMap::new();
        self.descendants(region)
            .flat_map(|op| self.operands(op))
            .filter(|&value| !self.parent_block(value).is_some_and(|block| inside.contains(block)))
            .filter(|&value| seen.insert(value, ()).is_none())
            .collect()
    }
}
