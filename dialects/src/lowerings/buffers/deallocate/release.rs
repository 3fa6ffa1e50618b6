//! Frees each owner's buffer, or hands it on.
//!
//! An owner lets go after the last use of anything that may be its buffer, if that is in its own block. Otherwise it
//! holds on until control leaves the blocks that its definition dominates. So no value outlives the owner that it
//! borrows from, but for those that are handed on at that moment, and one of which then becomes the owner.

use std::collections::HashMap;

use ods_core::prelude::*;
use ods_core::{BlockMap, BlockPoint, Dominance};

use super::aliases::{Aliases, Origin, Summary};
use super::flags::Flags;
use super::lending::copy_unless;
use super::manual::is_manual_result;
use super::refusal;
use crate::arith::{self, CmpIPredicate};
use crate::lowerings::buffers::calls::returns_from;
use crate::lowerings::buffers::memory::{self, at, before};
use crate::lowerings::buffers::outline::{Outline, Step};
use crate::{cf, memref, scf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Owns {
    No,
    Yes,
    If(Value),
}

impl Owns {
    fn to_value(self, b: &mut Builder<'_>) -> Value {
        if let Self::If(flag) = self { flag } else { arith::constant(b, self == Self::Yes) }
    }

    fn or(self, b: &mut Builder<'_>, other: Self) -> Self {
        match (self, other) {
            (Self::If(x), Self::If(y)) => Self::If(arith::ori(b, x, y)),
            (Self::No, either) | (either, Self::No) => either,
            _ => Self::Yes,
        }
    }
}

#[derive(Clone, Copy)]
struct Owner {
    buffer: Value,
    owns: Owns,
    birth: usize,
}

pub(super) fn release(
    ir: &mut Ir,
    function: Op,
    outline: &Outline,
    aliases: &Aliases,
    flags: &Flags,
    summary: &Summary,
) -> Check {
    let (mut dominance, mut blocks, mut dominators) = (Dominance::new(), Vec::new(), BlockMap::new());
    for step in &outline.steps {
        let &Step::Enter(block) = step else { continue };
        blocks.push(block);
        if let Some(dominator) = ir.previous_block(block).and_then(|_| dominance.immediate_dominator(ir, block)) {
            dominators.insert(block, dominator);
        }
    }
    let mut release =
        Release { function, outline, aliases, flags, summary, dominators, held: Vec::new(), tops: BlockMap::new() };
    blocks.into_iter().try_for_each(|block| release.block(ir, block))
}

struct Release<'a> {
    function: Op,
    outline: &'a Outline,
    aliases: &'a Aliases,
    flags: &'a Flags,
    summary: &'a Summary,
    dominators: BlockMap<Block>,
    /// The owners that hold on past the end of their block, each with the one before it in its dominators.
    held: Vec<(Owner, Option<usize>)>,
    /// The last of those at the end of each block.
    tops: BlockMap<Option<usize>>,
}

