//! Gives each part of an aggregate an allocation of its own.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::queue::{Obstacle, Queue};
use super::{Access, Aggregate, PartAccess, Slot, SlotAccess};
use crate::pass::PassContext;
use crate::{Builder, Ir, Op, Value};

/// An op that has the pointer to the whole.
enum User {
    Parts(Op, Box<dyn PartAccess>, Vec<usize>),
    Note(Op),
}

pub(crate) fn run(ir: &mut Ir, root: Op, context: &mut PassContext) {
    let mut queue = Queue::of::<dyn Aggregate>(ir, root);
    while let Some(op) = queue.pop(ir) {
        let Some(aggregate) = ir.interface::<dyn Aggregate>(op) else { continue };
        let slots = aggregate.aggregates(ir);
        for &slot in slots.iter() {
            match users(ir, slot) {
                Ok(users) => split(ir, (op, &*aggregate), slot, users, &mut queue),
                Err(obstacle) => queue.hold_up(op, obstacle),
            }
        }
        if !slots.is_empty() && ir.is_unused(op) {
            ir.erase(op);
        }
    }
    queue.explain(ir, "split", context);
}

fn is_note(ir: &Ir, op: Op, slot: Slot) -> bool {
    let access = ir.interface::<dyn SlotAccess>(op).and_then(|it| it.access(ir, slot));
    matches!(access, Some(Access::Marker | Access::Description)) && ir.is_unused(op)
}

fn users(ir: &Ir, slot: Slot) -> Result<Vec<User>, Obstacle> {
    let (mut users, mut seen, mut derived) = (Vec::new(), FxHashSet::default(), Vec::new());
    for op in ir.uses(slot.pointer).map(|it| it.op) {
        // An op that has the pointer twice may store it, or copy the slot onto itself.
        let interface = ir.interface::<dyn PartAccess>(op).filter(|_| seen.insert(op));
        match interface.and_then(|interface| Some((interface.parts(ir, slot)?, interface))) {
            Some((parts, interface)) => {
                derived.extend(interface.derived_pointers(ir, slot));
                users.push(User::Parts(op, interface, parts));
            }
            None if is_note(ir, op, slot) => users.push(User::Note(op)),
            None => return Err(Obstacle { op, reason: "does not use known parts of it" }),
        }
    }
    // The parts will not be neighbours, so no pointer into one may be used to get at another.
    let mut checked = FxHashSet::default();
    while let Some(inner) = derived.pop() {
        if !checked.insert((inner.pointer, inner.ty)) {
            continue;
        }
        for op in ir.uses(inner.pointer).map(|it| it.op) {
            match ir.interface::<dyn PartAccess>(op).filter(|it| it.stays_within(ir, inner)) {
                Some(interface) => derived.extend(interface.derived_pointers(ir, inner)),
                None => Obstacle::unless(is_note(ir, op, inner), op, "may reach from one of its parts into another")?,
            }
        }
    }
    Ok(users)
}

fn split(ir: &mut Ir, (op, aggregate): (Op, &dyn Aggregate), slot: Slot, users: Vec<User>, queue: &mut Queue) {
    let mut pointers: BTreeMap<usize, Value> = BTreeMap::new();
    for user in &users {
        if let User::Parts(_, _, parts) = user {
            pointers.extend(parts.iter().map(|&part| (part, slot.pointer)));
        }
    }
    // The parts are allocated in their own order, and not in that of their uses.
    for (&part, pointer) in &mut pointers {
        *pointer = aggregate.allocate_part(&mut Builder::in_place_of(ir, op), slot, part);
        if let Some(allocation) = ir.defining_op(*pointer) {
            ir.inherit_attrs(allocation, op);
            queue.push(allocation);
        }
    }
    for user in users {
        match user {
            User::Parts(op, interface, parts) => {
                queue.release(op);
                let pointers: Vec<Value> = parts.iter().map(|part| pointers[part]).collect();
                interface.use_parts(&mut Builder::in_place_of(ir, op), slot, &pointers);
            }
            // One that has the pointer twice is listed twice.
            User::Note(op) if ir.is_live(op) => ir.erase(op),
            User::Note(_) => {}
        }
    }
}
