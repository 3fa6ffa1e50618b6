//! Erasing never leaves an operand or a successor dangling. All that would go is marked first, and if anything
//! unmarked still uses it, the marks are cleared and the call panics with the IR as it was.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::handle::{NONE, OWN_SLOT, StorageId};
use super::rank::Flag;
use super::storage::Storage;
use super::{Block, Change, Definition, Ir, Op, Region, Use, Value};
use crate::Values;

/// What one erasure takes with it.
#[derive(Default)]
struct Doomed {
    ops: SmallVec<[Op; 4]>,
    blocks: SmallVec<[Block; 4]>,
    regions: SmallVec<[Region; 4]>,
    /// The bodies of isolated ops. One that nothing crosses is dropped whole, and its contents are not listed.
    storages: SmallVec<[StorageId; 4]>,
}

impl Storage {
    /// Brings the positions of a block's arguments up to date, from `start` on.
    pub fn number_arguments(&mut self, block: u32, start: usize) {
        for (position, &argument) in self.blocks[block].arguments.iter().enumerate().skip(start) {
            self.values[argument].position = position as u32;
        }
    }

    fn free_value(&mut self, index: u32) {
        self.forget_importers(self.value(index));
        self.values.remove(index);
    }

    fn free_block(&mut self, index: u32) {
        for argument in std::mem::take(&mut self.blocks[index].arguments) {
            self.free_value(argument);
        }
        self.blocks.remove(index);
    }

    /// Whether a region has at most one block, which is empty and unused. The storage must have no crossings.
    fn is_hollow(&self, region: u32) -> bool {
        self.blocks.slots.get(self.regions[region].first_block as usize).is_none_or(|block| {
            (block.next, block.first_op) == (NONE, NONE)
                && block.predecessors.as_ref().is_none_or(|edges| edges.is_empty())
                && block.arguments.iter().all(|&argument| self.values[argument].first_use == NONE)
        })
    }

    #[inline]
    fn free_op(&mut self, op: Op) {
        if !self.ops[op.0.index()].rank.is_bare()
            && let Some(extra) = self.edit(op.0.index()).clear()
        {
            // An isolated op takes its storage with it, so this one may become closed again.
            self.nested -= u32::from(extra.regions.first().is_some_and(|region| region.storage != self.id));
            for &result in extra.rare.iter().flat_map(|rare| &rare.results) {
                self.free_value(result);
            }
        }
        self.forget_importers(op.first_result());
        self.ops.remove(op.0.index());
    }
}

/// # Erasing and replacing
impl Ir {
    /// Erases an op and all that it holds.
    ///
    /// # Panics
    /// If anything outside the op still uses a value or a block of it. Nothing has changed then.
    #[inline]
    #[track_caller]
    pub fn erase(&mut self, op: impl Into<Op>) {
        let op = op.into();
        let storage = self.write(op);
        let slot = &storage.ops[op.0.index()];
        // An unused op with no edges, later results or ops inside is the usual case, and needs no marks.
        if slot.first_use != NONE || storage.crossings.is_some() {
            return self.erase_together(&[op], &[]);
        }
        if slot.rank.has(Flag::Extra) && !self.erase_simple_regions(op) {
            return self.erase_together(&[op], &[]);
        }
        let storage = self.storages[op.0.storage() as usize].as_deref_mut().expect("the storage was checked");
        storage.clear_operands(op.0.index(), &mut self.changes);
        storage.unlink_op(op.0.index());
        storage.free_op(op);
        self.record(Change::Erased(op));
    }

    /// Frees the regions of an op that is about to go, if nothing else of it can be in use, and they are a closed body
    /// or are hollow. Returns whether it did.
    fn erase_simple_regions(&mut self, op: Op) -> bool {
        let (storage, slot) = self.read_op(op);
        let view = storage.view(slot);
        if !view.successors().is_empty() || !view.later_results().is_empty() {
            return false;
        }
        if let Some(body) = storage.body_of(slot) {
            let is_closed = self.owned(body).is_some_and(Storage::is_closed);
            if is_closed {
                self.drop_storage(body);
            }
            return is_closed;
        }
        if !view.regions().iter().all(|region| storage.is_hollow(region.index)) {
            return false;
        }
        let storage = self.storage_mut(op.0.storage());
        for region in std::mem::take(&mut storage.edit(op.0.index()).extra().regions) {
            match storage.regions[region.index].first_block {
                NONE => {}
                block => storage.free_block(block),
            }
            storage.regions.remove(region.index);
        }
        true
    }

    /// Erases ops that may use each other, in any order or in a cycle. It panics as [`erase`](Self::erase) does.
    #[track_caller]
    pub fn erase_ops(&mut self, ops: &[Op]) {
        self.erase_together(ops, &[]);
    }

    /// Erases a block and all that it holds. It panics as [`erase`](Self::erase) does.
    #[track_caller]
    pub fn erase_block(&mut self, block: Block) {
        self.erase_together(&[], &[block]);
    }