impl Release<'_> {
    fn owner(&self, buffer: Value, birth: usize) -> Option<Owner> {
        let owns = match self.aliases.is_managed(buffer).then(|| self.aliases.root(buffer))? {
            (root, Origin::Fresh) if root == buffer => Owns::Yes,
            (root, Origin::Handed) if root == buffer => Owns::If(*self.flags.of.get(buffer)?),
            _ => return None,
        };
        Some(Owner { buffer, owns, birth })
    }

    /// The last owner that holds on as control enters `block`.
    fn inherited(&self, block: Block) -> Option<usize> {
        self.tops[*self.dominators.get(block)?]
    }

    /// The owners from `top` back to `kept`, which is left out.
    fn between(&self, top: Option<usize>, kept: Option<usize>) -> Vec<Owner> {
        let chain = std::iter::successors(top, |&at| self.held[at].1).take_while(|&at| Some(at) != kept);
        let mut owners: Vec<Owner> = chain.map(|at| self.held[at].0).collect();
        owners.reverse();
        owners
    }

    fn block(&mut self, ir: &mut Ir, block: Block) -> Check {
        let (outline, end) = (self.outline, ir.terminator(block));
        let body: Vec<(Op, usize)> =
            ir.ops(block).filter(|&op| Some(op) != end).map(|op| (op, outline.end(op))).collect();
        let (start, parent) = (outline.block_start(block), ir.parent_op(block).unwrap_or(self.function));
        let arguments = ir.arguments(block).into_iter().map(|argument| (argument, start));
        let results = body.iter().flat_map(|&(op, end)| ir.results(op).into_iter().map(move |result| (result, end)));
        let owners: Vec<Owner> =
            arguments.chain(results).filter_map(|(value, birth)| self.owner(value, birth)).collect();

        let mut top = self.inherited(block);
        for owner in owners {
            let last = self.aliases.last_use(owner.buffer).max(owner.birth);
            match body.get(body.partition_point(|&(_, end)| end < last)) {
                _ if last == start => free(&mut at(ir, InsertionPoint::Start(block), parent), owner.buffer, owner.owns),
                Some(&(user, _)) => free(&mut at(ir, InsertionPoint::After(user), user), owner.buffer, owner.owns),
                None => {
                    self.held.push((owner, top));
                    top = Some(self.held.len() - 1);
                }
            }
        }
        self.tops.insert(block, top);
        match end {
            Some(end) if ir.successor_count(end) > 0 => self.branch(ir, end, top),
            Some(end) if returns_from(ir, end, self.function) => self.give_away(ir, end, &self.between(top, None)),
            Some(end) => self.leave(ir, end, &self.between(top, None)),
            None => {
                let b = &mut at(ir, InsertionPoint::End(block), parent);
                self.hand_over(b, parent, &self.between(top, None), &[]).map(drop)
            }
        }
    }

    fn branch(&self, ir: &mut Ir, op: Op, top: Option<usize>) -> Check {
        for (index, target) in ir.successors(op).into_iter().enumerate() {
            let (leaving, arguments) = (self.between(top, self.inherited(target)), ir.arguments(target));
            let flagged: Vec<usize> =
                (0..arguments.len()).filter(|&at| self.flags.of.contains(arguments[at])).collect();
            if leaving.is_empty() && flagged.is_empty() {
                continue;
            }
            let known = ir.successor_operands(op, index);
            let Some(mut passed) = known.clone().or_else(|| arguments.is_empty().then(Values::new)) else {
                return Err(refusal(ir, op, "its definition does not say what it passes to its successors"));
            };
            // What is freed on one way out may be needed on another, so each gets a block of its own.
            let (is_direct, b) = (leaving.is_empty() || ir.successor_count(op) == 1, &mut before(ir, op));
            if !is_direct {
                let way = b.add_block(BlockPoint::Before(target), []);
                b.set_successor(op, index, way);
                b.set_point(InsertionPoint::End(way));
            }
            let heirs: Values = flagged.iter().map(|&at| passed[at]).collect();
            for owns in self.hand_over(b, op, &leaving, &heirs)? {
                passed.push(owns.to_value(b));
            }
            if !is_direct {
                cf::br(b, std::mem::take(&mut passed), target);
            }
            if known.is_some() {
                b.set_successor_operands(op, index, passed);
            }
        }
        Ok(())
    }

    /// For a terminator that leaves its region.
    fn leave(&self, ir: &mut Ir, op: Op, owners: &[Owner]) -> Check {
        let edges = self.outline.outgoing(op);
        if edges.is_empty() && !owners.is_empty() {
            let mut used = ir.operands(op);
            used.extend(ir.regions(op).into_iter().flat_map(|region| ir.captured_values(region)));
            used.retain(|&it| self.aliases.is_managed(it));
            let class = |value: Value| self.aliases.class_number(value);
            if used.iter().any(|&it| owners.iter().any(|owner| class(owner.buffer) == class(it))) {
                return Err(refusal(ir, op, "it takes a buffer of its own block, and where that goes is not declared"));
            }
        }
        let mut places: Vec<usize> =
            edges.iter().filter(|it| self.aliases.needs_flag(it.to)).map(|it| it.operand).collect();
        places.sort_unstable();
        places.dedup();
        let heirs: Values = places.iter().map(|&place| ir.operand(op, place)).collect();
        let b = &mut before(ir, op);
        for (place, owns) in places.into_iter().zip(self.hand_over(b, op, owners, &heirs)?) {
            let Some(&slot) = self.flags.slots.get(&(op, place)).filter(|_| owns != Owns::No) else { continue };
            let (no, flag) = (b.operand(op, slot), owns.to_value(b));
            b.set_operand(op, slot, flag);
            if let Some(unused) = b.defining_op(no).filter(|&constant| b.is_unused(constant)) {
                b.erase(unused);
            }
        }
        Ok(())
    }

    /// The caller comes to own each result that is not lent, so one that the function does not own is copied.
    fn give_away(&self, ir: &mut Ir, op: Op, owners: &[Owner]) -> Check {
        let is_flagged = |place: &usize| self.summary.flagged.binary_search(place).is_ok();
        let is_kept =
            |place: &usize| self.summary.lent.contains_key(place) || is_manual_result(ir, self.function, *place);
        let is_given =
            |place: &usize| ir.type_of(ir.operand(op, *place)).is_memref() && (is_flagged(place) || !is_kept(place));
        let places: Vec<usize> = (0..ir.operand_count(op)).filter(is_given).collect();
        let heirs: Values = places.iter().map(|&place| ir.operand(op, place)).collect();
        let (b, mut flags) = (&mut before(ir, op), Values::new());
        for ((place, &buffer), owns) in places.into_iter().zip(&heirs).zip(self.hand_over(b, op, owners, &heirs)?) {
            let owned = match owns {
                _ if is_flagged(&place) => {
                    flags.push(owns.to_value(b));
                    continue;
                }
                Owns::Yes => continue,
                Owns::No => memory::copy_as(b, b.type_of(buffer), buffer),
                Owns::If(flag) => copy_unless(b, flag, buffer),
            };
            b.set_operand(op, place, owned);
        }
        if !flags.is_empty() {
            let last = b.schema(op).operands.len() - 1;
            let values: Values = b.operand_field(op, last).into_iter().chain(flags).collect();
            b.set_operand_field(op, last, &values);
        }
        Ok(())
    }

    /// Each owner hands its buffer to one heir that has it, or else frees it. This gives what each heir then owns.
    fn hand_over(
        &self,
        b: &mut Builder<'_>,
        op: Op,
        owners: &[Owner],
        heirs: &[Value],
    ) -> Result<Vec<Owns>, Diagnostic> {
        let (mut sure, mut unsure) = (HashMap::new(), HashMap::<usize, Vec<(usize, Value)>>::new());
        for (at, &heir) in heirs.iter().enumerate() {
            let (root, origin) = self.aliases.root(heir);
            if *sure.entry(root).or_insert(at) == at && matches!(origin, Origin::Handed | Origin::Borrowed) {
                unsure.entry(self.aliases.class_number(heir)).or_default().push((at, root));
            }
        }
        let mut inherited = vec![Owns::No; heirs.len()];
        for &Owner { buffer, mut owns, birth } in owners {
            if let Some(&at) = sure.get(&buffer) {
                inherited[at] = inherited[at].or(b, owns);
                continue;
            }
            for &(at, root) in unsure.get(&self.aliases.class_number(buffer)).into_iter().flatten() {
                // A value borrows only from owners that were there before it.
                if self.outline.birth(b, root).is_none_or(|other| other < birth) {
                    continue;
                }
                if self.aliases.has_moved_address(buffer) {
                    return Err(refusal(b, op, "which buffer a `memref.view` is of would have to be told at run time"));
                }
                let (is_same, had) = (same_buffer(b, buffer, root), owns.to_value(b));
                let taken = arith::andi(b, had, is_same);
                inherited[at] = inherited[at].or(b, Owns::If(taken));
                owns = Owns::If(arith::xori(b, had, taken));
            }
            free(b, buffer, owns);
        }
        Ok(inherited)
    }
}

pub(super) fn same_buffer(b: &mut Builder<'_>, one: Value, other: Value) -> Value {
    let [x, y] = [one, other].map(|buffer| memref::extract_aligned_pointer_as_index(b, buffer));
    arith::cmpi(b, CmpIPredicate::Eq, x, y)
}

fn free(b: &mut Builder<'_>, buffer: Value, owns: Owns) {
    match owns {
        Owns::No => {}
        Owns::Yes => _ = memref::dealloc(b, buffer),
        Owns::If(flag) => _ = scf::if_then(b, flag, |b| _ = memref::dealloc(b, buffer)),
    }
}
