//! Operands, and the lists of uses that are threaded through them.
//!
//! An op's operands are one run in a pool, and each is a node in its value's doubly linked list. A list never
//! leaves its storage. A value that is used in another storage (invalid IR, or a move half done) has one more
//! list there, and its own storage remembers where to look.

use std::collections::{BTreeSet, btree_set};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::handle::{Key, NONE, OWN_SLOT, StorageId};
use super::pool::{Item, run_capacity};
use super::storage::Storage;
use super::{Change, Ir, Op, Use, Value};
use crate::Type;

#[derive(Clone, Copy)]
pub(super) struct Operand {
    /// The index in the value's key, or [`NONE`] if the value is in another storage.
    index: u32,
    pub owner: u32,
    pub previous: u32,
    pub next: u32,
}

impl Operand {
    /// The index of the value, if it is in the same storage.
    #[inline]
    pub fn local_index(&self) -> Option<u32> {
        Some(self.index).filter(|&index| index != NONE)
    }
}

impl Item for Operand {
    #[inline]
    fn blank() -> Self {
        Self::link(NONE)
    }

    #[inline]
    fn link(next: u32) -> Self {
        Self { index: NONE, owner: NONE, previous: NONE, next }
    }

    #[inline]
    fn linked(&self) -> u32 {
        self.next
    }
}

#[derive(Default)]
pub(super) struct Crossings {
    /// The value of each operand here that comes from another storage.
    operands: FxHashMap<u32, Value>,
    /// The first use here of each such value.
    first_use: FxHashMap<Value, u32>,
    /// For a value defined here, the other storages that may use it.
    importers: FxHashMap<Value, BTreeSet<StorageId>>,
}

impl Storage {
    #[inline]
    pub fn operand(&self, at: u32) -> Value {
        let index = self.operands[at].index;
        // No arena has a slot for `NONE`.
        let stamp = match index & OWN_SLOT {
            0 => self.ops[index].stamp,
            _ => self.values.slots.get((index & !OWN_SLOT) as usize).and_then(|slot| slot.stamp),
        };
        match stamp {
            Some(stamp) => Value(Key::new(self.id, index, stamp)),
            None => self.imported_operand(at),
        }
    }

    /// The type of the operand `at`, unless it comes from another storage.
    #[inline]
    pub fn local_operand_type(&self, at: u32) -> Option<Type> {
        match self.operands[at].index {
            op if op & OWN_SLOT == 0 => self.ops[op].ty,
            index => self.values.slots.get((index & !OWN_SLOT) as usize).map(|slot| slot.ty),
        }
    }

    #[cold]
    fn imported_operand(&self, at: u32) -> Value {
        self.crossings.as_ref().expect("an operand without an index is imported").operands[&at]
    }

    fn first_imported_use(&self, value: Value) -> Option<u32> {
        self.crossings.as_ref()?.first_use.get(&value).copied()
    }

    #[inline]
    fn first_use_mut(&mut self, index: u32) -> &mut u32 {
        if index & OWN_SLOT == 0 {
            &mut self.ops[index].first_use
        } else {
            &mut self.values[index & !OWN_SLOT].first_use
        }
    }

    #[inline]
    fn link_operand(&mut self, at: u32, owner: u32, value: &Value) {
        let (storage, index) = (value.0.storage(), value.0.index());
        // The use goes to the front of a list: that of the value itself, or its list among the imports here.
        let (index, next) = match storage == self.id {
            true => (index, std::mem::replace(self.first_use_mut(index), at)),
            false => (NONE, self.import_operand(at, value)),
        };
        if next != NONE {
            self.operands[next].previous = at;
        }
        self.operands[at] = Operand { index, owner, previous: NONE, next };
    }

    /// Returns what was the value's first use here.
    #[cold]
    fn import_operand(&mut self, at: u32, value: &Value) -> u32 {
        let crossings = self.crossings.get_or_insert_default();
        crossings.operands.insert(at, *value);
        crossings.first_use.insert(*value, at).unwrap_or(NONE)
    }

    #[inline]
    fn unlink_operand(&mut self, at: u32) {
        let Operand { index, previous, next, .. } = self.operands[at];
        if previous != NONE {
            self.operands[previous].next = next;
        }
        if next != NONE {
            self.operands[next].previous = previous;
        }
        match index {
            NONE => self.forget_imported_operand(at),
            // It was the first use, which the value's slot names.
            _ if previous == NONE => *self.first_use_mut(index) = next,
            _ => {}
        }
    }

