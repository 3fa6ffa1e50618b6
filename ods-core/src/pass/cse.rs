//! Common subexpressions: one walk of the dominator tree, with a table of the ops that dominate the current one.

use rustc_hash::FxHashMap;

use super::equivalence::{are_equivalent, fingerprint};
use crate::schema::{Effects, Traits};
use crate::{Block, Dominance, Ir, Op, Region};

pub(super) fn run(ir: &mut Ir, root: Op, dominance: &mut Dominance) {
    Cse { dominance, known: FxHashMap::default(), shadowed: Vec::new(), epochs: 0 }.inside(ir, root);
}

/// A fingerprint and, for an op that reads memory, the stretch of its block in which nothing writes.
type Key = (u64, u64);

struct Cse<'a> {
    dominance: &'a mut Dominance,
    known: FxHashMap<Key, Op>,
    /// What each insertion replaced, to leave a scope by.
    shadowed: Vec<(Key, Option<Op>)>,
    epochs: u64,
}

impl Cse<'_> {
    fn inside(&mut self, ir: &mut Ir, op: Op) {
        let schema = ir.schema(op);
        let outer = (schema.has(Traits::ISOLATED) || !schema.registered).then(|| std::mem::take(&mut self.known));
        for region in ir.regions(op) {
            crate::grow(|| self.region(ir, region));
        }
        if let Some(outer) = outer {
            self.known = outer;
        }
    }

    fn region(&mut self, ir: &mut Ir, region: Region) {
        let start = self.shadowed.len();
        if ir.has_one_block(region) {
            ir.entry_block(region).into_iter().for_each(|block| self.block(ir, block));
            return self.leave(start);
        }
        let mut path: Vec<(Block, usize)> = Vec::new();
        for block in self.dominance.pre_order(ir, region) {
            let dominator = self.dominance.immediate_dominator(ir, block);
            while let Some((_, scope)) = path.pop_if(|(open, _)| Some(*open) != dominator) {
                self.leave(scope);
            }
            path.push((block, self.shadowed.len()));
            self.block(ir, block);
        }
        self.leave(start);
    }

    fn leave(&mut self, scope: usize) {
        for (key, earlier) in self.shadowed.drain(scope..).rev() {
            match earlier {
                Some(op) => self.known.insert(key, op),
                None => self.known.remove(&key),
            };
        }
    }

    fn next_epoch(&mut self) -> u64 {
        self.epochs += 1;
        self.epochs
    }

    fn block(&mut self, ir: &mut Ir, block: Block) {
        let whole_block = self.next_epoch();
        let (mut next, mut epoch) = (ir.first_op(block), whole_block);
        while let Some(op) = next {
            next = ir.next_op(op);
            if ir.is_trivially_dead(op) {
                ir.erase(op);
                continue;
            }
            if ir.region_count(op) > 0 {
                self.inside(ir, op);
            }
            if ir.is_effect_free(op) {
                let scope = if ir.schema(op).has(Traits::PARENT_DEPENDENT) { whole_block } else { 0 };
                self.merge(ir, op, scope);
            } else if ir.may_have_effect(op, Effects::WRITE | Effects::FREE) {
                epoch = self.next_epoch();
            } else if !ir.may_have_effect(op, Effects::ALLOCATE) {
                self.merge(ir, op, epoch);
            }
        }
    }

    fn merge(&mut self, ir: &mut Ir, op: Op, epoch: u64) {
        if ir.schema(op).traits.intersects(Traits::TERMINATOR | Traits::SYMBOL) {
            return;
        }
        let key = (fingerprint(ir, op), epoch);
        match self.known.get(&key) {
            Some(&earlier) if are_equivalent(ir, earlier, op) => ir.replace(op, ir.results(earlier)),
            _ => self.shadowed.push((key, self.known.insert(key, op))),
        }
    }
}
