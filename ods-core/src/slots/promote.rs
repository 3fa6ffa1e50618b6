//! Turns slots into values, each by its [`Plan`].

use rustc_hash::FxHashMap;

use super::dominators::{Dominators, Place};
use super::plan::{Plan, Source, User};
use super::queue::Queue;
use super::revealed::Revealed;
use super::{Access, Allocation, Slot};
use crate::pass::PassContext;
use crate::{Builder, InsertionPoint, Ir, Op, OpMap, OpState, Use, Value};

pub(crate) fn run(ir: &mut Ir, root: Op, context: &mut PassContext) {
    let mut queue = Queue::of::<dyn Allocation>(ir, root);
    let mut trees = FxHashMap::default();
    let mut passed = Passed::default();
    let mut revealed = Revealed::default();
    while let Some(op) = queue.pop(ir) {
        let (Some(allocation), Some(region)) = (ir.interface::<dyn Allocation>(op), ir.parent_region(op)) else {
            continue;
        };
        let slots = allocation.slots(ir);
        for &slot in slots.iter() {
            if !ir.has_uses(slot.pointer) {
                continue;
            }
            // No block or edge is ever added, so a tree stays right.
            let dominators = trees.entry(region).or_insert_with(|| Dominators::new(ir, region));
            match Plan::new(ir, op, slot, region, dominators) {
                Ok(plan) => {
                    plan.accesses.iter().chain(&plan.others).for_each(|user| queue.release(user.op));
                    let held = Held { initial: None, arguments: FxHashMap::default(), written: FxHashMap::default() };
                    let promotion = Promotion { op, allocation: &*allocation, slot, plan: &plan, held };
                    promotion.apply(ir, &mut passed, &mut revealed);
                }
                Err(obstacle) => queue.hold_up(op, obstacle),
            }
        }
        if !slots.is_empty() && ir.is_unused(op) {
            ir.erase(op);
        }
    }
    passed.hand_over(ir);
    revealed.conceal_refused(ir);
    queue.explain(ir, "promoted", context);
}

/// The values that branches are to pass to new block arguments.
///
/// Adding one operand to a branch costs as much as adding all, so they are added at the end. Until then each is the
/// operand of a stand-in, so that it is replaced, and counts as used, like any other.
#[derive(Default)]
struct Passed {
    branches: Vec<Op>,
    /// For each branch, the index of the successor and the stand-in.
    stand_ins: OpMap<Vec<(usize, Op)>>,
}

impl Passed {
    fn add(&mut self, ir: &mut Ir, edge: Use, value: Value) {
        let mut state = OpState::unregistered("mem2reg.passed");
        state.set_all_operands(value);
        let stand_in = state.build(&mut Builder::in_place_of(ir, edge.op));
        if !self.stand_ins.contains(edge.op) {
            self.branches.push(edge.op);
        }
        self.stand_ins.get_or_insert_with(edge.op, Vec::new).push((edge.index, stand_in));
    }

    fn hand_over(self, ir: &mut Ir) {
        for branch in self.branches {
            let stand_ins = &self.stand_ins[branch];
            let values: Vec<_> = stand_ins.iter().map(|&(index, stand_in)| (index, ir.operand(stand_in, 0))).collect();
            ir.extend_successor_operands(branch, &values);
            for &(_, stand_in) in stand_ins {
                ir.erase(stand_in);
            }
        }
    }
}

/// The value of each [`Source`], as far as it is built.
struct Held {
    initial: Option<Value>,
    arguments: FxHashMap<Place, Value>,
    written: FxHashMap<Place, Value>,
}

struct Promotion<'a> {
    op: Op,
    allocation: &'a dyn Allocation,
    slot: Slot,
    plan: &'a Plan<'a>,
    held: Held,
}

impl Promotion<'_> {
    fn apply(mut self, ir: &mut Ir, passed: &mut Passed, revealed: &mut Revealed) {
        let (plan, location) = (self.plan, ir.location(self.op));
        let descriptions: Vec<&User> = plan.others.iter().filter(|it| it.access == Access::Description).collect();
        let describe = |ir: &mut Ir, point: InsertionPoint, value: Value| {
            for user in &descriptions {
                let location = ir.location(user.op);
                Builder::at(ir, point).with_location(location, |b| user.interface.describe(b, user.slot, value));
            }
        };
        for &place in &plan.merges {
            let block = plan.dominators.blocks[place];
            let argument = ir.add_argument(block, self.slot.ty);
            ir.set_argument_location(argument, location.clone());
            self.held.arguments.insert(place, argument);
            describe(ir, InsertionPoint::Start(block), argument);
        }
        // A read is replaced before any write that it dominates is asked for its value, so none of those goes stale.
        for user in &plan.accesses {
            let held = (user.access != Access::Write).then(|| self.held_at(ir, user));
            if let Some(place) = user.place.filter(|_| user.access != Access::Read) {
                let written = user.interface.write(&mut Builder::in_place_of(ir, user.op), user.slot, held);
                let written = written.unwrap_or_else(|| self.value(ir, Source::Initial));
                self.held.written.insert(place, written);
                describe(ir, InsertionPoint::Before(user.op), written);
            }
            if let Some(held) = held.filter(|_| user.access == Access::Read || ir.result_count(user.op) > 0) {
                let results = user.interface.read(&mut Builder::in_place_of(ir, user.op), user.slot, held);
                for (result, value) in ir.results(user.op).into_iter().zip(results) {
                    revealed.replace(ir, result, value);
                }
            }
            ir.erase(user.op);
        }
        for &place in &plan.merges {
            for edge in ir.block_uses(plan.dominators.blocks[place]).collect::<Vec<_>>() {
                let from = ir.parent_block(edge.op).and_then(|block| plan.dominators.place(block));
                let value = self.value(ir, from.map_or(Source::Initial, |from| plan.at_end(from)));
                passed.add(ir, edge, value);
            }
        }
        ir.erase_ops(&plan.others.iter().map(|user| user.op).collect::<Vec<_>>());
    }

    /// What the slot holds just before `user`. In a block that is never reached, any value will do.
    fn held_at(&mut self, ir: &mut Ir, user: &User) -> Value {
        let source = match user.place {
            Some(place) if self.held.written.contains_key(&place) => Source::Write(place),
            Some(place) => self.plan.at_start(place),
            None => Source::Initial,
        };
        self.value(ir, source)
    }

    fn value(&mut self, ir: &mut Ir, source: Source) -> Value {
        match source {
            Source::Argument(place) => self.held.arguments[&place],
            Source::Write(place) => self.held.written[&place],
            Source::Initial => {
                let build = || self.allocation.initial_value(&mut Builder::in_place_of(ir, self.op), self.slot);
                *self.held.initial.get_or_insert_with(build)
            }
        }
    }
}