    #[cold]
    fn forget_imported_operand(&mut self, at: u32) {
        let (value, Operand { previous, next, .. }) = (self.operand(at), self.operands[at]);
        let crossings = self.crossings.get_or_insert_default();
        crossings.operands.remove(&at);
        // The table names the first use here, so only the loss of that one changes it.
        match (previous, next) {
            (NONE, NONE) => _ = crossings.first_use.remove(&value),
            (NONE, _) => _ = crossings.first_use.insert(value, next),
            _ => {}
        }
    }

    /// Gives operands to an op that has none. They must have passed [`Ir::admit_operands`].
    #[inline]
    pub fn fill_operands(&mut self, op: u32, values: &[Value]) {
        let count = u32::try_from(values.len()).expect("an op has fewer than 2^32 operands");
        let first = self.operands.allocate(count);
        let slot = &mut self.ops[op];
        (slot.first_operand, slot.operand_count) = (first, count);
        for (at, value) in (first..).zip(values) {
            self.link_operand(at, op, value);
        }
    }

    /// Takes all of an op's operands out of their use lists, and frees their run.
    #[inline]
    pub fn clear_operands(&mut self, op: u32, changes: &mut Option<Vec<Change>>) {
        let run = self.ops[op].operands();
        for at in run.clone() {
            if let Some(changes) = changes {
                changes.push(Change::LostUse(self.operand(at)));
            }
            self.unlink_operand(at);
        }
        self.operands.free(run);
        self.ops[op].operand_count = 0;
    }

    /// Call this when a value defined here dies.
    #[inline]
    pub fn forget_importers(&mut self, value: Value) {
        if let Some(crossings) = &mut self.crossings {
            crossings.importers.remove(&value);
        }
    }
}

/// The uses of a value: see [`Ir::uses`].
#[derive(Clone)]
pub struct Uses<'ir> {
    ir: &'ir Ir,
    value: Value,
    storage: &'ir Storage,
    next: u32,
    importers: Option<btree_set::Iter<'ir, StorageId>>,
}

impl Iterator for Uses<'_> {
    type Item = Use;

    #[inline]
    fn next(&mut self) -> Option<Use> {
        if self.next == NONE {
            // This storage's list has ended. Go on in the next that still uses the value.
            (self.storage, self.next) = self.importers.as_mut()?.find_map(|&id| {
                let storage = self.ir.readable(id)?;
                Some((storage, storage.first_imported_use(self.value)?))
            })?;
        }
        let Operand { owner, next, .. } = self.storage.operands[self.next];
        let index = (self.next - self.storage.ops[owner].first_operand) as usize;
        self.next = next;
        Some(Use { op: self.storage.op(owner), index })
    }
}

