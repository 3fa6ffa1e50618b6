//! Chains of simplifications that pass through one loop or block again and again.
//!
//! Where each of 1,000 carried values feeds only the next, one is simplified at a time, and the driver would bring a
//! pattern back 1,000 times to read all of them. So the patterns follow such a chain to its end by themselves.

use std::collections::{HashMap, VecDeque};

use ods_core::prelude::*;
use ods_core::schema::Folded;

/// With no more values than this, an op is quick to read again, and a chain is left to the driver.
const FEW: usize = 8;

/// A place where control hands a value on, such as one carried value of a loop.
pub(crate) struct Slot {
    /// The block arguments and results that hold the value afterwards.
    pub takers: Values,
    /// The operands of terminators that go away with the slot.
    pub given: Values,
}

/// Which slots are needed, and the ops directly in `regions` that only feed the others. Users come first.
pub(crate) fn needed_slots(ir: &Ir, slots: &[Slot], regions: &[Region]) -> (Vec<bool>, Vec<Op>) {
    let takers = slots.iter().enumerate().flat_map(|(place, slot)| slot.takers.iter().map(move |&it| (it, place)));
    let place_of: HashMap<Value, usize> = takers.collect();
    let mut keep: Vec<bool> = slots.iter().map(|slot| slot.takers.iter().any(|&it| ir.has_uses(it))).collect();
    let unneeded = slots.iter().zip(&keep).filter(|&(_, &keeps)| !keeps);
    let mut lost_uses: Vec<Value> = unneeded.flat_map(|(slot, _)| slot.given.clone()).collect();

    // Each lost use takes one step along the value's list, so a value with many uses is never counted.
    let mut uses_left = HashMap::new();
    let mut dead_ops = Vec::new();
    while let Some(value) = lost_uses.pop() {
        uses_left.entry(value).or_insert_with(|| ir.uses(value)).next();
        let is_unused = |it: &Value| uses_left.get(it).map_or(!ir.has_uses(*it), |left| left.clone().next().is_none());
        if !is_unused(&value) {
            continue;
        }
        if let Some(&place) = place_of.get(&value) {
            if slots[place].takers.iter().all(is_unused) {
                keep[place] = false;
                lost_uses.extend(&slots[place].given);
            }
        } else if let Some(op) = ir.defining_op(value)
            && ir.parent_region(op).is_some_and(|region| regions.contains(&region))
            && ir.results(op).iter().all(is_unused)
            // To search a long body at each level of a nest would cost more than it saves.
            && ir.descendants(op).nth(slots.len()).is_none()
            && ir.is_dead_if_unused(op)
        {
            dead_ops.push(op);
            lost_uses.extend([op].into_iter().chain(ir.descendants(op)).flat_map(|it| ir.operands(it)));
        }
    }
    (keep, dead_ops)
}

/// Replaces block arguments by what they always hold, and says which places to look at until none is left.
pub(crate) struct Forwarder {
    replaced: HashMap<Value, Value>,
    pending: VecDeque<usize>,
    is_pending: Vec<bool>,
    /// The places to look at again when a value is replaced.
    watchers: HashMap<Value, Vec<usize>>,
    follows_chains: bool,
    /// Where a constant can stand that all users of the arguments see, and the constants that they see already.
    home: InsertionPoint,
    constants: HashMap<(Attr, Type), Value>,
}

impl Forwarder {
    pub fn new(home: InsertionPoint) -> Self {
        let (replaced, watchers, constants) = (HashMap::new(), HashMap::new(), HashMap::new());
        let (pending, is_pending) = (VecDeque::new(), Vec::new());
        Self { replaced, pending, is_pending, watchers, follows_chains: false, home, constants }
    }

    /// Begins with `count` places. All users of the arguments must see the `visible` values.
    pub fn start(&mut self, ir: &Ir, count: usize, visible: impl IntoIterator<Item = Value>) {
        self.pending.extend(0..count);
        self.is_pending = vec![true; count];
        self.watchers = HashMap::new();
        self.follows_chains = count > FEW;
        if self.follows_chains {
            self.constants.extend(visible.into_iter().filter_map(|it| Some(((ir.constant(it)?, ir.type_of(it)), it))));
        }
    }

    pub fn next_place(&mut self) -> Option<usize> {
        let place = self.pending.pop_front()?;
        self.is_pending[place] = false;
        Some(place)
    }

    /// The [`current`](Self::current) value. When that is replaced in its turn, `place` comes up again.
    pub fn watch(&mut self, place: usize, value: Value) -> Value {
        let value = self.current(value);
        if self.follows_chains {
            self.watchers.entry(value).or_default().push(place);
        }
        value
    }

    /// What has taken the place of `value`.
    pub fn current(&self, mut value: Value) -> Value {
        while let Some(&next) = self.replaced.get(&value) {
            value = next;
        }
        value
    }

    /// Makes the users of `argument` use `value`, and folds them if they then fold. Returns whether anything changed.
    pub fn forward(&mut self, b: &mut Builder<'_>, argument: Value, value: Value) -> bool {
        let mut users = Vec::new();
        let has_changed = self.replace(b, argument, value, &mut users);
        while let Some(user) = users.pop() {
            if let Some(folded) = self.fold(b, user) {
                self.replace(b, b.result(user, 0), folded, &mut users);
            }
        }
        has_changed
    }

    fn replace(&mut self, b: &mut Builder<'_>, from: Value, to: Value, users: &mut Vec<Op>) -> bool {
        let to = self.current(to);
        if from == to || !b.has_uses(from) {
            return false;
        }
        if self.follows_chains {
            users.extend(b.users(from));
            let places = self.watchers.remove(&from).into_iter().flatten();
            self.pending.extend(places.filter(|&place| !std::mem::replace(&mut self.is_pending[place], true)));
        }
        b.replace_all_uses(from, to);
        self.replaced.insert(from, to);
        true
    }

    fn fold(&mut self, b: &mut Builder<'_>, op: Op) -> Option<Value> {
        if b.result_count(op) != 1 || b.operand_count(op) > FEW || b.is_unused(op) {
            return None;
        }
        let key = match b.fold(op)?.pop()? {
            Folded::Value(value) => return Some(value),
            Folded::Attr(attr) => (attr, b.type_of(b.result(op, 0))),
        };
        if let Some(&known) = self.constants.get(&key) {
            return Some(known);
        }
        let (dialect, location) = (b.schema(op).dialect?(), b.location(op));
        let made = b.with_point(self.home, |b| b.with_location(location, |b| b.materialize(dialect, &key.0, key.1)));
        let made = made.filter(|&it| b.type_of(it) == key.1)?;
        self.constants.insert(key, made);
        Some(made)
    }
}
