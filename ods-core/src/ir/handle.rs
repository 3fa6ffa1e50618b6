//! Handles are indices with a stamp, rather than references, so that holding one borrows nothing.
//!
//! A per-slot generation would catch a stale handle but not one from another [`Ir`](super::Ir), whose slots count
//! alike. Stamps come from one counter for the process, so a single comparison catches both.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;

pub(super) type StorageId = u32;
pub(super) type Stamp = NonZeroU32;

/// The end of a linked list. No arena grows this far, so it is never a valid index.
pub(super) const NONE: u32 = u32::MAX;

/// Set in the index of a value that has a slot of its own. Without it, the index is that of an op.
pub(super) const OWN_SLOT: u32 = 1 << 31;

/// As a pair of numbers it is passed and returned in registers. Three would go through memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key {
    /// The storage in the high half, and the index in the low.
    slot: u64,
    pub stamp: Stamp,
}

impl Key {
    #[inline]
    pub fn new(storage: StorageId, index: u32, stamp: Stamp) -> Self {
        Self { slot: u64::from(storage) << 32 | u64::from(index), stamp }
    }

    #[inline]
    pub fn storage(self) -> StorageId {
        (self.slot >> 32) as u32
    }

    #[inline]
    pub fn index(self) -> u32 {
        self.slot as u32
    }

    #[inline]
    pub fn packed(self) -> PackedKey {
        PackedKey { storage: self.storage(), index: self.index(), stamp: self.stamp }
    }
}

/// A key with no padding, for slots.
#[derive(Clone, Copy)]
pub(super) struct PackedKey {
    pub storage: StorageId,
    pub index: u32,
    stamp: Stamp,
}

impl PackedKey {
    #[inline]
    pub fn key(self) -> Key {
        Key::new(self.storage, self.index, self.stamp)
    }
}

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The slots of a body that was copied whole share a stamp.
        state.write_u64(u64::from(self.stamp.get()) << 32 | u64::from(self.index()));
    }
}

/// An operation in an [`Ir`](super::Ir). Using it after the op is erased, or with another `Ir`, panics.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Op(pub(super) Key);

/// The result of an op, or the argument of a block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(pub(super) Key);

/// A list of ops with arguments, in a [`Region`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Block(pub(super) Key);

/// A list of blocks, held by an [`Op`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Region(pub(super) Key);

/// An op in 12 bytes, for long lists.
#[derive(Clone, Copy)]
pub(crate) struct PackedOp(PackedKey);

impl PackedOp {
    #[inline]
    pub fn get(self) -> Op {
        Op(self.0.key())
    }
}

impl Op {
    #[inline]
    pub(crate) fn packed(self) -> PackedOp {
        PackedOp(self.0.packed())
    }

    /// The first result lives in the op's slot, so it has the op's key.
    #[inline]
    pub(crate) fn first_result(self) -> Value {
        Value(self.0)
    }
}

impl fmt::Debug for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Op({}.{})", self.0.storage(), self.0.index())
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.index() & OWN_SLOT {
            0 => write!(f, "Value(of {:?})", Op(self.0)),
            _ => write!(f, "Value({}.{})", self.0.storage(), self.0.index() & !OWN_SLOT),
        }
    }
}

impl fmt::Debug for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Block({}.{})", self.0.storage(), self.0.index())
    }
}

impl fmt::Debug for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Region({}.{})", self.0.storage(), self.0.index())
    }
}

/// Any one of the four handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Handle {
    /// An op.
    Op(Op),
    /// A value.
    Value(Value),
    /// A block.
    Block(Block),
    /// A region.
    Region(Region),
}

impl Handle {
    #[inline]
    pub(super) fn key(self) -> Key {
        let (Self::Op(Op(key)) | Self::Value(Value(key)) | Self::Block(Block(key)) | Self::Region(Region(key))) = self;
        key
    }
}

/// Whatever has a place in the IR: an op (typed or not), a value, a block or a region.
pub trait Node {
    /// Says which of those it is.
    fn handle(self) -> Handle;
}

impl<T: Into<Op>> Node for T {
    #[inline]
    fn handle(self) -> Handle {
        Handle::Op(self.into())
    }
}

impl Node for Value {
    #[inline]
    fn handle(self) -> Handle {
        Handle::Value(self)
    }
}

impl Node for Block {
    #[inline]
    fn handle(self) -> Handle {
        Handle::Block(self)
    }
}

impl Node for Region {
    #[inline]
    fn handle(self) -> Handle {
        Handle::Region(self)
    }
}

impl Node for Handle {
    #[inline]
    fn handle(self) -> Handle {
        self
    }
}

/// Where a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Definition {
    /// It is a result of an op.
    Result {
        /// The op.
        op: Op,
        /// The position among the op's results.
        index: usize,
    },
    /// It is an argument of a block.
    Argument {
        /// The block.
        block: Block,
        /// The position among the block's arguments.
        index: usize,
    },
}

/// One operand of an op, or one of its successors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Use {
    /// The op that uses the value or the block.
    pub op: Op,
    /// The position among the op's operands or successors.
    pub index: usize,
}

/// Where an op goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum InsertionPoint {
    /// In no block, as a module is. A point before or after such an op means this too.
    #[default]
    TopLevel,
    /// Just before an op.
    Before(Op),
    /// Just after an op.
    After(Op),
    /// First in a block.
    Start(Block),
    /// Last in a block.
    End(Block),
}

/// Where a block goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlockPoint {
    /// Just before a block.
    Before(Block),
    /// Just after a block.
    After(Block),
    /// First in a region, as its entry block.
    Start(Region),
    /// Last in a region.
    End(Region),
}

impl From<Region> for BlockPoint {
    fn from(region: Region) -> Self {
        Self::End(region)
    }
}
