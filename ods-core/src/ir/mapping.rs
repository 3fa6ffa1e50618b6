//! The record of a clone.

use rustc_hash::FxHashMap;

use super::duplicate::Home;
use super::handle::{Key, OWN_SLOT, Stamp, StorageId};
use super::storage::{Slot, Storage};
use super::{Block, BlockMap, Op, OpMap, Value, ValueMap};
use crate::Values;

/// What stands for what in a clone. Cloning reads it for operands and successors, and adds all that it copies.
#[derive(Clone, Default)]
pub struct Mapping {
    values: ValueMap<Value>,
    blocks: BlockMap<Block>,
    ops: OpMap<Op>,
    /// The bodies that were copied whole, by the original. An entry in the tables above is newer, and goes first.
    bodies: FxHashMap<StorageId, CopiedBody>,
    /// The stamps that the slots of those originals had, as a slot may get another tenant later.
    stamps: Vec<Option<Stamp>>,
}

#[derive(Clone)]
struct CopiedBody {
    home: Home,
    /// Where the stamps of its ops, values and blocks start, and where the last end.
    bounds: [usize; 4],
}

#[derive(Clone, Copy)]
enum Arena {
    Ops,
    Values,
    Blocks,
}

impl Mapping {
    /// A mapping in which everything stands for itself.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes copies use `to` where the original uses `from`.
    pub fn map(&mut self, from: impl Into<Value>, to: impl Into<Value>) {
        self.values.insert(from.into(), to.into());
    }

    /// Maps two lists of the same length, one for one.
    #[track_caller]
    pub fn map_all(&mut self, from: &[Value], to: &[Value]) {
        assert!(from.len() == to.len(), "cannot map {} values to {}", from.len(), to.len());
        for (&from, &to) in from.iter().zip(to) {
            self.map(from, to);
        }
    }

    /// Makes copies branch to `to` where the original branches to `from`.
    pub fn map_block(&mut self, from: Block, to: Block) {
        self.blocks.insert(from, to);
    }

    /// What stands for `value`: itself, unless it is mapped.
    #[inline]
    pub fn value(&self, value: impl Into<Value>) -> Value {
        let value = value.into();
        self.find_value(value).unwrap_or(value)
    }

    /// What stands for each of `values`.
    pub fn values(&self, values: &[Value]) -> Values {
        values.iter().map(|&value| self.value(value)).collect()
    }

    /// Whether `value` is mapped.
    pub fn contains(&self, value: impl Into<Value>) -> bool {
        self.find_value(value.into()).is_some()
    }

    /// What stands for `block`: itself, unless it is mapped.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(block).copied().or_else(|| self.in_body(block.0, Arena::Blocks).map(Block)).unwrap_or(block)
    }

    /// The latest copy of `op`, if it was cloned.
    pub fn op(&self, op: impl Into<Op>) -> Option<Op> {
        let op = op.into();
        self.ops.get(op).copied().or_else(|| self.in_body(op.0, Arena::Ops).map(Op))
    }

    pub(super) fn map_op(&mut self, from: Op, to: Op) {
        self.ops.insert(from, to);
    }

    /// Notes that all in `original` has its copy at the same index in `home`.
    pub(super) fn map_body(&mut self, original: &Storage, home: Home) {
        let Storage { id, ops, values, blocks, .. } = original;
        // Entries from an earlier copy would go first, so they are dropped.
        self.ops.forget(*id, 0..ops.slots.len() as u32);
        self.values.forget(*id, 0..ops.slots.len() as u32);
        self.values.forget(*id, OWN_SLOT..OWN_SLOT + values.slots.len() as u32);
        self.blocks.forget(*id, 0..blocks.slots.len() as u32);
        let start = self.stamps.len();
        let bounds =
            [start, self.keep_stamps(&ops.slots), self.keep_stamps(&values.slots), self.keep_stamps(&blocks.slots)];
        self.bodies.insert(*id, CopiedBody { home, bounds });
    }

    /// Returns where they end.
    fn keep_stamps(&mut self, slots: &[impl Slot]) -> usize {
        self.stamps.extend(slots.iter().map(Slot::stamp));
        self.stamps.len()
    }

    #[inline]
    fn find_value(&self, value: Value) -> Option<Value> {
        let arena = if value.0.index() & OWN_SLOT == 0 { Arena::Ops } else { Arena::Values };
        self.values.get(value).copied().or_else(|| self.in_body(value.0, arena).map(Value))
    }

    fn in_body(&self, key: Key, arena: Arena) -> Option<Key> {
        let CopiedBody { home, bounds } = self.bodies.get(&key.storage())?;
        let stamps = &self.stamps[bounds[arena as usize]..bounds[arena as usize + 1]];
        (*stamps.get((key.index() & !OWN_SLOT) as usize)? == Some(key.stamp)).then(|| home.key(key))
    }
}