    /// Erases blocks that may branch to each other or use each other's values. It panics as
    /// [`erase`](Self::erase) does.
    #[track_caller]
    pub fn erase_blocks(&mut self, blocks: &[Block]) {
        self.erase_together(&[], blocks);
    }

    /// Removes a block argument, which must be unused. Branches to the block are not adapted.
    #[track_caller]
    pub fn erase_argument(&mut self, argument: Value) {
        let block = self.block_of_unused(argument);
        let storage = self.write(argument);
        let index = storage.values[argument.0.index() & !OWN_SLOT].position as usize;
        storage.blocks[block.0.index()].arguments.remove(index);
        storage.number_arguments(block.0.index(), index);
        storage.free_value(argument.0.index() & !OWN_SLOT);
        self.record_inside(block);
    }

    /// As [`erase_argument`](Self::erase_argument) for each, but in one pass over the arguments of their block.
    #[track_caller]
    pub fn erase_arguments(&mut self, arguments: &[Value]) {
        let Some(&first) = arguments.first() else { return };
        let block = self.block_of_unused(first);
        for &argument in arguments {
            assert!(self.block_of_unused(argument) == block, "cannot erase the arguments of two blocks at once");
        }
        let storage = self.write(block);
        for &argument in arguments {
            // One that is listed twice is gone the second time.
            if storage.find_value(argument).is_some() {
                storage.free_value(argument.0.index() & !OWN_SLOT);
            }
        }
        storage.blocks[block.0.index()].arguments.retain(|&mut it| storage.values[it].stamp.is_some());
        storage.number_arguments(block.0.index(), 0);
        self.record_inside(block);
    }

    /// Drops the results whose entry in `keep` is false. They must be unused, and the op must store no sizes of result
    /// fields. The others move up with their uses, so a handle then names the result that has come to its place.
    pub(crate) fn retain_results(&mut self, op: Op, keep: &[bool]) {
        let results = self.results(op);
        let mut count = 0;
        for (&result, &stays) in results.iter().zip(keep) {
            assert!(stays || !self.has_uses(result), "cannot drop a result of '{}' that is used", self.op_name(op));
            if stays {
                self.set_type(results[count], self.type_of(result));
                self.replace_all_uses(result, results[count]);
                count += 1;
            }
        }
        let storage = self.write(op);
        let slot = &mut storage.ops[op.0.index()];
        slot.ty = slot.ty.filter(|_| count > 0);
        if results.len() > 1 {
            let kept = &mut storage.edit(op.0.index()).rare().results;
            let mut later = std::mem::take(kept).into_vec();
            let dropped = later.split_off(count.saturating_sub(1));
            *kept = later.into();
            dropped.into_iter().for_each(|result| storage.free_value(result));
        }
        self.record(Change::Modified(op));
    }

    /// The block of an argument that is about to be erased.
    #[track_caller]
    fn block_of_unused(&self, argument: Value) -> Block {
        let Definition::Argument { block, index } = self.definition(argument) else {
            panic!("cannot erase {argument:?} as an argument: it is a result of an op");
        };
        if let Some(user) = self.uses(argument).next() {
            panic!("cannot erase argument {index}: it is still {}", self.describe_use(user, "operand"));
        }
        block
    }

    /// Makes the users of the op's results use `values` instead, one for one, and erases the op.
    #[track_caller]
    pub fn replace(&mut self, op: impl Into<Op>, values: impl Into<Values>) {
        let (op, values) = (op.into(), values.into());
        self.write(op);
        let name = self.op_name(op);
        let results = self.results(op);
        assert!(
            results.len() == values.len(),
            "cannot replace '{name}', which has {} results, with {} values",
            results.len(),
            values.len()
        );
        // The replacements are checked before any use changes, so that a panic leaves the IR as it was.
        for &value in values.iter() {
            let dies = self.defining_op(value) == Some(op) || (self.region_count(op) > 0 && self.contains(op, value));
            assert!(!dies, "cannot replace '{name}' with a value that would be erased with it");
        }
        self.note_replaced(op, &values);
        for (&result, &value) in results.iter().zip(values.iter()) {
            self.replace_all_uses(result, value);
        }
        self.erase(op);
    }

    /// As [`erase_blocks`](Self::erase_blocks), but returns false where that would panic for a use.
    pub(crate) fn erase_blocks_if_unused(&mut self, blocks: &[Block]) -> bool {
        self.try_erase(&[], blocks).is_ok()
    }

    #[track_caller]
    fn erase_together(&mut self, ops: &[Op], blocks: &[Block]) {
        if let Err(complaint) = self.try_erase(ops, blocks) {
            panic!("cannot erase: {complaint}");
        }
    }