/// # Uses of values
impl Ir {
    /// The operands that hold `value`. Their order is deterministic, but is not that of the text.
    #[inline]
    #[track_caller]
    pub fn uses(&self, value: impl Into<Value>) -> Uses<'_> {
        let value = value.into();
        let (storage, _, next) = self.read_value(value);
        let importers = storage.crossings.as_ref().and_then(|it| it.importers.get(&value)).map(BTreeSet::iter);
        Uses { ir: self, value, storage, next, importers }
    }

    /// The op of each of [`uses`](Self::uses). An op that uses the value twice is listed twice.
    #[track_caller]
    pub fn users(&self, value: impl Into<Value>) -> crate::List<Op> {
        self.uses(value).map(|it| it.op).collect()
    }

    /// Whether any operand holds `value`.
    #[inline]
    #[track_caller]
    pub fn has_uses(&self, value: impl Into<Value>) -> bool {
        let mut uses = self.uses(value);
        uses.next != NONE || uses.next().is_some()
    }

    /// Whether exactly one operand holds `value`.
    #[inline]
    #[track_caller]
    pub fn has_one_use(&self, value: impl Into<Value>) -> bool {
        let mut uses = self.uses(value);
        match uses.importers {
            // With no use in another storage, the one list decides.
            None => uses.next != NONE && uses.storage.operands[uses.next].next == NONE,
            Some(_) => uses.next().is_some() && uses.next().is_none(),
        }
    }

    /// Whether none of the op's results is used.
    #[inline]
    #[track_caller]
    pub fn is_unused(&self, op: impl Into<Op>) -> bool {
        let op = op.into();
        let (storage, slot) = self.read_op(op);
        if storage.crossings.is_none() {
            let is_unused = |&result: &u32| storage.values[result].first_use == NONE;
            return slot.first_use == NONE && storage.view(slot).later_results().iter().all(is_unused);
        }
        (slot.ty.is_none() || !self.has_uses(op.first_result()))
            && storage.view(slot).later_results().iter().all(|&result| !self.has_uses(storage.value(result)))
    }

    /// Checks the handles of values that are about to be used in the storage `user`, and lets those of other
    /// storages know.
    #[inline]
    #[track_caller]
    pub(super) fn admit_operands(&mut self, user: StorageId, values: &[Value]) {
        for &value in values {
            self.read_value(value);
            if value.0.storage() != user {
                self.export(value, user);
            }
        }
    }

    #[cold]
    #[track_caller]
    fn export(&mut self, value: Value, user: StorageId) {
        // A storage that uses the value already is listed.
        if self.storage_mut(user).first_imported_use(value).is_none() {
            let crossings = self.write(value).crossings.get_or_insert_default();
            crossings.importers.entry(value).or_default().insert(user);
        }
    }

    /// Makes `value` the op's operand at `index`.
    #[track_caller]
    pub fn set_operand(&mut self, op: impl Into<Op>, index: usize, value: impl Into<Value>) {
        let op = op.into();
        let value = value.into();
        let old = self.operand(op, index);
        // Setting what is already there must not count as a change, or a driver would never converge.
        if old == value {
            return;
        }
        self.write(op);
        self.admit_operands(op.0.storage(), &[value]);
        let storage = self.storage_mut(op.0.storage());
        let at = storage.ops[op.0.index()].first_operand + index as u32;
        storage.unlink_operand(at);
        storage.link_operand(at, op.0.index(), &value);
        self.record(Change::LostUse(old));
        self.record(Change::Modified(op));
    }

    /// Replaces a range of operands, at the cost of those from its start on. Segment sizes are the caller's job.
    #[track_caller]
    pub(crate) fn splice_operands(&mut self, op: Op, range: Range<usize>, values: &[Value]) {
        let removed = self.operand_range(op, range.clone());
        if removed[..] == *values {
            return;
        }
        let run = self.write(op).ops[op.0.index()].operands();
        self.admit_operands(op.0.storage(), values);
        let storage = self.storage_mut(op.0.storage());
        let count = (run.len() - removed.len() + values.len()) as u32;
        // If the run keeps its size class, the operands before the range stay linked. Otherwise all move.
        let in_place = run_capacity(count) == run_capacity(run.len() as u32);
        let kept = if in_place { range.start } else { 0 };
        let mut moved: Vec<Value> = run.clone().skip(kept).map(|at| storage.operand(at)).collect();
        for at in run.clone().skip(kept) {
            storage.unlink_operand(at);
        }
        moved.splice(range.start - kept..range.end - kept, values.iter().copied());
        if in_place {
            storage.ops[op.0.index()].operand_count = count;
            for (at, value) in (run.start + kept as u32..).zip(&moved) {
                storage.link_operand(at, op.0.index(), value);
            }
        } else {
            storage.operands.free(run);
            storage.fill_operands(op.0.index(), &moved);
        }
        for value in removed {
            self.record(Change::LostUse(value));
        }
        self.record(Change::Modified(op));
    }

    /// Makes every operand that holds `from` hold `to`.
    #[track_caller]
    pub fn replace_all_uses(&mut self, from: impl Into<Value>, to: impl Into<Value>) {
        self.replace_uses_if(from, to, |_, _| true);
    }

    /// Makes the operands that hold `from`, and that `filter` picks, hold `to`. The filter sees the IR as it was
    /// before the first replacement.
    #[track_caller]
    pub fn replace_uses_if(
        &mut self,
        from: impl Into<Value>,
        to: impl Into<Value>,
        mut filter: impl FnMut(&Ir, Use) -> bool,
    ) {
        let to = to.into();
        self.read_value(to);
        let picked: smallvec::SmallVec<[Use; 4]> = self.uses(from).filter(|&it| filter(self, it)).collect();
        // A new use goes to the front of its list, so going backwards keeps their order.
        for it in picked.into_iter().rev() {
            self.set_operand(it.op, it.index, to);
        }
    }
}
