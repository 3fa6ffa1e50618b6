//! Works out how a slot becomes values, without changing anything.
//!
//! A block gets an argument if different writes can meet there and a read can see what it holds. The second is found by
//! going back from the reads, so no block is visited that has neither an access nor such a meeting.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::dominators::{Dominators, Nearest, Place};
use super::queue::Obstacle;
use super::{Access, Slot, SlotAccess};
use crate::schema::Traits;
use crate::{Ir, Op, Region};

/// One op that uses the slot.
pub(super) struct User {
    pub op: Op,
    pub interface: Box<dyn SlotAccess>,
    /// With the pointer that this op has, which may be an alias.
    pub slot: Slot,
    pub access: Access,
    /// The op in the region of the allocation that is or holds `op`.
    anchor: Op,
    /// The block of `anchor`, if that is reachable.
    pub place: Option<Place>,
}

/// Where the value in the slot comes from.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Initial,
    /// The new argument of this block.
    Argument(Place),
    /// The last write in this block.
    Write(Place),
}

pub(super) struct Plan<'a> {
    pub dominators: &'a Dominators,
    /// The reads and writes, each after those that dominate it.
    pub accesses: Vec<User>,
    /// The aliases, markers and descriptions.
    pub others: Vec<User>,
    /// The blocks that get an argument, in order.
    pub merges: Vec<Place>,
    home: Place,
    writers: FxHashSet<Place>,
    meetings: FxHashSet<Place>,
    nearest: Nearest,
}

impl<'a> Plan<'a> {
    /// `region` holds `allocation`, and is that of `dominators`.
    pub fn new(
        ir: &Ir,
        allocation: Op,
        slot: Slot,
        region: Region,
        dominators: &'a Dominators,
    ) -> Result<Self, Obstacle> {
        // If the allocation is never reached, neither is any user, and so any home will do.
        let home = ir.parent_block(allocation).and_then(|block| dominators.place(block)).unwrap_or(0);
        Obstacle::unless(!ir.is_graph_region(region), allocation, "is in a region whose ops have no order")?;
        let (mut accesses, others): (Vec<User>, Vec<User>) = users(ir, slot, region, dominators, home)?
            .into_iter()
            .partition(|user| matches!(user.access, Access::Read | Access::Write | Access::Update));
        accesses.sort_by(|a, b| {
            let in_block = || match ir.is_before(a.anchor, b.anchor) {
                _ if a.place.is_none() || a.anchor == b.anchor => Ordering::Equal,
                true => Ordering::Less,
                false => Ordering::Greater,
            };
            a.place.cmp(&b.place).then_with(in_block)
        });

        let mut writers: Vec<Place> =
            accesses.iter().filter(|it| it.access != Access::Read).flat_map(|it| it.place).collect();
        writers.dedup();
        let meetings = dominators.meetings(home, writers.clone());
        let nearest = dominators.nearest_of(writers.iter().chain(&meetings).copied().collect());
        let writers = writers.into_iter().collect();
        let mut plan = Self { dominators, accesses, others, merges: Vec::new(), home, writers, meetings, nearest };
        plan.merges = plan.needed_merges(ir)?;
        Ok(plan)
    }

    pub fn at_start(&self, place: Place) -> Source {
        if self.meetings.contains(&place) {
            Source::Argument(place)
        } else if place == self.home {
            Source::Initial
        } else {
            self.at_end(self.dominators.parents[place])
        }
    }

    pub fn at_end(&self, place: Place) -> Source {
        match self.nearest.above(place) {
            Some(writer) if self.writers.contains(&writer) => Source::Write(writer),
            Some(meeting) => Source::Argument(meeting),
            None => Source::Initial,
        }
    }

    fn needed_merges(&self, ir: &Ir) -> Result<Vec<Place>, Obstacle> {
        let firsts = self.accesses.chunk_by(|a, b| a.place == b.place).map(|in_block| &in_block[0]);
        let exposed = firsts.filter(|first| first.access != Access::Write).filter_map(|first| first.place);
        let mut wanted: Vec<Source> = exposed.map(|place| self.at_start(place)).collect();
        let (mut merges, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(source) = wanted.pop() {
            let Source::Argument(place) = source else { continue };
            if !seen.insert(place) {
                continue;
            }
            merges.push(place);
            for edge in ir.block_uses(self.dominators.blocks[place]) {
                let can_pass = ir.schema(edge.op).can_pass_more(edge.index);
                Obstacle::unless(can_pass, edge.op, "cannot pass its value to the next block")?;
                let from = ir.parent_block(edge.op).and_then(|block| self.dominators.place(block));
                wanted.extend(from.map(|from| self.at_end(from)));
            }
        }
        merges.sort_unstable();
        Ok(merges)
    }
}

/// All ops that use the slot, directly or through aliases.
fn users(ir: &Ir, slot: Slot, region: Region, dominators: &Dominators, home: Place) -> Result<Vec<User>, Obstacle> {
    let (mut users, mut seen, mut pointers) = (Vec::new(), FxHashSet::default(), vec![slot]);
    while let Some(slot) = pointers.pop() {
        for op in ir.uses(slot.pointer).map(|it| it.op) {
            // An op that has the pointer twice may store it, or copy the slot onto itself.
            let interface = ir.interface::<dyn SlotAccess>(op).filter(|_| seen.insert(op));
            let found = interface.and_then(|interface| Some((interface.access(ir, slot)?, interface)));
            let (access, interface) = found
                .filter(|&(access, _)| can_be_erased(ir, op, access))
                .ok_or(Obstacle { op, reason: "needs the memory" })?;
            if access == Access::Alias {
                pointers.push(Slot::new(ir.result(op, 0), slot.ty));
            }
            let anchor =
                anchor(ir, op, region).ok_or(Obstacle { op, reason: "is in a region that may run at any time" })?;
            let writes = matches!(access, Access::Write | Access::Update);
            Obstacle::unless(anchor == op || !writes, op, "writes to it from a nested region")?;
            // Only a use that is never reached can stand where the allocation does not dominate.
            let place = ir.parent_block(anchor).and_then(|block| dominators.place(block));
            let place = place.filter(|&place| dominators.dominates(home, place));
            users.push(User { op, interface, slot, access, anchor, place });
        }
    }
    Ok(users)
}

fn can_be_erased(ir: &Ir, op: Op, access: Access) -> bool {
    !ir.schema(op).has(Traits::TERMINATOR)
        && !ir.is_masked(op)
        && match access {
            Access::Read | Access::Update => true,
            Access::Alias => ir.result_count(op) == 1,
            Access::Write | Access::Marker | Access::Description => ir.is_unused(op),
        }
}

/// The op in `region` that is `op`, or that runs it before it ends. Only a `flow` promises that.
fn anchor(ir: &Ir, mut op: Op, region: Region) -> Option<Op> {
    while ir.parent_region(op)? != region {
        op = ir.parent_op(op).filter(|&parent| !ir.schema(parent).idioms.flow.is_empty())?;
    }
    Some(op)
}
