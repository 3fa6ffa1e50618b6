//! Common subexpressions: one walk of the dominator tree, with a table of the ops that were seen.
//!
//! An op that is the only user of one of its operands can have no equal, and most are. Such an op enters the table
//! only when a merge gives that operand more users.

use rustc_hash::FxHashMap;

use super::equivalence::{are_equivalent, fingerprint};
use crate::schema::{Effects, Traits};
use crate::{Block, Dominance, EffectCache, Ir, Op, Region};

pub(super) fn run(ir: &mut Ir, root: Op, dominance: &mut Dominance) {
    let (known, spare) = (Table::default(), Table::default());
    Cse { dominance, effects: EffectCache::new(), holders: FxHashMap::default(), known, spare, epochs: 0 }
        .inside(ir, root);
}

/// By fingerprint and, for an op that reads memory, by the stretch of its block in which nothing writes.
type Table = FxHashMap<(u64, u64), Op>;

/// The stretch of an op that may merge with its equal wherever that is.
const ANYWHERE: u64 = 0;

const NEVER_MERGED: Traits = Traits::TERMINATOR.with(Traits::SYMBOL);

struct Cse<'a> {
    dominance: &'a mut Dominance,
    effects: EffectCache,
    /// For each region around the current one, the op there that the walk is in. It spares a climb through the nest.
    holders: FxHashMap<Region, Op>,
    known: Table,
    /// The empty table of the last function, if it was small.
    spare: Table,
    epochs: u64,
}

impl Cse<'_> {
    fn inside(&mut self, ir: &mut Ir, op: Op) {
        ir.prefetch_after(op);
        let schema = ir.schema(op);
        let is_closed = schema.has(Traits::ISOLATED) || !schema.registered;
        let outer = is_closed.then(|| std::mem::replace(&mut self.known, std::mem::take(&mut self.spare)));
        let around = ir.parent_region(op);
        self.holders.extend(around.map(|region| (region, op)));
        for region in ir.regions(op) {
            crate::grow(|| self.region(ir, region));
        }
        if let Some(region) = around {
            self.holders.remove(&region);
        }
        let inner = outer.map(|outer| std::mem::replace(&mut self.known, outer));
        if let Some(mut inner) = inner.filter(|inner| inner.capacity() <= 256) {
            inner.clear();
            self.spare = inner;
        }
    }

    fn region(&mut self, ir: &mut Ir, region: Region) {
        let is_ordered = !ir.is_graph_region(region);
        if ir.has_one_block(region) {
            return ir.entry_block(region).into_iter().for_each(|block| self.block(ir, block, is_ordered));
        }
        for block in self.dominance.pre_order(ir, region) {
            self.block(ir, block, is_ordered);
        }
    }

    fn next_epoch(&mut self) -> u64 {
        self.epochs += 1;
        self.epochs
    }

    fn block(&mut self, ir: &mut Ir, block: Block, is_ordered: bool) {
        let whole_block = self.next_epoch();
        let (mut next, mut epoch) = (ir.first_op(block), whole_block);
        let is_masked = next.is_some_and(|op| ir.is_masked(op));
        while let Some(op) = next {
            next = ir.next_op(op);
            if self.effects.is_trivially_dead(ir, op) {
                ir.erase(op);
                continue;
            }
            if ir.region_count(op) > 0 {
                self.inside(ir, op);
            }
            if self.effects.is_effect_free(ir, op) {
                if is_masked || ir.schema(op).has(Traits::PARENT_DEPENDENT) {
                    self.merge(ir, op, whole_block);
                } else if !is_ordered || !ir.operands(op).iter().any(|&operand| ir.has_one_use(operand)) {
                    self.merge(ir, op, ANYWHERE);
                }
            } else if self.effects.may_have_effect(ir, op, Effects::WRITE | Effects::FREE) {
                epoch = self.next_epoch();
            } else if !self.effects.may_have_effect(ir, op, Effects::ALLOCATE) {
                self.merge(ir, op, epoch);
            }
        }
    }

    fn merge(&mut self, ir: &mut Ir, op: Op, epoch: u64) {
        if ir.schema(op).traits.intersects(NEVER_MERGED) {
            return;
        }
        let entry = self.known.entry((fingerprint(ir, op), epoch)).or_insert(op);
        let earlier = *entry;
        if earlier == op
            || !is_available(ir, self.dominance, &self.holders, earlier, op)
            || !are_equivalent(ir, earlier, op)
        {
            *entry = op;
            return;
        }
        let results = ir.results(earlier);
        for &result in results.iter().filter(|&&result| ir.has_one_use(result)) {
            ir.users(result).into_iter().for_each(|user| self.catch_up(ir, user, op));
        }
        ir.replace(op, results);
    }

    /// Enters `user`, if it was passed over on the way to `current`.
    fn catch_up(&mut self, ir: &Ir, user: Op, current: Op) {
        if !ir.schema(user).traits.intersects(NEVER_MERGED | Traits::PARENT_DEPENDENT)
            && ir.parent_region(user).is_some_and(|region| !ir.is_graph_region(region))
            && is_available(ir, self.dominance, &self.holders, user, current)
            && self.effects.is_effect_free(ir, user)
            && !ir.is_masked(user)
        {
            self.known.insert((fingerprint(ir, user), ANYWHERE), user);
        }
    }
}

/// Whether the results of `earlier` can be used at `op`, where the walk is.
fn is_available(ir: &Ir, dominance: &mut Dominance, holders: &FxHashMap<Region, Op>, earlier: Op, op: Op) -> bool {
    if !ir.is_live(earlier) || ir.result_count(earlier) == 0 {
        return false;
    }
    let region = ir.parent_region(earlier);
    let beside =
        if region == ir.parent_region(op) { Some(op) } else { region.and_then(|it| holders.get(&it).copied()) };
    beside.is_some_and(|beside| dominance.properly_dominates(ir, ir.result(earlier, 0), beside))
}