    #[track_caller]
    fn try_erase(&mut self, ops: &[Op], blocks: &[Block]) -> Result<(), String> {
        for &op in ops {
            self.write(op);
        }
        for &block in blocks {
            self.write(block);
        }
        // Nothing changes until it is sure that no survivor uses what goes.
        let mut doomed = Doomed::default();
        self.mark(ops, blocks, &mut doomed);
        if let Some(complaint) = self.find_surviving_use(&doomed) {
            for &op in &doomed.ops {
                self.write(op).ops[op.0.index()].rank.set(Flag::Doomed, false);
            }
            return Err(complaint);
        }
        // The log names the op around a block, which can only be found while the block is linked.
        for &block in blocks {
            self.record_inside(block);
        }
        for &block in blocks {
            self.storage_mut(block.0.storage()).unlink_block(block.0.index());
        }
        for &op in ops {
            self.storage_mut(op.0.storage()).unlink_op(op.0.index());
            self.record(Change::Erased(op));
        }
        self.sweep(&doomed);
        Ok(())
    }

    fn mark(&mut self, ops: &[Op], blocks: &[Block], doomed: &mut Doomed) {
        for &op in ops {
            self.mark_op(op, doomed);
        }
        // The caller may list a block twice, or list it along with an op around it.
        let mut listed = FxHashSet::default();
        for &block in blocks.iter().filter(|&&block| listed.insert(block)) {
            self.mark_block(block, doomed);
        }
        // Marking an op lists its regions, so nesting needs no recursion.
        let mut done = 0;
        while let Some(&region) = doomed.regions.get(done) {
            done += 1;
            let mut next = self.entry_block(region);
            while let Some(block) = next {
                if !listed.contains(&block) {
                    self.mark_block(block, doomed);
                }
                next = self.next_block(block);
            }
        }
    }

    fn mark_block(&mut self, block: Block, doomed: &mut Doomed) {
        self.write(block);
        doomed.blocks.push(block);
        let mut next = self.first_op(block);
        while let Some(op) = next {
            self.mark_op(op, doomed);
            next = self.next_op(op);
        }
    }

    fn mark_op(&mut self, op: Op, doomed: &mut Doomed) {
        // The caller may list an op twice, or list it along with the op around it.
        if self.write(op).ops[op.0.index()].rank.set(Flag::Doomed, true) {
            return;
        }
        doomed.ops.push(op);
        let (storage, slot) = self.read_op(op);
        let body = storage.body_of(slot).and_then(|id| self.owned(id));
        doomed.storages.extend(body.map(|body| body.id));
        // Nothing outside uses a closed body, so it need not be looked into.
        if !body.is_some_and(Storage::is_closed) {
            doomed.regions.extend(storage.view(slot).regions().iter().map(|region| Region(region.key())));
        }
    }

    fn find_surviving_use(&self, doomed: &Doomed) -> Option<String> {
        let survives = |user: &Use| !self.read_op(user.op).1.rank.has(Flag::Doomed);
        let find = |values: Values| {
            let (index, user) =
                values.iter().enumerate().find_map(|(i, &it)| Some((i, self.uses(it).find(survives)?)))?;
            Some((index, self.describe_use(user, "operand")))
        };
        for &op in doomed.ops.iter().filter(|&&op| !self.is_unused(op)) {
            if let Some((index, user)) = find(self.results(op)) {
                return Some(format!("result {index} of '{}' is still {user}", self.op_name(op)));
            }
        }
        for &block in &doomed.blocks {
            if let Some((index, user)) = find(self.arguments(block)) {
                return Some(format!("argument {index} of a block is still {user}"));
            }
            if let Some(user) = self.block_uses(block).find(survives) {
                return Some(format!("a block is still {}", self.describe_use(user, "successor")));
            }
        }
        None
    }

    fn describe_use(&self, user: Use, kind: &str) -> String {
        let used = format!("used as {kind} {} of '{}'", user.index, self.op_name(user.op));
        match self.location(user.op).position() {
            Some((file, line, column)) => format!("{used} (from {file}:{line}:{column})"),
            None => used,
        }
    }

    fn sweep(&mut self, doomed: &Doomed) {
        // All uses go before any slot does, since unlinking a use writes to the slot of what it names.
        for &op in &doomed.ops {
            if self.successor_count(op) > 0 {
                self.truncate_successors(op, 0);
            }
            let storage = self.storages[op.0.storage() as usize].as_deref_mut().expect("the storage was checked");
            storage.clear_operands(op.0.index(), &mut self.changes);
        }
        // Backwards, so that new ops take the slots in rising order.
        for &op in doomed.ops.iter().rev() {
            self.storage_mut(op.0.storage()).free_op(op);
        }
        // Blocks and regions have been unlinked, or go with what holds them.
        for Block(key) in &doomed.blocks {
            self.storage_mut(key.storage()).free_block(key.index());
        }
        for Region(key) in &doomed.regions {
            self.storage_mut(key.storage()).regions.remove(key.index());
        }
        for &id in &doomed.storages {
            self.drop_storage(id);
        }
    }
}
